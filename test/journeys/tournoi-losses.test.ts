import { expect, test } from 'vitest';
import { Permission } from '../../playground/discord/index.ts';
import { DAY_MS, MINUTE_MS } from '../../src/core/time.ts';
import { read, type Member } from '../support/member.ts';
import { pursesOf } from '../support/steps.ts';
import { beat, meet, PLAY, withBracket, withLobby } from '../support/tournaments.ts';

const erase = async (member: Member) => member.press((await member.run('donnees supprimer')).message, 'Confirmer');
const reset = async (manager: Member, membre: Member) =>
  manager.press((await manager.run('gestion effacer', { membre })).message, 'Confirmer');

test('a deleted bracket is posted again, each time, and the new one lives', async () => {
  const { world, bob, chloe, bracket, news } = await withBracket(3, { delai: 60 }, { faulty: true });
  world.discord.chat.delete(bracket.id);
  const { posted, notified } = await news(10 * MINUTE_MS);
  expect([posted.map(read), notified]).toEqual([[expect.stringContaining('Bob (2) contre Chloé (3)')], []]);
  await world.pass(0);
  await bob.press(posted[0]!, PLAY);
  await world.pass(0);
  expect([read(posted[0]!).includes('✋'), posted[0]!.attachments.length]).toEqual([true, 1]);

  await beat(posted[0]!, bob, chloe);
  world.discord.chat.delete(posted[0]!.id);
  expect((await news()).text).toContain('Bob (2) bat Chloé (3)');
  expect((await news(10 * MINUTE_MS)).posted).toEqual([]);
});

test('one that cannot be posted again is cancelled, and pays nobody', async () => {
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 5, delai: 60 }, { faulty: true });
  world.discord.chat.delete(bracket.id);
  world.discord.channelPermissions.set(bracket.channel_id, Permission.viewChannel);
  await world.pass(10 * MINUTE_MS);
  expect(await pursesOf(alice, bob, chloe)).toEqual([20, 20, 20]);
});

test('one that cannot be read returns its fees', async () => {
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 5 });
  await world.store.db.updateTable('tournaments').set({ state: '{' }).execute();
  expect((await bob.press(bracket, PLAY)).text).toContain("n'existe plus");
  await world.pass(DAY_MS);
  expect([read(bracket), await pursesOf(alice, bob, chloe)]).toEqual([
    expect.stringContaining('entrées sont rendues'),
    [20, 20, 20],
  ]);
});

test('in the lobby, a reset or an erasure only takes the member out', async () => {
  const { world, host, alice, bob, chloe, bracket } = await withLobby(4, { entree: 5 });
  await reset(alice, bob);
  await erase(chloe);
  await erase(host);
  await world.pass(0);
  expect(read(bracket)).toMatch(/Organisé par Ancien membre[^]*Cagnotte : 10 po[^]*\nAlice, Dan\n/);
  await alice.press(bracket, 'Annuler');
  expect(await pursesOf(alice, bob)).toEqual([20, 20]);
});

test('afterwards it is a forfeit, at a table or between two rounds, and the pot is paid whole', async () => {
  const { world, alice, bob, chloe, dan, eve, bracket } = await withBracket(5, { entree: 10 });
  await reset(alice, bob);
  await meet(bracket, dan, eve);
  await erase(dan);
  await world.pass(0);
  expect(read(bracket)).toMatch(/Eve \(5\) bat Ancien membre \(4\) · forfait[^]*Chloé \(3\) bat Bob \(2\) · forfait/);
  await beat(bracket, eve, alice);
  await meet(bracket, eve, chloe);
  await erase(chloe);
  await world.pass(0);
  expect(read(bracket)).toMatch(/Eve remporte le tournoi et reçoit 50 po !$/);
  expect(await pursesOf(alice, bob, eve)).toEqual([10, 20, 60]);
});

test('it is exported, forgets an erased member, and goes 30 days after its end', async () => {
  const { world, host, alice, bob, chloe, bracket } = await withBracket(3, { entree: 1 });
  await beat(bracket, chloe, bob);
  await beat(bracket, chloe, alice);
  const { files } = await bob.run('donnees exporter');
  expect(JSON.parse(files[0]!.bytes.toString()).tournaments).toMatchObject([
    { fee: 1, ending: 'won', you: { name: 'Bob', position: 2, matches: [{ opponent: { name: 'Chloé' } }] } },
  ]);

  const { db } = world.store;
  const stored = async () => [
    ...(await db.selectFrom('tournaments').selectAll().execute()),
    ...(await db.selectFrom('tournament_entrants').selectAll().execute()),
  ];
  for (const member of [bob, host]) await erase(member);
  expect(JSON.stringify(await stored())).not.toMatch(new RegExp(`Bob|Hugo|${bob.id}|${host.id}`));
  await world.pass(30 * DAY_MS);
  await world.housekeep();
  expect(await stored()).toHaveLength(3);
  await world.pass(1);
  await world.housekeep();
  expect(await stored()).toEqual([]);
});
