// Live messages, jobs and the outbox, each shown with a small example that belongs to no feature.

import { Routes } from 'discord.js';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { channelOf } from '../../playground/discord/index.ts';
import { deliver } from '../../src/core/discord/api.ts';
import { slash } from '../../src/core/discord/command.ts';
import { economyOf } from '../../src/core/discord/request.ts';
import { route } from '../../src/core/discord/route.ts';
import { button, card, row, text } from '../../src/core/discord/view.ts';
import { periodicJob, type Job } from '../../src/core/jobs/job.ts';
import { addToOutbox } from '../../src/core/jobs/outbox-store.ts';
import { outboxJob, type OutboxKind } from '../../src/core/jobs/outbox.ts';
import { redrawJob } from '../../src/core/live/messages.ts';
import { addLiveMessage, DRAWING_GRACE_MS, findLiveMessage, markChanged } from '../../src/core/live/store.ts';
import { HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { MISSING_ACCESS, sabotage } from '../support/faults.ts';
import { read } from '../support/member.ts';
import { erase } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const EDIT = /^PATCH /;

describe('a counter that anyone presses, as a live message', () => {
  const key = { kind: 'counter', subjectId: '1' };
  const press = route('counter', {});
  const countIn = async (db) => (await db.selectFrom('counter').select('presses').executeTakeFirstOrThrow()).presses;
  const kind = {
    name: key.kind,
    load: countIn,
    view: async (presses) => card('plain', text(`${presses} presses`), row(button('+1', press.id({})))),
  };

  async function count(tx, now: number) {
    await sql`update counter set presses = presses + 1`.execute(tx);
    await markChanged(tx, key, now + DRAWING_GRACE_MS);
    return {
      kind,
      subjectId: key.subjectId,
      version: (await findLiveMessage(tx, key))!.version,
      subject: await countIn(tx),
    };
  }

  async function withCounter() {
    const world = await startWorld({
      faulty: true,
      extend: ({ commands, ...rest }, { live }) => ({
        ...rest,
        jobs: [redrawJob(live, [kind])],
        commands: [
          ...commands,
          {
            definition: slash('servers', ['compteur', 'Compte'], ['counter', 'Count']),
            async run(request) {
              const { context, interaction, respond } = request;
              const announce = respond.reservePublic();
              await context.write([], (tx) => addLiveMessage(tx, context.now, key, economyOf(request), interaction));
              await live.post(announce, { kind, subjectId: key.subjectId, version: 1, subject: 0 });
            },
            actions: [
              press.onClick(async (request) =>
                live.update(request, await request.context.write(['realm:1'], (tx) => count(tx, request.context.now))),
              ),
            ],
          },
        ],
      }),
    });
    await sql`create table counter as select 0 as presses`.execute(world.store.db);
    return { world, message: (await world.trio.alice.run('compteur')).message };
  }

  test('counts a crowd, in a few edits that never overlap', async () => {
    const { world, message } = await withCounter();
    sabotage(world.discord, /./, { delayMs: 400 });
    const shown: number[] = [];
    world.discord.chat.onChange = () => shown.push(Number.parseInt(read(message)));
    await Promise.all(Array.from({ length: 60 }, (_, index) => world.member(`M${index}`).press(message, '+1')));
    await world.pass(DRAWING_GRACE_MS);
    expect([read(message), shown]).toEqual(['60 presses', shown.toSorted((a, b) => a - b)]);
    expect(shown.length).toBeLessThan(20);
  });

  test('shows, in one edit after a restart, the changes that nobody drew', async () => {
    const { world, message } = await withCounter();
    for (let presses = 0; presses < 5; presses++) await world.store.write([], (tx) => count(tx, world.now));
    const edits = sabotage(world.discord, EDIT, {});
    await world.restart();
    for (let sweeps = 0; sweeps < 3; sweeps++) await world.pass(DRAWING_GRACE_MS);
    expect([read(message), edits.length]).toEqual(['5 presses', 1]);
  });
});

describe('a job', () => {
  test('is told of a restart before any of its tasks, and of nothing while all is well', async () => {
    const events: string[] = [];
    const job = {
      ...periodicJob('test', HOUR_MS, async () => events.push('task')),
      afterOutage: async () => void events.push('outage'),
    };
    const world = await startWorld({ extend: (features) => ({ ...features, jobs: [job] }) });
    await world.housekeep();
    await world.restart();
    await world.housekeep();
    expect(events).toEqual(['outage', 'task', 'task', 'outage', 'task', 'task']);
  });

  test('with 500 tasks that always fail, backs them off and still does the one behind them', async () => {
    const tries = new Map<string, number>();
    const ids = [...Array.from({ length: 500 }, (_, index) => `bad ${index}`), 'good'];
    const taskOf = (id: string) => ({
      id,
      async run() {
        tries.set(id, (tries.get(id) ?? 0) + 1);
        if (id !== 'good') throw new Error('always');
      },
    });
    const due = async (_context, limit: number) =>
      ids
        .filter((id) => id !== 'good' || !tries.has(id))
        .slice(0, limit)
        .map(taskOf);
    const job = { name: 'test', everyMs: 1000, afterOutage: 'catchUp', due } as const;
    const world = await startWorld({ faulty: true, extend: (features) => ({ ...features, jobs: [job] }) });
    for (let seconds = 0; seconds < 60; seconds++) await world.pass(1000);
    // At 0, 2, 6, 14 and 30 seconds.
    expect([tries.get('good'), tries.get('bad 0')]).toEqual([1, 5]);
  });

  test('that hangs holds up no other', async () => {
    const stuck = periodicJob(
      'stuck',
      HOUR_MS,
      ({ signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve)),
    );
    const world = await startWorld({ extend: (features) => ({ ...features, jobs: [stuck, ...features.jobs] }) });
    const { message } = await world.trio.alice.run('bataille');
    await world.pass(11 * MINUTE_MS);
    expect(read(message)).toContain('resté sans réponse');
  });
});

describe('a notice in a channel, through the outbox', () => {
  const POST = /^POST \/channels/;

  async function withNotices() {
    const refusals: (number | undefined)[] = [];
    const notice: OutboxKind<{ channelId: string }> = {
      name: 'notice',
      payload: z.object({ channelId: z.string() }),
      staleAfterMs: 2 * HOUR_MS,
      send: ({ api }, { channelId }, nonce) =>
        deliver(
          api.asBot.post(Routes.channelMessages(channelId), { body: { content: 'Hello', nonce, enforce_nonce: true } }),
        ),
      onRefusal: { locks: () => [], run: async (_context, _payload, code) => void refusals.push(code) },
    };
    const extend = (features) => ({ ...features, jobs: [outboxJob([notice])] });
    const world = await startWorld({ faulty: true, extend });
    const message = {
      key: 'hello',
      kind: 'notice',
      payload: { channelId: channelOf(world.discord.guilds[0]!) },
      dueAt: world.now + 1000,
    };
    const posted = () => [...world.discord.messages.values()].filter(({ content }) => content === 'Hello').length;
    return {
      world,
      extend,
      message,
      refusals,
      posted,
      add: (more = {}) => world.store.write([], (tx) => addToOutbox(tx, { ...message, ...more })),
    };
  }

  test('is sent once, after a restart, though added twice and its answers are lost', async () => {
    const { world, add, posted } = await withNotices();
    expect([await add(), await add()]).toEqual([true, false]);
    await world.restart();
    const lost = sabotage(world.discord, POST, { status: 500, afterApplying: true }, 6);
    for (let minutes = 0; minutes < 4; minutes++) await world.pass(MINUTE_MS);
    expect([posted(), lost.length, await world.store.db.selectFrom('outbox').selectAll().execute()]).toEqual([
      1,
      6,
      [],
    ]);
  });

  test('is not sent if its transaction fails, or its member is erased', async () => {
    const { world, message, add, posted } = await withNotices();
    const { alice } = world.trio;
    await expect(
      world.store.write([], (tx) => addToOutbox(tx, message).then(() => Promise.reject(new Error('no')))),
    ).rejects.toThrow('no');
    await add({ key: 'hers', memberId: alice.id });
    expect(String((await alice.run('donnees exporter')).files[0]!.bytes)).toContain('"kind": "notice"');
    await erase(alice);
    await world.pass(MINUTE_MS);
    expect(posted()).toBe(0);
  });

  test('is given up once when Discord refuses it for good, or when it has gone stale', async () => {
    const { world, add, refusals } = await withNotices();
    const refused = sabotage(world.discord, POST, MISSING_ACCESS);
    await add();
    for (let minutes = 0; minutes < 3; minutes++) await world.pass(MINUTE_MS);
    await add({ dueAt: world.now + 1000 });
    await world.restart(3 * HOUR_MS);
    await world.pass(1000);
    expect([refusals, refused.length]).toEqual([[50001, undefined], 1]);
  });

  test('is sent by only one of two processes that hold its shard', async () => {
    const { world, extend, add } = await withNotices();
    const rival = await startWorld({ faulty: true, extend, databaseUrl: world.settings.DATABASE_URL });
    const requests = [world, rival].map(({ discord }) => sabotage(discord, POST, { delayMs: 100 }));
    await add();
    await Promise.all([world.pass(1000), rival.pass(1000)]);
    expect(requests.flat()).toHaveLength(1);
  });
});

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
