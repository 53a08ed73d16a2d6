import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationIntegrationType,
  InteractionContextType,
  OAuth2Scopes,
  PermissionFlagsBits,
  Routes,
  type REST,
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { z } from 'zod';
import type { Link } from '../i18n/words.ts';
import { within } from '../operations/within.ts';
import type { Command } from './command.ts';

const FIRST_ANSWER_MS = 20_000;

const applicationSchema = z.object({
  id: z.string(),
  integration_types_config: z.record(z.string(), z.unknown()).nullish(),
});
const heldSchema = z.array(z.looseObject({ id: z.string(), name: z.string() }));
type Held = z.infer<typeof heldSchema>;

/** Where the commands go, and what Discord accepts there. */
export interface Registry {
  readonly applicationId: string;
  readonly guildId: string | undefined;
  readonly allowsUserInstall: boolean;
}

export async function fetchRegistry(rest: REST, guildId: string | undefined): Promise<Registry> {
  // This is a process's first request. If its connection is cut at once, discord.js's HTTP client never settles it.
  const application = await within(FIRST_ANSWER_MS, rest.get(Routes.currentApplication()), new Error('no answer'));
  const { id, integration_types_config } = applicationSchema.parse(application);
  const allowsUserInstall = ApplicationIntegrationType.UserInstall in (integration_types_config ?? {});
  return { applicationId: id, guildId, allowsUserInstall };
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

// Discord adds fields of its own to what it is given; only these are ours.
const DEFINING_FIELDS = new Set(
  `type name description name_localizations description_localizations en-US en-GB options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);

function essenceOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(essenceOf) : undefined;
  if (value === null || value === false || value === '') return undefined;
  if (typeof value !== 'object') return value;
  const fields = Object.entries(value)
    .filter(([name]) => DEFINING_FIELDS.has(name))
    .map(([name, field]) => [name, essenceOf(field)] as const)
    .filter(([, field]) => field !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

export function areRegistered(wanted: readonly RESTPostAPIApplicationCommandsJSONBody[], held: Held): boolean {
  const isHeld = (command: RESTPostAPIApplicationCommandsJSONBody): boolean =>
    held.some(
      (candidate) =>
        isDeepStrictEqual(essenceOf(candidate), essenceOf(command)) &&
        (['contexts', 'integration_types'] as const).every(
          (field) => !command[field] || isDeepStrictEqual(candidate[field], command[field]),
        ),
    );
  return wanted.length === held.length && wanted.every(isHeld);
}

/** Registers the commands unless Discord already holds them, and gives the way to make them clickable. */
export async function register(rest: REST, registry: Registry, commands: readonly Command[]): Promise<Link> {
  const body = definitionsFor(registry, commands);
  let held = await fetchCommands(rest, registry);
  if (!areRegistered(body, held)) held = heldSchema.parse(await rest.put(routeOf(registry), { body }));
  const ids = new Map(held.map(({ name, id }) => [name, id]));
  return (path) => `</${path}:${ids.get(path.replace(/ .*/, ''))}>`;
}

export function invitationFor(applicationId: string): string {
  const { ViewChannel, SendMessages, AttachFiles } = PermissionFlagsBits;
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(ViewChannel | SendMessages | AttachFiles),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}
