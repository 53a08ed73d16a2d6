// A live message is a public message that is redrawn whenever a stored state, its subject, changes. A feature lists a
// LiveKind under `liveMessages`, calls `addLiveMessage` and `markChanged` (store.ts) in its transactions, and answers
// with `live.post` or `live.update`. The redraw job draws any change that no button press drew. It edits with the
// latest interaction's token until that expires, then through the channel, and never retries a way that Discord
// refused.

import { MessageFlags, RESTJSONErrorCodes } from 'discord.js';
import type { DomainData } from '../db/personal-data.ts';
import { untilDone } from '../db/queries.ts';
import type { Context, Reader } from '../db/store.ts';
import { deliverWithin, refusalCodeOf, TOKEN_LIFE_MS } from '../discord/api.ts';
import type { ClickRequest } from '../discord/request.ts';
import type { Announce } from '../discord/responder.ts';
import type { View } from '../discord/view.ts';
import type { Job, JobContext, Task } from '../jobs/job.ts';
import { Lanes } from '../lanes.ts';
import { withRunningClock } from '../time.ts';
import {
  deleteLiveMessagesIn,
  dueLiveMessages,
  findLiveMessage,
  forgetTokens,
  recordDrawing,
  recordRefusal,
  recordUnlockedDrawings,
  type LiveDrawing,
  type LiveKey,
  type LiveMessageRow,
} from './store.ts';

/** How many drawings are saved in one transaction. Few, because each row stays locked until it commits. */
const SAVED_AT_ONCE = 50;
/** How long to wait for Discord to say whether a message was posted. */
const FIND_POSTED_MS = 3000;

const DELETED: readonly number[] = [RESTJSONErrorCodes.UnknownMessage, RESTJSONErrorCodes.UnknownChannel];
/** These errors concern a single edit, so the same token or channel may still work next time. */
const EDIT_REFUSED: readonly number[] = [
  RESTJSONErrorCodes.InvalidFormBodyOrContentType,
  RESTJSONErrorCodes.InvalidActionOnArchivedThread,
];

/** One kind of live message. */
export interface LiveKind<Subject = unknown> {
  /** Stored with each message, so it never changes. */
  readonly name: string;
  load(db: Reader, subjectId: string, now: number): Promise<Subject>;
  /** `withPictures` is false where Discord has just refused a picture, so that none is painted for nothing. */
  view(subject: Subject, withPictures: boolean): Promise<View>;
  /** Called once Discord has taken a redraw. If it fails, the message stays marked for redraw. */
  onShown?(context: Context, subject: Subject): Promise<void>;
  /** Called when the message was never posted, was deleted, or can no longer be edited. */
  onLost?(context: Context, subjectId: string, why: LossReason): Promise<void>;
}

type LossReason = 'neverPosted' | 'deleted' | 'unreachable';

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
  async function run(context: JobContext, key: LiveKey): Promise<void> {
    const kind = kinds.find(({ name }) => name === key.kind);
    if (!kind) throw new Error('No such kind of live message');
    if (!live.isBusy(key)) await live.draw(key, () => redrawMessage(context, kind, key));
  }

  return {
    name: 'redraws',
    everyMs: 1000,
    atOnce: 25,
    afterOutage: 'catchUp',
    async due(context, limit) {
      await live.save(context);
      return (await dueLiveMessages(context.db, context.now, context.shards, limit)).map(
        ({ version, ...key }): Task => ({
          id: `${key.kind}:${key.subjectId}:${version}`,
          run: (later) => run(later, key),
        }),
      );
    },
    onStop: (context) => live.save(context),
  };
}

/** Redraws after a change that did not come from a press on the message. Returns false if that is left to the job. */
export async function redrawNow(
  context: EditContext,
  live: LiveMessages,
  kind: LiveKind,
  subjectId: string,
): Promise<boolean> {
  const key = { kind: kind.name, subjectId };
  const later = withRunningClock(context);
  try {
    // The message's id and its latest token may not be stored yet.
    await live.save(context);
    await live.draw(key, () => redrawMessage(later(), kind, key));
    return true;
  } catch (error) {
    context.log.warn({ kind: kind.name, error }, 'message left to the redraw job');
    return false;
  }
}

