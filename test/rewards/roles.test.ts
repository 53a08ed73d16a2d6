// Rewards that are Discord roles: selling, giving and taking them back, even when Discord refuses or is away.

import { PermissionFlagsBits } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { BOT_POSITION, channelOf, Permission, type Role } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { eventually, hold, MISSING_ACCESS, sabotage, SERVER_ERROR } from '../support/faults.ts';
import { openRelease, CHAMPION, GUILD } from '../releases/open.ts';
import { offers } from '../support/member.ts';
import { killProcesses, startBotProcess } from '../support/process.ts';
import { toldAfter, withRoles } from '../support/scenes.ts';
import { dataOf, erase, purseOf } from '../support/steps.ts';

test('a role that should not be sold is refused, with the cause', async () => {
  const { world, alice, roles, champion, sell } = await withRoles();
  const refusalOf = async (fields: Partial<Role>) => (await sell({ role: roles.create('Rôle', fields) })).text;
  expect(await refusalOf({ managed: true })).toContain('géré par un bot');
  expect(await refusalOf({ position: BOT_POSITION, id: '100000000000000009' })).toContain('en dessous du mien');
  expect(await refusalOf({ position: BOT_POSITION + 1 })).toContain('en dessous du mien');
  expect((await sell({ role: roles.all[0] })).text).toContain('Tout le monde');
  const powers = Object.entries(PermissionFlagsBits).filter(([name]) => /^(Manage|Admin)|Members$/.test(name));
  for (const [name, bit] of powers)
    expect(await refusalOf({ permissions: String(bit) }), `with ${name}`).toContain('modérer');
  expect(await refusalOf({ permissions: String(PermissionFlagsBits.BanMembers) })).toContain('Bannir des membres');

  const zoe = world.member('Zoé', { manager: true });
  const asZoe = async () => (await zoe.run('gestion recompense', { nom: 'Titre', prix: 0, role: champion })).text;
  roles.heldBy(zoe.id).add(champion.id);
  expect(await asZoe()).toContain('en dessous du tien');
  zoe.actor.permissions &= ~Permission.manageRoles;
  expect(await asZoe()).toContain('il te faut la permission « Gérer les rôles »');

  roles.letBotManage(false);
  const link = new URL(/<(https:[^>]+)>/.exec((await sell()).raw)![1]!).searchParams;
  expect(BigInt(link.get('permissions')!) & Permission.manageRoles).toBe(Permission.manageRoles);
  expect(link.get('guild_id')).toBe(world.discord.guilds[0]);
  expect((await alice.run('shop')).text).not.toContain('Titre');

  roles.letBotManage();
  await sell();
  expect((await zoe.run('gestion recompense', { nom: 'Titre', prix: 0 })).text).toContain('Gérer les rôles');
});

test('a role that can moderate one channel is neither put on sale nor bought', async () => {
  const { world, alice, bob, champion, sell, buy, isChampion } = await withRoles();
  await sell();
  const guild_id = world.discord.guilds[0]!;
  const overwrite = { id: champion.id, type: 0, allow: String(PermissionFlagsBits.ManageMessages), deny: '0' };
  const channel = { id: channelOf(guild_id), guild_id, type: 0, name: 'general', permission_overwrites: [overwrite] };
  world.discord.dispatch(guild_id, 'CHANNEL_UPDATE', channel);
  expect((await sell()).text).toContain(`<#${channel.id}>`);
  expect((await buy(bob)).text).toContain('Rôle indisponible');
  expect([isChampion(bob), await purseOf(bob)]).toEqual([false, 20]);
  expect((await alice.run('gestion bons')).text).toMatch(/Titre est en panne.\n.*un salon/);
});

// Channels that the bot cannot view

async function withHiddenChannels() {
  const scene = await withRoles();
  const guildId = scene.world.discord.guilds[0]!;
  const hide = (name: string) => scene.world.discord.addHiddenChannel(guildId, name);
  const isOnSale = async () => (await scene.bob.run('shop')).text.includes('Titre');
  return { ...scene, guildId, hide, isOnSale, staff: hide('staff') };
}

