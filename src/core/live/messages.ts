// A live message is a public message that is redrawn whenever a stored state, its subject, changes. A feature lists a
// LiveKind under `liveMessages`, calls `addLiveMessage` and `markChanged` (store.ts) in its transactions, and answers
// with `live.post` or `live.update`. The redraw job draws any change that no button press drew. It edits with the
// latest interaction's token until that expires, then through the channel. An edit that Discord does not take is
// tried again for a day (jobs/retry.ts), and at the next change.

import { GatewayDispatchEvents, MessageFlags, RESTJSONErrorCodes } from 'discord.js';
import * as z from 'zod';
import type { Listener } from '../bot.ts';
import type { DomainData } from '../db/personal-data.ts';
import { untilDone } from '../db/queries.ts';
import type { Context, Reader } from '../db/store.ts';
import { deliverWithin, DeliveryError, refusalCodeOf, TOKEN_LIFE_MS } from '../discord/api.ts';
import type { ClickRequest } from '../discord/request.ts';
import type { Announce } from '../discord/responder.ts';
import type { View } from '../discord/view.ts';
import type { Job, JobContext, Task } from '../jobs/job.ts';
import { nextTryAt } from '../jobs/retry.ts';
import { Lanes } from '../lanes.ts';
import { withRunningClock } from '../time.ts';
import {
  deleteLiveMessagesIn,
  dueLiveMessages,
  findLiveMessage,
  forgetToken,
  forgetTokens,
  recordDrawing,
  recordFailure,
  recordPosted,
  recordUnlockedDrawings,
  retryChannel,
  type LiveDrawing,
  type LiveKey,
  type LiveMessageRow,
  type LossReason,
} from './store.ts';

/** How many drawings are saved in one transaction. Few, because each row stays locked until it commits. */
const SAVED_AT_ONCE = 50;
/** How long to wait for Discord to say whether a message was posted. */
const FIND_POSTED_MS = 3000;

const DELETED: readonly number[] = [RESTJSONErrorCodes.UnknownMessage, RESTJSONErrorCodes.UnknownChannel];

/** One kind of live message. */
export interface LiveKind<Subject = unknown> {
  /** Stored with each message, so it never changes. */
  readonly name: string;
  load(db: Reader, subjectId: string, now: number): Promise<Subject>;
  /** `withPictures` is false where Discord has just refused a picture, so that none is painted for nothing. */
  view(subject: Subject, withPictures: boolean): Promise<View>;
  /** Called once Discord has taken a redraw. If it fails, the message stays marked for redraw. */
  onShown?(context: Context, subject: Subject): Promise<void>;
  /**
   * Called when the message was never posted, was deleted, or cannot be edited. A passing fault or an archived thread
   * only counts after a day. `wasLost` is set if the kind has been told before, and nothing has been drawn since.
   */
  onLost?(context: Context, subjectId: string, why: LossReason, wasLost: boolean): Promise<void>;
  /** Called when a passing fault hides whether the message was posted. The search for it goes on. */
  onUnconfirmed?(context: Context, subjectId: string): Promise<void>;
}

/** A subject as an interaction's own transaction left it, with its message's version. */
export interface LiveSnapshot<Subject> {
  readonly kind: LiveKind<Subject>;
  readonly subjectId: string;
  readonly version: number;
  readonly subject: Subject;
}

/** Loads a subject outside a transaction. The version is read first, so a change in between causes another redraw. */
export async function currentSnapshot<Subject>(
  { db, now }: Context,
  kind: LiveKind<Subject>,
  subjectId: string,
): Promise<LiveSnapshot<Subject>> {
  const version = (await findLiveMessage(db, { kind: kind.name, subjectId }))?.version ?? 0;
  return { kind, subjectId, version, subject: await kind.load(db, subjectId, now) };
}

type Draw = () => Promise<LiveDrawing | undefined>;

/** Draws live messages. Two edits sent together can land in either order, so each message has only one in flight. */
export class LiveMessages {
  readonly #edits = new Lanes();
  /** Of the drawings that wait for the one in flight, only the newest is sent. */
  readonly #newestWaiting = new Map<string, Draw>();
  /** What was drawn but is not yet recorded in the database. Saved in batches: a loss only costs an extra redraw. */
  readonly #unsaved = new Map<string, LiveDrawing>();

  /** Answers with a new live message. This is the only drawing that can ping anyone. */
  post<Subject>(announce: Announce, snapshot: LiveSnapshot<Subject>, notifies: readonly string[] = []): Promise<void> {
    const { kind, subjectId, version, subject } = snapshot;
    const key = { kind: kind.name, subjectId };
    return this.draw(key, async () => {
      const messageId = await announce({ ...(await kind.view(subject, true)), notifies });
      return { ...key, version, messageId, token: null, tokenAt: null };
    });
  }

