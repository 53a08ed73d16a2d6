import { BULK_QUEUE_LIMIT } from '../limits/bot.ts';

export interface Ticket {
  readonly interactionId: string;
  /** How many go first. */
  ahead(): number;
  /** False if it left the queue, or the bot stopped, before its turn. */
  readonly turn: Promise<boolean>;
  /** Ends its turn, or gives up its place. */
  leave(): void;
}

interface QueuePlace {
  readonly ticket: Ticket;
  readonly admit: (isTurn: boolean) => void;
}

/** Bulk work goes one at a time, in the order in which it came, and a member has one place. */
export class BulkQueue {
  readonly #places = new Map<string, QueuePlace>();
  #isClosed = false;

  get isFull(): boolean {
    return this.#isClosed || this.#places.size >= BULK_QUEUE_LIMIT;
  }

  ticketOf(memberId: string): Ticket | undefined {
    return this.#places.get(memberId)?.ticket;
  }

  join(memberId: string, interactionId: string): Ticket {
    let admit: QueuePlace['admit'] = () => {};
    const ticket: Ticket = {
      interactionId,
      ahead: () => [...this.#places.keys()].indexOf(memberId),
      turn: new Promise((resolve) => (admit = resolve)),
      leave: () => {
        if (this.ticketOf(memberId) === ticket) this.#places.delete(memberId);
        admit(false);
        this.#admitFirst();
      },
    };
    this.#places.set(memberId, { ticket, admit });
    this.#admitFirst();
    return ticket;
  }

  /** The work under way finishes, and the rest is turned away. */
  close(): void {
    this.#isClosed = true;
    for (const { admit } of this.#places.values()) admit(false);
  }

  #admitFirst(): void {
    const [first] = this.#places.values();
    first?.admit(true);
  }
}
