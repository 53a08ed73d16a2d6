// How a feature defines its commands: a definition in French and English for Discord, with the handlers that go with
// it. Guards restrict who may use a command, and groups let several features share one.

import {
  SlashCommandBuilder,
  SlashCommandSubcommandBuilder,
  type ContextMenuCommandBuilder,
  type SharedNameAndDescription,
  type SharedSlashCommand,
} from '@discordjs/builders';
import { ApplicationIntegrationType, InteractionContextType, type LocalizationMap } from 'discord.js';
import type { I18n } from '../i18n/language.ts';
import { commonTexts } from '../i18n/texts.ts';
import { foldCase, lengthOf, tidyLine } from '../text.ts';
import { bold, escape, withServerEmoji } from './markdown.ts';
import type { CompleteRequest, MenuRequest, Request, SlashRequest } from './request.ts';
import type { Action } from './route.ts';
import { refusal, type Choice, type View } from './view.ts';

interface Handlers {
  run(request: SlashRequest): Promise<void>;
  /** Suggests values while the member types an option. */
  complete?(request: CompleteRequest): Promise<readonly Choice[]>;
  /** The handlers of the buttons, menus and forms in its messages. */
  readonly actions?: readonly Action[];
}

export interface SlashCommand extends Handlers {
  readonly definition: SharedSlashCommand;
}

export interface Subcommand extends Handlers {
  readonly definition: SlashCommandSubcommandBuilder;
}

/** A command in a message's context menu. */
export interface MenuCommand {
  readonly definition: ContextMenuCommandBuilder;
  runOnMessage(request: MenuRequest): Promise<void>;
}

export type Command = SlashCommand | MenuCommand;

// Definitions

type Wording = readonly [name: string, description: string];

const { Guild, BotDM, PrivateChannel } = InteractionContextType;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** Where a command is offered. `anywhere` adds the servers and chats where only the member has installed the app. */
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

export function withSubcommands(definition: SlashCommandBuilder, subcommands: readonly Subcommand[]): SlashCommand {
  for (const each of subcommands) definition.addSubcommand(each.definition);
  const byName = new Map(subcommands.map((each) => [each.definition.name, each]));
  const chosen = ({ interaction }: SlashRequest | CompleteRequest): Subcommand | undefined =>
    byName.get(interaction.options.getSubcommand(false) ?? '');
  return {
    definition,
    actions: subcommands.flatMap(({ actions = [] }) => actions),
    run: (request) =>
      chosen(request)?.run(request) ?? request.respond.refuse(commonTexts[request.language].unknownCommand),
    complete: async (request) => (await chosen(request)?.complete?.(request)) ?? [],
  };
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

export function inEnglish(text: string): LocalizationMap {
  return { 'en-US': text, 'en-GB': text };
}

/**
 * Puts what the member typed first among the suggestions. Enter picks the first one, so a member who types a new name
 * would otherwise overwrite a similar one.
 */
export function typedFirst(typed: string, choices: readonly Choice[]): Choice[] {
  const name = tidyLine(typed);
  if (foldCase(name) === '' || lengthOf(name) > 100) return [...choices];
  const first = choices.find(({ value }) => foldCase(value) === foldCase(name)) ?? { name, value: name };
  return [first, ...choices.filter((other) => other !== first)].slice(0, 25);
}

// Guards

/** Returns why this member may not use the command here, or undefined if they may. */
export type Guard = (request: Request) => string | undefined;

/** Checks every way into a command: running it, completing its options, and each of its buttons and forms. */
export function guarded(guard: Guard, command: SlashCommand): SlashCommand {
  const refuseIfGuarded = (request: Request): Promise<void> | undefined => {
    const reason = guard(request);
    return reason === undefined ? undefined : request.respond.refuse(reason);
  };
  return {
    definition: command.definition,
    run: (request) => refuseIfGuarded(request) ?? command.run(request),
    complete: async (request) => (guard(request) === undefined && (await command.complete?.(request))) || [],
    actions: command.actions?.map(({ name, click, submit }): Action => ({
      name,
      click: (request, parts) => refuseIfGuarded(request) ?? click?.(request, parts),
      submit: (request, parts) => refuseIfGuarded(request) ?? submit?.(request, parts),
    })),
  };
}

export const inServers: Guard = ({ interaction, language }) =>
  interaction.guildId ? undefined : commonTexts[language].serversOnly;

// Groups

/** A command whose subcommands come from several features. Each lists `group.with(its, own)` among its commands. */
interface CommandGroup {
  readonly build: (subcommands: readonly Subcommand[]) => SlashCommand;
  with(...subcommands: Subcommand[]): GroupPart;
}

export interface GroupPart {
  readonly group: CommandGroup;
  readonly subcommands: readonly Subcommand[];
}

export function commandGroup(build: CommandGroup['build']): CommandGroup {
  const group: CommandGroup = { build, with: (...subcommands) => ({ group, subcommands }) };
  return group;
}

/** Turns the parts of each group into one command. */
export function joinGroups(all: readonly (Command | GroupPart)[]): Command[] {
  const parts = all.filter((each) => 'group' in each);
  const groups = [...new Set(parts.map(({ group }) => group))].map((group) =>
    group.build(parts.flatMap((part) => (part.group === group ? part.subcommands : []))),
  );
  return [...groups, ...all.filter((each) => 'definition' in each)];
}

const CANDIDATES_SHOWN = 10;

/** The answer to a typed name that fits several things. It escapes their `labels`. */
export function candidatesView({ language }: I18n, typed: string, labels: readonly string[]): View {
  const t = commonTexts[language];
  const lines = labels.slice(0, CANDIDATES_SHOWN).map((label) => `- ${withServerEmoji(escape(label))}`);
  return refusal(t.severalFit(bold(tidyLine(typed))), ...lines, labels.length > lines.length && '…', t.sayWhich);
}
