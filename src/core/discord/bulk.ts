import PQueue from 'p-queue';
import { z } from 'zod';
import { storageFaultOf } from '../db/faults.ts';
import { callOff, ReplayedInteraction, wasHandled } from '../db/once.ts';
import type { Context, Deadline, Write } from '../db/store.ts';
import { shardKeyOf } from '../economy.ts';
import { bulkTexts, commonTexts } from '../i18n/texts.ts';
import { addToOutbox, releaseMessage, removeFromOutbox } from '../jobs/outbox-store.ts';
import type { OutboxKind } from '../jobs/outbox.ts';
import { MINUTE_MS } from '../time.ts';
import { DeliveryError, refusalCodeOf, TOKEN_LIFE_MS } from './api.ts';
import type { AnswerDeadline } from './deadline.ts';
import { timestamp } from './markdown.ts';
import { BULK_QUEUE_LIMIT, type BulkContext, type Request } from './request.ts';
import { card, refusal, text, type View } from './view.ts';

// While bulk work is under way, the outbox holds a notice for the next run of the bot, in case this one crashes.

const STATUS_MARK = '⏳';

function statusView(line: string): View {
  return card('quiet', text(`${STATUS_MARK} ${line}`));
}

const payloadSchema = z.object({
  interactionId: z.string(),
  token: z.string(),
  isPress: z.boolean(),
  language: z.enum(['fr', 'en']),
});

export const interruptedNotice: OutboxKind<z.infer<typeof payloadSchema>> = {
  name: 'interrupted',
  payload: payloadSchema,
  staleAfterMs: TOKEN_LIFE_MS,
  async send({ api, write, now }, { interactionId, token, isPress, language }) {
    const bulk = bulkTexts[language];
    const common = commonTexts[language];
    const isCalledOff = await write([], (tx) => callOff(tx, interactionId, now));
    const notice = isCalledOff ? refusal(bulk.interrupted.undone) : card('good', text(bulk.interrupted.done));
    // A command's result may be on show already, and then stays.
    const shown = JSON.stringify((await api.fetchReply(token)).components);
    if (isPress || shown === '[]' || shown.includes(`"${STATUS_MARK} `)) await api.editByToken(token, notice);
    else if (shown.includes(common.filesFollow)) await api.followUp(token, notice);
  },
};

const keyOf = (interactionId: string): string => `interrupted:${interactionId}`;

/** False if the database takes no write: an export must work all the same. */
async function noteUnderWay(write: Write, request: Request, deadline: Deadline, runId: string): Promise<boolean> {
  const { interaction, context, language } = request;
  const { id: interactionId, token, guildId } = interaction;
  const order = {
    key: keyOf(interactionId),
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
        if ((await wasHandled(tx, interactionId)) || !(await addToOutbox(tx, order))) throw new ReplayedInteraction();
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

/** Drops the notice, or has it sent if Discord was away when the answer left. Never rejects: it goes stale by itself. */
async function noteOver(write: Write, interactionId: string, isTold: boolean): Promise<void> {
  await write<unknown>([], (tx) => (isTold ? removeFromOutbox : releaseMessage)(tx, keyOf(interactionId))).catch(
    () => {},
  );
}

/** Work that starts at once and ends sooner sends only its result. */
const STATUS_EVERY_MS = 5000;
/** It must start while there is time left to answer with its token. */
const LONGEST_WAIT_MS = TOKEN_LIFE_MS - 2 * MINUTE_MS;
const COME_BACK_MS = 2 * MINUTE_MS;

/** Runs long work, such as imports, one at a time and one for each member, and tells them how it is going. */
export class BulkRunner {
  readonly #queue = new PQueue({ concurrency: 1 });
  /** For each member with work in progress, the id of the interaction that asked for it. */
  readonly #interactions = new Map<string, string>();
  /** The work that has not started, in order. Aborting one turns it away. */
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
    const earlier = this.#interactions.get(memberId);
    if (earlier === interaction.id) throw new ReplayedInteraction();
    if (earlier) return respond.refuse(bulkTexts[language].oneAtATime);
    if (this.#isClosed || this.#interactions.size >= BULK_QUEUE_LIMIT)
      return respond.refuse(bulkTexts[language].full(timestamp(context.now + COME_BACK_MS)));

    this.#interactions.set(memberId, interaction.id);
    const leave = (): void => {
      if (this.#interactions.get(memberId) === interaction.id) this.#interactions.delete(memberId);
    };
    const { write } = this.#contextNow();
    deadline.onMissed = leave;
    let isNoted = false;
    let isTold = true;
    try {
      isNoted = await noteUnderWay(write, request, deadline, this.#runId);
      await respond.defer();
      deadline.lift();
      const done = this.#isClosed ? undefined : await this.#inTurn(request, work);
      leave();
      await (done ? report(done.result) : respond.refuse(bulkTexts[language].turnedAway));
    } catch (error) {
      // A run that overlaps this one has called the work off.
      if (isNoted && error instanceof ReplayedInteraction)
        return await respond.refuse(bulkTexts[language].interrupted.undone);
      isTold = !(error instanceof DeliveryError) || refusalCodeOf(error) !== undefined;
      throw error;
    } finally {
      leave();
      if (isNoted) await noteOver(write, interaction.id, isTold);
    }
  }

  /** The work under way finishes, and the rest is turned away. */
  close(): void {
    this.#isClosed = true;
    for (const place of this.#waiting) place.abort();
  }

  /** Resolves with nothing if the work was turned away before its turn. */
  async #inTurn<Result>(
    { context, respond, language }: Request,
    work: (context: BulkContext) => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    const place = new AbortController();
    const patience = setTimeout(() => place.abort(), LONGEST_WAIT_MS);
    let status = (): string => bulkTexts[language].waiting([...this.#waiting].indexOf(place) + 1);
    let shown = '';
    const showStatus = (): void => {
      const line = status();
      if (line !== shown) void respond.showStatus(statusView(line));
      shown = line;
    };
    const ticker = setInterval(showStatus, STATUS_EVERY_MS);

    const start = async (): Promise<{ result: Result }> => {
      // From here on nothing may abort it: the queue would start the next while this one still ran.
      this.#waiting.delete(place);
      clearTimeout(patience);
      const startedAt = performance.now();
      let step = bulkTexts[language].steps.working;
      status = () => bulkTexts[language].progress(step, Math.round((performance.now() - startedAt) / 1000));
      ticker.refresh();
      const write: Write = (locks, use, options) => context.write(locks, use, { ...options, bulk: true });
      return { result: await work({ ...this.#contextNow(), write, setStep: (line) => void (step = line) }) };
    };

    try {
      this.#waiting.add(place);
      if (this.#queue.pending > 0) showStatus();
      return await this.#queue.add(start, { signal: place.signal });
    } catch (error) {
      if (place.signal.aborted) return undefined;
      throw error;
    } finally {
      this.#waiting.delete(place);
      clearTimeout(patience);
      clearInterval(ticker);
    }
  }
}
