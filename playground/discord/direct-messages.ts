import { z } from 'zod';
import { ownerOfChannel } from './ids.ts';
import type { User } from './model.ts';
import { checked, Refusal } from './refusal.ts';

const opening = z.object({ recipient_id: z.string() });

/** Whom the bot may write to. As on Discord, a channel opens whatever its user accepts, and only a post tells. */
export class DirectMessages {
  /** By user id: those whom a post does not reach, and why. */
  readonly unreachable = new Map<string, 'closedDirectMessages' | 'noSharedServer'>();
  /** While it is set, no channel opens. */
  openedTooFast = false;
  readonly #users: ReadonlyMap<string, User>;

  constructor(users: ReadonlyMap<string, User>) {
    this.#users = users;
  }

  /** Gives the user whose channel is asked for. */
  open(body: unknown): User {
    const user = this.#users.get(checked(opening, body).recipient_id);
    if (!user) throw new Refusal('unknownUser');
    if (this.openedTooFast) throw new Refusal('openedTooFast');
    return user;
  }

  recipientOf(channelId: string): User | undefined {
    return this.#users.get(ownerOfChannel(channelId));
  }

  demandReachable({ id }: User): void {
    const obstacle = this.unreachable.get(id);
    if (obstacle) throw new Refusal(obstacle);
  }
}
