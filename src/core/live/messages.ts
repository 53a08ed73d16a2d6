import { MessageFlags, RESTJSONErrorCodes } from 'discord.js';
import type { DomainData } from '../db/personal-data.ts';
import { untilDone } from '../db/queries.ts';
import type { Context, Reader } from '../db/store.ts';
import { deliver, refusalCodeOf, TOKEN_LIFE_MS } from '../discord/api.ts';
import type { ClickRequest } from '../discord/request.ts';
import type { Announce } from '../discord/responder.ts';
import type { View } from '../discord/view.ts';
import type { Job, JobContext, Task } from '../jobs/job.ts';
import { Lanes } from '../lanes.ts';
import { ticking, withTimeout } from '../time.ts';
import {
  deleteLiveMessagesIn,
  dueLiveMessages,
  findLiveMessage,
  forgetTokens,
  recordDrawing,
  recordFreeDrawings,
  recordRefusal,
  type Drawing,
  type LiveKey,
  type LiveMessageRow,
} from './store.ts';

/** One kind of message that follows a stored state. */
export interface LiveKind<Subject = unknown> {
  /** Stored with each message, so it never changes. */
  readonly name: string;
  load(db: Reader, subjectId: string, now: number): Promise<Subject>;
  /** `withPictures` is false where Discord has just refused one, so that none is painted for nothing. */
  view(subject: Subject, withPictures: boolean): Promise<View>;
  /** Discord has taken this drawing, at `context.now`. If this fails, the message is drawn again. */
  onShown?(context: Context, subject: Subject): Promise<void>;
  onLost?(context: Context, subjectId: string, why: Loss): Promise<void>;
}

/** Discord never took the message, or it was deleted, or it is there and Discord refuses to edit it. */
type Loss = 'neverPosted' | 'deleted' | 'unreachable';

/** A subject as an interaction's own transaction left it, with its message's version. */
export interface Snapshot<Subject> {
  readonly kind: LiveKind<Subject>;
  readonly subjectId: string;
  readonly version: number;
  readonly subject: Subject;
}

/** For a subject that is read after its transaction. The version comes first, so it is never the newer of the two. */
export async function currentSnapshot<Subject>(
  { db, now }: Context,
  kind: LiveKind<Subject>,
  subjectId: string,
): Promise<Snapshot<Subject>> {
  const version = (await findLiveMessage(db, { kind: kind.name, subjectId }))?.version ?? 0;
  return { kind, subjectId, version, subject: await kind.load(db, subjectId, now) };
}

/** Each row stays locked until its batch commits. */
const SAVED_AT_ONCE = 50;

type Draw = () => Promise<Drawing | undefined>;

function idOf({ kind, subjectId }: LiveKey): string {
  return `${kind}:${subjectId}`;
}

/** Draws live messages in answer to interactions. Two edits can land in either order, so each has one in flight. */
export class LiveMessages {
  readonly #edits = new Lanes();
  /** Of the drawings that wait for the one in flight, only the newest is made. */
  readonly #newestWaiting = new Map<string, Draw>();
  /** Saved in batches, since losing one only costs a needless redraw. */
  readonly #unsaved = new Map<string, Drawing>();

  /** Answers with a new message, which is the only drawing that notifies anyone. */
  post<Subject>(announce: Announce, snapshot: Snapshot<Subject>, notifies: readonly string[] = []): Promise<void> {
    const { kind, subjectId, version, subject } = snapshot;
    const key = { kind: kind.name, subjectId };
    return this.draw(key, async () => {
      const messageId = await announce({ ...(await kind.view(subject, true)), notifies });
      return { ...key, version, messageId, token: null, tokenAt: null };
    });
  }

  /** Answers a press by redrawing its message. The presses that find an edit in flight share the next one. */
  async update<Subject>(
    { interaction, context, respond, api }: ClickRequest,
    snapshot: Snapshot<Subject>,
  ): Promise<void> {
    const { kind, subjectId } = snapshot;
    const key = { kind: kind.name, subjectId };
    const later = ticking(context);
    const mustWait = this.#edits.isBusy(idOf(key));
    if (mustWait) await respond.defer();
    return this.draw(key, async () => {
      const { version, subject } = mustWait ? await currentSnapshot(later(), kind, subjectId) : snapshot;
      await respond.inPlace(await kind.view(subject, api.takesPictures(`token ${interaction.channelId}`)));
      const drawing = {
        version,
        messageId: interaction.message.id,
        token: interaction.token,
        tokenAt: context.now,
        ...key,
      };
      // The member has their answer. A drawing that its kind did not hear of stays due, and the job reports the fault.
      return (kind.onShown?.(later(), subject) ?? Promise.resolve()).then(
        () => drawing,
        () => ({ ...drawing, version: 0 }),
      );
    });
  }

  /** Whether a drawing is under way, or done but not saved: the stored row then says too little. */
  isBusy(key: LiveKey): boolean {
    return this.#edits.isBusy(idOf(key)) || this.#unsaved.has(idOf(key));
  }

