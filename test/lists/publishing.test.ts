// Publishing, following, copying and withdrawing a list, and the coins that studying it earns.

import { expect, test, vi } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { offers, read, type Member } from '../support/member.ts';
import { askedIn, choose, entriesOf, erase, publish, purseOf, put, putWords, type } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

vi.mock('../../src/lists/store.ts', async (original) => ({
  ...(await original<object>()),
  PUBLISHED_PER_SERVER: 2,
  FOLLOWED_PER_MEMBER: 2,
}));

const [HERE, ELSEWHERE] = ['700000000000000002', '700000000000000001'];

/** Eve teaches, Bob follows, and Alice manages the server. */
async function classroom(count = 3, guilds?: string[]) {
  const world = await startWorld(guilds && { guilds });
  const { alice, bob, eve } = world.trio;
  await eve.run('dico ouvrir', { nom: 'Leçon' });
  await putWords(eve, count);
  const card = await publish(eve);
  const progressOf = ({ id }: Member) =>
    world.store.db.selectFrom('flashcards').select('memory').where('learner_id', '=', id).execute();
  async function study(member = bob) {
    await member.press(card, 'Suivre');
    await type(member, (await member.run('dico reviser', { dico: 'Leçon', mode: 'ecrit' })).message);
  }
  return { world, alice, bob, eve, card, progressOf, study };
}

const exportOf = async (member: Member) => String((await member.run('donnees exporter')).files[0]!.bytes);

async function withdraw(member: Member, card: Parameters<Member['press']>[0]) {
  const sheet = (await member.press(card, 'Parcourir')).message;
  return member.press((await member.press(sheet, 'Retirer')).message, 'Confirmer');
}

test('a list is previewed in private, and posted only as it was previewed', async () => {
  const { alice } = (await startWorld()).trio;
  expect((await alice.run('dico publier')).text).toContain('vide');
  await putWords(alice, 6);
  const preview = await alice.run('dico publier');
  expect([preview.private, preview.text]).toEqual([
    true,
    expect.stringMatching(/Par Alice · 6 mots[^]*mot4 : sens4\n…/),
  ]);
  await put(alice, 'secret', 'chut');
  const again = await alice.press(preview.message, 'Publier');
  expect([again.private, again.text]).toEqual([true, expect.stringContaining("je n'ai rien posté")]);
  const card = await alice.press(preview.message, 'Publier');
  expect([card.private, card.text]).toEqual([false, expect.stringMatching(/7 mots[^]*Alice voit ton nom[^]*en privé/)]);
});

test('a preview posts one card, however often it is pressed, and the command posts another', async () => {
  const { alice } = (await startWorld()).trio;
  await putWords(alice, 1);
  for (let run = 0; run < 3; run++) {
    const { message } = await alice.run('dico publier');
    const [first, second] = [await alice.press(message, 'Publier'), await alice.press(message, 'Publier')];
    expect([first.private, second.private, second.text]).toEqual([false, true, expect.stringContaining('déjà postée')]);
  }
});

test('one press starts a session; corrections reach the follower, who keeps their progress and changes nothing', async () => {
  const { world, bob, eve, card, progressOf } = await classroom();
  await put(bob, 'mien', 'mine');
  const first = await bob.press(card, 'Suivre');
  expect([first.private, askedIn(first.message), offers(first.message, 'Modifier')]).toEqual([true, 0, false]);
  await bob.press(first.message, 'sens0');
  const before = await progressOf(bob);

  const form = await eve.press((await eve.run('dico voir', { cle: 'mot0' })).message, 'Modifier');
  expect((await eve.submit(form, { cle: 'mot9', valeur: 'sens9' })).text).toContain('Publié, 1 abonné');
  await world.restart(9 * DAY_MS);
  const atHome = world.member('Bob', { id: bob.id, guild: null });
  expect(askedIn((await atHome.run('dico reviser', { dico: 'Leçon · Eve' })).message)).toBe(9);
  expect([await progressOf(bob), await progressOf(eve), await entriesOf(bob)]).toEqual([before, [], { mien: 'mine' }]);

  const found = await bob.submit(await bob.press(card, 'Chercher'), { texte: 'sens2' });
  const entry = await bob.select(found.message, 'mot2');
  expect([found.private, entry.text, offers(entry.message, 'Supprimer')]).toEqual([
    true,
    expect.stringContaining('sens2'),
    false,
  ]);
  expect(read(card)).toContain('Par Eve');
});

