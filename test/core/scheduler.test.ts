// The scheduler alone, when its database hangs or its process is busy, and the time limit on background calls.

import { expect, onTestFinished, test, vi } from 'vitest';
import { watchForStall } from '../../src/core/db/faults.ts';
import { DiscordApi } from '../../src/core/discord/api.ts';
import { periodicJob, type Job } from '../../src/core/jobs/job.ts';
import { Scheduler } from '../../src/core/jobs/scheduler.ts';
import { createLogger } from '../../src/core/log.ts';
import { MINUTE_MS } from '../../src/core/time.ts';

const NEVER = new Promise<never>(() => {});
/** Lets a test give only the parts that it needs. */
const partial = (parts) => parts;

function useFakeTimers() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

/** One job that notes its outages and its runs, on a database whose answer to `select 1` the test chooses. */
async function startScheduler(changes: Partial<Job> = {}) {
  const events: string[] = [];
  const database = { execute: async (): Promise<unknown> => [] };
  const job = partial({
    ...periodicJob('test', 1000, async () => events.push('task')),
    afterOutage: async () => void events.push('outage'),
    ...changes,
  });
  const context = () => ({ db: { selectNoFrom: () => database }, now: Date.now(), shards: { ids: [0], count: 1 } });
  const scheduler = new Scheduler([job], partial(context), createLogger('silent'));
  onTestFinished(() => scheduler.close());
  await scheduler.start();
  await scheduler.runNow(() => true);
  events.length = 0;
  return { scheduler, job, database, events };
}

test.for(['check', 'poll', 'catching up'])('a %s that hangs is a stall, until one gets through', async (what) => {
  useFakeTimers();
  const { scheduler, job, database, events } = await startScheduler();
  const hanging =
    what === 'check' ? vi.spyOn(database, 'execute') : vi.spyOn(job, what === 'poll' ? 'due' : 'afterOutage');
  hanging.mockReturnValue(NEVER);
  scheduler.noteOutage();
  await vi.advanceTimersByTimeAsync(30_000);
  expect(scheduler.isStalled()).toBe(false);
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  expect([scheduler.isStalled(), events.includes('task')]).toEqual([true, false]);

  hanging.mockRestore();
  events.length = 0;
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  expect([scheduler.isStalled(), events.slice(0, 2)]).toEqual([false, ['outage', 'task']]);
});

test('a task that waits for Discord is no stall', async () => {
  useFakeTimers();
  const { scheduler, job } = await startScheduler({ callsDiscord: true });
  const run = vi.fn(() => NEVER);
  job.due = async () => [{ id: 'waiting', run }];
  await vi.advanceTimersByTimeAsync(5 * MINUTE_MS);
  expect([scheduler.isStalled(), run.mock.calls.length]).toEqual([false, 1]);
});

const block = (milliseconds: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

test.for([
  ['a slow database is an outage', () => new Promise((resolve) => setTimeout(resolve, 2500)), true],
  ['a process that is busy while it asks is not', async () => block(2500), false],
] as const)('%s', async ([, answer, isOutage]) => {
  const { scheduler, database, events } = await startScheduler();
  vi.spyOn(database, 'execute').mockImplementationOnce(() => {
    // As PostgreSQL's reader does.
    const stopWatching = watchForStall();
    return answer().finally(stopWatching);
  });
  await scheduler.runNow(() => true);
  expect(events.includes('outage')).toBe(isOutage);
});

test('a process that was frozen is an outage', async () => {
  useFakeTimers();
  const { scheduler, events } = await startScheduler();
  vi.setSystemTime(Date.now() + 11_000);
  await scheduler.runNow(() => true);
  expect(events).toEqual(['outage', 'task']);
});

test("a task's calls share one minute, after which discord.js is told not to send them", async () => {
  useFakeTimers();
  const get = vi.fn((_route, _options) => NEVER);
  const api = new DiscordApi(partial({ asBot: { get }, hangUp: new AbortController().signal })).inBackground();
  await vi.advanceTimersByTimeAsync(40_000);
  const failure = api.fetchLatest('1').catch((error) => error.cause.message);
  await vi.advanceTimersByTimeAsync(20_000);
  expect([await failure, get.mock.calls[0]![1].signal.aborted]).toEqual(['no answer', true]);
  await expect(api.fetchLatest('1')).rejects.toThrow('did not take');
  expect(get).toHaveBeenCalledOnce();
});
