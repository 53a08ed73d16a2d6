// Only time spent waiting for storage is an outage, which gives every quiz its time again. Being busy is not one.

import { setImmediate as letOthersRun } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { slash } from '../../src/core/discord/command.ts';
import { card, text } from '../../src/core/discord/view.ts';
import { eventually } from '../support/faults.ts';
import { Member, read } from '../support/member.ts';
import { startClass } from '../support/scenes.ts';

const onPostgres = process.env.BESACE_TEST_POSTGRES !== undefined;
const block = (milliseconds: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

/** A question that has 5 of its 20 seconds left, and a command that runs `work` and then answers in public. */
async function withOpenQuestion(work = async (_context): Promise<unknown> => undefined) {
  const command = {
    definition: slash('servers', ['travail', 'Travaille'], ['work', 'Work']),
    async run({ context, respond }) {
      const announce = respond.reservePublic();
      await work(context);
      await context.write([], async () => {});
      await announce(card('plain', text('Fait')));
    },
  };
  const extend = (features) => ({ ...features, commands: [...features.commands, command] });
  const { world, hana, quiz } = await startClass({}, { faulty: true, extend });
  await hana.press(quiz, 'Lancer');
  await world.pass(0);
  await world.pass(15_000);

  async function hasItsTimeAgain() {
    await world.bot.idle();
    for (const milliseconds of [0, 0, 10_000]) await world.pass(milliseconds);
    return !read(quiz).includes('Question suivante');
  }
  const missDeadline = async (member = new Member(world.discord, 'Mallory')) =>
    expect((await member.run('travail')).text).toMatch(/Ma base de données (est occupée|tarde)/);
  return { world, missDeadline, hasItsTimeAgain };
}

test('a deadline missed through processor work gives no quiz more time', async () => {
  const { missDeadline, hasItsTimeAgain } = await withOpenQuestion(async () => {
    for (const end = performance.now() + 2300; performance.now() < end; await letOthersRun()) block(20);
  });
  await missDeadline();
  expect(await hasItsTimeAgain()).toBe(false);
});

test("nor does one missed in a member's own queue of writes", async () => {
  const takeATenth = async (tx) => (onPostgres ? sql`select pg_sleep(0.1)`.execute(tx) : block(100));
  const { missDeadline, hasItsTimeAgain } = await withOpenQuestion(({ write }) =>
    Promise.allSettled(Array.from({ length: 25 }, () => write(['member:mallory'], takeATenth))),
  );
  await missDeadline();
  expect(await hasItsTimeAgain()).toBe(false);
});

test("nor does one missed behind the member's own import", async () => {
  const { world, missDeadline, hasItsTimeAgain } = await withOpenQuestion(({ write }) =>
    write(['member:mallory'], async () => {}),
  );
  async function importSlowly(tx) {
    for (let batch = 0; batch < 60; batch++, await letOthersRun())
      await (onPostgres ? sql`select pg_sleep(0.05)`.execute(tx) : block(50));
  }
  await Promise.all([world.store.write(['member:mallory'], importSlowly, { bulk: true }), missDeadline()]);
  expect(await hasItsTimeAgain()).toBe(false);
});

test('a deadline missed because another program holds a lock gives the quiz its time again', async () => {
  const { world, missDeadline, hasItsTimeAgain } = await withOpenQuestion();
  if (onPostgres) {
    await world.store.db.transaction().execute(async (other) => {
      await sql`lock table handled_interactions`.execute(other);
      await missDeadline();
    });
  } else {
    const other = new Database(world.settings.DATABASE_URL, { timeout: 0 });
    onTestFinished(() => void other.close());
    await eventually(() => other.exec('begin immediate'));
    await missDeadline();
    other.close();
  }
  expect(await hasItsTimeAgain()).toBe(true);
});

test('so does one missed because the database is slow', async () => {
  const { world, missDeadline, hasItsTimeAgain } = await withOpenQuestion(async () => {
    await world.store.write([], async (tx) => {
      // Each statement is quick enough by itself, as over a congested network.
      if (onPostgres) for (let count = 0; count < 8; count++) await sql`select pg_sleep(0.29)`.execute(tx);
      else slowDownNextCommit();
    });
  });
  function slowDownNextCommit() {
    const statements = Object.getPrototypeOf(new Database(':memory:').prepare('select 1'));
    const { run } = statements;
    const spy = vi.spyOn(statements, 'run').mockImplementation(function (this: Database.Statement, ...values) {
      if (this.source !== 'commit') return run.apply(this, values);
      spy.mockRestore();
      block(2300);
      return run.apply(this, values);
    });
  }
  await missDeadline();
  expect(await hasItsTimeAgain()).toBe(true);
});