test('a list is offered and readable in its own server alone, and /listes has the starter lists', async () => {
  const { world, bob, card } = await classroom();
  expect((await bob.run('listes')).text).toMatch(/Leçon[^]*Verbes irréguliers/);
  const stranger = world.member('Zoé', { guild: ELSEWHERE });
  const shelf = await stranger.run('listes');
  expect(shelf.text).not.toContain('Leçon');
  for (const label of ['Suivre', 'Parcourir'])
    expect((await stranger.press(card, label)).text).toContain('plus disponible');
  expect((await stranger.press(shelf.message, 'Suivre')).text).toMatch(/Verbes irréguliers[^]*Carte 1 \/ 20/);
  expect((await stranger.run('dico reviser')).text).toContain('Verbes irréguliers');
});

test('every reply that writes to a published list says so, and « Annuler » brings back what followers knew', async () => {
  const { world, bob, eve, progressOf, study } = await classroom();
  await study();
  const known = await progressOf(bob);
  const removal = await eve.run('dico supprimer', { cle: 'mot2' });
  for (const { text } of [
    removal,
    await eve.press(removal.message, 'Annuler'),
    await put(eve, 'neuf', 'new'),
    await eve.run('dico capacite', { puissance: 5 }),
    await eve.press((await eve.submit(await eve.run('dico importer'), { lignes: 'mer\tsea' })).message, 'Confirmer'),
  ])
    expect(text).toContain('Publié, 1 abonné');

  const emptying = (await eve.run('dico vider')).message;
  const deletion = async () => (await eve.press((await eve.run('dico etat')).message, 'Supprimer')).message;
  for (const ask of [async () => emptying, deletion]) {
    const question = await ask();
    expect(read(question)).toContain('Ce dico est publié');
    await eve.press(question, 'Confirmer');
    await world.housekeep();
    await eve.press(question, 'Annuler');
    expect([await progressOf(bob), askedIn((await bob.run('dico reviser')).message)]).toEqual([known, 1]);
  }
});

test('a withdrawal by a manager takes the list from its followers, whose progress waits 30 days for it', async () => {
  const { world, alice, bob, eve, card, progressOf, study } = await classroom();
  await study();
  const session = (await bob.run('dico reviser')).message;
  expect(offers((await bob.press(card, 'Parcourir')).message, 'Retirer')).toBe(false);
  await withdraw(alice, card);
  expect((await bob.press(session, 'Je ne sais pas')).text).toContain('plus disponible');
  expect((await bob.run('dico reviser')).text).toContain('a été retirée');
  expect((await bob.run('listes')).text).not.toMatch(/retirée|Leçon/);

  await world.pass(29 * DAY_MS);
  await world.housekeep();
  await publish(eve);
  expect((await bob.run('dico reviser')).text).toContain('Carte 1 / 3');
  expect(await progressOf(bob)).toHaveLength(1);
  await withdraw(eve, card);
  expect((await bob.run('listes')).text).toContain('a été retirée');
  await world.pass(31 * DAY_MS);
  await world.housekeep();
  expect(await progressOf(bob)).toEqual([]);
});

test("a follower's export holds their progress and none of the text, and an erasure leaves no name", async () => {
  const { world, alice, bob, eve, study } = await classroom();
  await study();
  await study(alice);
  expect(JSON.parse(await exportOf(eve)).publications).toHaveLength(1);
  await erase(alice);
  expect((await put(eve, 'neuf', 'new')).text).toContain('1 abonné');
  await erase(eve);
  await world.housekeep();
  const exported = await exportOf(bob);
  expect(exported).not.toMatch(/mot\d|sens\d|Leçon|Eve/);
  expect(JSON.parse(exported)).toMatchObject({ reviews: [{ grade: 'good' }], dictionaries: [{ flashcards: [{}] }] });
  expect((await bob.run('dico reviser')).text).toContain('a été retirée');
  const tables = ['publications', 'follows', 'reviews', 'learners', 'study_tallies'] as const;
  const rows = JSON.stringify(
    await Promise.all(tables.map((table) => world.store.db.selectFrom(table).selectAll().execute())),
  );
  expect(rows).not.toMatch(new RegExp(`Eve|Alice|${eve.id}|${alice.id}`));
});

