// An interaction that arrives too late to be answered does nothing, even if the host's clock is wrong.

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { findRunnable, runCommand } from '../../playground/discord/index.ts';
import { DiscordClock } from '../../src/core/discord/deadline.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { pursesOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

/** A clock that has read Discord's, which is `offset` ahead of ours, at four points of one second. */
function calibrated(offset: number, at = 0, clock = new DiscordClock()) {
  for (const sentAt of [at, at + 250, at + 500, at + 750]) {
    clock.noteDate(Math.floor((sentAt + 10 + offset) / 1000) * 1000, sentAt, sentAt + 20);
  }
  return clock;
}

const isLate = (clock: DiscordClock, offset: number, arrivedAt: number, delay: number) =>
  clock.ageOf(arrivedAt + offset - delay, arrivedAt) > 3000;

test.each([123, 3 * DAY_MS + 900, -3 * DAY_MS])(
  "only a delay past three seconds is late, with Discord's clock %i ms off",
  (offset) => {
    const clock = calibrated(offset);
    const verdicts = [3100, 80, 40, 2600, 3100, 60, 20_000].map((delay, second) =>
      isLate(clock, offset, (second + 1) * 1000, delay),
    );
    expect(verdicts).toEqual([true, false, false, false, true, false, true]);
  },
);

test('hours of quiet let no late interaction through', () => {
  const clock = calibrated(123);
  expect([isLate(clock, 123, 1000, 40), isLate(clock, 123, 3 * HOUR_MS, 3100)]).toEqual([false, true]);
});

test.each([4000, -4000])('a clock that drifts by %i ms a day changes no verdict', (perDay) => {
  const clock = new DiscordClock();
  const verdicts = new Set<string>();
  for (let at = 0; at < 7 * DAY_MS; at += 10 * MINUTE_MS) {
    const offset = (at / DAY_MS) * perDay;
    calibrated(offset, at, clock);
    verdicts.add([100, 3100].map((delay) => isLate(clock, offset, at + 9 * MINUTE_MS, delay)).join());
  }
  expect([...verdicts]).toEqual(['false,true']);
});

test('a backlog whose last answers Discord still takes does not switch the guard off', () => {
  const clock = calibrated(123);
  for (let taken = 0; taken < 10; taken++) clock.noteMistake(clock.ageOf(1000 + 123 - 2950, 1000));
  expect(isLate(clock, 123, 1100, 4000)).toBe(true);
});

test('a gift that arrives with no time left is said to be late, and is no outage', async () => {
  const world = await startWorld();
  const { discord } = world;
  const { alice, bob } = world.trio;
  // By this one, the bot learns Discord's time.
  await alice.run('aide');
  vi.spyOn(discord, 'redeliver').mockImplementationOnce(() => {});
  const giving = alice.run('donner', { membre: bob, or: 8 });
  await sleep(2250);
  discord.redeliver([...discord.interactions.byToken.values()].at(-1)!);
  expect([(await giving).text, await pursesOf(alice, bob)]).toEqual([expect.stringContaining('trop tard'), [20, 20]]);
});

test("a proxy's wrong clock is given up once Discord has proved it wrong", () => {
  const clock = calibrated(HOUR_MS);
  const verdicts = [1, 2, 3, 4, 5].map((minute) => {
    const late = isLate(calibrated(HOUR_MS, minute * MINUTE_MS, clock), 0, minute * MINUTE_MS + 1000, 40);
    if (late) clock.noteMistake(HOUR_MS);
    return late;
  });
  expect(verdicts).toEqual([true, true, true, false, false]);
});

test('a first gift that arrives after the member saw it fail is not made, so their retry pays once', async () => {
  const world = await startWorld({ faulty: true, sendsDate: true });
  const { discord } = world;
  const { alice, bob } = world.trio;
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
