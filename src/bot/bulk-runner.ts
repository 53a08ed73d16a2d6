import { AnswerDeadline } from '../discord/answer-deadline.ts';
import { TOKEN_LIFE_MS } from '../discord/api.ts';
import { DeliveryError, refusalCodeOf } from '../discord/delivery.ts';
import { timestamp } from '../discord/markdown.ts';
import type { BulkContext, Request } from '../discord/request.ts';
import type { Context } from '../storage/context.ts';
import { ReplayedInteraction } from '../storage/once.ts';
import type { Write } from '../storage/store.ts';
import { MINUTE_MS } from '../time/calendar.ts';
import { BulkQueue, type Ticket } from './bulk-queue.ts';
import { noteOver, noteUnderWay, statusView } from './interrupted.ts';
import { reclaimingGarbage } from './reclaiming.ts';

/** Work that starts at once and ends sooner sends only its result. */
const STATUS_EVERY_MS = 5000;
/** It must start while there is time left to answer with its token. */
const LONGEST_WAIT_MS = TOKEN_LIFE_MS - 2 * MINUTE_MS;
const COME_BACK_MS = 2 * MINUTE_MS;

/** Takes a request's bulk work through the queue, and keeps the member told. */
export class BulkRunner {
  readonly #queue = new BulkQueue();
  readonly #contextNow: () => Context;
  readonly #runId: string;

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
    const earlier = this.#queue.ticketOf(memberId);
    if (earlier?.interactionId === interaction.id) throw new ReplayedInteraction();
    if (earlier) return respond.refuse(t.bulk.oneAtATime);
    if (this.#queue.isFull) return respond.refuse(t.bulk.full(timestamp(context.now + COME_BACK_MS)));

    const ticket = this.#queue.join(memberId, interaction.id);
    const { write } = this.#contextNow();
    deadline.onMissed = () => ticket.leave();
    let isNoted = false;
    let isTold = true;
    try {
      isNoted = await noteUnderWay(write, request, deadline, this.#runId);
      await respond.defer();
      deadline.lift();
      const done = await this.#inTurn(request, ticket, work);
      // The next member does not wait for Discord to take this one's answer.
      ticket.leave();
      await (done ? report(done.result) : respond.refuse(t.bulk.turnedAway));
    } catch (error) {
      // A run that overlaps this one has called the work off.
      if (isNoted && error instanceof ReplayedInteraction) return await respond.refuse(t.bulk.interrupted.undone);
      isTold = !(error instanceof DeliveryError) || refusalCodeOf(error) !== undefined;
      throw error;
    } finally {
      ticket.leave();
      if (isNoted) await noteOver(write, interaction.id, isTold);
    }
  }

  close(): void {
    this.#queue.close();
  }

  async #inTurn<Result>(
    { context, respond, t }: Request,
    ticket: Ticket,
    work: (context: BulkContext) => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    let shown = '';
    const show = (line: string): void => {
      if (line !== shown) void respond.showStatus(statusView(line));
      shown = line;
    };
    const showPlace = (): void => {
      if (ticket.ahead() > 0) show(t.bulk.waiting(ticket.ahead()));
    };
    showPlace();
    let ticker = setInterval(showPlace, STATUS_EVERY_MS);
    const patience = setTimeout(() => ticket.leave(), LONGEST_WAIT_MS);
    const isTurn = await ticket.turn;
    clearTimeout(patience);
    clearInterval(ticker);
    if (!isTurn) return undefined;

    const startedAt = performance.now();
    let step = t.bulk.steps.working;
    ticker = setInterval(
      () => show(t.bulk.progress(step, Math.round((performance.now() - startedAt) / 1000))),
      STATUS_EVERY_MS,
    );
    try {
      const write: Write = (locks, use, options) => context.write(locks, use, { ...options, bulk: true });
      const setStep = (line: string): void => void (step = line);
      return { result: await reclaimingGarbage(() => work({ ...this.#contextNow(), write, setStep })) };
    } finally {
      clearInterval(ticker);
    }
  }
}
