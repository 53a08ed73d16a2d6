import type { Actor, Command } from '../model.ts';
import { CommandType, OptionType, type Named, type Option } from '../shapes/commands.ts';
import { lengthOf } from '../shapes/text.ts';

/** Something that can be run: a command without subcommands, or one subcommand. */
export interface Runnable {
  command: Command;
  /** The group and the subcommand, if any. */
  branch: Option[];
  /** As in `dico ajouter`. */
  name: string;
  parameters: Option[];
}

export function runnables(command: Command, branch: Option[] = []): Runnable[] {
  const { options = [] } = branch.at(-1) ?? command;
  if (options.some(({ type }) => type <= OptionType.group))
    return options.flatMap((option) => runnables(command, [...branch, option]));
  const name = [command, ...branch].map((part: Named) => part.name).join(' ');
  return [{ command, branch, name, parameters: options }];
}

/** Whether Discord offers a command in this place. Permissions are apart, since a server can override them. */
export function existsFor(command: Command, { guildId, userInstallOnly, groupChat }: Actor): boolean {
  if (command.guild_id) return command.guild_id === guildId && !userInstallOnly;
  const installed = command.integration_types?.includes(userInstallOnly ? 1 : 0) ?? true;
  const privateContext = groupChat ? 2 : 1;
  return installed && (command.contexts?.includes(guildId === null ? privateContext : 0) ?? true);
}

export function permitted({ default_member_permissions: needed }: Command, { permissions }: Actor): boolean {
  return needed === null || (needed !== '0' && (permissions & BigInt(needed)) === BigInt(needed));
}

export function findRunnable(
  commands: Command[],
  actor: Actor,
  name: string,
  type: number = CommandType.slash,
): Runnable | undefined {
  return commands
    .filter((command) => command.type === type && name.startsWith(command.name) && existsFor(command, actor))
    .flatMap((command) => runnables(command))
    .find((runnable) => runnable.name === name);
}

export type Objection =
  | { kind: 'missing' | 'wrongType' | 'notAChoice' }
  | { kind: 'tooSmall' | 'tooBig' | 'tooShort' | 'tooLong'; limit: number };

/** The field that tells each kind of object from the others. */
const MARKS: Record<number, string> = {
  [OptionType.attachment]: 'filename',
  [OptionType.channel]: 'type',
  [OptionType.role]: 'managed',
};

function hasType(value: unknown, type: number): boolean {
  if (type === OptionType.string) return typeof value === 'string';
  if (type === OptionType.integer) return Number.isSafeInteger(value);
  if (type === OptionType.number) return Number.isFinite(value);
  if (type === OptionType.boolean) return typeof value === 'boolean';
  return typeof value === 'object' && value !== null && (MARKS[type] ?? 'username') in value;
}

/** Why Discord would keep this value from reaching the bot, if it would. */
export function objectionTo(option: Option, value: unknown): Objection | undefined {
  if (value === undefined) return option.required ? { kind: 'missing' } : undefined;
  if (option.choices && !option.choices.some((choice) => choice.value === value)) return { kind: 'notAChoice' };
  if (!hasType(value, option.type)) return { kind: 'wrongType' };
  const { min_value = -Infinity, max_value = Infinity, min_length = 0, max_length = 6000 } = option;
  if (typeof value === 'number' && value < min_value) return { kind: 'tooSmall', limit: min_value };
  if (typeof value === 'number' && value > max_value) return { kind: 'tooBig', limit: max_value };
  if (typeof value === 'string' && lengthOf(value) < min_length) return { kind: 'tooShort', limit: min_length };
  if (typeof value === 'string' && lengthOf(value) > max_length) return { kind: 'tooLong', limit: max_length };
  return undefined;
}