test('a manager is told how many channels could not be checked, and confirms', async () => {
  const { world, alice, bob, hide, sell, buy, isChampion, isOnSale } = await withHiddenChannels();
  hide('conseil');
  await world.restart();
  const refused = await sell();
  expect(refused).toMatchObject({ private: true, text: expect.stringContaining('pas pu vérifier 2 salons') });
  expect(refused.raw).not.toMatch(/hidden|staff|<#/);
  await alice.press(refused.message, 'Non, ne rien faire');
  expect(await isOnSale()).toBe(false);

  const { message } = await sell({ jours: 7, stock: 3 });
  await world.restart();
  expect((await alice.press(message, 'Confirmer')).text).toMatch(
    /ajoutée[^]*6 pièces d'or · rôle .* pour 7 jours · 3 en stock/,
  );
  await buy(bob);
  expect(isChampion(bob)).toBe(true);
});

test('only naming a role asks, and only once the rest is right', async () => {
  const { alice, roles, sell } = await withHiddenChannels();
  expect((await sell({ prix: undefined })).text).toContain('il faut un prix');
  expect((await sell({ nom: 'Grand titre', role: undefined })).text).toContain('ajoutée');
  const { message } = await sell();
  expect((await alice.press(message, 'Modifier')).text).toMatch(/^Grand titre\n[^]*vérifier 1 salon,/);
  expect((await alice.press(message, 'Confirmer')).text).toMatch(/modifiée[^]*Grand titre\n6 pièces d'or · rôle/);
  expect((await sell({ nom: 'Grand titre', role: undefined, prix: 9 })).text).toContain('modifiée');
  expect((await sell({ nom: 'Grand titre', role: roles.create('Autre') })).text).toContain('pas pu vérifier');
});

test('every check runs again at the confirmation', async () => {
  const { world, alice, roles, champion, guildId, staff, hide, sell, isOnSale } = await withHiddenChannels();
  const { message } = await sell();
  const confirm = async (manager = alice) => (await manager.press(message, 'Confirmer')).text;

  roles.change(champion, { permissions: String(PermissionFlagsBits.BanMembers) });
  expect(await confirm()).toContain('Bannir des membres');
  roles.change(champion, { permissions: '0' });
  const demoted = world.member('Alice', { id: alice.id, manager: true });
  demoted.actor.permissions &= ~Permission.manageRoles;
  expect(await confirm(demoted)).toContain('il te faut la permission');
  hide('conseil');
  expect(await confirm()).toMatch(/2 salons[^]*ont changé/);
  world.now += 16 * MINUTE_MS;
  expect(await confirm()).toContain('15 minutes');

  const overwrite = { id: champion.id, type: 0, allow: String(PermissionFlagsBits.ManageMessages), deny: '0' };
  const shown = { ...staff, guild_id: guildId, flags: 0, permission_overwrites: [overwrite] };
  world.discord.dispatch(guildId, 'CHANNEL_UPDATE', shown);
  expect(await confirm()).toContain('gérer un salon');
  expect(await isOnSale()).toBe(false);
});

test('a masked channel still counts after an option has named it', async () => {
  const { alice, staff, sell } = await withHiddenChannels();
  await alice.run('gestion reglages', { salon: Object.assign({ flags: 0 }, staff) });
  expect((await sell()).text).toContain('pas pu vérifier 1 salon');
});

test("no role is put on sale while the server's channels are unknown", async () => {
  const { world, guildId, sell } = await withHiddenChannels();
  world.discord.guildOutage(guildId);
  expect((await sell()).text).toContain('Réessaie dans un instant');
});

// Holding a role

test('a role is bought once, and given again for nothing to a buyer who came back', async () => {
  const { world, bob, eve, roles, sell, buy, pass, isChampion } = await withRoles();
  await sell();
  await buy(bob);
  expect(isChampion(bob)).toBe(true);
  expect((await buy(bob)).text).toContain('déjà ce rôle');
  expect(offers((await bob.run('sac')).message, 'Reprendre')).toBe(false);

  roles.leave(bob.id);
  await pass(400 * DAY_MS);
  roles.join(bob.id, world.now);
  expect((await buy(bob)).text).toMatch(/déjà acheté ce rôle[^]*Reprends-le dans \/sac/);
  const { message } = await bob.run('sac', { public: true });
  expect((await eve.press(message, 'Reprendre')).text).toContain("n'est pas le tien");
  expect(await bob.press(message, 'Reprendre')).toMatchObject({
    private: true,
    text: expect.stringContaining('Titre'),
  });
  await pass();
  expect([isChampion(bob), isChampion(eve), await purseOf(bob)]).toEqual([true, false, 14]);
  expect((await bob.press(message, 'Reprendre')).text).toContain('aucun rôle');
  expect(world.discord.pings).toEqual([]);
});

test.each([0, 30])("a moderator's removal stands, in the bag and in the shop (jours:%i)", async (jours) => {
  const { world, bob, eve, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours });
  await buy(bob);
  roles.heldBy(bob.id).delete(champion.id);
  const bag = await bob.run('sac');
  expect(bag.text).toContain('Titre · rôle retiré\nSeul un modérateur');
  expect(offers(bag.message, 'Reprendre')).toBe(false);
  expect((await buy(bob)).text).toMatch(/Ce rôle t'a été retiré\nTu n'as rien payé/);
  const inEnglish = world.member('Bob', { id: bob.id, locale: 'en-GB' });
  expect((await inEnglish.run('sac')).text).toContain('Titre · role removed');
  for (const seen of [await bob.run('sac', { public: true }), await eve.run('sac', { membre: bob })])
    expect(seen.text).not.toContain('retiré');
  await pass();
  expect([isChampion(bob), await purseOf(bob)]).toEqual([false, 14]);
});

test('a timed role that was removed is on sale again once its days are up', async () => {
  const { bob, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 1 });
  await buy(bob);
  roles.heldBy(bob.id).delete(champion.id);
  await pass(DAY_MS);
  await buy(bob);
  expect(isChampion(bob)).toBe(true);
});

