// The checks of `besace doctor`: Discord, the host's data, and a real channel. bin/doctor.ts runs and prints them.

import { randomBytes } from 'node:crypto';
import {
  ComponentType,
  DiscordAPIError,
  MessageFlags,
  REST,
  RESTJSONErrorCodes,
  RESTJSONErrorCodes as Code,
  Routes,
  type APIComponentInContainer,
} from 'discord.js';
import * as z from 'zod';
import type { Config } from '../core/config.ts';
import { withStore } from '../core/db/open.ts';
import type { Store, WholeDatabase } from '../core/db/store.ts';
import { payloadOf, refusalCodeOf } from '../core/discord/api.ts';
import type { Command } from '../core/discord/command.ts';
import {
  areRegistered,
  definitionsFor,
  ENDPOINT_ADVICE,
  fetchCommands,
  fetchRegistry,
  inviteUrlFor,
  withoutEntryPoint,
  type CommandRegistry,
} from '../core/discord/registration.ts';
import type { View } from '../core/discord/view.ts';
import { errorMessageOf } from '../core/errors.ts';
import { DAY_MS } from '../core/time.ts';
import { BackupFolder, hasDailyBackups } from './backups.ts';
import {
  damageIn,
  databaseError,
  databaseExists,
  nameOfDatabase,
  openAsIs,
  RESTORE_ADVICE,
  tryWriting,
  unbalancedPurses,
  usableStateOf,
} from './inspection.ts';

/** One line of the diagnosis. A fault's text ends with how to mend it. */
export interface Finding {
  readonly subject: string;
  readonly sound: boolean;
  readonly text: string;
}

export function passed(subject: string, text: string): Finding {
  return { subject, sound: true, text };
}

export function fault(subject: string, text: string): Finding {
  return { subject, sound: false, text };
}

// Discord: its token, its endpoint URL and its registered commands.

const TOKEN_ADVICE =
  'Get one under Bot, Reset Token, at https://discord.com/developers/applications and put it in .env.';

/** Returns a client for further checks, if Discord accepts the token. */
export async function* checkDiscord(
  config: Config,
  commands: readonly Command[],
): AsyncGenerator<Finding, REST | undefined> {
  if (!config.DISCORD_TOKEN) {
    yield fault('token', `DISCORD_TOKEN is not set, so only the playground can run. ${TOKEN_ADVICE}`);
    return undefined;
  }
  const rest = new REST({ api: config.DISCORD_API_URL, retries: 1 }).setToken(config.DISCORD_TOKEN);
  try {
    const registry = await fetchRegistry(rest, config.DISCORD_GUILD_ID);
    yield passed('token', `Discord accepts it, for application ${registry.applicationId}.`);
    if (registry.hasEndpoint) yield fault('gateway', ENDPOINT_ADVICE);
    const registered = await checkCommands(rest, registry, commands);
    yield registered;
    if (registered.sound) yield* checkDoubles(rest, registry);
    return rest;
  } catch (error) {
    const refused = error instanceof DiscordAPIError && error.status === 401;
    yield refused ? fault('token', `Discord refuses DISCORD_TOKEN. ${TOKEN_ADVICE}`) : unanswered('token', error);
    return undefined;
  }
}

function unanswered(subject: string, error: unknown): Finding {
  return fault(
    subject,
    `Discord did not answer as expected (${errorMessageOf(error)}). Check the network and DISCORD_API_URL.`,
  );
}

async function checkCommands(rest: REST, registry: CommandRegistry, commands: readonly Command[]): Promise<Finding> {
  const place = registry.guildId ? `on server ${registry.guildId}` : 'for every server';
  try {
    const held = await fetchCommands(rest, registry);
    if (areRegistered(definitionsFor(registry, commands), held)) {
      return passed('commands', `The ${commands.length} commands are registered ${place}.`);
    }
    const state =
      withoutEntryPoint(held).length === 0
        ? `None is registered ${place}`
        : `Those registered ${place} are not this release's`;
    return fault('commands', `${state}. Start the bot, or restart it: it registers them.`);
  } catch (error) {
    if (refusalCodeOf(error) !== RESTJSONErrorCodes.MissingAccess) return unanswered('commands', error);
    const invitation = inviteUrlFor(registry.applicationId);
    return fault('commands', `The bot has no access ${place}. Correct DISCORD_GUILD_ID, or invite it: ${invitation}`);
  }
}

/** The most servers that Discord lists in one call. Checking each of them costs one more call. */
const SERVERS_CHECKED = 200;

const serversSchema = z.array(z.object({ id: z.string() }));

async function holdsCommands(rest: REST, registry: CommandRegistry, guildId: string | undefined): Promise<boolean> {
  try {
    return withoutEntryPoint(await fetchCommands(rest, { ...registry, guildId })).length > 0;
  } catch (error) {
    if (refusalCodeOf(error) === RESTJSONErrorCodes.MissingAccess) return false;
    throw error;
  }
}

