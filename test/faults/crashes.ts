import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoopbackDiscord } from '../../playground/discord/index.ts';
import { withStore } from '../../src/core/db/open.ts';
import { damageIn, openAsIs } from '../../src/operations/inspection.ts';
import { freshDatabase } from '../support/database.ts';
import { killProcesses, startBotProcess } from '../support/process.ts';
import { Crowd, type Tally } from './crowd.ts';
import { Luck } from './luck.ts';
import { eventually } from './patience.ts';

/** Kills a busy bot again and again, on one database, and audits it after each restart. */
export async function* crashes(
  times: number,
  seed: string,
  command?: string[],
  mostAnswers = 50,
): AsyncGenerator<Tally> {
  const luck = new Luck(seed);
  const [discord, { url, remove }] = [await LoopbackDiscord.start(), await freshDatabase()];
  try {
    let bot = await startBotProcess(discord, url, { command });
    for (let crash = 0; crash < times; crash++) {
      const crowd = new Crowd(discord, discord.guilds);
      // Counted in answers first, so that a slow machine gets as far as a fast one.
      const answers = 1 + luck.below(mostAnswers);
      await eventually(() => assert.ok(crowd.confirmed >= answers, crowd.setbacks.join('\n')))
        .then(() => sleep(luck.below(50)))
        .finally(() => void crowd.stop());
      assert.deepEqual(crowd.setbacks, []);
      await bot.stop('SIGKILL');
      assert.doesNotMatch(bot.stdout, /"level":"(?:error|fatal)"/);

      bot = await startBotProcess(discord, url, { command });
      yield await withStore(openAsIs(url), ({ db }) => crowd.audit(db));
    }
    assert.equal(await bot.stop(), 0);
    assert.equal(await withStore(openAsIs(url), ({ db }) => damageIn(db)), undefined);
  } finally {
    await killProcesses();
    await discord.close();
    await remove();
  }
}
