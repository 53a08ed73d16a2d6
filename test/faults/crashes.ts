// Keeps a bot busy with a crowd of members, kills it, and checks what it kept. scripts/soak.ts runs this too.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoopbackDiscord } from '../../playground/discord/index.ts';
import { withStore } from '../../src/core/db/open.ts';
import type { WholeDatabase } from '../../src/core/db/store.ts';
import { damageIn, openAsIs, unbalancedPurses } from '../../src/operations/inspection.ts';
import { freshDatabase } from '../support/database.ts';
import { eventually, Luck } from '../support/faults.ts';
import { killProcesses, startBotProcess } from '../support/process.ts';
import { descent, imports, purchases, quiz, stakedGame, tournament, type Workload } from './workloads.ts';

interface Progress {
  readonly workload: Workload;
  asked: number;
  confirmed: number;
}

interface Tally {
  confirmed: number;
  /** Asked for, never confirmed, and done whole all the same. */
  unconfirmedButDone: number;
  notDone: number;
}

/** Members who buy, stake, go down the dungeon, quiz and import without a pause, and remember what they were told. */
export class Crowd {
  /** The answers that confirmed nothing. */
  readonly setbacks: string[] = [];
  readonly #progress: Progress[] = [];
  #stopped = false;
  readonly #working: Promise<unknown>;

  constructor(discord: LoopbackDiscord, guilds: readonly string[], databaseUrl: string) {
    const workers = guilds.flatMap((guild) =>
      [purchases, stakedGame, descent, quiz, tournament, imports].map(async (create) => {
        while (!this.#stopped) await this.#work(create(discord, guild, databaseUrl));
      }),
    );
    this.#working = Promise.all(workers);
  }

  get confirmed() {
    return this.#progress.reduce((sum, { confirmed }) => sum + confirmed, 0);
  }

  /** Resolves once each has had their last answer, or has given up on it. */
  stop() {
    this.#stopped = true;
    return this.#working;
  }

  /** Throws if anything confirmed is lost, anything is half done or done twice, or a purse and its ledger differ. */
  async audit(db: WholeDatabase): Promise<Tally> {
    const tally = { confirmed: 0, unconfirmedButDone: 0, notDone: 0 };
    for (const { workload, asked, confirmed } of this.#progress) {
      const done = await workload.audit(db);
      assert.ok(confirmed <= done && done <= asked, `${asked} asked, ${confirmed} confirmed, but ${done} done.`);
      tally.confirmed += confirmed;
      tally.unconfirmedButDone += done - confirmed;
      tally.notDone += asked - done;
    }
    assert.deepEqual(await unbalancedPurses(db), []);
    return tally;
  }

  async #work(workload: Workload) {
    const progress = { workload, asked: 0, confirmed: 0 };
    this.#progress.push(progress);
    for (const [act, confirmation] of workload.steps) {
      if (this.#stopped) return;
      progress.asked++;
      const text = await act().catch(String);
      if (!confirmation.test(text)) {
        this.setbacks.push(text);
        return;
      }
      progress.confirmed++;
    }
  }
}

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
      const crowd = new Crowd(discord, discord.guilds, url);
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
