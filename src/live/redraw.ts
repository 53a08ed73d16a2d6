import { MessageFlags, RESTJSONErrorCodes } from 'discord.js';
import { TOKEN_LIFE_MS } from '../discord/api.ts';
import { deliver, refusalCodeOf } from '../discord/delivery.ts';
import type { View } from '../discord/view.ts';
import type { JobContext } from '../jobs/job.ts';
import type { Context } from '../storage/context.ts';
import type { LiveMessageRow } from '../storage/schema.ts';
import { ticking } from '../time/ticking.ts';
import { within } from '../time/within.ts';
import type { LiveKind, Loss } from './live-kind.ts';
import { LiveMessages } from './live-messages.ts';
import { findLiveMessage, recordRefusal, type Drawing, type LiveKey } from './live-store.ts';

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
  const finding = token && deliver(within(FINDING_MS, context.api.fetchReply(token), new Error('no answer')));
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

export async function redraw(context: EditContext, kind: LiveKind, key: LiveKey): Promise<Drawing | undefined> {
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