test('a follower makes a copy with their progress, and stops following', async () => {
  const { bob, eve, card, study } = await classroom();
  await study();
  const sheet = async () => (await bob.press(card, 'Parcourir')).message;
  const copy = await bob.press(await sheet(), 'En faire ma copie');
  expect(copy.text).toContain('deux fois');
  await bob.press(copy.message, 'Ne plus suivre');
  expect((await put(eve, 'mot1', 'corrigé')).text).toContain('0 abonné');
  expect(await entriesOf(bob)).toEqual({ mot0: 'sens0', mot1: 'sens1', mot2: 'sens2' });
  expect((await bob.run('dico reviser')).text).toMatch(/Carte 1 \/ 2[^]*mot1$/);
  expect((await bob.press(await sheet(), 'En faire ma copie')).text).toMatch(/Leçon \(2\)(?![^]*deux fois)/);
});

test('a server can keep publishing to its managers, and both limits are named', async () => {
  const { alice, bob, eve, card } = await classroom();
  for (const member of [alice, bob]) await put(member, 'a', 'b');
  await alice.run('gestion reglages', { publication: 'gestionnaires' });
  expect((await bob.run('dico publier')).text).toContain('seuls les gestionnaires');
  const second = await publish(alice);
  await alice.run('gestion reglages', { publication: 'tous' });
  expect((await bob.run('dico publier')).text).toContain('déjà 2 listes');
  expect(read(await publish(eve))).toContain('Leçon');
  for (const each of [card, second]) await bob.press(each, 'Suivre');
  expect((await bob.press((await bob.run('listes')).message, /^Suivre$/)).text).toContain('Tu suis déjà 2 listes');
  expect((await bob.press(card, 'Suivre en privé')).text).toContain('en privé');
});

test("ten first right answers earn a coin in one server, up to the day's limit", async () => {
  const { world, alice, bob, eve, card } = await classroom(20, [HERE, ELSEWHERE]);
  const inOther = (member: Member) => world.member(member.user.username, { id: member.id, guild: ELSEWHERE });
  await bob.press(card, 'Suivre');
  await world.pass(1);
  await inOther(bob).press(await publish(inOther(eve)), 'Suivre');
  expect((await alice.press(card, 'Suivre en privé')).text).toContain("ne te rapporte pas d'or");
  await alice.run('gestion reglages', { etude: 1 });
  async function answer(member: Member, count: number, tout = true) {
    const { message } = await member.run('dico reviser', { mode: 'choix', sens: 'cle', tout });
    for (let index = 0; index < count; index++) await choose(member, message);
    return read(message);
  }
  await answer(bob, 9, false);
  const { message: reversed } = await bob.run('dico reviser', { sens: 'valeur' });
  for (let index = 0; index < 9; index++) expect((await bob.press(reversed, `mot${index}`)).text).toContain('Juste');
  expect(await purseOf(bob)).toBe(20);
  expect(await answer(bob, 1, false)).toContain("+1 pièce d'or");
  await answer(bob, 20);
  for (const member of [alice, eve]) await answer(member, 10);
  expect(await Promise.all([bob, inOther(bob), alice, eve].map(purseOf))).toEqual([21, 20, 20, 20]);
  await world.pass(DAY_MS);
  await answer(inOther(bob), 10);
  expect([await purseOf(bob), await purseOf(inOther(bob))]).toEqual([22, 20]);
});

test('a self-graded, overruled or repeated answer counts for no coin', async () => {
  const { world, bob, card } = await classroom(4);
  await bob.press(card, 'Suivre');
  const cards = (await bob.run('dico reviser', { mode: 'cartes' })).message;
  await bob.press(cards, 'Voir la réponse');
  await bob.press(cards, 'Bien');
  const { message } = await bob.run('dico reviser', { mode: 'ecrit' });
  await type(bob, message, 'non');
  await bob.select(message, "J'avais raison");
  await type(bob, message, 'non');
  await bob.select(message, 'Revenir');
  await type(bob, message);
  await type(bob, message);
  expect(await world.store.db.selectFrom('study_tallies').select('answers').execute()).toEqual([{ answers: 1 }]);
});
