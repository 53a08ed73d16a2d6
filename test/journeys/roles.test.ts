import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { BOT_POSITION, channelOf, Permission, type Role } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { erase } from '../support/erasure.ts';
import { offers } from '../support/member.ts';
import { withRoles } from '../support/rewards.ts';
import { purseOf } from '../support/steps.ts';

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

test('a role is bought once, and given again for nothing to a buyer who came back', async () => {
  const { world, bob, eve, roles, sell, buy, pass, isChampion } = await withRoles();
  await sell();
  await buy(bob);
  expect(isChampion(bob)).toBe(true);
  expect((await buy(bob)).text).toContain('déjà ce rôle');
  expect(offers((await bob.run('sac')).message, 'Reprendre')).toBe(false);

  roles.leave(bob.id);
  await pass(400 * DAY_MS);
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
  expect((await buy(bob)).text).toMatch(/1 en stock[^]*déjà ce rôle[^]*Bourse : 20 po/);
  await pass(2 * DAY_MS);
  await erase(bob);
  await pass();
  expect(isChampion(bob)).toBe(true);
});

test('rewards are exported; an erasure takes timed roles back, by one order that outlives it', async () => {
  const { world, alice, bob, roles, champion, sell, buy, pass } = await withRoles();
  const kept = roles.create('Fidèle');
  await sell({ jours: 30 });
  await sell({ nom: 'Fidèle', role: kept });
  await sell({ nom: 'Joker', role: undefined });
  for (const name of ['Titre', 'Fidèle', 'Joker']) await buy(bob, name);
  const { rewards } = JSON.parse((await bob.run('donnees exporter')).files[0]!.bytes.toString());
  expect(rewards).toMatchObject([
    { name: 'Titre', roleId: champion.id, endsAt: '2026-04-01T11:00:00.000Z' },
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
