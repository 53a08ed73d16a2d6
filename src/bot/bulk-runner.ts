import PQueue from 'p-queue';
import { AnswerDeadline } from '../discord/answer-deadline.ts';
import { TOKEN_LIFE_MS } from '../discord/api.ts';
import { DeliveryError, refusalCodeOf } from '../discord/delivery.ts';
import { timestamp } from '../discord/markdown.ts';
import type { BulkContext, Request } from '../discord/request.ts';
import { BULK_QUEUE_LIMIT } from '../limits/bot.ts';
import type { Context } from '../storage/context.ts';
import { ReplayedInteraction } from '../storage/once.ts';
import type { Write } from '../storage/store.ts';
import { MINUTE_MS } from '../time/calendar.ts';
import { noteOver, noteUnderWay, statusView } from './interrupted.ts';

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
    const { interaction, memberId, context, respond, t } = request;
    const earlier = this.#interactions.get(memberId);
    if (earlier === interaction.id) throw new ReplayedInteraction();
    if (earlier) return respond.refuse(t.bulk.oneAtATime);
    if (this.#isClosed || this.#interactions.size >= BULK_QUEUE_LIMIT)
      return respond.refuse(t.bulk.full(timestamp(context.now + COME_BACK_MS)));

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
      await (done ? report(done.result) : respond.refuse(t.bulk.turnedAway));
    } catch (error) {
      // A run that overlaps this one has called the work off.
      if (isNoted && error instanceof ReplayedInteraction) return await respond.refuse(t.bulk.interrupted.undone);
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
    { context, respond, t }: Request,
    work: (context: BulkContext) => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    const place = new AbortController();
    const patience = setTimeout(() => place.abort(), LONGEST_WAIT_MS);
    let status = (): string => t.bulk.waiting([...this.#waiting].indexOf(place) + 1);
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
      let step = t.bulk.steps.working;
      status = () => t.bulk.progress(step, Math.round((performance.now() - startedAt) / 1000));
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
