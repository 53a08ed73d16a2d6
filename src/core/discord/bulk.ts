// Long work, such as an import, which a handler starts with `request.inBulk`. Each process runs one request at a time,
// with no deadline, and each member can queue only one. The work reads and writes in batches, so that others are served
// meanwhile. Until it ends, the outbox holds a notice that tells the member whether it was saved. That notice is only
// sent if the bot crashes, or if Discord was down when the result was sent.

import PQueue from 'p-queue';
import * as z from 'zod';
import { storageFaultOf } from '../db/faults.ts';
import { cancelInteraction, ReplayedInteraction, wasHandled } from '../db/once.ts';
import type { Context, Deadline, Write } from '../db/store.ts';
import { shardKeyOf } from '../economy.ts';
import { LANGUAGES } from '../i18n/language.ts';
import { bulkTexts, commonTexts } from '../i18n/texts.ts';
import { addToOutbox, releaseOutboxMessage, removeFromOutbox } from '../jobs/outbox-store.ts';
import type { OutboxKind } from '../jobs/outbox.ts';
import { MINUTE_MS } from '../time.ts';
import { DeliveryError, refusalCodeOf, TOKEN_LIFE_MS } from './api.ts';
import type { AnswerDeadline } from './deadline.ts';
import { timestamp } from './markdown.ts';
import { BULK_QUEUE_LIMIT, type BulkContext, type Request } from './request.ts';
import { card, refusal, text } from './view.ts';

/** How often the status is refreshed. Work that starts at once and ends sooner only shows its result. */
const STATUS_EVERY_MS = 5000;
const STATUS_MARK = '⏳';
/** Work must start while there is still time to answer with the interaction's token. */
const LONGEST_WAIT_MS = TOKEN_LIFE_MS - 2 * MINUTE_MS;
/** When the queue is full, members are told to come back after this long. */
const COME_BACK_MS = 2 * MINUTE_MS;

export class BulkRunner {
  readonly #queue = new PQueue({ concurrency: 1 });
  /** For each member with work in progress, the id of the interaction that asked for it. */
  readonly #interactions = new Map<string, string>();
  /** The requests that have not started, in order. Aborting one removes it from the queue and tells its member. */
  readonly #waiting = new Set<AbortController>();
  readonly #contextNow: () => Context;
  readonly #runId: string;
  #isClosed = false;

  constructor(contextNow: () => Context, runId: string) {
    this.#contextNow = contextNow;
    this.#runId = runId;
  }

