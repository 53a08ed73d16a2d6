import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { findRunnable, runCommand } from '../../playground/discord/index.ts';
import { Lateness } from '../../src/discord/lateness.ts';
import { DAY_MS, HOUR_MS } from '../../src/time/calendar.ts';
import { pursesOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

test.each([0, HOUR_MS, -HOUR_MS])(
  "only a delay past three seconds is too late, with the host's clock %i ms off",
  (offset) => {
    const lateness = new Lateness();
    const verdicts = [80, 40, 2900, 3200, 60, 20_000].map((delay, second) =>
      lateness.isTooLate(second * 1000 - delay, second * 1000 + offset),
    );
    expect(verdicts).toEqual([false, false, false, true, false, true]);
  },
);

test('a clock that drifts for a year makes nothing late', () => {
  const lateness = new Lateness();
  const days = Array.from({ length: 365 }, (_, day) => day);
  expect(days.filter((day) => lateness.isTooLate(day * DAY_MS, day * (DAY_MS + 10_000)))).toEqual([]);
});

test('a gift that arrives after the member saw it fail is not made, so their retry pays once', async () => {
  const world = await startWorld({ faulty: true });
  const { discord } = world;
  const { alice, bob } = world.trio;
  expect(await pursesOf(alice, bob)).toEqual([20, 20]);
  // The event is held back, as by a long cut of the gateway.
  vi.spyOn(discord, 'redeliver').mockImplementationOnce(() => {});
  const late = discord.send(
    runCommand(alice.actor, findRunnable(discord.commands, alice.actor, 'donner')!, { membre: bob.user, or: 8 }),
  );
  await sleep(3500);
  discord.redeliver(late);
  await alice.run('donner', { membre: bob, or: 8 });
  expect(await pursesOf(alice, bob)).toEqual([12, 28]);
});
