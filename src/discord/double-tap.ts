import type { MessageComponentInteraction } from 'discord.js';
import { ANSWER_WINDOW_MS } from './answer-deadline.ts';

/**
 * Spots the second tap of a double tap, which would otherwise land on whatever the first one drew.
 * It compares the interactions' own times, so a busy bot or a slow network changes nothing.
 */
export class DoubleTapGuard {
  readonly #windowMs: number;
  /** Each member's last accepted press on each message, the oldest first. */
  readonly #accepted = new Map<string, { readonly id: string; readonly at: number }>();

  constructor(windowMs: number) {
    this.#windowMs = windowMs;
  }

  isSecondTap(press: MessageComponentInteraction): boolean {
    const last = this.#accepted.get(pressKey(press));
    // The same id is Discord delivering one press twice, and acknowledging it would take the place of the real answer.
    return last !== undefined && last.id !== press.id && Math.abs(press.createdTimestamp - last.at) < this.#windowMs;
  }

  accept(press: MessageComponentInteraction): void {
    const at = press.createdTimestamp;
    // A second tap may still be on its way for as long as Discord waits for an answer.
    for (const [key, old] of this.#accepted) {
      if (at - old.at <= this.#windowMs + ANSWER_WINDOW_MS) break;
      this.#accepted.delete(key);
    }
    this.#accepted.delete(pressKey(press));
    this.#accepted.set(pressKey(press), { id: press.id, at });
  }
}

function pressKey({ user, message }: MessageComponentInteraction): string {
  return `${user.id}:${message.id}`;
}
