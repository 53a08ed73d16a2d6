// A tournament from its lobby to its prizes, even when its message or a player is lost, and under random concurrent
// actions.

import { expect, test } from 'vitest';
import { createDependencies } from '../../commands/feature.ts';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { ownCharacter } from '../../src/character/purse.ts';
import { readConfig } from '../../src/core/config.ts';
import { createLogger } from '../../src/core/log.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { attendMatch, extendTournaments, wakeTournament } from '../../src/tournaments/matches.ts';
import {
  cancelTournament,
  enterTournament,
  leaveTournament,
  openTournament,
  startTournament,
} from '../../src/tournaments/service.ts';
import { openTournamentIds } from '../../src/tournaments/store.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { closeUnpostedTable, enforceDeadline, resetPlayer, resign } from '../../src/war/moves.ts';
import { findOverdueTables } from '../../src/war/store.ts';
import { openRelease } from '../releases/open.ts';
import { tap } from '../support/finger.ts';
import { idOf, offers, read, type Member } from '../support/member.ts';
import { beat, idsOf, meet, PLAY, withBracket, withLobby } from '../support/scenes.ts';
import { dataOf, erase, giveUp, playRound, playToTheEnd, pursesOf, startGame } from '../support/steps.ts';
import { openServices } from '../support/world.ts';

const refused = (cause: string) => ({ private: true, text: expect.stringContaining(cause) });

test('only the winner keeps a trophy, even with no fee, and a cancelled tournament gives none', async () => {
  const { world, host, alice, bob, chloe, bracket } = await withBracket(3);
  await beat(bracket, chloe, bob);
  await beat(bracket, chloe, alice);
  const { message } = await host.run('tournoi');
  await bob.press(message, 'Participer');
  await host.press(message, 'Annuler');
  await world.pass(31 * DAY_MS);
  await world.housekeep();
  const bags = await Promise.all([alice, bob, chloe].map((member) => member.run('sac')));
  expect(bags.map(({ text }) => text.match(/🏅.*/g))).toEqual([null, null, ['🏅 Tournoi remporté']]);
});

