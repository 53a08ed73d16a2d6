import { expect, test } from 'vitest';
import type { Job } from '../../src/core/jobs/job.ts';
import { startWorld } from '../support/world.ts';

test('a job with a pace starts that many tasks each time that it looks, past those that failed', async () => {
  const left = new Set('abcdefgh');
  const run = async (id: string) => (id === 'a' ? Promise.reject(new Error(id)) : left.delete(id));
  const job: Job = {
    name: 'paced',
    everyMs: 600_000,
    pace: 3,
    afterOutage: 'catchUp',
    due: async (_context, limit) => [...left].slice(0, limit).map((id) => ({ id, run: () => run(id) })),
  };
  // It looks once as the bot starts.
  const world = await startWorld({ faulty: true, extend: (features) => ({ ...features, jobs: [job] }) });
  await world.bot.runJobs(({ name }) => name === job.name);
  expect([...left]).toEqual(['a', 'g', 'h']);
});
