// A list that is published in two servers, and what each may learn of its followers.

import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { offers, type Member } from '../support/member.ts';
import { publish, put, putWords, type } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const [FIRST, SECOND] = ['700000000000000001', '700000000000000002'];

/** Eve teaches one list in two servers. */
async function twoClasses() {
  const world = await startWorld({ guilds: [FIRST, SECOND] });
  const { bob, eve } = world.trio;
  const at = (guild: string | null, { id, user }: Member, name = user.username) => world.member(name, { id, guild });
  await eve.run('dico ouvrir', { nom: 'Leçon' });
  await putWords(eve, 3);
  const [card, secondCard] = [await publish(eve), await publish(at(SECOND, eve))];
  const reportIn = async (guild: string) => (await at(guild, eve).run('dico suivi')).text;
  return { world, bob, eve, at, card, secondCard, reportIn };
}

test('an old « Réviser » neither shows a follower who went private, nor follows again for one who stopped', async () => {
  const { bob, card, reportIn } = await twoClasses();
  await bob.press(card, 'Suivre');
  const shelf = (await bob.run('listes')).message;
  await bob.press(shelf, 'Suivre en privé');
  expect((await bob.press(shelf, 'Réviser')).text).toContain('Carte 1 / 3');
  expect(await reportIn(FIRST)).not.toContain('Bob');
  await bob.press((await bob.press(card, 'Parcourir')).message, 'Ne plus suivre');
  expect((await bob.press(shelf, 'Réviser')).text).toContain('tu ne la suis pas');
  expect(await reportIn(FIRST)).toContain('Personne ne suit');
});

test('each report has the name that the follower bears in its server, and going private hides them in both', async () => {
  const { bob, at, card, secondCard, reportIn } = await twoClasses();
  const names = async () => ((await reportIn(FIRST)) + (await reportIn(SECOND))).match(/Bob\w*/g);
  await at(FIRST, bob, 'Bob_5A').press(card, 'Suivre');
  await at(SECOND, bob, 'Bob_club').press(secondCard, 'Suivre');
  const atHome = at(null, bob, 'Bob_gamer');
  await atHome.press((await atHome.run('listes')).message, 'Réviser');
  expect(await names()).toEqual(['Bob_5A', 'Bob_club']);
  await at(FIRST, bob, 'Bob_5B').press(card, 'Suivre');
  expect(await names()).toEqual(['Bob_5B', 'Bob_club']);
  await bob.press(card, 'Suivre en privé');
  expect(await names()).toBeNull();
  await bob.press(card, 'Suivre');
  expect(await names()).toEqual(['Bob', 'Bob']);
});

test('the total does not tell that a private follower is in both classes', async () => {
  const { bob, eve, at, card, secondCard } = await twoClasses();
  for (const [way, total] of [
    ['Suivre', '1 abonné'],
    ['Suivre en privé', '2 abonnés'],
  ] as const) {
    await bob.press(card, way);
    await at(SECOND, bob).press(secondCard, way);
    expect((await put(eve, way, 'new')).text).toContain(total);
  }
});

test('a server that removes the bot withdraws its lists, which one that has only the commands can publish', async () => {
  const { world, bob, eve, at, card, secondCard } = await twoClasses();
  const zoe = world.member('Zoé', { guild: SECOND });
  const atHome = at(null, zoe);
  await bob.press(card, 'Suivre');
  await zoe.press(secondCard, 'Suivre');
  await type(zoe, (await zoe.run('dico reviser', { mode: 'ecrit' })).message);
  const serversLeft = () => world.store.db.selectFrom('realms').select('id').where('left_at', '>', 0).execute();

  world.discord.removeGuild(SECOND);
  await expect.poll(serversLeft).toHaveLength(1);
  await world.bot.idle();
  await put(eve, 'neuf', 'new');
  expect((await atHome.run('dico reviser')).text).toMatch(/a été retirée(?![^]*Leçon)/);
  expect((await bob.run('dico reviser')).text).toContain('Carte 1 / 4');

  await world.pass(29 * DAY_MS);
  await world.housekeep();
  await publish(at(SECOND, eve));
  await world.housekeep();
  expect(await serversLeft()).toHaveLength(1);
  expect((await atHome.run('dico progres')).text).toMatch(/Leçon[^]*1 acquis/);
  // Discord cannot say whether she is still there, and that ends nothing.
  expect(world.discord.refusals.splice(0)).toEqual([expect.stringMatching(/^GET .*members.*10004/)]);
});

test('a list that is followed again becomes the latest, and an empty one cannot be copied', async () => {
  const { world, bob, eve, card } = await twoClasses();
  const sheet = async () => (await bob.press(card, 'Parcourir')).message;
  await bob.press(card, 'Suivre');
  await world.pass(1);
  await bob.press((await bob.run('listes')).message, /^Suivre$/);
  await world.pass(1);
  await bob.press(card, 'Suivre');
  expect((await bob.run('dico reviser')).text).toContain('Verbes irréguliers');
  await bob.press(await sheet(), 'Ne plus suivre');
  await bob.press(card, 'Suivre');
  expect((await bob.run('dico reviser')).text).toContain('Leçon');
  await eve.press((await eve.run('dico vider')).message, 'Confirmer');
  expect(offers(await sheet(), 'En faire ma copie')).toBe(false);
});