/** Discord offers a server both its own commands and the global ones, so those left in a former scope show twice. */
async function* findDuplicateCommands(rest: REST, registry: CommandRegistry): AsyncGenerator<Finding> {
  const { guildId } = registry;
  if (guildId) {
    if (!(await holdsCommands(rest, registry, undefined))) return;
    yield fault(
      'commands',
      `Each shows twice on server ${guildId}: they are also registered for every server. To serve that one alone, run: besace unregister global\nTo serve them all, clear DISCORD_GUILD_ID, restart, and run: besace unregister ${guildId}`,
    );
    return;
  }
  const query = new URLSearchParams({ limit: String(SERVERS_CHECKED) });
  const servers = serversSchema.parse(await rest.get(Routes.userGuilds(), { query }));
  const holding = await Promise.all(servers.map(({ id }) => holdsCommands(rest, registry, id)));
  for (const { id } of servers.filter((_, index) => holding[index])) {
    yield fault(
      'commands',
      `Each shows twice on server ${id}, which kept its own from when DISCORD_GUILD_ID named it. Run: besace unregister ${id}`,
    );
  }
  if (servers.length === SERVERS_CHECKED) {
    yield passed('commands', `Only the first ${SERVERS_CHECKED} servers were checked for commands that show twice.`);
  }
}

async function* checkDoubles(rest: REST, registry: CommandRegistry): AsyncGenerator<Finding> {
  try {
    yield* findDuplicateCommands(rest, registry);
  } catch {
    yield passed('commands', 'Discord did not say whether they are also registered elsewhere, and would show twice.');
  }
}

// The host's data: the database, each purse against its ledger, and the age of the latest backup.

const PURSES_SHOWN = 10;

/** With `readOnly`, it does not test that the database takes writes. */
export async function checkDatabase(url: string, { readOnly = false } = {}): Promise<Finding[]> {
  if (!databaseExists(url)) {
    const advice =
      'The first start creates it. If the bot has run before, check DATABASE_URL and the working directory.';
    return [fault('database', `There is no database at ${url}. ${advice}`)];
  }
  try {
    return await withStore(openAsIs(url), (store) => examine(store, url, readOnly));
  } catch (error) {
    return [fault('database', databaseError(url, error).message)];
  }
}

async function examine(store: Store, url: string, readOnly: boolean): Promise<Finding[]> {
  const name = nameOfDatabase(url);
  const state = await usableStateOf(store, url);
  const damage = store.engine === 'sqlite' && (await damageIn(store.db));
  if (damage) return [fault('database', `${name} is damaged (${damage}). ${RESTORE_ADVICE}`)];
  if (state !== 'current') return [fault('database', `${name} is not migrated to this release. Start the bot.`)];
  if (!readOnly) await tryWriting(store);
  const checked = store.engine === 'sqlite' ? 'is intact, up to date' : 'is up to date';
  return [
    passed('database', `${name} ${checked} and ${readOnly ? 'readable' : 'writable'}.`),
    await checkPurses(store.db),
  ];
}

async function checkPurses(db: WholeDatabase): Promise<Finding> {
  const purses = await unbalancedPurses(db);
  if (purses.length === 0) return passed('ledger', 'Each purse matches its ledger.');
  const repairs = purses
    .slice(0, PURSES_SHOWN)
    .map(
      ({ realm_id, member_id, purse, ledger }) =>
        `update characters set purse = ${ledger} where realm_id = '${realm_id}' and member_id = '${member_id}'; -- now ${purse}`,
    );
  const advice = 'Restore a backup or, if they were edited by hand, put them back:';
  return fault('ledger', [`Purses that differ from their ledger: ${purses.length}. ${advice}`, ...repairs].join('\n'));
}

export function checkBackups(config: Config, now: number): Finding {
  if (!hasDailyBackups(config)) return passed('backups', 'The bot makes no daily backup: make your own.');
  const folder = new BackupFolder(config);
  try {
    const latest = folder.latestDaily();
    if (latest && latest >= folder.daily(now - DAY_MS)) return passed('backups', `The latest is ${latest}.`);
    const advice = 'The bot makes one when it starts. If it is running, look for "backup failed" in its log.';
    return fault('backups', `${folder.path} has none from today or yesterday. ${advice}`);
  } catch (error) {
    return fault('backups', `${folder.path} cannot be read (${errorMessageOf(error)}). Check BACKUP_FOLDER.`);
  }
}

// A real channel: posts, edits and deletes each sample, and says what to do about a refusal.

/** A message that the bot really drew. */
export interface Sample {
  /** What the host reads if Discord refuses it. */
  readonly name: string;
  readonly view: View;
}

export const CHANNEL_ADVICE =
  'In Discord, turn on Developer Mode under Advanced, then use Copy Channel ID on the channel.';

const NOT_FOR_MESSAGES = 'This channel takes no message. Choose a text channel.';