test('five members play a tournament to its end, seeded by rating, and the fees are shared 70 and 30', async () => {
  const { host, alice, bob, chloe, dan, eve, bracket, news } = await withLobby(5, { entree: 7 });
  expect(read(bracket)).toMatch(/Cagnotte : 35 pièces d'or[^]*5 \/ 64\nAlice, Bob, Chloé, Dan, Eve/);
  const friendly = await startGame(eve, alice, { mode: 'duel' });
  await playRound(friendly, eve, alice);
  await giveUp(alice, friendly);

  await host.press(bracket, 'Lancer');
  expect(read(bracket)).toContain('Quarts de finale\n⏳ Dan contre Alice\n⏩ Sans match à ce tour : Eve, Bob, Chloé');
  expect(bracket.attachments).toMatchObject([{ filename: 'bracket.jpg' }]);
  const first = await news();
  expect(first.notified).toEqual(idsOf(alice, dan));
  expect(await eve.press(bracket, PLAY)).toMatchObject(refused('déjà au tour suivant'));
  expect(await host.press(bracket, PLAY)).toMatchObject(refused('pas de match'));

  await beat(first.posted[0]!, alice, dan);
  expect(await news()).toMatchObject({
    text: expect.stringContaining('Demi-finales'),
    notified: idsOf(alice, bob, chloe, eve),
  });
  expect(await dan.press(bracket, PLAY)).toMatchObject(refused("s'arrête là"));
  await beat(bracket, alice, eve);
  await beat(bracket, chloe, bob);
  expect((await news()).notified).toEqual(idsOf(alice, chloe));
  await beat(bracket, chloe, alice);
  expect((await news()).text).toMatch(
    /Chloé .* remporte le tournoi et reçoit 25 pièces d'or[^]*Alice .* reçoit 10 pièces d'or/,
  );
  expect(read(bracket)).toMatch(/Alice bat Dan[^]*Finale\n✅ Chloé bat Alice\n🏆 Chloé/);
  expect(await pursesOf(alice, bob, chloe, dan, eve)).toEqual([23, 13, 38, 13, 13]);
  expect((await alice.run('gestion journal', { membre: chloe })).text).toMatch(/prix de tournoi[^]*entrée de tournoi/);
});

test('a fee is taken once, and comes back on leaving, a cancellation and an expiry', async () => {
  const { world, host, alice, bob, chloe, bracket } = await withLobby(2, { entree: 15 });
  const enter = idOf(bracket, 'Participer');
  await Promise.all([chloe.click(bracket, enter), chloe.click(bracket, enter)]);
  await bob.press(bracket, 'Quitter');
  expect(await bob.press(bracket, 'Quitter')).toMatchObject(refused('ne participes pas'));
  expect(await pursesOf(alice, bob, chloe)).toEqual([5, 20, 5]);
  expect(await host.press(bracket, 'Lancer')).toMatchObject(refused('au moins 3'));
  for (const label of ['Lancer', 'Annuler']) expect(await bob.press(bracket, label)).toMatchObject(refused('réservé'));

  const other = (await host.run('tournoi', { entree: 6 })).message;
  expect(await alice.press(other, 'Participer')).toMatchObject(refused('en manque 1'));
  await bob.press(other, 'Participer');
  await alice.press(bracket, 'Annuler');
  expect(await bob.click(bracket, enter)).toMatchObject(refused('annulé, et toute entrée payée est rendue'));
  await world.pass(HOUR_MS);
  expect([read(bracket), read(other)]).toEqual([
    expect.stringContaining('annulé'),
    expect.stringContaining("personne ne l'a lancé"),
  ]);
  expect(await pursesOf(alice, bob, chloe)).toEqual([20, 20, 20]);
});

test('is refused where stakes or games are off, where the bot cannot write, and past its limits', async () => {
  const { world, host, alice, bracket } = await withLobby(0, { entree: 1 });
  await alice.run('gestion reglages', { mises: false });
  expect(await alice.press(bracket, 'Participer')).toMatchObject(refused('désactivées'));
  expect(await host.run('tournoi', { entree: 1 })).toMatchObject(refused('désactivées'));
  for (const options of [{ entree: -1 }, { delai: 0 }, { delai: 1e9 }])
    expect(await host.run('tournoi', options, { unchecked: true })).toMatchObject(refused("L'entrée va de 0"));
  const unheard = world.member('Muet', { appPermissions: Permission.viewChannel });
  expect(await unheard.run('tournoi')).toMatchObject(refused('Envoyer des messages'));
  for (let more = 0; more < 2; more++) await host.run('tournoi');
  expect(await host.run('tournoi')).toMatchObject(refused('déjà 3 tournois'));

  const finished = await startGame(alice, host);
  await host.press(finished, 'Abandonner');
  await alice.run('gestion reglages', { jeux: false });
  const answers = [await alice.run('tournoi'), await alice.run('bataille'), await alice.press(finished, 'Revanche')];
  expect(answers).toMatchObject(Array(3).fill(refused('désactivé')));
});

test('after the start, cancelling asks first, and is for a manager', async () => {
  const { world, host, alice, bob, chloe, dan, bracket } = await withLobby(3, { entree: 5 });
  await host.press(bracket, 'Participer');
  const enter = idOf(bracket, 'Participer');
  await host.press(bracket, 'Lancer');
  expect(await dan.click(bracket, enter)).toMatchObject(refused('a commencé'));
  expect(await host.press(bracket, 'Annuler')).toMatchObject(refused('seul un gestionnaire'));
  await beat(bracket, alice, host);
  await world.pass(0);
  expect(read(bracket)).toContain('Fin du tour <t:');
  const table = await meet(bracket, bob, chloe);
  await world.pass(0);
  expect(read(bracket)).toContain('Fin du tour après les matchs en cours');
  const asked = await alice.press(bracket, 'Annuler');
  expect([asked, await pursesOf(bob)]).toMatchObject([refused('Annuler le tournoi en cours ?'), [15]]);
  await alice.press(asked.message, 'Confirmer');
  expect(read(bracket)).toMatch(/annulé[^]*entrées sont rendues/);
  await giveUp(bob, table);
  expect(await pursesOf(host, alice, bob, chloe)).toEqual([20, 20, 20, 20]);
});

test('an older press only proves that one came, and the other’s calls them back', async () => {
  const { world, bob, chloe, bracket, news } = await withBracket(3, { delai: 1440 });
  expect(await bob.press(bracket, PLAY)).toMatchObject(refused('si Chloé appuie'));
  expect((await news(2 * MINUTE_MS + 1)).posted).toEqual([]);
  expect(read(bracket)).toContain('Bob ✋ contre Chloé\n');
  expect(await chloe.press(bracket, PLAY)).toMatchObject(refused('Je rappelle Bob'));
  const call = await news();
  expect(call).toMatchObject({ text: expect.stringContaining('Chloé est là'), notified: [bob.id] });
  await chloe.press(bracket, PLAY);
  expect((await news(2 * MINUTE_MS)).posted).toEqual([]);

  expect(await tap(bob, call.posted[0]!, PLAY)).not.toContainEqual(expect.objectContaining({ label: 'Abandonner' }));
  expect(read([...world.discord.messages.values()].at(-1)!)).toContain('Match de tournoi');
  expect(world.discord.pings.at(-1)).toBe(chloe.id);
  expect(await chloe.press(bracket, PLAY)).toMatchObject(refused('déjà commencé'));
});

test('a host who does not play cannot cancel once a friend is out, nor can a manager who has lost the right', async () => {
  const { world, host, alice, bob, chloe, bracket } = await withBracket(3, { entree: 5 });
  await beat(bracket, chloe, bob);
  expect(await host.press(bracket, 'Annuler')).toMatchObject(refused('seul un gestionnaire'));
  const { message: asked } = await alice.press(bracket, 'Annuler');
  const demoted = world.member('Alice', { id: alice.id });
  expect(await demoted.press(asked, 'Confirmer')).toMatchObject(refused('seul un gestionnaire'));
  expect([offers(bracket, PLAY), await pursesOf(bob)]).toEqual([true, [15]]);
});

// Deadlines and absences

test('when the time is up, one who came goes on, or else the better seed, and an absent finalist gets nothing', async () => {
  const { world, bob, dan, bracket, news } = await withBracket(4, { entree: 5 });
  await dan.press(bracket, PLAY);
  await world.pass(10 * MINUTE_MS - 1);
  expect(read(bracket)).not.toContain('Finale');
  await world.pass(1);
  expect(read(bracket)).toMatch(/Dan bat Alice · absence\n✅ Bob devance Chloé/);
  await dan.press(bracket, PLAY);
  expect((await news(10 * MINUTE_MS)).notified).toEqual([dan.id]);
  expect(read(bracket)).toMatch(/Dan remporte le tournoi et reçoit 20 pièces d'or !$/);
  expect(await pursesOf(dan, bob)).toEqual([35, 15]);
});

test('a call just before the deadline leaves the other their two minutes, in that match alone', async () => {
  const { world, alice, dan, bracket, news } = await withBracket(4);
  await dan.press(bracket, PLAY);
  await world.pass(10 * MINUTE_MS - 2500);
  const closes = `<t:${Math.ceil(world.now / 1000) + 120}:R>`;
  const late = await alice.press(bracket, PLAY);
  expect([late.text, late.raw]).toEqual([
    expect.stringContaining('Dan était là en premier'),
    expect.stringContaining(closes),
  ]);
  expect(await news()).toMatchObject({ notified: [dan.id], text: expect.stringContaining(closes) });
  await world.pass(2 * MINUTE_MS - 1);
  expect(read(bracket)).toMatch(/⏳ Alice.* contre Dan.*\n✅ Bob devance Chloé/);
  expect((await dan.press(bracket, PLAY)).text).toContain('Match de tournoi');
});

test('it extends the match once, and if they never meet, whoever came first goes on', async () => {
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 10 });
  await beat(bracket, chloe, bob);
  // Chloé's latest press is the later of the two, but she came first.
  for (const [player, wait] of [
    [chloe, 3 * MINUTE_MS],
    [alice, 7 * MINUTE_MS - 2500],
    [chloe, MINUTE_MS],
    [chloe, MINUTE_MS - 1],
  ] as const) {
    await player.press(bracket, PLAY);
    await world.pass(wait);
  }
  const play = idOf(bracket, PLAY);
  // A press that arrives just after the extension, before the job has run, does not earn another.
  world.now += 500;
  await chloe.click(bracket, play);
  await world.pass(0);
  expect(read(bracket)).toContain('Chloé devance Alice · là en premier');
  expect(await pursesOf(chloe, alice)).toEqual([31, 19]);
  expect((await dataOf(alice)).tournaments[0].you.matches.at(-1)).toMatchObject({ cameFirst: false });
});

