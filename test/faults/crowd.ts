import assert from 'node:assert/strict';
import type { LoopbackDiscord } from '../../playground/discord/index.ts';
import type { WholeDatabase } from '../../src/core/db/store.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { quiz } from './quiz-workload.ts';
import { tournament } from './tournament-workload.ts';
import { imports, purchases, stakedGame, type Workload } from './workloads.ts';

interface Progress {
  readonly workload: Workload;
  asked: number;
  confirmed: number;
}

export interface Tally {
  confirmed: number;
  /** Asked for, never confirmed, and done whole all the same. */
  unconfirmedButDone: number;
  notDone: number;
}

/** Members who buy, stake, quiz and import without a pause, and remember what they were told. */
export class Crowd {
  /** The answers that confirmed nothing. */
  readonly setbacks: string[] = [];
  readonly #progress: Progress[] = [];
  #stopped = false;
  readonly #working: Promise<unknown>;

  constructor(discord: LoopbackDiscord, guilds: readonly string[]) {
    const workers = guilds.flatMap((guild) =>
      [purchases, stakedGame, quiz, tournament, imports].map(async (create) => {
        while (!this.#stopped) await this.#work(create(discord, guild));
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
