import type { Chat } from '../discord/chat.ts';

const HOUR_MS = 3_600_000;

/** The playground's time, which the page can move on. Interactions keep the host's, and so still arrive in time. */
export class Clock {
  /** Awaited after each hour that passes, so that the bot can do what it would have done by then. */
  onHour: () => Promise<void> = async () => {};
  readonly #chat: Chat;
  #moving: Promise<unknown> = Promise.resolve();

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  now(): number {
    return this.#chat.now();
  }

  /** An hour at a time: what is due on the way happens on the way, and is not found too late at the end. */
  moveOn(hours: number): Promise<void> {
    const moved = this.#moving.then(() => this.#pass(hours));
    this.#moving = moved.catch(() => {});
    return moved;
  }

  async #pass(hours: number): Promise<void> {
    for (let hour = 0; hour < hours; hour++) {
      this.#chat.aheadMs += HOUR_MS;
      await this.onHour();
    }
  }
}
