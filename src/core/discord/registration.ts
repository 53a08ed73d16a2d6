// Registers the commands with Discord at start, if they have changed, and builds the `link` with which texts mention a
// command.

import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  OAuth2Scopes,
  PermissionFlagsBits,
  Routes,
  type LocalizationMap,
  type REST,
  type RESTPostAPIApplicationCommandsJSONBody as CommandJson,
} from 'discord.js';
import * as z from 'zod';
import { StartupError } from '../errors.ts';
import type { Language, Link, Links } from '../i18n/language.ts';
import { withTimeout } from '../time.ts';
import type { Command } from './command.ts';

const FIRST_ANSWER_MS = 20_000;

export const ENDPOINT_ADVICE =
  'The application has an Interactions Endpoint URL, so Discord sends the bot nothing. Clear that field under General Information at https://discord.com/developers/applications and save.';

const applicationSchema = z.object({
  id: z.string(),
  integration_types_config: z.record(z.string(), z.unknown()).nullish(),
  interactions_endpoint_url: z.string().nullish(),
});
const registeredSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.int().default(1) }));
type RegisteredCommands = z.infer<typeof registeredSchema>;

/** Where the commands are registered (one server, or everywhere), and how the application is set up. */
export interface CommandRegistry {
  readonly applicationId: string;
  readonly guildId: string | undefined;
  readonly allowsUserInstall: boolean;
  /** If so, Discord sends interactions to a web address, and none reaches the bot. */
  readonly hasEndpoint: boolean;
}

export async function fetchRegistry(rest: REST, guildId: string | undefined): Promise<CommandRegistry> {
  // This is a process's first request. If its connection is cut at once, discord.js's HTTP client never settles it.
  const application = await withTimeout(FIRST_ANSWER_MS, rest.get(Routes.currentApplication()), new Error('no answer'));
  const { id, integration_types_config, interactions_endpoint_url } = applicationSchema.parse(application);
  const allowsUserInstall = ApplicationIntegrationType.UserInstall in (integration_types_config ?? {});
  return { applicationId: id, guildId, allowsUserInstall, hasEndpoint: Boolean(interactions_endpoint_url) };
}

/** Registers the commands, unless Discord already has them as they are. */
export async function registerCommands(
  rest: REST,
  registry: CommandRegistry,
  commands: readonly Command[],
): Promise<Links> {
  if (registry.hasEndpoint) throw new StartupError(ENDPOINT_ADVICE);
  const wanted = definitionsFor(registry, commands);
  let registered = await fetchCommands(rest, registry);
  if (!areRegistered(wanted, registered)) registered = await replaceCommands(rest, registry, registered, wanted);
  return linksTo(commands, new Map(withoutEntryPoint(registered).map(({ name, id }) => [name, id])));
}

/** Removes the bot's commands, and returns how many there were. */
export async function unregisterCommands(rest: REST, registry: CommandRegistry): Promise<number> {
  const registered = await fetchCommands(rest, registry);
  await replaceCommands(rest, registry, registered, []);
  return withoutEntryPoint(registered).length;
}

/** Omits what Discord would refuse: contexts on a server's own commands, and user installs if they are not enabled. */
export function definitionsFor(registry: CommandRegistry, commands: readonly Command[]): CommandJson[] {
  return commands.map(({ definition }) => {
    const json = definition.toJSON();
    if (registry.guildId) return { ...json, contexts: undefined, integration_types: undefined };
    if (registry.allowsUserInstall) return json;
    const contexts = json.contexts?.filter((context) => context !== InteractionContextType.PrivateChannel);
    return { ...json, contexts, integration_types: [ApplicationIntegrationType.GuildInstall] };
  });
}

export async function fetchCommands(rest: REST, registry: CommandRegistry): Promise<RegisteredCommands> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  return registeredSchema.parse(await rest.get(routeOf(registry), { query }));
}

/** Keeps any Entry Point command (added by Activities), because Discord refuses a list that leaves it out. */
async function replaceCommands(
  rest: REST,
  registry: CommandRegistry,
  registered: RegisteredCommands,
  wanted: readonly object[],
): Promise<RegisteredCommands> {
  const kept = registered.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  return registeredSchema.parse(await rest.put(routeOf(registry), { body: [...wanted, ...kept] }));
}