test.each([
  ['right', 0],
  ['a day behind', DAY_MS],
])("a removal after « Reprendre » stands again, with the host's clock %s", async (_clock, lag) => {
  const { world, bob, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell();
  await buy(bob);
  roles.leave(bob.id);
  await pass(HOUR_MS);
  roles.join(bob.id, world.now + lag);
  const { message } = await bob.run('sac');
  await bob.press(message, 'Reprendre');
  await pass();
  expect(isChampion(bob)).toBe(true);

  roles.heldBy(bob.id).delete(champion.id);
  await world.restart();
  expect(offers((await bob.run('sac')).message, 'Reprendre')).toBe(false);
  expect((await bob.press(message, 'Reprendre')).text).toContain("On t'a retiré Titre");
  await pass();
  expect(isChampion(bob)).toBe(false);
});

test('a member who came back before a late grant cannot undo a removal', async () => {
  const { world, bob, roles, champion, sell, pass, isChampion } = await withRoles({ faulty: true });
  await sell();
  sabotage(world.discord, GIVING, SERVER_ERROR);
  await bob.run('shop', { objet: 'Titre' });
  await world.stop();
  world.discord.sabotage = undefined;
  roles.join(bob.id, world.now + HOUR_MS);
  world.now += DAY_MS;
  await world.start();
  await pass();
  expect(isChampion(bob)).toBe(true);
  roles.heldBy(bob.id).delete(champion.id);
  expect(offers((await bob.run('sac')).message, 'Reprendre')).toBe(false);
});

test('a role given by 0.2.0 counts from its purchase', async () => {
  const { world, jo } = await openRelease('0.2.0');
  const roles = world.discord.rolesIn(GUILD);
  roles.letBotManage();
  roles.create('Champion', { id: CHAMPION });
  expect((await jo.run('sac')).text).toContain('Titre · rôle retiré');
  world.now += HOUR_MS;
  roles.join(jo.id, world.now);
  await jo.press((await jo.run('sac')).message, 'Reprendre');
  await world.pass(0);
  expect([...roles.heldBy(jo.id)]).toEqual([CHAMPION]);
});

test('a member has one order at a time for a role, and pays for no other', async () => {
  const { world, bob, sell, buy, pass } = await withRoles();
  await sell({ prix: 1, jours: 1 });
  const reading = hold(world.discord, READING_MEMBER);
  const answers = await Promise.all([1, 2, 3].map(() => bob.run('shop', { objet: 'Titre' })));
  expect(answers.filter(({ text }) => text.includes('déjà en route'))).toHaveLength(2);
  const inEnglish = world.member('Bob', { id: bob.id, locale: 'en-GB' });
  expect((await inEnglish.run('shop', { objet: 'Titre' })).text).toContain('already on its way');
  expect([await purseOf(bob), await world.store.db.selectFrom('outbox').select('kind').execute()]).toEqual([
    19,
    [{ kind: 'role-grant' }],
  ]);
  reading.release();
  await pass();
  expect((await buy(bob)).text).toContain('prolongé');
});

test('buying and erasing again and again leaves one order to take the role back', async () => {
  const { world, bob, roles, champion, sell, buy } = await withRoles({ faulty: true });
  await sell({ jours: 1 });
  sabotage(world.discord, TAKING, SERVER_ERROR);
  for (let times = 0; times < 3; times++) {
    await buy(bob);
    roles.heldBy(bob.id).delete(champion.id);
    world.now += 1;
    await erase(bob);
  }
  expect(await world.store.db.selectFrom('outbox').select('kind').execute()).toEqual([{ kind: 'role-take-back' }]);
});

test('a role is not extended past its limit of days', async () => {
  const { bob, sell, buy } = await withRoles();
  await sell({ prix: 1, jours: 365 });
  for (let year = 1; year <= 11; year++) await buy(bob);
  expect((await buy(bob)).text).toContain('pour plus de 3650 jours');
  expect(await purseOf(bob)).toBe(9);
});

test('a timed role is extended by buying again, and ends on time or at once after an outage', async () => {
  const { world, alice, bob, eve, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 2 });
  const end = world.now + 4 * DAY_MS;
  await buy(bob);
  await pass(DAY_MS);
  expect((await buy(bob)).text).toContain('Rôle prolongé');
  expect((await bob.run('sac')).text).toContain(`Récompenses\nTitre · fin <t:${end / 1000}:R>\n1`);
  await pass(3 * DAY_MS - 1);
  expect(isChampion(bob)).toBe(true);
  await pass(1);
  expect(isChampion(bob)).toBe(false);
  expect((await bob.run('sac')).text).not.toContain('Titre');

  await buy(eve);
  await alice.run('gestion retirer', { objet: 'Titre' });
  expect(isChampion(eve)).toBe(true);
  await world.restart(9 * DAY_MS);
  await pass();
  expect(isChampion(eve)).toBe(false);
});