  /** Answers a press by redrawing its message. Presses that arrive during an edit share the next one. */
  async update<Subject>(
    { interaction, context, respond, api }: ClickRequest,
    snapshot: LiveSnapshot<Subject>,
  ): Promise<void> {
    const { kind, subjectId } = snapshot;
    const key = { kind: kind.name, subjectId };
    const later = withRunningClock(context);
    const mustWait = this.#edits.isBusy(laneOf(key));
    if (mustWait) await respond.defer();
    return this.draw(key, async () => {
      const { version, subject } = mustWait ? await currentSnapshot(later(), kind, subjectId) : snapshot;
      await respond.inPlace(await kind.view(subject, api.takesPictures('token', interaction.channelId)));
      const { message, token } = interaction;
      const drawing = { ...key, version, messageId: message.id, token, tokenAt: context.now };
      // The member has their answer. If onShown fails, version 0 keeps the message due, so the job tries again.
      return (kind.onShown?.(later(), subject) ?? Promise.resolve()).then(
        () => drawing,
        () => ({ ...drawing, version: 0 }),
      );
    });
  }

  /** Whether a drawing is in flight or not yet saved, in which case the stored row is out of date. */
  isBusy(key: LiveKey): boolean {
    return this.#edits.isBusy(laneOf(key)) || this.#unsaved.has(laneOf(key));
  }