/** The refusals that are about the channel, and that every sample would meet. */
const CHANNEL_ERRORS: Readonly<Record<number, string>> = {
  [Code.UnknownChannel]: `Discord knows no channel with this id. ${CHANNEL_ADVICE}`,
  [Code.MissingAccess]: 'The bot cannot see this channel. Invite it to that server, and give it View Channel there.',
  [Code.MissingPermissions]:
    'The bot may not write in this channel. Give it Send Messages there, or in a thread Send Messages in Threads.',
  [Code.CannotSendMessagesInNonTextChannel]: NOT_FOR_MESSAGES,
  [Code.CannotSendAMessageInAForumChannel]: NOT_FOR_MESSAGES,
  [Code.ThreadLocked]: 'This thread is locked. Choose another channel.',
};

const NO_FILES =
  'The bot may not attach files here, so no sample with a picture or a file was tried. Give it Attach Files.';

/**
 * Tries one sample at a time, at the pace that Discord sets for the channel.
 * Once `signal` aborts, the sample under way is deleted and no other is posted.
 */
export async function* checkChannel(
  rest: REST,
  channelId: string,
  samples: readonly Sample[],
  signal?: AbortSignal,
): AsyncGenerator<Finding> {
  const ended = new Set<Advice['ends']>();
  let accepted = 0;
  for (const { name, view } of samples) {
    if (ended.has('all')) return;
    if (signal?.aborted) {
      yield fault('channel', `Stopped before "${name}". Run this again to try every sample.`);
      return;
    }
    if (ended.has('files') && view.files?.length) continue;
    const failures = await postEditDelete(rest, channelId, view);
    if (failures.length === 0) accepted++;
    for (const { text, ends } of failures.map((failure) => explain(name, view, failure))) {
      ended.add(ends);
      yield fault('channel', text);
    }
  }
  if (accepted > 0)
    yield passed('channel', `Discord let ${accepted} of ${samples.length} samples be posted, edited and deleted.`);
}

interface Failure {
  readonly step: 'post' | 'edit' | 'delete';
  readonly error: unknown;
  readonly messageId?: string;
}

const messageSchema = z.object({ id: z.string() });

/** Posts a view without notifying anyone, edits it as a redraw would, and deletes it whatever the edit did. */
async function postEditDelete(rest: REST, channelId: string, view: View): Promise<Failure[]> {
  const { body, files } = payloadOf(makeHarmless(view), MessageFlags.SuppressNotifications);
  // discord.js retries a post whose response was lost. The nonce prevents a duplicate that would never be deleted.
  const once = { nonce: randomBytes(12).toString('hex'), enforce_nonce: true };
  let messageId: string;
  try {
    const posted = await rest.post(Routes.channelMessages(channelId), { body: { ...body, ...once }, files });
    messageId = messageSchema.parse(posted).id;
  } catch (error) {
    return [{ step: 'post', error }];
  }
  const route = Routes.channelMessage(channelId, messageId);
  const failures: Failure[] = [];
  await rest
    .patch(route, payloadOf(makeHarmless(view)))
    .catch((error: unknown) => failures.push({ step: 'edit', error }));
  await rest.delete(route).catch((error: unknown) => failures.push({ step: 'delete', error, messageId }));
  return failures;
}

function disableControls(part: APIComponentInContainer): APIComponentInContainer {
  if (part.type === ComponentType.ActionRow) {
    return { ...part, components: part.components.map((control) => ({ ...control, disabled: true })) };
  }
  if (part.type !== ComponentType.Section || part.accessory.type !== ComponentType.Button) return part;
  return { ...part, accessory: { ...part.accessory, disabled: true } };
}

/** Disables a sample's controls: a running bot would obey them, and one erases the data of whoever presses it. */
function makeHarmless({ container, files }: View): View {
  return { container: { ...container, components: container.components.map(disableControls) }, files };
}

interface Advice {
  readonly text: string;
  /** Which of the remaining samples would fail in the same way, and are skipped. */
  readonly ends?: 'files' | 'all';
}

function explain(name: string, view: View, { step, error, messageId }: Failure): Advice {
  const code = refusalCodeOf(error);
  // A sample holds no member's text, so Discord's own words can be shown. They name each refused field.
  const cause = code === undefined ? errorMessageOf(error) : `${code}: ${errorMessageOf(error)}`;
  if (step === 'delete')
    return { text: `Sample message ${messageId} could not be deleted (${cause}). Delete it by hand.`, ends: 'all' };
  if (!(error instanceof DiscordAPIError)) {
    return {
      text: `Discord did not answer the ${step} of "${name}" (${cause}). Check the network, and whether it is left in the channel.`,
      ends: 'all',
    };
  }
  if (code === Code.MissingPermissions && view.files?.length) return { text: NO_FILES, ends: 'files' };
  const closed = code === undefined ? undefined : CHANNEL_ERRORS[code];
  if (closed) return { text: closed, ends: 'all' };
  return {
    text: `Discord refused to ${step} "${name}" (${cause}). Unless a rule of the server explains it, report it as a bug.`,
  };
}
