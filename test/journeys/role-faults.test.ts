import { PermissionFlagsBits } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { BOT_POSITION, type Role } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { eventually } from '../faults/patience.ts';
import { hold, MISSING_ACCESS, sabotage, SERVER_ERROR } from '../faults/sabotage.ts';
import { erase } from '../support/erasure.ts';
import { killProcesses, startBotProcess } from '../support/process.ts';
import { toldAfter, withRoles } from '../support/rewards.ts';
import { purseOf } from '../support/steps.ts';

const GIVING = /^PUT \/guilds\//;
const TAKING = /^DELETE \/guilds\//;
const READING_MEMBER = /^GET \/guilds\/\d+\/members/;
const TWO_FACTOR = { status: 403, body: { code: 60003, message: 'Two factor is required for this operation' } };

test('a role that cannot be given is refunded, and managers read why', async () => {
  const { world, alice, bob, roles, sell, buy } = await withRoles();
  const spoilers: Record<string, (role: Role) => unknown> = {
    modérer: (role) => roles.change(role, { permissions: String(PermissionFlagsBits.KickMembers) }),
    'en dessous du mien': (role) => roles.change(role, { position: BOT_POSITION + 1 }),
    "n'existe plus": (role) => roles.delete(role),
    'double authentification': () => sabotage(world.discord, GIVING, TWO_FACTOR),
    'Gérer les rôles': () => roles.letBotManage(false),
  };
  for (const [cause, spoil] of Object.entries(spoilers)) {
    const role = roles.create('Rôle');
    expect((await sell({ role, stock: 1 })).text).toContain('✅');
    spoil(role);
    expect(toldAfter(await buy(bob)), `for ${cause}`).toMatch(
      /pas pu te donner le rôle de Titre[^]*remboursé : \+6 po/,
    );
    expect((await alice.run('gestion bons')).text).toContain(cause);
  }
  expect([[...roles.heldBy(bob.id)], await purseOf(bob)]).toEqual([[], 20]);
  expect((await alice.run('shop')).text).toContain('1 en stock\n⚠️ En panne');
  expect((await bob.run('shop')).text).not.toContain('panne');
});

test('a refused extension is refunded and shortens nothing, and the warning goes once a grant works', async () => {
  const { alice, bob, eve, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 1 });
  await buy(bob);
  roles.change(champion, { permissions: String(PermissionFlagsBits.Administrator) });
  await buy(bob);
  expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 14]);
  await pass(DAY_MS);
  expect(isChampion(bob)).toBe(false);
  expect((await alice.run('gestion bons')).text).toContain('panne');
  roles.change(champion, { permissions: '0' });
  await buy(eve);
  expect((await alice.run('gestion bons')).text).not.toContain('panne');
});

test('a role asked for again is checked again, and is not refunded', async () => {
  const { bob, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell();
  await buy(bob);
  roles.leave(bob.id);
  roles.change(champion, { permissions: String(PermissionFlagsBits.ManageRoles) });
  const answer = await bob.press((await bob.run('sac')).message, 'Reprendre');
  await pass();
  expect(toldAfter(answer)).toContain('reste à toi');
  expect([isChampion(bob), await purseOf(bob)]).toEqual([false, 14]);
});

test.each(['leaves', 'is given the role'])('a buyer who %s before the grant is refunded', async (event) => {
  const { world, alice, bob, roles, champion, sell, pass, isChampion } = await withRoles({ faulty: true });
  await sell({ jours: 1 });
  const reading = hold(world.discord, READING_MEMBER);
  await bob.run('shop', { objet: 'Titre' });
  if (event === 'leaves') roles.leave(bob.id);
  else roles.heldBy(bob.id).add(champion.id);
  reading.release();
  await pass();
  await pass(2 * DAY_MS);
  expect([isChampion(bob), await purseOf(bob)]).toEqual([event !== 'leaves', 20]);
  expect((await alice.run('gestion bons')).text).not.toContain('panne');
});

test('a role that cannot be checked is not put on sale', async () => {
  const { world, alice, sell } = await withRoles();
  sabotage(world.discord, READING_MEMBER, SERVER_ERROR);
  expect((await sell()).text).toContain('Réessaie dans un instant');
  sabotage(world.discord, READING_MEMBER, MISSING_ACCESS);
  expect((await sell()).text).toContain('Ce lien me la donne');
  expect((await alice.run('shop')).text).not.toContain('Titre');
});

test('an outage of Discord delays a grant, and costs none of its days', async () => {
  const { world, bob, sell, buy, pass, isChampion } = await withRoles({ faulty: true });
  await sell({ jours: 1 });
  sabotage(world.discord, GIVING, SERVER_ERROR);
  await buy(bob);
  expect((await bob.run('sac')).text).toMatch(/Titre · rôle en route[^]*Bourse : 14 po/);
  await world.stop();
  world.discord.sabotage = undefined;
  world.now += 3 * DAY_MS;
  await world.start();
  await pass();
  await pass(DAY_MS - 1);
  expect(isChampion(bob)).toBe(true);
});

test.each([false, true])(
  'a kill during the grant leaves the role or the gold (Discord applied it: %s)',
  async (afterApplying) => {
    const { world, bob, roles, sell, pass, isChampion } = await withRoles({ faulty: true });
    // The process that will be killed lives by the real clock.
    world.now = Date.now();
    await sell();
    await world.stop();
    const bot = await startBotProcess(world.discord, world.settings.DATABASE_URL!);
    onTestFinished(killProcesses);
    const calls = sabotage(world.discord, GIVING, { afterApplying, until: new Promise(() => {}) });
    await bob.run('shop', { objet: 'Titre' });
    await eventually(() => expect(calls).toHaveLength(1));
    await bot.stop('SIGKILL');

    roles.letBotManage(false);
    world.now = Date.now() + 2 * MINUTE_MS;
    await world.start();
    await pass();
    expect([isChampion(bob), await purseOf(bob)]).toEqual(afterApplying ? [true, 14] : [false, 20]);
  },
);

test('a timed role that Discord gives after an erasure is taken back', async () => {
  const { world, bob, sell, pass, isChampion } = await withRoles();
  await sell({ jours: 1 });
  const giving = hold(world.discord, GIVING);
  await bob.run('shop', { objet: 'Titre' });
  const sending = pass();
  await giving.reached();
  await erase(bob);
  giving.release();
  await sending;
  await pass();
  expect(isChampion(bob)).toBe(false);
});

test('a role cannot be bought while it is being taken back', async () => {
  const { world, bob, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 1 });
  await buy(bob);
  const taking = hold(world.discord, TAKING);
  const sending = pass(DAY_MS);
  await taking.reached();
  expect((await bob.run('shop', { objet: 'Titre' })).text).toContain('vient de finir');
  taking.release();
  await sending;
  await buy(bob);
  expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 8]);
});

test('a role that cannot be taken back is shown to managers, and tried each hour, erasure or not', async () => {
  const { alice, bob, eve, roles, sell, buy, pass, isChampion } = await withRoles({ faulty: true });
  await sell({ jours: 1 });
  for (const member of [bob, eve]) await buy(member);
  roles.letBotManage(false);
  for (let times = 0; times < 2; times++) await erase(eve);
  await pass(DAY_MS);
  expect((await alice.run('gestion bons')).text).toContain("Je n'arrive pas à retirer");
  roles.letBotManage();
  await pass(HOUR_MS);
  expect([isChampion(bob), isChampion(eve)]).toEqual([false, false]);
  expect((await alice.run('gestion bons')).text).not.toContain('panne');
});