  /** Draws now, or after the edit in flight. */
  draw(key: LiveKey, draw: Draw): Promise<void> {
    const id = laneOf(key);
    this.#newestWaiting.set(id, draw);
    return this.#edits.add(id, async () => {
      if (this.#newestWaiting.get(id) !== draw) return;
      this.#newestWaiting.delete(id);
      const drawing = await draw();
      if (drawing) this.#unsaved.set(id, drawing);
    });
  }

  /** Stores what has been drawn, so that the job does not draw it again. */
  async save({ write, now }: Context): Promise<void> {
    const drawings = [...this.#unsaved];
    while (drawings.length > 0) {
      const batch = drawings.splice(0, SAVED_AT_ONCE);
      const toRecord = batch.map(([, drawing]) => drawing);
      const held = await write([], (tx) => recordUnlockedDrawings(tx, now, toRecord));
      for (const drawing of held) await write([], (tx) => recordDrawing(tx, now, drawing));
      for (const [id, drawing] of batch) if (this.#unsaved.get(id) === drawing) this.#unsaved.delete(id);
    }
  }
}

function laneOf({ kind, subjectId }: LiveKey): string {
  return `${kind}:${subjectId}`;
}

// Redrawing without a press

type EditContext = Context & Pick<JobContext, 'api' | 'log'>;

/** Redraws the messages that no interaction will: after a timeout, a crash or a failed edit. */
export function redrawJob(live: LiveMessages, kinds: readonly LiveKind[]): Job {
  async function run(context: JobContext, key: LiveKey, shardKey: number): Promise<void> {
    const kind = kinds.find(({ name }) => name === key.kind);
    if (!kind) throw new Error('No such kind of live message');
    if (live.isBusy(key) || !context.api.banGuard.admits('redraws', shardKey)) return;
    await live.draw(key, () => redrawMessage(context, kind, key));
  }

  return {
    name: 'redraws',
    everyMs: 1000,
    atOnce: 25,
    callsDiscord: true,
    afterOutage: 'catchUp',
    async due(context, limit) {
      await live.save(context);
      const { db, now, shards, api } = context;
      if (api.banGuard.isSpent()) return [];
      const due = await dueLiveMessages(db, { now, tokensSince: now - TOKEN_LIFE_MS }, shards, limit);
      return due.map(({ version, lane, shardKey, ...key }): Task => ({
        id: `${key.kind}:${key.subjectId}:${version}`,
        lane,
        run: (later) => run(later, key, shardKey),
      }));
    },
    onStop: (context) => live.save(context),
  };
}

const openThreadSchema = z.object({ id: z.string(), thread_metadata: z.object({ archived: z.literal(false) }) });

/** Draws what was refused in a thread once it is open again. discord.js has no event for a thread it has not cached. */
export const redrawReopenedThreads: Listener = (client, run) => {
  client.ws.on(GatewayDispatchEvents.ThreadUpdate, (packet: unknown) => {
    const thread = openThreadSchema.safeParse(packet).data;
    if (thread) run(({ write, now }) => write([], (tx) => retryChannel(tx, now, thread.id)));
  });
};

/** Redraws after a change that did not come from a press on the message. Returns false if that is left to the job. */
export async function redrawNow(
  context: EditContext,
  live: LiveMessages,
  kind: LiveKind,
  subjectId: string,
): Promise<boolean> {
  const key = { kind: kind.name, subjectId };
  const later = withRunningClock({ ...context, api: context.api.inBackground() });
  let hasFailed = false;
  try {
    // The message's id and its latest token may not be stored yet.
    await live.save(context);
    await live.draw(key, () => redrawMessage(later(), kind, key, () => (hasFailed = true)));
    return !hasFailed;
  } catch (error) {
    context.log.warn({ kind: kind.name, error }, 'message left to the redraw job');
    return false;
  }
}

/** Why a redraw showed nothing. */
type Failure = LossReason | 'archived' | 'passing';

/** Returns what was drawn, if anything. After a failure, it stores when to try again. */
async function redrawMessage(
  context: EditContext,
  kind: LiveKind,
  key: LiveKey,
  onFailure?: () => void,
): Promise<LiveDrawing | undefined> {
  const { db, write, now, log } = context;
  const row = await findLiveMessage(db, key);
  if (!row || row.redraw_at === null) return undefined;
  const later = withRunningClock(context);
  let failure: Failure;
  try {
    row.message_id ??= await findPosted(context, key, row);
    const { version, message_id: messageId } = row;
    if (messageId === null) failure = 'neverPosted';
    else if (row.lost === 'deleted') failure = 'deleted';
    else {
      const subject = await kind.load(db, key.subjectId, now);
      await editMessage(context, row, messageId, await kind.view(subject, true));
      await kind.onShown?.(later(), subject);
      return { ...key, version, messageId, token: null, tokenAt: null };
    }
  } catch (error) {
    if (!(error instanceof DeliveryError)) throw error;
    log.warn({ kind: row.kind, error: error.cause }, 'message not redrawn');
    failure = failureOf(error);
  }

  onFailure?.();
  const failingSince = row.failing_since ?? now;
  const isGone = failure === 'neverPosted' || failure === 'deleted';
  const retryAt = isGone ? null : nextTryAt(failure === 'passing' ? failure : 'refused', failingSince, now);
  const afterWaiting = retryAt === null ? 'unreachable' : null;
  const why = failure === 'passing' || failure === 'archived' ? afterWaiting : failure;
  // The kind is told first, so that a crash in between leaves the message due.
  if (why) await kind.onLost?.(context, key.subjectId, why, row.lost !== null);
  else if (row.message_id === null) await kind.onUnconfirmed?.(context, key.subjectId);
  const outcome = { lost: why ?? row.lost, failing_since: isGone ? null : failingSince, redraw_at: retryAt };
  await write([], (tx) => recordFailure(tx, row, outcome));
  return undefined;
}

function failureOf(error: unknown): Failure {
  const code = refusalCodeOf(error);
  if (code === undefined) return 'passing';
  if (code === RESTJSONErrorCodes.InvalidActionOnArchivedThread) return 'archived';
  return DELETED.includes(code) ? 'deleted' : 'unreachable';
}

/**
 * Looks for a message whose id was never recorded: Discord may have posted it although its response was lost.
 * A passing fault proves nothing, so it is thrown, and the search goes on for as long as the token lives.
 */
async function findPosted({ api, write, now }: EditContext, key: LiveKey, row: LiveMessageRow): Promise<string | null> {
  const token = usableToken(row, now);
  if (!token) return null;
  const reply = await deliverWithin(FIND_POSTED_MS, api.fetchReply(token)).catch((error: unknown) => {
    if (refusalCodeOf(error) === undefined) throw error;
  });
  // A private reply is the router's apology, and not the live message.
  const messageId = reply && !(reply.flags & MessageFlags.Ephemeral) ? reply.id : null;
  await write([], (tx) => (messageId ? recordPosted(tx, key, messageId) : forgetToken(tx, row)));
  return messageId;
}

/** Tries the token first, since it works where the bot cannot see the channel. */
async function editMessage(
  { api, write, now }: EditContext,
  row: LiveMessageRow,
  messageId: string,
  view: View,
): Promise<void> {
  const { channel_id: channelId } = row;
  const token = usableToken(row, now);
  try {
    if (token) return await api.withPictures('token', channelId, view, (shown) => api.editByToken(token, shown));
  } catch (error) {
    // Any other failure is not the token's, and the channel would fail in the same way.
    const isBadBody = refusalCodeOf(error) === RESTJSONErrorCodes.InvalidFormBodyOrContentType;
    if (failureOf(error) !== 'unreachable' || isBadBody) throw error;
    await write([], (tx) => forgetToken(tx, row));
  }
  await api.withPictures('channel', channelId, view, (shown) => api.editInChannel(channelId, messageId, shown));
}

function usableToken({ token, token_at }: LiveMessageRow, now: number): string | undefined {
  return token !== null && now - token_at < TOKEN_LIFE_MS ? token : undefined;
}

export const liveData: DomainData = {
  impersonalTables: ['live_messages'],
  eraseEconomy: deleteLiveMessagesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => forgetTokens(tx, now - TOKEN_LIFE_MS))),
};
