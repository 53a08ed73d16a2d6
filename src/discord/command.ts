import {
  SlashCommandBuilder,
  SlashCommandSubcommandBuilder,
  type ContextMenuCommandBuilder,
  type SharedNameAndDescription,
  type SharedSlashCommand,
} from '@discordjs/builders';
import { ApplicationIntegrationType, InteractionContextType, type LocalizationMap } from 'discord.js';
import { identityOf, lengthOf, tidyLine } from '../text/normalise.ts';
import type { Choice } from './choice.ts';
import type { CompleteRequest, MenuRequest, SlashRequest } from './request.ts';
import type { Action } from './route.ts';

interface Handlers {
  run(request: SlashRequest): Promise<void>;
  complete?(request: CompleteRequest): Promise<readonly Choice[]>;
  /** The buttons, menus and forms that it draws. */
  readonly actions?: readonly Action[];
}

export interface SlashCommand extends Handlers {
  readonly definition: SharedSlashCommand;
}

export interface Subcommand extends Handlers {
  readonly definition: SlashCommandSubcommandBuilder;
}

/** An entry of the menu on a message. */
export interface MenuCommand {
  readonly definition: ContextMenuCommandBuilder;
  runOnMessage(request: MenuRequest): Promise<void>;
}

export type Command = SlashCommand | MenuCommand;

type Wording = readonly [name: string, description: string];

export function inEnglish(text: string): LocalizationMap {
  return { 'en-US': text, 'en-GB': text };
}

/** Names a command, a subcommand or an option. Handlers know it by its French name. */
export function named<Builder extends SharedNameAndDescription>(
  builder: Builder,
  french: Wording,
  english: Wording,
): Builder {
  return builder
    .setName(french[0])
    .setDescription(french[1])
    .setNameLocalizations(inEnglish(english[0]))
    .setDescriptionLocalizations(inEnglish(english[1]));
}

export function choice<Value>(value: Value, french: string, english: string): Choice<Value> {
  return { value, name: french, name_localizations: inEnglish(english) };
}

/** Enter takes the first suggestion, so where a new name may be typed, that one must not overwrite another. */
export function typedFirst(typed: string, choices: readonly Choice[]): Choice[] {
  const name = tidyLine(typed);
  if (identityOf(name) === '' || lengthOf(name) > 100) return [...choices];
  const first = choices.find(({ value }) => identityOf(value) === identityOf(name)) ?? { name, value: name };
  return [first, ...choices.filter((other) => other !== first)].slice(0, 25);
}

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** Where a command is offered. `anywhere` includes places that only a member's own install reaches. */
export const REACH = {
  anywhere: { contexts: [Guild, BotDM, PrivateChannel], installs: [GuildInstall, UserInstall] },
  withTheBot: { contexts: [Guild, BotDM], installs: [GuildInstall] },
  servers: { contexts: [Guild], installs: [GuildInstall] },
};

export function slash(reach: keyof typeof REACH, french: Wording, english: Wording): SlashCommandBuilder {
  const { contexts, installs } = REACH[reach];
  return named(new SlashCommandBuilder(), french, english).setContexts(contexts).setIntegrationTypes(installs);
}

export function subcommand(french: Wording, english: Wording): SlashCommandSubcommandBuilder {
  return named(new SlashCommandSubcommandBuilder(), french, english);
}

/** `shared` holds the actions that several subcommands draw. */
export function withSubcommands(
  definition: SlashCommandBuilder,
  subcommands: readonly Subcommand[],
  shared: readonly Action[] = [],
): SlashCommand {
  for (const each of subcommands) definition.addSubcommand(each.definition);
  const byName = new Map(subcommands.map((each) => [each.definition.name, each]));
  const chosen = ({ interaction }: SlashRequest | CompleteRequest): Subcommand | undefined =>
    byName.get(interaction.options.getSubcommand(false) ?? '');
  return {
    definition,
    actions: [...shared, ...subcommands.flatMap(({ actions = [] }) => actions)],
    run: (request) => chosen(request)?.run(request) ?? request.respond.refuse(request.t.common.unknownCommand),
    complete: async (request) => (await chosen(request)?.complete?.(request)) ?? [],
  };
}