test('a first press just before the deadline calls the other too, and a restart keeps their time', async () => {
  const { world, bob, chloe, bracket, news } = await withBracket(3);
  await world.pass(10 * MINUTE_MS - 2500);
  await bob.press(bracket, PLAY);
  expect((await news(MINUTE_MS)).notified).toEqual([chloe.id]);
  await world.restart(HOUR_MS);
  await world.pass(MINUTE_MS);
  expect(await meet(bracket, chloe, bob).then(read)).toContain('Match de tournoi');
});

test('a match stored by 0.2.0, which did not note who came first, goes to the older press', async () => {
  const { world, bob, chloe, bracket } = await withBracket(3);
  for (const player of [chloe, bob]) {
    await player.press(bracket, PLAY);
    await world.pass(3 * MINUTE_MS);
  }
  const { state } = await world.store.db.selectFrom('tournaments').select('state').executeTakeFirstOrThrow();
  expect(state).toContain('"first":1,');
  await world.store.db
    .updateTable('tournaments')
    .set({ state: state.replace('"first":1,', '') })
    .execute();
  await bob.press(bracket, PLAY);
  await world.pass(4 * MINUTE_MS);
  expect(read(bracket)).toContain('Chloé devance Bob · là en premier');
});

test('a player with a bye who never comes is paid nothing, and if neither finalist comes the fees go back', async () => {
  const { world, host, alice, bob, chloe, bracket, news } = await withBracket(3, { entree: 10 });
  await beat(bracket, chloe, bob);
  await world.pass(0);
  expect(await news(10 * MINUTE_MS)).toMatchObject({
    text: expect.stringMatching(/Personne n'est venu[^]*entrées sont rendues/),
    notified: [],
  });
  expect([read(bracket), await pursesOf(alice, bob, chloe)]).toEqual([
    expect.stringContaining('pas de vainqueur'),
    [20, 20, 20],
  ]);

  const next = (await host.run('tournoi', { entree: 10 })).message;
  for (const player of [alice, bob, chloe]) await player.press(next, 'Participer');
  await host.press(next, 'Lancer');
  await beat(next, chloe, bob);
  await chloe.press(next, PLAY);
  await world.pass(10 * MINUTE_MS);
  expect(await pursesOf(alice, bob, chloe)).toEqual([10, 10, 40]);
});

// Withdrawing

async function withdraw(player: Member, bracket: Message) {
  const asked = await player.press(bracket, 'Quitter');
  expect((await player.press(asked.message, 'Confirmer')).text).toBe('Tu as quitté le tournoi.');
  return asked.text;
}

test('a player withdraws after a confirmation, before a match or between rounds, and the fee stays in the pot', async () => {
  const { world, host, alice, bob, chloe, dan, eve, bracket, news } = await withBracket(5, { entree: 10 });
  const asked = await dan.press(bracket, 'Quitter');
  expect(asked).toMatchObject(refused("Ton entrée de 10 pièces d'or reste dans la cagnotte"));
  await dan.press(asked.message, 'Non, ne rien faire');
  await withdraw(alice, bracket);
  expect(read(bracket)).toContain('⏳ Dan contre Eve');

  const stale = (await eve.press(bracket, 'Quitter')).message;
  await withdraw(dan, bracket);
  expect(read(bracket)).toMatch(/Eve bat Dan · forfait[^]*Eve bat Alice · forfait/);
  expect((await news()).notified).toEqual(idsOf(bob, chloe));
  await eve.press(stale, 'Confirmer');
  expect(offers(stale, 'Confirmer')).toBe(true);

  await beat(bracket, chloe, bob);
  for (const [player, label] of [
    [dan, 'Quitter'],
    [dan, PLAY],
    [bob, 'Quitter'],
  ] as const)
    expect(await player.press(bracket, label)).toMatchObject(refused("s'arrête là"));
  expect(await host.press(bracket, 'Quitter')).toMatchObject(refused('pas de match'));
  await beat(bracket, eve, chloe);
  await world.pass(0);
  expect(await pursesOf(alice, bob, chloe, dan, eve)).toEqual([10, 10, 25, 10, 45]);
});

test('withdrawing during a match gives the game up, and in the final leaves the whole pot to the winner', async () => {
  const { world, alice, bob, chloe, bracket } = await withBracket(3, { entree: 10 });
  const table = await meet(bracket, bob, chloe);
  await playRound(table, bob, chloe);
  expect(await withdraw(bob, bracket)).toMatch(/abandonnes aussi ton match[^]*ta cote baissera/);
  await world.pass(0);
  expect([read(table), offers(table, 'Abandonner')]).toEqual([expect.stringContaining('Bob abandonne'), false]);

  const [before] = await pursesOf(chloe);
  await meet(bracket, alice, chloe);
  await withdraw(alice, bracket);
  expect(read(bracket)).toMatch(/Chloé remporte le tournoi et reçoit 30 pièces d'or !$/);
  expect(await pursesOf(alice, chloe)).toEqual([10, before! + 30]);
});

test.for([
  ['comes', [40, 10, 10]],
  ['stays away', [20, 20, 20]],
  ['withdraws', [20, 20, 20]],
] as const)(
  'a finalist who never came, and has no opponent left, only wins by coming: she %s',
  async ([what, purses]) => {
    const { world, alice, bob, chloe, bracket, news } = await withBracket(3, { entree: 10 });
    await withdraw(bob, bracket);
    await chloe.press(bracket, PLAY);
    await withdraw(chloe, bracket);
    expect((await news()).notified).toEqual([alice.id]);
    expect(read(bracket)).toContain("⏳ Alice n'a plus d'adversaire");
    const told = what === 'comes' ? (await alice.press(bracket, PLAY)).text : '';
    expect(told.includes('tu remportes le tournoi')).toBe(what === 'comes');
    if (what === 'withdraws') await withdraw(alice, bracket);
    await world.pass(10 * MINUTE_MS);
    expect([offers(bracket, PLAY), await pursesOf(alice, bob, chloe)]).toEqual([false, purses]);
  },
);

test('a tournament that 0.2.0 left under way gains « Quitter », which gives up the match that it had opened', async () => {
  const { world, hana, ines, jo, shown } = await openRelease('0.2.0', undefined, { faulty: true });
  // Its message is drawn again at the job's next check, which is brought forward.
  await world.store.db.updateTable('tournaments').set({ wake_at: world.now }).execute();
  await world.pass(0);
  await world.pass(0);
  expect(await withdraw(jo, shown('bracket'))).toContain('abandonnes aussi ton match');
  await ines.press(shown('bracket'), PLAY);
  await world.pass(HOUR_MS);
  expect(read(shown('bracket'))).toMatch(/Inès remporte le tournoi et reçoit 12 pièces d'or !$/);
  expect(await pursesOf(hana)).toEqual([16]);
});

// Draws, tables and outages

test('a draw is replayed once, even past the time, and after a second the better seed goes on', async () => {
  const { world, bob, chloe, bracket, news } = await withBracket(3, { mode: 'classique' });
  await world.pass(9 * MINUTE_MS);
  const table = await meet(bracket, chloe, bob);
  const replay = await news(2 * MINUTE_MS);
  expect(replay).toMatchObject({
    text: expect.stringContaining('Pas de vainqueur entre Bob'),
    notified: idsOf(bob, chloe),
  });
  expect(offers(table, 'Revanche')).toBe(false);
  await world.pass(9 * MINUTE_MS);
  await meet(replay.posted[0]!, chloe, bob);
  expect((await news(2 * MINUTE_MS)).text).toMatch(/Finale\nAlice .* contre Bob/);
});

test('a match is played whatever other tables are open, pays as any game, and a duel is rated', async () => {
  const { bob, chloe, bracket } = await withBracket(3);
  for (let open = 0; open < 5; open++) await bob.run('bataille');
  const table = await meet(bracket, bob, chloe);
  expect(await bob.press(table, 'Abandonner')).toMatchObject(refused('Tu perdras ce match'));
  while (!offers(table, 'Revanche')) await playRound(table, bob, chloe);
  expect(read(table)).toMatch(/\+3 pièces d'or[^]*Cote : 1662/);
});

test('a classic match that is dragged far past the time is played out', async () => {
  const { world, bob, chloe, bracket } = await withBracket(
    3,
    { mode: 'classique' },
    { settings: { GAME_TIMEOUT_SECONDS: '86400' } },
  );
  const table = await playToTheEnd(await meet(bracket, bob, chloe), bob);
  await chloe.press(table, 'Jouer');
  await world.pass(10 * MINUTE_MS);
  expect(offers(table, 'Jouer')).toBe(true);
  await world.pass(10 * MINUTE_MS);
  expect([offers(table, 'Revanche'), read(bracket)]).toEqual([true, expect.stringMatching(/ bat .*\n.*\nFinale/)]);
});

test('an outage gives back the time that it took, and its announcement is not lost', async () => {
  const { world, host, bob, chloe, bracket, news } = await withLobby(3, { delai: 1440 });
  await host.press(bracket, 'Lancer');
  await chloe.press(bracket, PLAY);
  await world.restart(3 * DAY_MS);
  await news(23 * HOUR_MS);
  expect(world.discord.pings.toSorted()).toEqual(idsOf(bob, chloe));
  expect(read(bracket)).toContain('⏳ Bob contre Chloé ✋');
  await news(HOUR_MS + 10 * MINUTE_MS);
  expect(read(bracket)).toContain('Chloé bat Bob · absence');
});

// A lost bracket, and players who reset or erase their data

const reset = async (manager: Member, membre: Member) =>
  manager.press((await manager.run('gestion effacer', { membre })).message, 'Confirmer');

test('a deleted bracket is posted again, each time, and the new one lives', async () => {
  const { world, bob, chloe, bracket, news } = await withBracket(3, { delai: 60 }, { faulty: true });
  world.discord.chat.delete(bracket.id);
  const { posted, notified } = await news(10 * MINUTE_MS);
  expect([posted.map(read), notified]).toEqual([[expect.stringContaining('Bob contre Chloé')], []]);
  await world.pass(0);
  await bob.press(posted[0]!, PLAY);
  await world.pass(0);
  expect([read(posted[0]!).includes('✋'), posted[0]!.attachments.length]).toEqual([true, 1]);

  await beat(posted[0]!, bob, chloe);
  world.discord.chat.delete(posted[0]!.id);
  expect((await news()).text).toContain('Bob bat Chloé');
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
  expect(read(bracket)).toMatch(/Organisé par Ancien membre[^]*Cagnotte : 10 pièces d'or[^]*\nAlice, Dan\n/);
  await alice.press(bracket, 'Annuler');
  expect(await pursesOf(alice, bob)).toEqual([20, 20]);
});

test('afterwards it is a forfeit, at a table or between two rounds, and the pot is paid whole', async () => {
  const { world, alice, bob, chloe, dan, eve, bracket } = await withBracket(5, { entree: 10 });
  await reset(alice, bob);
  await meet(bracket, dan, eve);
  await erase(dan);
  await world.pass(0);
  expect(read(bracket)).toMatch(/Eve bat Ancien membre · forfait[^]*Chloé bat Bob · forfait/);
  await beat(bracket, eve, alice);
  await meet(bracket, eve, chloe);
  await erase(chloe);
  await world.pass(0);
  expect(read(bracket)).toMatch(/Eve remporte le tournoi et reçoit 50 pièces d'or !$/);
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

// Random concurrent actions

const economy = { id: '700000000000000001', isServer: true };
const members = ['1', '2', '3', '4', '5'].map((id) => ({ id, name: `Membre ${id}` }));
const posting = { language: 'fr', channelId: '1', token: 't' } as const;
const shards = { ids: [0], count: 1 };

test('concurrent presses, deadlines, outages and resets pay out exactly the fees, and all ends', async () => {
  const { store, db, at } = await openServices();
  const dice = new Dice(seedDice('tournaments'));
  const anyOf = <Value>(values: readonly Value[]) => values[dice.below(values.length)]!;
  const { games } = createDependencies(readConfig({}), createLogger('silent'), () => 'seed');
  let now = Date.parse('2026-03-02T11:00:00Z');
  const context = () => ({ ...at(now), games });
  for (const member of members) await ownCharacter(at(now), economy, member);
  const pressOf = (tournamentId: string, member = anyOf(members)) => ({
    economy,
    member,
    isManager: true,
    tournamentId,
    messageId: null,
  });

  async function runJobs() {
    for (const table of await findOverdueTables(db, now, shards, 100)) await enforceDeadline(context(), table);
    for (const id of await openTournamentIds(db, shards)) await wakeTournament(context(), id);
  }

  function act(id: string, roll = dice.below(40)): () => Promise<unknown> {
    const [press, luck] = [pressOf(id), dice.below(4)];
    if (roll === 0) return () => cancelTournament(context(), press, () => luck === 0);
    if (roll === 1) return () => resetPlayer(context(), economy, '1', press.member, () => true);
    if (roll === 2) return () => extendTournaments(context(), shards);
    if (roll < 5) return () => leaveTournament(context(), press, () => luck === 0);
    if (roll < 8) return () => enterTournament(context(), press);
    if (roll < 13) return () => startTournament(context(), press);
    if (roll < 17) return runJobs;
    return async () => {
      const result = await attendMatch(context(), press, posting);
      if (result.kind !== 'met' || luck === 0) return;
      const tableId = result.table.id;
      await (luck === 1
        ? closeUnpostedTable(context(), tableId)
        : resign(context(), { ...press, tableId }, () => true));
    };
  }

  for (let count = 0; count < 6; count++) {
    const terms = { mode: anyOf(['duel', 'classic'] as const), fee: 1 + dice.below(3), roundMinutes: 5 };
    const opened = await openTournament(context(), economy, { id: `host ${count}`, name: '' }, terms, posting);
    const id = opened.kind === 'changed' ? opened.tournament.id : '';
    await Promise.all(members.map((member) => enterTournament(context(), pressOf(id, member))));
    if (count > 0) await startTournament(context(), pressOf(id));
    for (let batch = 0; batch < 6; batch++, now += MINUTE_MS)
      await Promise.all(Array.from({ length: 6 }, () => act(id)()));
  }
  // Players keep coming for a few days, since a tournament that they all desert pays no prize.
  for (let days = 0; days < 12; days++, now += DAY_MS) {
    for (const id of days < 4 ? await openTournamentIds(db, shards) : [])
      await Promise.all(Array.from({ length: 12 }, () => act(id, 39)()));
    await runJobs();
  }

  const ledger = await db.selectFrom('ledger').select(['reason', 'amount']).execute();
  const total = (of: string) => ledger.reduce((sum, { reason, amount }) => sum + (reason === of ? amount : 0), 0);
  expect(await openTournamentIds(db, shards)).toEqual([]);
  expect(total('prize')).toBeGreaterThan(0);
  expect(total('prize') + total('feeRefund')).toBe(-total('fee'));
  expect(await unbalancedPurses(store.db)).toEqual([]);
});
