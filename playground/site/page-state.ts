import { CommandType, existsFor, OptionType, permitted, runnables } from '../discord/index.ts';
import type { Actor, Choice, Command, LoopbackDiscord, Runnable } from '../discord/index.ts';
import type { Named, Option } from '../discord/shapes/commands.ts';
import { MEMBERS } from './members.ts';
import type { Offer, Parameter, PageState, SlashCommand } from './protocol.ts';
import { CHANNELS, heldRoles, rolesOnOffer } from './server-roles.ts';

/** By type of option: the members, roles or channels that it can be. */
type Mentionables = Record<number, Offer[]>;

const KINDS: Record<number, Parameter['kind']> = {
  [OptionType.integer]: 'integer',
  [OptionType.number]: 'number',
  [OptionType.boolean]: 'boolean',
  [OptionType.user]: 'member',
  [OptionType.channel]: 'choice',
  [OptionType.role]: 'choice',
  [OptionType.attachment]: 'file',
};

function translation(translations: Named['name_localizations'], { locale }: Actor): string | undefined {
  return translations?.[locale] ?? (locale === 'en-GB' ? translations?.['en-US'] : undefined);
}

function labelOf(part: Named, actor: Actor): string {
  return translation(part.name_localizations, actor) ?? part.name;
}

function descriptionOf(part: Named, actor: Actor): string {
  return translation(part.description_localizations, actor) ?? part.description ?? '';
}

export function offerOf(choice: Choice, actor: Actor): Offer {
  return { label: labelOf(choice, actor), value: String(choice.value) };
}

export function commandsFor(discord: LoopbackDiscord, actor: Actor): Command[] {
  return discord.commands.filter((command) => existsFor(command, actor) && permitted(command, actor));
}

function mentioned(sign: string, all: { id: string; name: string }[]): Offer[] {
  return all.map(({ id, name }) => ({ label: sign + name, value: id }));
}

function offersFor({ type, choices = [] }: Option, actor: Actor, mentionables: Mentionables): Offer[] {
  if (type !== OptionType.boolean) return mentionables[type] ?? choices.map((choice) => offerOf(choice, actor));
  const french = actor.locale === 'fr';
  return [
    { label: french ? 'Oui' : 'Yes', value: 'true' },
    { label: french ? 'Non' : 'No', value: 'false' },
  ];
}

function describe(
  { command, branch, name, parameters }: Runnable,
  actor: Actor,
  mentionables: Mentionables,
): SlashCommand {
  return {
    name,
    label: [command, ...branch].map((part) => labelOf(part, actor)).join(' '),
    description: descriptionOf(branch.at(-1) ?? command, actor),
    parameters: parameters.map((option) => ({
      name: option.name,
      label: labelOf(option, actor),
      description: descriptionOf(option, actor),
      kind: option.choices ? 'choice' : (KINDS[option.type] ?? 'text'),
      required: option.required ?? false,
      autocomplete: option.autocomplete ?? false,
      offers: offersFor(option, actor, mentionables),
      fileTypes: option.file_types ?? [],
    })),
  };
}

/** Who is there and what this member can run, in their language. */
export function pageStateFor(
  discord: LoopbackDiscord,
  actor: Actor,
  suggestions: readonly string[] | undefined,
): PageState {
  const bot = { id: discord.bot.id, name: discord.bot.username, manager: false };
  const commands = commandsFor(discord, actor);
  const slash = commands.filter(({ type }) => type === CommandType.slash).map((command) => runnables(command));
  const [roles, channels] = [mentioned('@', rolesOnOffer(discord)), mentioned('#', CHANNELS)];
  const mentionables = {
    [OptionType.user]: mentioned('@', [...MEMBERS, bot]),
    [OptionType.role]: roles,
    [OptionType.channel]: channels,
  };
  return {
    bot,
    members: MEMBERS,
    mentions: Object.fromEntries([...roles, ...channels].map(({ label, value }) => [value, label])),
    heldRoles: heldRoles(discord),
    online: discord.readyShards > 0,
    aheadMs: discord.chat.aheadMs,
    commands: slash.flat().map((runnable) => describe(runnable, actor, mentionables)),
    messageCommands: commands
      .filter(({ type }) => type === CommandType.message)
      .map((command) => ({ label: labelOf(command, actor), value: command.name })),
    suggestions: suggestions ?? slash.slice(0, 6).map(([first]) => `/${first?.name}`),
  };
}