function routeOf({ applicationId, guildId }: CommandRegistry): `/${string}` {
  return guildId ? Routes.applicationGuildCommands(applicationId, guildId) : Routes.applicationCommands(applicationId);
}

/** With Activities enabled, Discord adds an Entry Point command of its own to the bot's. */
export function withoutEntryPoint(registered: RegisteredCommands): RegisteredCommands {
  return registered.filter(({ type }) => type !== ApplicationCommandType.PrimaryEntryPoint);
}

export function inviteUrlFor(applicationId: string): string {
  const { ViewChannel, SendMessages, SendMessagesInThreads, AttachFiles } = PermissionFlagsBits;
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(ViewChannel | SendMessages | SendMessagesInThreads | AttachFiles),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}

// Telling whether the commands have changed

export function areRegistered(wanted: readonly CommandJson[], registered: RegisteredCommands): boolean {
  const ours = withoutEntryPoint(registered);
  return wanted.length === ours.length && wanted.every((command) => ours.some((each) => isSameCommand(command, each)));
}

function isSameCommand(wanted: CommandJson, registered: Record<string, unknown>): boolean {
  return (
    isDeepStrictEqual(comparableFieldsOf(registered), comparableFieldsOf(wanted)) &&
    (['contexts', 'integration_types'] as const).every(
      (field) => !wanted[field] || isDeepStrictEqual(registered[field], wanted[field]),
    )
  );
}

// Discord adds fields of its own to a command. Only these are compared.
const DEFINING_FIELDS = new Set(
  `type name description name_localizations description_localizations en-US en-GB options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);

/** Keeps only what Discord is sure to send back: no default value, and no translation equal to its `original`. */
function comparableFieldsOf(value: unknown, original?: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map((each) => comparableFieldsOf(each)) : undefined;
  if (value === null || value === false || value === '') return undefined;
  if (typeof value !== 'object') return value;
  const all = new Map<string, unknown>(Object.entries(value));
  const fields = [...all].flatMap(([name, field]) => {
    if (!DEFINING_FIELDS.has(name) || field === original) return [];
    const untranslated = all.get(/^(\w+)_localizations$/.exec(name)?.[1] ?? '');
    const kept = comparableFieldsOf(field, untranslated);
    return kept === undefined ? [] : [[name, kept] as const];
  });
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

// Mentioning a command in a text

/** A command, a subcommand, an option or a choice, as it is registered. */
interface CommandPart {
  readonly name: string;
  readonly name_localizations?: LocalizationMap | null;
  readonly options?: readonly CommandPart[];
  readonly choices?: readonly CommandPart[];
}

/** `ids` has the id that Discord gave each slash command. */
export function linksTo(commands: readonly Command[], ids: ReadonlyMap<string, string>): Links {
  const definitions = commands.map(({ definition }) => definition.toJSON());
  const menus = definitions.filter(({ type }) => type === ApplicationCommandType.Message);

  function linkIn(picker: Language): Link {
    const nameOf = (part: CommandPart): string => (picker === 'en' && part.name_localizations?.['en-US']) || part.name;
    const namesAlong = (path: string): string[] => partsAlong(definitions, path.split(' ')).map(nameOf);
    const command = (path: string): string => {
      const offered = namesAlong(path).join(' ');
      const id = ids.get(path.replace(/ .*/, ''));
      // A clickable mention must use the French name, so a reader who sees another name gets plain text instead.
      return offered === path && id ? `</${path}:${id}>` : `\`/${offered}\``;
    };
    const option = (path: string, value?: string | number): string => {
      const { choices } = partsAlong(definitions, path.split(' ')).at(-1) ?? {};
      const choice = choices?.find(({ name }) => name === value);
      return `\`${namesAlong(path).at(-1)}${value === undefined ? '' : `:${choice ? nameOf(choice) : value}`}\``;
    };
    return Object.assign(command, {
      option,
      menu: (name: string) => partsAlong(menus, [name]).map(nameOf).join(''),
    });
  }

  return { fr: linkIn('fr'), en: linkIn('en') };
}

/** Follows a path of names from a command down, and returns each part on the way. */
function partsAlong(siblings: readonly CommandPart[], [name, ...below]: readonly string[]): CommandPart[] {
  if (name === undefined) return [];
  const part = siblings.find((each) => each.name === name);
  if (!part) throw new Error(`A text names ${name}, which no command has`);
  return [part, ...partsAlong(part.options ?? [], below)];
}