async function redrawMessage(context: EditContext, kind: LiveKind, key: LiveKey): Promise<LiveDrawing | undefined> {
  const row = await findLiveMessage(context.db, key);
  if (!row || row.redraw_at === null) return undefined;
  const messageId = row.message_id ?? (await findPosted(context, kind, row));
  if (messageId !== null) await showSubject(context, kind, row, messageId);
  return { ...key, version: row.version, messageId, token: null, tokenAt: null };
}

/**
 * Looks for a message whose id was never recorded: Discord may have posted it although its response was lost.
 * Members are waiting on the subject, so if Discord does not show the message promptly, it counts as never posted.
 */
async function findPosted(context: EditContext, kind: LiveKind, row: LiveMessageRow): Promise<string | null> {
  const token = usableToken(row, context.now);
  try {
    const reply = token ? await deliverWithin(FIND_POSTED_MS, context.api.fetchReply(token)) : undefined;
    // A private reply is the router's apology, and not the live message.
    if (reply && !(reply.flags & MessageFlags.Ephemeral)) return reply.id;
  } catch (error) {
    if (refusalCodeOf(error) === undefined) {
      // The message may be there after all. Throwing keeps it due, to be redrawn once Discord is back.
      await kind.onLost?.(context, row.subject_id, 'neverPosted');
      throw error;
    }
  }
  await context.write([], (tx) => recordRefusal(tx, row, 'token'));
  await kind.onLost?.(context, row.subject_id, 'neverPosted');
  return null;
}

async function showSubject(
  context: EditContext,
  kind: LiveKind,
  row: LiveMessageRow,
  messageId: string,
): Promise<void> {
  const { subject_id: subjectId } = row;
  if (row.channel_refused && !usableToken(row, context.now)) return kind.onLost?.(context, subjectId, 'unreachable');
  const later = withRunningClock(context);
  const subject = await kind.load(context.db, subjectId, context.now);
  const outcome = await editMessage(context, row, messageId, await kind.view(subject, true));
  return outcome === 'shown' ? kind.onShown?.(later(), subject) : kind.onLost?.(context, subjectId, outcome);
}

/** Tries the token first, since it works where the bot cannot see the channel. Refused channel edits risk a ban. */
async function editMessage(
  { api, write, now, log }: EditContext,
  row: LiveMessageRow,
  messageId: string,
  view: View,
): Promise<'shown' | LossReason> {
  const token = usableToken(row, now);
  const senders = {
    token: token === undefined ? undefined : (shown: View) => api.editByToken(token, shown),
    channel: row.channel_refused ? undefined : (shown: View) => api.editInChannel(row.channel_id, messageId, shown),
  };
  for (const transport of ['token', 'channel'] as const) {
    const send = senders[transport];
    if (!send) continue;
    try {
      await api.withPictures(transport, row.channel_id, view, send);
      return 'shown';
    } catch (error) {
      const code = refusalCodeOf(error);
      if (code === undefined) throw error;
      log.warn({ kind: row.kind, transport, error: error instanceof Error && error.cause }, 'message not redrawn');
      if (EDIT_REFUSED.includes(code)) return 'unreachable';
      await write([], (tx) => recordRefusal(tx, row, transport));
      if (!DELETED.includes(code)) continue;
      await write([], (tx) => recordRefusal(tx, row, transport === 'token' ? 'channel' : 'token'));
      return 'deleted';
    }
  }
  return 'unreachable';
}

function usableToken({ token, token_at }: LiveMessageRow, now: number): string | undefined {
  return token !== null && now - token_at < TOKEN_LIFE_MS ? token : undefined;
}

export const liveData: DomainData = {
  impersonalTables: ['live_messages'],
  eraseEconomy: deleteLiveMessagesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => forgetTokens(tx, now - TOKEN_LIFE_MS))),
};
