import { Routes, type MessageComponentInteraction, type ModalSubmitInteraction } from 'discord.js';
import { TOKEN_LIFE_MS } from '../../src/discord/api.ts';
import type { Request } from '../../src/discord/request.ts';
import type { View } from '../../src/discord/view.ts';
import { refusalView, type Refusal } from './refusals.ts';

type Press = Request<MessageComponentInteraction | ModalSubmitInteraction>;

interface Receipt {
  readonly token: string;
  readonly at: number;
}

/**
 * Each private receipt lands under the quiz, and three would push it off a phone's screen: so a player's new one
 * removes the one before. They are known in memory only, and a restart leaves one more on show.
 */
export class Receipts {
  /** By quiz and player, the oldest first. */
  readonly #latest = new Map<string, Receipt>();

  /** A refusal takes as much room as a receipt. */
  async refuse(request: Press, quizId: string, kind: Refusal): Promise<void> {
    return this.give(request, quizId, await refusalView(request, kind));
  }

  async give(request: Press, quizId: string, view: View): Promise<void> {
    const { interaction, memberId, context, respond, api } = request;
    await respond.privately(view);
    // After a deferral, the token's own message is the quiz.
    if (respond.isDeferring) return;
    for (const [key, { at }] of this.#latest) {
      if (context.now - at < TOKEN_LIFE_MS) break;
      this.#latest.delete(key);
    }
    const key = `${quizId} ${memberId}`;
    const before = this.#latest.get(key);
    this.#latest.delete(key);
    this.#latest.set(key, { token: interaction.token, at: context.now });
    // If Discord refuses, the receipt stays, which harms nothing.
    if (before)
      await api.byToken.delete(Routes.webhookMessage(api.applicationId, before.token), { auth: false }).catch(() => {});
  }
}
