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
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { z } from 'zod';
import { StartupError } from '../errors.ts';
import type { Language, Link, Links } from '../i18n/language.ts';
import { withTimeout } from '../time.ts';
import type { Command } from './command.ts';

// Discord adds fields of its own to what it is given; only these are ours.
const DEFINING_FIELDS = new Set(
  `type name description name_localizations description_localizations en-US en-GB options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);

/** What Discord is sure to give back: no default value, and no translation that equals its `original`. */
function essenceOf(value: unknown, original?: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map((each) => essenceOf(each)) : undefined;
  if (value === null || value === false || value === '') return undefined;
  if (typeof value !== 'object') return value;
  const all = new Map<string, unknown>(Object.entries(value));
  const fields = [...all]
    .filter(([name, field]) => DEFINING_FIELDS.has(name) && field !== original)
    .map(([name, field]) => [name, essenceOf(field, all.get(/^(\w+)_localizations$/.exec(name)?.[1] ?? ''))] as const)
    .filter(([, field]) => field !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

function isSameCommand(wanted: RESTPostAPIApplicationCommandsJSONBody, held: Record<string, unknown>): boolean {
  return (
    isDeepStrictEqual(essenceOf(held), essenceOf(wanted)) &&
    (['contexts', 'integration_types'] as const).every(
      (field) => !wanted[field] || isDeepStrictEqual(held[field], wanted[field]),
    )
  );
}

/** A command, a subcommand, an option or a choice, as it is registered. */
interface Named {
  readonly name: string;
  readonly name_localizations?: LocalizationMap | null;
  readonly options?: readonly Named[];
  readonly choices?: readonly Named[];
}

/** The part that each name designates, from the command down. */
function partsAlong(siblings: readonly Named[], [name, ...below]: readonly string[]): Named[] {
  if (name === undefined) return [];
  const part = siblings.find((each) => each.name === name);
  if (!part) throw new Error(`A text names ${name}, which no command has`);
  return [part, ...partsAlong(part.options ?? [], below)];
}

/** `ids` has the id that Discord gave each slash command. */
export function linksTo(commands: readonly Command[], ids: ReadonlyMap<string, string>): Links {
  const definitions = commands.map(({ definition }) => definition.toJSON());
  const menus = definitions.filter(({ type }) => type === ApplicationCommandType.Message);

  function linkIn(picker: Language): Link {
    const nameOf = (part: Named): string => (picker === 'en' && part.name_localizations?.['en-US']) || part.name;
    const namesAlong = (path: string): string[] => partsAlong(definitions, path.split(' ')).map(nameOf);
    const command = (path: string): string => {
      const offered = namesAlong(path).join(' ');
      const id = ids.get(path.replace(/ .*/, ''));
      // A mention shows its own text to every reader, and only the default name makes it clickable.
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

const FIRST_ANSWER_MS = 20_000;

export const ENDPOINT_ADVICE =
  'The application has an Interactions Endpoint URL, so Discord sends the bot nothing. Clear that field under General Information at https://discord.com/developers/applications and save.';

const applicationSchema = z.object({
  id: z.string(),
  integration_types_config: z.record(z.string(), z.unknown()).nullish(),
  interactions_endpoint_url: z.string().nullish(),
});
const heldSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.int().default(1) }));
type Held = z.infer<typeof heldSchema>;

/** Where the commands go, and what Discord accepts there. */
export interface Registry {
  readonly applicationId: string;
  readonly guildId: string | undefined;
  readonly allowsUserInstall: boolean;
  /** Interactions then go to a web address, and none comes by the gateway. */
  readonly hasEndpoint: boolean;
}

export async function fetchRegistry(rest: REST, guildId: string | undefined): Promise<Registry> {
  // This is a process's first request. If its connection is cut at once, discord.js's HTTP client never settles it.
  const application = await withTimeout(FIRST_ANSWER_MS, rest.get(Routes.currentApplication()), new Error('no answer'));
  const { id, integration_types_config, interactions_endpoint_url } = applicationSchema.parse(application);
  const allowsUserInstall = ApplicationIntegrationType.UserInstall in (integration_types_config ?? {});
  return { applicationId: id, guildId, allowsUserInstall, hasEndpoint: Boolean(interactions_endpoint_url) };
}

function routeOf({ applicationId, guildId }: Registry): `/${string}` {
  return guildId ? Routes.applicationGuildCommands(applicationId, guildId) : Routes.applicationCommands(applicationId);
}

export function definitionsFor(
  registry: Registry,
  commands: readonly Command[],
): RESTPostAPIApplicationCommandsJSONBody[] {
  return commands.map(({ definition }) => {
    const json = definition.toJSON();
    if (registry.guildId) return { ...json, contexts: undefined, integration_types: undefined };
    if (registry.allowsUserInstall) return json;
    const contexts = json.contexts?.filter((context) => context !== InteractionContextType.PrivateChannel);
    return { ...json, contexts, integration_types: [ApplicationIntegrationType.GuildInstall] };
  });
}

export async function fetchCommands(rest: REST, registry: Registry): Promise<Held> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  return heldSchema.parse(await rest.get(routeOf(registry), { query }));
}

/** With Activities enabled, Discord holds a command of its own among ours. */
export function withoutEntryPoint(held: Held): Held {
  return held.filter(({ type }) => type !== ApplicationCommandType.PrimaryEntryPoint);
}

export function areRegistered(wanted: readonly RESTPostAPIApplicationCommandsJSONBody[], held: Held): boolean {
  const ours = withoutEntryPoint(held);
  return wanted.length === ours.length && wanted.every((command) => ours.some((each) => isSameCommand(command, each)));
}

function linksOf(commands: readonly Command[], held: Held): Links {
  return linksTo(commands, new Map(withoutEntryPoint(held).map(({ name, id }) => [name, id])));
}

/** Discord refuses a list that leaves out its Entry Point command. */
async function overwrite(rest: REST, registry: Registry, held: Held, wanted: readonly object[]): Promise<Held> {
  const kept = held.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  return heldSchema.parse(await rest.put(routeOf(registry), { body: [...wanted, ...kept] }));
}

/** Registers the commands unless Discord already holds them, and gives the way to name them in a message. */
export async function register(rest: REST, registry: Registry, commands: readonly Command[]): Promise<Links> {
  if (registry.hasEndpoint) throw new StartupError(ENDPOINT_ADVICE);
  const wanted = definitionsFor(registry, commands);
  let held = await fetchCommands(rest, registry);
  if (!areRegistered(wanted, held)) held = await overwrite(rest, registry, held, wanted);
  return linksOf(commands, held);
}

/** Empties a scope, and gives how many commands it held. */
export async function unregister(rest: REST, registry: Registry): Promise<number> {
  const held = await fetchCommands(rest, registry);
  await overwrite(rest, registry, held, []);
  return withoutEntryPoint(held).length;
}

export function invitationFor(applicationId: string): string {
  const { ViewChannel, SendMessages, SendMessagesInThreads, AttachFiles } = PermissionFlagsBits;
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(ViewChannel | SendMessages | SendMessagesInThreads | AttachFiles),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}
