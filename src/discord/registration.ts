import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  OAuth2Scopes,
  PermissionFlagsBits,
  Routes,
  type REST,
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { z } from 'zod';
import type { Links } from '../i18n/index.ts';
import { StartupError } from '../runtime/startup-error.ts';
import { within } from '../time/within.ts';
import type { Command } from './command.ts';
import { linksTo } from './links.ts';
import { isSameCommand } from './same-command.ts';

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
  const application = await within(FIRST_ANSWER_MS, rest.get(Routes.currentApplication()), new Error('no answer'));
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

export function linksOf(commands: readonly Command[], held: Held): Links {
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
