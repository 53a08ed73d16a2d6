// `besace erase-again`, with which a PostgreSQL host ends a restore. test/operations/restore.test.ts has the other cases.

import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { castOf, GUILD, releasedDatabase } from '../releases/open.ts';
import { emptyDatabase, query } from '../support/host.ts';
import { runBesace } from '../support/process.ts';
import { dataOf, erase } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const eraseAgain = (former: string, DATABASE_URL: string) =>
  runBesace({ args: ['erase-again', former], env: { DATABASE_URL } });

test.for(['0.1.0', '0.2.0'])('it erases from a dump of %s whoever erased since, once', async (version) => {
  const [former, restored] = [await releasedDatabase(version), await releasedDatabase(version)];
  const before = await startWorld({ databaseUrl: former, guilds: [GUILD], faulty: true });
  before.now += DAY_MS;
  await erase(castOf(before).alice);

  expect(await eraseAgain(former, restored)).toMatchObject({
    code: 0,
    output: expect.stringContaining('again 1 member '),
  });
  expect((await eraseAgain(former, restored)).output).toContain('again 0 members');
  const traces = 'select * from erasures order by "at"';
  expect(await query(restored, traces)).toEqual(await query(former, traces));

  const after = await startWorld({ databaseUrl: restored, guilds: [GUILD], faulty: true });
  const { alice, bob } = castOf(after);
  expect(await dataOf(alice)).toMatchObject({ characters: [], dictionaries: [], games: [] });
  expect((await dataOf(bob)).characters).toHaveLength(1);
});

test('it fails, and changes nothing, if the former database cannot be read', async () => {
  const restored = await releasedDatabase('0.2.0');
  const { code, output } = await eraseAgain(await emptyDatabase(), restored);
  expect([code, output]).toEqual([
    1,
    expect.stringMatching(/^besace: .*former database.*Nobody was erased again\.\n$/),
  ]);
  expect(await query(restored, 'select name from kysely_migration')).toHaveLength(21);
});
