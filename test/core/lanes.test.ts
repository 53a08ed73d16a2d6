// A server or a channel that Discord keeps waiting holds up no other. `world.pass` would wait for it, so these tests
// leave the jobs to their own timers.

import { expect, test } from 'vitest';
import { channelOf, findRunnable, runCommand } from '../../playground/discord/index.ts';
import type { BanGuard } from '../../src/core/discord/ban-guard.ts';
import { periodicJob } from '../../src/core/jobs/job.ts';
import { addToOutbox } from '../../src/core/jobs/outbox-store.ts';
import { shardKeyOf } from '../../src/core/economy.ts';
import { addLiveMessage, recordDrawing } from '../../src/core/live/store.ts';
import { HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { BLOCKED, CALLBACK, hold, MISSING_ACCESS, RATE_LIMITED, sabotage } from '../support/faults.ts';
import { offers, read } from '../support/member.ts';
import { withRoles } from '../support/scenes.ts';
import { purseOf, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

/** Well under the minute after which a background call is given up. */
const SOON = { timeout: 15_000 };
const LIMITED_FOR_AN_HOUR = { status: 429, headers: { 'retry-after': '3600' }, body: { retry_after: 3600 } };

async function openTournament(world: World, guild: string) {
  const [host, ...players] = ['Hugo', 'Ana', 'Ben', 'Cléo', 'Dan'].map((name) => world.member(name, { guild }));
  const { message } = await host!.run('tournoi');
  for (const player of players) await player.press(message, 'Participer');
  await host!.press(message, 'Lancer');
  return () => world.discord.pings.includes(players[0]!.id);
}

test("a server's waiting roles delay neither its own tournament call, nor another server's role or call", async () => {
  const { world, sell, isChampion } = await withRoles({ faulty: true });
  const [slow = '', other = ''] = world.discord.guilds;
  await sell();
  const theirRoles = world.discord.rolesIn(other);
  theirRoles.letBotManage();
  const role = theirRoles.create('Champion');
  const zoe = world.member('Zoé', { guild: other, manager: true });
  theirRoles.heldBy(zoe.id).add(theirRoles.create('Direction', { position: 20 }).id);
  await zoe.run('gestion recompense', { nom: 'Titre', prix: 6, role });

  const giving = hold(world.discord, new RegExp(`^PUT /guilds/${slow}`));
  const crowd = Array.from({ length: 60 }, (_, index) => world.member(`Buyer ${index}`));
  for (const buyer of crowd) await buyer.run('shop', { objet: 'Titre' });
  await giving.reached();
  world.now += 1000;
  await zoe.run('shop', { objet: 'Titre' });
  const calls = [await openTournament(world, slow), await openTournament(world, other)];
  const served = () => [theirRoles.heldBy(zoe.id).has(role.id), ...calls.map((wasCalled) => wasCalled())];
  await expect.poll(served, SOON).toEqual([true, true, true]);
  expect([crowd.filter(isChampion), world.bot.isStalled()]).toEqual([[], false]);

  giving.release();
  await world.pass(0);
  expect(crowd.filter(isChampion)).toHaveLength(60);
});

test("neither 1,000 orders of one server, nor 40 servers that wait, hide another's", async () => {
  const { world, bob, sell, isChampion } = await withRoles({ faulty: true });
  await sell();
  const taking = hold(world.discord, /^DELETE \/guilds\//);
  const servers = Array.from({ length: 40 }, (_, index) => String(300000000000000000n + (BigInt(index) << 22n)));
  await world.store.write([], async (tx) => {
    for (const [index, economyId] of [...Array(1000).fill(servers[0]), ...servers].entries()) {
      const payload = { economyId, memberId: bob.id, roleId: economyId, since: 0 };
      const routing = { dueAt: world.now - HOUR_MS + index, shardKey: shardKeyOf(economyId) };
      await addToOutbox(tx, { key: `order ${index}`, kind: 'role-take-back', payload, ...routing });
    }
  });
  await bob.run('shop', { objet: 'Titre' });
  await expect.poll(() => isChampion(bob), SOON).toBe(true);
  await taking.reached(40);
  taking.release();
});

/** Messages whose tokens died long ago and that are all due, as an erasure leaves its member's quizzes. */
function addOldQuizzes(world: World, channelIds: string[]) {
  const economy = { id: world.discord.guilds[0]!, isServer: true };
  return world.store.write([], async (tx) => {
    for (const [index, channelId] of channelIds.entries()) {
      const key = { kind: 'quiz', subjectId: `old ${index}` };
      await addLiveMessage(tx, world.now - HOUR_MS, key, economy, { channelId, token: 'dead' });
      await recordDrawing(tx, 0, { ...key, version: 0, messageId: channelId, token: null, tokenAt: null });
    }
  });
}

test("old quizzes that wait for their channels delay no other server's table, nor a game beside them", async () => {
  const world = await startWorld({ faulty: true });
  const [slow = '', other = ''] = world.discord.guilds;
  const { message: far } = await world.member('Zoé', { guild: other }).run('bataille');
  await world.pass(5 * MINUTE_MS);
  const near = await startGame(world.member('Alice'), world.member('Bob'));
  await world.pass(0);
  const threads = Array.from({ length: 60 }, (_, index) => `5000000000000000${10 + index}`);
  const editing = hold(world.discord, new RegExp(`^PATCH /channels/(${channelOf(slow)}|5000)`));
  await addOldQuizzes(world, [...Array(300).fill(channelOf(slow)), ...threads]);
  await editing.reached(25);

  // The far table's token is now too old, so it is edited through its channel. The near one's is not.
  world.now += 10 * MINUTE_MS;
  await expect
    .poll(() => [read(far).includes('resté sans réponse'), offers(near, 'Revanche')], SOON)
    .toEqual([true, true]);
  editing.release();
});

test('a stop does not wait for a rate limit, and the next start gives the role', async () => {
  const { world, bob, sell, pass, isChampion } = await withRoles({ faulty: true });
  await sell();
  const limited = sabotage(world.discord, /^PUT \/guilds\//, LIMITED_FOR_AN_HOUR, 1);
  await bob.run('shop', { objet: 'Titre' });
  await expect.poll(() => limited.length, SOON).toBe(1);
  await world.restart();
  await pass();
  expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 14]);
});

/** Old messages that are due in 60 threads of the second server, where Discord refuses every edit. */
async function refuseManyRedraws(world: World) {
  const refused: string[] = [];
  world.discord.sabotage = (_method, path) => {
    if (!path.startsWith('/channels/5000')) return undefined;
    refused.push(path);
    return { ...MISSING_ACCESS, delayMs: 100 };
  };
  const economy = { id: world.discord.guilds[1]!, isServer: true };
  await world.store.write([], async (tx) => {
    for (let index = 0; index < 300; index++) {
      const channelId = `5000000000000000${10 + (index % 60)}`;
      const key = { kind: 'quiz', subjectId: `old ${index}` };
      await addLiveMessage(tx, world.now - HOUR_MS, key, economy, { channelId, token: 'dead' });
      await recordDrawing(tx, 0, { ...key, version: 0, messageId: channelId, token: null, tokenAt: null });
    }
  });
  return refused;
}

test("one server's refused redraws never spend the allowance that the others need", async () => {
  const guards: BanGuard[] = [];
  const spy = periodicJob('spy', 1000, async ({ api }) => guards.push(api.banGuard));
  const extend = (parts) => ({ ...parts, jobs: [...parts.jobs, spy] });
  const { world, bob, sell, isChampion } = await withRoles({ faulty: true, extend });
  await sell();
  const { message: challenge } = await world.member('Zoé').run('bataille');
  const refused = await refuseManyRedraws(world);
  await bob.run('shop', { objet: 'Titre' });
  await world.store.write([], (tx) =>
    tx
      .updateTable('game_tables')
      .set({ deadline: world.now + 2000 })
      .execute(),
  );

  async function passSeconds(seconds: number) {
    for (let second = 0; second < seconds; second++) {
      await world.pass(1000);
      expect(guards[0]!.isSpent()).toBe(false);
    }
  }
  await passSeconds(4);
  expect([isChampion(bob), read(challenge)]).toEqual([true, expect.stringContaining('resté sans réponse')]);
  await passSeconds(16);
  expect(refused.length).toBeGreaterThan(40);
});

test("a member's answer waits out a rate limit even while the allowance is spent", async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  sabotage(world.discord, CALLBACK, BLOCKED);
  const runnable = findRunnable(world.discord.commands, bob.actor, 'aide')!;
  for (let count = 0; count < 100; count++) world.discord.send(runCommand(bob.actor, runnable, {}));
  await expect.poll(() => world.logs.filter(({ msg }) => msg === 'answer not delivered').length, SOON).toBe(100);
  const limited = sabotage(world.discord, CALLBACK, RATE_LIMITED, 1);
  expect([(await alice.run('quotidien')).text, limited.length]).toEqual([expect.stringContaining('Voici ton or'), 1]);
});