test('buying for good a role that was timed keeps it', async () => {
  const { bob, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 1 });
  await buy(bob);
  await sell({ jours: 0 });
  await buy(bob);
  await pass(2 * DAY_MS);
  expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 8]);
});

test('a member who has the role by other means pays nothing, and never loses it', async () => {
  const { bob, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell({ jours: 1, stock: 1 });
  roles.heldBy(bob.id).add(champion.id);
  expect((await buy(bob)).text).toMatch(/1 en stock[^]*Bourse : 20 po[^]*déjà ce rôle/);
  await pass(2 * DAY_MS);
  await erase(bob);
  await pass();
  expect(isChampion(bob)).toBe(true);
});

test('rewards are exported; an erasure takes timed roles back, by one outbox message that outlives it', async () => {
  const { world, alice, bob, roles, champion, sell, buy, pass } = await withRoles();
  const kept = roles.create('Fidèle');
  await sell({ jours: 30 });
  await sell({ nom: 'Fidèle', role: kept });
  await sell({ nom: 'Joker', role: undefined });
  for (const name of ['Titre', 'Fidèle', 'Joker']) await buy(bob, name);
  const { rewards } = await dataOf(bob);
  expect(rewards).toMatchObject([
    { name: 'Titre', roleId: champion.id, givenAt: '2026-03-02T11:00:00.000Z', endsAt: '2026-04-01T11:00:00.000Z' },
    { name: 'Fidèle', endsAt: null },
    { name: 'Joker', state: 'waiting' },
  ]);

  await erase(bob);
  await pass();
  expect([...roles.heldBy(bob.id)]).toEqual([kept.id]);
  expect((await alice.run('gestion bons')).text).toContain('Aucun bon');
  for (const table of ['holdings', 'outbox'] as const)
    expect(await world.store.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

test('rewards go with a server that the bot has left', async () => {
  const { world, bob, sell, buy } = await withRoles();
  await sell();
  await buy(bob);
  world.discord.removeGuild(world.discord.guilds[0]!);
  await world.restart();
  await world.housekeep();
  world.now += 31 * DAY_MS;
  await world.housekeep();
  for (const table of ['holdings', 'rewards'] as const)
    expect(await world.store.db.selectFrom(table).selectAll().execute()).toEqual([]);
});

// When Discord refuses or is away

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
      /pas pu te donner le rôle de Titre[^]*remboursé : \+6 pièces d'or/,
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
  const { world, bob, roles, champion, sell, buy, pass, isChampion } = await withRoles();
  await sell();
  await buy(bob);
  roles.leave(bob.id);
  roles.join(bob.id, world.now + 1);
  roles.change(champion, { permissions: String(PermissionFlagsBits.ManageRoles) });
  const answer = await bob.press((await bob.run('sac')).message, 'Reprendre');
  await pass();
  expect(toldAfter(answer)).toContain('reste à toi');
  expect(offers((await bob.run('sac')).message, 'Reprendre')).toBe(true);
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
