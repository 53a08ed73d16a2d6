import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inLockingOrder, ScopeQueue, type ScopeLock } from '../../src/core/db/postgres.ts';

const scope = fc.constantFrom('realm:a', 'realm:b', 'member:c' as const);
const lock = fc.oneof(scope, fc.record({ shared: scope }));

test('any writes all end, and none shares a scope with one that holds it whole', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.array(lock, { maxLength: 3 }), fc.nat(3)), { maxLength: 20 }),
      async (writes) => {
        const queue = new ScopeQueue();
        const running = new Set<ScopeLock[]>();
        await Promise.all(
          writes.map(([wanted, ticks]) => {
            const locks = inLockingOrder(wanted);
            return queue.holding(locks, async () => {
              const held = [...running].flat();
              expect(
                locks.filter((mine) =>
                  held.some((other) => other.scope === mine.scope && !(other.shared && mine.shared)),
                ),
              ).toEqual([]);
              running.add(locks);
              for (let turns = 0; turns <= ticks; turns++) await tick();
              running.delete(locks);
            });
          }),
        );
      },
    ),
  );
});

test('four writes share a scope at once, and one that wants it whole is not overtaken', async () => {
  const queue = new ScopeQueue();
  const started: string[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const writes = ['a', 'b', 'c', 'd', 'e', 'W', 'f'].map((name) =>
    queue.holding([{ scope: 'realm:a', shared: name !== 'W' }], () => (started.push(name), released)),
  );
  await tick();
  expect(started.join('')).toBe('abcd');
  release();
  await Promise.all(writes);
  expect(started.join('')).toBe('abcdeWf');
});
