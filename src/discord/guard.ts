import type { SlashCommand } from './command.ts';
import type { Request } from './request.ts';
import type { Action } from './route.ts';

/** Why this member may not use a command here, if they may not. */
export type Guard = (request: Request) => string | undefined;

/** Checks every way into a command: running it, completing its options, and each of its buttons and forms. */
export function guarded(guard: Guard, command: SlashCommand): SlashCommand {
  const refusing = (request: Request): Promise<void> | undefined => {
    const reason = guard(request);
    return reason === undefined ? undefined : request.respond.refuse(reason);
  };
  return {
    definition: command.definition,
    run: (request) => refusing(request) ?? command.run(request),
    complete: async (request) => (guard(request) === undefined && (await command.complete?.(request))) || [],
    actions: command.actions?.map(({ name, click, submit }): Action => ({
      name,
      click: (request, parts) => refusing(request) ?? click?.(request, parts),
      submit: (request, parts) => refusing(request) ?? submit?.(request, parts),
    })),
  };
}