  /** Draws now, or after the edit in flight. */
  draw(key: LiveKey, draw: Draw): Promise<void> {
    const id = idOf(key);
    this.#newestWaiting.set(id, draw);
    return this.#edits.add(id, async () => {
      if (this.#newestWaiting.get(id) !== draw) return;
      this.#newestWaiting.delete(id);
      const drawing = await draw();
      if (drawing) this.#unsaved.set(id, drawing);
    });
  }

  async save({ write, now }: Context): Promise<void> {
    const drawings = [...this.#unsaved];
    while (drawings.length > 0) {
      const batch = drawings.splice(0, SAVED_AT_ONCE);
      const held = await write([], (tx) =>
        recordFreeDrawings(
          tx,
          now,
          batch.map(([, drawing]) => drawing),
        ),
      );
      for (const drawing of held) await write([], (tx) => recordDrawing(tx, now, drawing));
      for (const [id, drawing] of batch) if (this.#unsaved.get(id) === drawing) this.#unsaved.delete(id);
    }
  }
}

const { UnknownMessage, UnknownChannel, InvalidFormBodyOrContentType, InvalidActionOnArchivedThread } =
  RESTJSONErrorCodes;
const DELETED: readonly number[] = [UnknownMessage, UnknownChannel];

/** Refusals of this drawing, and not of the way to the message. */
const OF_THE_DRAWING: readonly number[] = [InvalidFormBodyOrContentType, InvalidActionOnArchivedThread];

const FINDING_MS = 3000;

type EditContext = Context & Pick<JobContext, 'api' | 'log'>;

function liveToken({ token, token_at }: LiveMessageRow, now: number): string | undefined {
  return token !== null && now - token_at < TOKEN_LIFE_MS ? token : undefined;
}

/** A token comes first: it also works in a channel that the bot cannot see, where each try counts towards a ban. */
async function edit(
  { api, write, now, log }: EditContext,
  row: LiveMessageRow,
  messageId: string,
  view: View,
): Promise<'shown' | Loss> {
  const token = liveToken(row, now);
  const ways = {
    token: token === undefined ? undefined : (shown: View) => api.editByToken(token, shown),
    channel: row.channel_refused ? undefined : (shown: View) => api.editInChannel(row.channel_id, messageId, shown),
  };
  for (const way of ['token', 'channel'] as const) {
    const send = ways[way];
    if (!send) continue;
    try {
      await api.withPictures(`${way} ${row.channel_id}`, view, send);
      return 'shown';
    } catch (error) {
      const code = refusalCodeOf(error);
      if (code === undefined) throw error;
      log.warn({ kind: row.kind, way, error: error instanceof Error && error.cause }, 'message not redrawn');
      if (OF_THE_DRAWING.includes(code)) return 'unreachable';
      await write([], (tx) => recordRefusal(tx, row, way));
      if (!DELETED.includes(code)) continue;
      await write([], (tx) => recordRefusal(tx, row, way === 'token' ? 'channel' : 'token'));
      return 'deleted';
    }
  }
  return 'unreachable';
}

/** Discord may have taken a message whose answer was lost. Stakes are waiting, so one that it cannot show is lost. */
async function findPosted(context: EditContext, kind: LiveKind, row: LiveMessageRow): Promise<string | null> {
  const token = liveToken(row, context.now);
  const lose = async (): Promise<void> => kind.onLost?.(context, row.subject_id, 'neverPosted');
  const finding = token && deliver(withTimeout(FINDING_MS, context.api.fetchReply(token), new Error('no answer')));
  const reply = finding
    ? await finding.catch(async (error: unknown) => {
        if (refusalCodeOf(error) !== undefined) return undefined;
        // It may be there after all, and must then be redrawn once Discord is back.
        await lose();
        throw error;
      })
    : undefined;
  // A private one is the router's apology.
  if (reply && !(reply.flags & MessageFlags.Ephemeral)) return reply.id;
  await context.write([], (tx) => recordRefusal(tx, row, 'token'));
  await lose();
  return null;
}

async function show(context: EditContext, kind: LiveKind, row: LiveMessageRow, messageId: string): Promise<void> {
  const { subject_id: subjectId } = row;
  if (row.channel_refused && !liveToken(row, context.now)) return kind.onLost?.(context, subjectId, 'unreachable');
  const later = ticking(context);
  const subject = await kind.load(context.db, subjectId, context.now);
  const outcome = await edit(context, row, messageId, await kind.view(subject, true));
  return outcome === 'shown' ? kind.onShown?.(later(), subject) : kind.onLost?.(context, subjectId, outcome);
}

async function redraw(context: EditContext, kind: LiveKind, key: LiveKey): Promise<Drawing | undefined> {
  const row = await findLiveMessage(context.db, key);
  if (!row || row.redraw_at === null) return undefined;
  const messageId = row.message_id ?? (await findPosted(context, kind, row));
  if (messageId !== null) await show(context, kind, row, messageId);
  return { ...key, version: row.version, messageId, token: null, tokenAt: null };
}

/** After a change that no press on the message made. False if it failed: it stays due, and the job tries again. */
export async function redrawNow(
  context: EditContext,
  live: LiveMessages,
  kind: LiveKind,
  subjectId: string,
): Promise<boolean> {
  const key = { kind: kind.name, subjectId };
  const later = ticking(context);
  try {
    // The message's id and its latest token may not be stored yet.
    await live.save(context);
    await live.draw(key, () => redraw(later(), kind, key));
    return true;
  } catch (error) {
    context.log.warn({ kind: kind.name, error }, 'message left to the redraw job');
    return false;
  }
}

/** Brings up to date the messages that no interaction will: after a deadline, a crash or a failed edit. */
export function redrawJob(live: LiveMessages, kinds: readonly LiveKind[]): Job {
  async function run(context: JobContext, key: LiveKey): Promise<void> {
    const kind = kinds.find(({ name }) => name === key.kind);
    if (!kind) throw new Error('No such kind of live message');
    if (!live.isBusy(key)) await live.draw(key, () => redraw(context, kind, key));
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

export const liveData: DomainData = {
  impersonalTables: ['live_messages'],
  eraseEconomy: deleteLiveMessagesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => forgetTokens(tx, now - TOKEN_LIFE_MS))),
};
