import { Lanes } from '../time/lanes.ts';
import type { Lock, Scope } from './store.ts';

/** How many writes may share a scope at once, and so how many connections one crowd can take. */
const SHARES = 4;

export interface ScopeLock {
  readonly scope: Scope;
  readonly shared: boolean;
}

/** Each scope once, always in the same order, so that two writes never wait for each other. */
export function inLockingOrder(locks: readonly Lock[]): ScopeLock[] {
  const scopes = new Set(locks.map((lock) => (typeof lock === 'string' ? lock : lock.shared)));
  return [...scopes].toSorted().map((scope) => ({ scope, shared: !locks.includes(scope) }));
}

/** Makes the writes of this process wait here for their scopes, first come first served, with no connection in hand. */
export class ScopeQueue {
  /** Every write passes through here in turn. One that takes the whole scope keeps its turn until it ends. */
  readonly #entrance = new Lanes();
  readonly #sharing = new Lanes(SHARES);

  async holding<Result>([lock, ...others]: readonly ScopeLock[], work: () => Promise<Result>): Promise<Result> {
    if (!lock) return work();
    const { scope, shared } = lock;
    const run = (): Promise<Result> => this.holding(others, work);
    if (!shared) return this.#entrance.add(scope, () => this.#sharing.onIdle(scope).then(run));
    // The promise is wrapped so that the entrance does not wait for it.
    const { done } = await this.#entrance.add(scope, async () => ({ done: this.#sharing.add(scope, run) }));
    return done;
  }
}
