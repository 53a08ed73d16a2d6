// Discord does not tell the bot who leaves a server or is banned from it. So before a member uses their lists from
// somewhere else, the bot asks, at most once a day for each server, and ends the following if they have gone.

import { RESTJSONErrorCodes, Routes } from 'discord.js';
import { ignoreStorageFault } from '../../src/core/db/faults.ts';
import type { Context } from '../../src/core/db/store.ts';
import { refusalCodeOf, type DiscordApi } from '../../src/core/discord/api.ts';
import type { Subcommand } from '../../src/core/discord/command.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { withTimeout } from '../../src/core/time.ts';
import { endFollowsFrom, takeServersToCheck } from '../../src/lists/service.ts';
import type { Visitor } from '../../src/lists/store.ts';

/** Leaves the time to open a form, which cannot be deferred. */
const CHECK_MS = 1000;
const STILL_ASKING = new Error('no answer yet');

/** Only "Unknown member" ends anything. An outage, a refusal or a full disk must not cost a pupil their list. */
export async function endFollowsIfGone(context: Context, { asBot }: DiscordApi, visitor: Visitor): Promise<void> {
  const { memberId } = visitor;
  async function check(serverId: string): Promise<void> {
    const code = await asBot.get(Routes.guildMember(serverId, memberId)).then(() => undefined, refusalCodeOf);
    if (code === RESTJSONErrorCodes.UnknownMember) await endFollowsFrom(context, memberId, serverId);
  }
  const checking = takeServersToCheck(context, visitor).then((serverIds) => Promise.all(serverIds.map(check)));
  // A late answer still ends the following, but the member does not wait for it.
  await withTimeout(CHECK_MS, checking, STILL_ASKING).catch((error: unknown) => {
    if (error !== STILL_ASKING) ignoreStorageFault(error);
  });
}

export function checkMembership({ upkeep, api, memberId, interaction }: Request): Promise<void> {
  return endFollowsIfGone(upkeep, api, { memberId, serverId: interaction.guildId ?? undefined });
}

/** For a command that reads followed lists: it checks first, and so does each of its buttons and forms. */
export function withMembershipCheck<Command extends Pick<Subcommand, 'run' | 'actions'>>(command: Command): Command {
  function checked<Kind extends Request, Rest extends unknown[]>(
    handle: (request: Kind, ...rest: Rest) => Promise<void> | undefined,
  ): (request: Kind, ...rest: Rest) => Promise<void> {
    return async (request, ...rest) => {
      await checkMembership(request);
      return handle(request, ...rest) ?? request.respond.refuse(commonTexts[request.language].unknownButton);
    };
  }
  const actions = command.actions?.map(({ name, click, submit }) => ({
    name,
    click: click && checked(click),
    submit: submit && checked(submit),
  }));
  return { ...command, run: checked(command.run), actions };
}