  async run<Result>(
    request: Request,
    deadline: AnswerDeadline,
    work: (context: BulkContext) => Promise<Result>,
    report: (result: Result) => Promise<void>,
  ): Promise<void> {
    const { interaction, memberId, context, respond, language } = request;
    const t = bulkTexts[language];
    const earlier = this.#interactions.get(memberId);
    if (earlier === interaction.id) throw new ReplayedInteraction();
    if (earlier) return respond.refuse(t.oneAtATime);
    if (this.#isClosed || this.#interactions.size >= BULK_QUEUE_LIMIT)
      return respond.refuse(t.full(timestamp(context.now + COME_BACK_MS)));

    this.#interactions.set(memberId, interaction.id);
    const leave = (): void => {
      if (this.#interactions.get(memberId) === interaction.id) this.#interactions.delete(memberId);
    };
    const { write } = this.#contextNow();
    deadline.onMissed = leave;
    let hasNotice = false;
    let answerWasLost = false;
    try {
      hasNotice = await addNotice(write, request, deadline, this.#runId);
      await respond.defer();
      deadline.lift();
      const done = this.#isClosed ? undefined : await this.#inTurn(request, work);
      leave();
      await (done ? report(done.result) : respond.refuse(t.turnedAway));
    } catch (error) {
      // Another process assumed that this one had crashed, as can happen during a restart, and cancelled the work.
      if (hasNotice && error instanceof ReplayedInteraction) return await respond.refuse(t.interrupted.undone);
      // A refusal is final, but after an outage of Discord the notice can still reach the member.
      answerWasLost = error instanceof DeliveryError && refusalCodeOf(error) === undefined;
      throw error;
    } finally {
      leave();
      // Drops the notice, or has it sent if the answer was lost. If this write fails, the notice goes stale by itself.
      const settle = answerWasLost ? releaseOutboxMessage : removeFromOutbox;
      if (hasNotice) await write<unknown>([], (tx) => settle(tx, noticeKeyOf(interaction.id))).catch(() => {});
    }
  }

  /** For stopping the bot: the work under way finishes, and the rest is turned away. */
  close(): void {
    this.#isClosed = true;
    for (const place of this.#waiting) place.abort();
  }

  /** Waits for the work's turn and runs it, showing its status. Returns undefined if it was turned away first. */
  async #inTurn<Result>(
    { context, respond, language }: Request,
    work: (context: BulkContext) => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    const t = bulkTexts[language];
    const place = new AbortController();
    const waitLimit = setTimeout(() => place.abort(), LONGEST_WAIT_MS);
    let status = (): string => t.waiting([...this.#waiting].indexOf(place) + 1);
    let shown = '';
    const showStatus = (): void => {
      const line = status();
      if (line !== shown) void respond.showStatus(card('quiet', text(`${STATUS_MARK} ${line}`)));
      shown = line;
    };
    const ticker = setInterval(showStatus, STATUS_EVERY_MS);

    // p-queue keeps finished tasks and what they returned until it drains, and a result may hold a whole file.
    const handover: { result: Result }[] = [];
    const start = async (): Promise<void> => {
      // Nothing may abort it from here on, or the queue would start the next work while this one still ran.
      this.#waiting.delete(place);
      clearTimeout(waitLimit);
      const startedAt = performance.now();
      let step = t.steps.working;
      status = () => t.progress(step, Math.round((performance.now() - startedAt) / 1000));
      ticker.refresh();
      const write: Write = (locks, use, options) => context.write(locks, use, { ...options, bulk: true });
      handover.push({ result: await work({ ...this.#contextNow(), write, setStep: (line) => void (step = line) }) });
    };

    try {
      this.#waiting.add(place);
      if (this.#queue.pending > 0) showStatus();
      await this.#queue.add(start, { signal: place.signal });
      return handover.pop();
    } catch (error) {
      if (place.signal.aborted) return undefined;
      throw error;
    } finally {
      this.#waiting.delete(place);
      clearTimeout(waitLimit);
      clearInterval(ticker);
    }
  }
}

// The notice of interrupted work

const noticeSchema = z.object({
  interactionId: z.string(),
  token: z.string(),
  isPress: z.boolean(),
  language: z.enum(LANGUAGES),
});

const noticeKeyOf = (interactionId: string): string => `interrupted:${interactionId}`;

/** Returns false if the database is full or read-only: work that only reads must still run then. */
async function addNotice(write: Write, request: Request, deadline: Deadline, runId: string): Promise<boolean> {
  const { interaction, context, language } = request;
  const { id: interactionId, token, guildId } = interaction;
  const notice = {
    key: noticeKeyOf(interactionId),
    kind: interruptedNotice.name,
    payload: { interactionId, token, isPress: interaction.isMessageComponent(), language },
    dueAt: context.now,
    shardKey: guildId ? shardKeyOf(guildId) : 0,
    heldBy: runId,
  };
  try {
    await write(
      [],
      async (tx) => {
        if ((await wasHandled(tx, interactionId)) || !(await addToOutbox(tx, notice))) throw new ReplayedInteraction();
      },
      { deadline },
    );
    return true;
  } catch (error) {
    const fault = storageFaultOf(error);
    if (fault === 'full' || fault === 'readOnly') return false;
    throw error;
  }
}

/** Tells a member whether their work was saved. If it was not, it is cancelled first, so that the notice stays true. */
export const interruptedNotice: OutboxKind<z.infer<typeof noticeSchema>> = {
  name: 'interrupted',
  payload: noticeSchema,
  staleAfterMs: TOKEN_LIFE_MS,
  async send({ api, write, now }, { interactionId, token, isPress, language }) {
    const t = bulkTexts[language].interrupted;
    const isCancelled = await write([], (tx) => cancelInteraction(tx, interactionId, now));
    const notice = isCancelled ? refusal(t.undone) : card('good', text(t.done));
    // Replaces a placeholder or a status, but never a command's result. After a partial export, it is a new message.
    const shown = JSON.stringify((await api.fetchReply(token)).components);
    if (isPress || shown === '[]' || shown.includes(`"${STATUS_MARK} `)) await api.editByToken(token, notice);
    else if (shown.includes(commonTexts[language].filesFollow)) await api.followUp(token, notice);
  },
};
