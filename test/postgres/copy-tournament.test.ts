import { expect, test } from 'vitest';
import { copyDatabase } from '../../src/operations/copy.ts';
import { checkDatabase } from '../../src/operations/doctor.ts';
import { emptyDatabase, scratchFile } from '../operations/support.ts';
import { giveUp, playRound } from '../support/duelling.ts';
import { pursesOf } from '../support/steps.ts';
import { beat, meet, withBracket } from '../support/tournaments.ts';

test('a tournament that holds fees is sound to the doctor, and pays them after a copy to PostgreSQL', async () => {
  const [path, url] = [scratchFile(), await emptyDatabase()];
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 10 }, { databaseUrl: path });
  const table = await meet(bracket, bob, chloe);
  await playRound(table, bob, chloe);
  await giveUp(bob, table);
  await world.stop();

  expect((await copyDatabase(path, url, () => {})).gold).toBe(30);
  expect(await checkDatabase(url)).toMatchObject([{ sound: true }, { sound: true }]);
  world.settings.DATABASE_URL = url;
  await world.start();
  await beat(bracket, chloe, alice);
  expect(await pursesOf(alice, bob, chloe)).toEqual([19, 10, 31]);
  expect((await chloe.run('sac')).text).toContain('Cote : 1662');
});
