import type { Lock, Scope } from './store.ts';

/** How many writes may share a scope at once, and so how many connections one crowd can take. */
const SHARES = 4;

interface Waiter {
  readonly shares: number;
  readonly admit: () => void;
}

interface Line {
  taken: number;
  readonly waiters: Waiter[];
}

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
  readonly #lines = new Map<Scope, Line>();

  async holding<Result>([lock, ...others]: readonly ScopeLock[], work: () => Promise<Result>): Promise<Result> {
    if (!lock) return work();
    const line = this.#lines.get(lock.scope) ?? { taken: 0, waiters: [] };
    this.#lines.set(lock.scope, line);
    const shares = lock.shared ? 1 : SHARES;
    await new Promise<void>((admit) => {
      line.waiters.push({ shares, admit });
      admitNext(line);
    });
    try {
      return await this.holding(others, work);
    } finally {
      line.taken -= shares;
      admitNext(line);
      if (line.taken === 0) this.#lines.delete(lock.scope);
    }
  }
}

function admitNext(line: Line): void {
  for (let [next] = line.waiters; next && line.taken + next.shares <= SHARES; [next] = line.waiters) {
    line.waiters.shift();
    line.taken += next.shares;
    next.admit();
  }
}
