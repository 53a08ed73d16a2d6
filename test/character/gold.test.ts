// Earning, giving and staking gold, and the ranking. Random concurrent actions then check that no coin is made or lost.

import { describe, expect, test } from 'vitest';
import { buy as buyItem, give, sell, train } from '../../src/character/bag.ts';
import { claimDaily, grantGold, ownCharacter } from '../../src/character/purse.ts';
import { characterScores, rankingOf } from '../../src/character/ranking.ts';
import { characterOf } from '../../src/character/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { answerChallenge, challengeOrigin, openTable } from '../../src/war/challenges.ts';
import { agreeToTricks, enforceDeadline, healFighter, playCard, resign } from '../../src/war/moves.ts';
import { selectTables, tableFromRow } from '../../src/war/store.ts';
import { isReadableTable, isTableOver, type Table } from '../../src/war/table.ts';
import { idOf, offers, read } from '../support/member.ts';
import {
  askToResign,
  buy,
  erase,
  giveUp,
  playRound,
  playToTheEnd,
  purseOf,
  pursesOf,
  startGame,
} from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

describe('/quotidien', () => {
  test('pays once per calendar day in Paris, and says when the next is due', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const answers = await Promise.all(Array.from({ length: 5 }, () => alice.run('quotidien')));
    for (const { text } of answers) expect(text).toContain(`<t:${Date.parse('2026-03-03T00:00+01:00') / 1000}:R>`);
    await world.pass(12 * HOUR_MS - 1);
    await alice.run('quotidien');
    expect(await purseOf(alice)).toBe(25);
    await world.pass(1);
    await alice.run('quotidien');
    expect(await purseOf(alice)).toBe(31);
  });

  test('pays 1 po more for each day in a row, up to double, and starts over after a day missed', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    // The clocks change during the streak.
    world.now = Date.parse('2026-03-27T00:30+01:00');
    await alice.run('gestion reglages', { quotidien: 3 });
    const told = [];
    for (const days of [0, 1, 1, 1, 1, 2, 1]) {
      world.now += days * DAY_MS;
      told.push(
        (await alice.run('quotidien')).text.match(/\d+(?= pièces d'or !| jours?\.)|(?<=recevras )\d+/g)!.join(' '),
      );
    }
    expect(told).toEqual(['3 1 4', '4 2 5', '5 3 6', '6 4 6', '6 5 6', '3 1 4', '4 2 5']);
    expect((await alice.run('quotidien')).text).toMatch(/déjà reçu[^]*Série : 2 jours[^]*Bourse : 51 po/);
  });

  test('follows TIME_ZONE, on a day of 23 hours too', async () => {
    const world = await startWorld({ settings: { TIME_ZONE: 'America/Montreal' } });
    world.now = Date.parse('2026-03-08T00:30-05:00');
    expect((await world.trio.alice.run('quotidien')).text).toContain(
      `<t:${Date.parse('2026-03-09T00:00-04:00') / 1000}:R>`,
    );
  });
});

describe('/donner', () => {
  test('gives gold and an item together', async () => {
    const { alice, bob } = (await startWorld()).trio;
    await buy(alice, 'Épée');
    const [suggestion] = (await alice.complete('donner', 'objet', '')).choices;
    expect((await alice.run('donner', { membre: bob, or: 3, objet: suggestion!.value })).text).toContain(
      "3 pièces d'or et 🗡️ Épée",
    );
    expect(await pursesOf(alice, bob)).toEqual([12, 23]);
    expect([(await alice.run('sac')).text.includes('Épée'), (await bob.run('sac')).text.includes('Épée')]).toEqual([
      false,
      true,
    ]);
  });

  test('refuses privately, and moves nothing', async () => {
    const world = await startWorld();
    const { alice, bob, eve } = world.trio;
    await buy(alice, 'Épée');
    await buy(bob, 'Bouclier en bois');
    await buy(eve, 'Torche', 'Torche', 'Torche', 'Torche', 'Torche');
    for (const [options, cause] of [
      [{ membre: bob, or: -5 }, 'au moins 1'],
      [{ membre: bob, or: 0 }, 'au moins 1'],
      [{ membre: alice, or: 5 }, 'toi-même'],
      [{ membre: world.discord.bot, or: 5 }, 'Les bots'],
      [{ membre: bob }, 'quoi donner'],
      [{ membre: bob, or: 16 }, 'en manque 1.'],
      [{ membre: bob, or: 1, objet: 'torche' }, "n'est pas dans ton sac"],
      [{ membre: bob, or: 1, objet: 'epee' }, 'Item trop lourd'],
      [{ membre: eve, or: 1, objet: '1' }, 'Sac plein'],
    ] as const) {
      expect(await alice.run('donner', options, { unchecked: true })).toMatchObject({
        private: true,
        text: expect.stringContaining(cause),
      });
    }
    expect(await pursesOf(alice, bob, eve)).toEqual([15, 14, 15]);
  });

  test('a refused gift stores nothing about its receiver', async () => {
    const { alice, bob } = (await startWorld()).trio;
    await alice.run('gestion or', { membre: alice, montant: 100 });
    const { message } = await alice.run('sac');
    await alice.press(message, "S'entraîner");
    await alice.run('gestion objet', { nom: 'Enclume', prix: 1, poids: '11' });
    await buy(alice, 'Enclume');
    expect((await alice.run('donner', { membre: bob, objet: '1' })).text).toContain('Item trop lourd');
    expect((await alice.run('classement', { par: 'or' })).text).not.toContain('Bob');
  });

  test('like /classement and /gestion, exists in servers only', async () => {
    const inDm = (await startWorld()).member('Alice', { guild: null, manager: true });
    for (const line of ['donner', 'classement', 'gestion reglages'])
      await expect(inDm.run(line)).rejects.toThrow('offers no command');
  });
});

describe('rewards', () => {
  test('the winner gets 3 po and the other 1, up to 15 a day', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const message = await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
    expect(await pursesOf(alice, bob)).toEqual(read(message).includes('Alice gagne') ? [23, 21] : [21, 23]);
    for (let game = 0; game < 15; game++) await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
    expect(await pursesOf(alice, bob)).toEqual([35, 35]);
    await world.pass(DAY_MS);
    await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
    expect(sum(await pursesOf(alice, bob))).toBe(74);
  });

  test('at most 6 po a day come from the bot, and none count as wins', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    for (let game = 0; game < 7; game++) {
      await playToTheEnd((await alice.run('bataille', { adversaire: world.discord.bot, paquet: 32 })).message, alice);
    }
    expect((await alice.run('sac')).text).toMatch(/0 victoire · 0 défaite[^]*Bourse : 26 po/);
  });

  test('the end says which limit was reached', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const againstTheBot = async () =>
      read(await playToTheEnd((await alice.run('bataille', { adversaire: world.discord.bot })).message, alice));
    while ((await purseOf(alice)) < 26) await againstTheBot();
    expect(await againstTheBot()).toContain("Alice : maximum d'or atteint contre moi");
    while ((await purseOf(alice)) < 35) await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
    expect(await againstTheBot()).toContain("Alice : maximum d'or atteint aujourd'hui");
  });

  test.for(['classique', 'duel'])(
    'a game (%s) in which nobody pressed counts for nothing, and returns the stakes',
    async (mode) => {
      const world = await startWorld();
      const { alice, bob } = world.trio;
      const table = await startGame(alice, bob, { mode, mise: 5 });
      for (let delay = 0; delay < 2; delay++) await world.pass(120_000);
      expect(read(table)).toContain("Personne n'a joué : la partie ne compte pas.\n💰 Les mises sont rendues.");
      for (const member of [alice, bob])
        expect((await member.run('sac')).text).toMatch(/0 victoire · 0 défaite[^]*Bourse : 20 po/);
      expect(await world.store.db.selectFrom('characters').select('draws').execute()).toEqual([
        { draws: 0 },
        { draws: 0 },
      ]);
    },
  );

  test('a simulation, a game given up and a game never played pay nothing', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await alice.run('bataille', { mode: 'simulation' });
    const givenUp = await startGame(alice, bob);
    for (const player of [alice, bob]) await player.press(givenUp, '×10');
    await bob.press(givenUp, 'Abandonner');
    expect(await pursesOf(alice, bob)).toEqual([20, 20]);

    const unplayed = await playToTheEnd(await startGame(alice, bob), alice);
    await world.pass(120_000);
    expect(await pursesOf(alice, bob)).toEqual([read(unplayed).includes('Alice gagne') ? 23 : 21, 20]);
  });
});

describe('stakes', () => {
  test('leave each purse in turn, cannot be spent meanwhile, and go to the winner', async () => {
    const { alice, bob } = (await startWorld()).trio;
    const { message } = await alice.run('bataille', { adversaire: bob, mise: 18 });
    expect(await pursesOf(alice, bob)).toEqual([2, 20]);
    await bob.press(message, 'Accepter');
    expect((await buy(bob, 'Épée')).text).toContain("Pas assez de pièces d'or");
    expect((await alice.run('donner', { membre: bob, or: 3 })).text).toContain("Pas assez de pièces d'or");
    await playToTheEnd(message, alice, bob);
    expect(await pursesOf(alice, bob)).toEqual(read(message).includes('Alice gagne') ? [41, 3] : [3, 41]);
  });

  test('come back on a refusal, a cancellation and an expiry', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const challenge = async () => (await alice.run('bataille', { adversaire: bob, mise: 5 })).message;
    const [refused, cancelled, expired] = [await challenge(), await challenge(), await challenge()];
    await bob.press(refused, 'Refuser');
    await alice.press(cancelled, 'Annuler');
    expect(await purseOf(alice)).toBe(15);
    await world.pass(600_000);
    expect(read(expired)).toMatch(/resté sans réponse[^]*5 pièces d'or est rendue/);
    expect(await pursesOf(alice, bob)).toEqual([20, 20]);
  });

  test('come back if both leave', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const message = await startGame(alice, bob, { mode: 'duel', mise: 7 });
    await playRound(message, alice, bob);
    await world.pass(120_000);
    await world.pass(120_000);
    expect(read(message)).toContain('perdu des deux côtés');
    expect(await pursesOf(alice, bob)).toEqual([20, 20]);
  });

  test('a cancel and an accept never both succeed', async () => {
    const world = await startWorld();
    for (const acceptFirst of [true, false]) {
      const { alice, bob } = world.trio;
      const { message } = await alice.run('bataille', { adversaire: bob, mise: 10 });
      const clicks = [() => bob.click(message, accept), () => alice.click(message, cancel)];
      const [accept, cancel] = [idOf(message, 'Accepter'), idOf(message, 'Annuler')];
      await Promise.all((acceptFirst ? clicks : clicks.toReversed()).map((click) => click()));
      await world.pass(5000);
      expect(await pursesOf(alice, bob)).toEqual(read(message).includes('est annulé.') ? [20, 20] : [10, 10]);
    }
  });

  test('giving up hands over both, once, and « Revanche » is one new challenge on the same terms', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const message = await startGame(alice, bob, { mise: 5, paquet: 32, ordre: 'roi' });
    const question = await askToResign(bob, message);
    const confirm = idOf(question, 'Confirmer');
    await Promise.all([bob.click(question, confirm), bob.click(question, confirm)]);
    expect(read(question)).toBe("Tu as abandonné. Ta mise de 5 pièces d'or va à Alice.");
    expect(await pursesOf(alice, bob)).toEqual([25, 15]);

    const answers = await Promise.all([bob.press(message, 'Revanche'), bob.press(message, 'Revanche')]);
    expect(answers.filter((answer) => !answer.private).map(({ text }) => text)).toEqual([
      expect.stringMatching(
        new RegExp(`32 cartes · le Roi bat la Dame\n.*5 pièces d'or[^]*Bob défie Alice <@${alice.id}>`),
      ),
    ]);
    expect(await pursesOf(alice, bob)).toEqual([25, 10]);
  });

  test('giving up asks first, in private, and the table shows the answer at once', async () => {
    const { alice, bob, eve } = (await startWorld()).trio;
    const table = await startGame(alice, bob, { mode: 'duel', mise: 5 });
    expect((await eve.press(table, 'Abandonner')).text).toContain('Tu ne joues pas');
    const asked = await bob.press(table, 'Abandonner');
    expect(asked).toMatchObject({
      private: true,
      text: "Abandonner la partie ? Ta mise de 5 pièces d'or ira à Alice.",
    });
    await bob.press(asked.message, 'Non, ne rien faire');
    expect([offers(table, 'Abandonner'), await pursesOf(alice, bob)]).toEqual([true, [15, 15]]);
    await bob.press(await askToResign(bob, table), 'Confirmer');
    expect(read(table)).toMatch(/Bob abandonne[^]*Alice empoche les mises/);
  });

  test('a question about giving up lasts 15 minutes, and no longer than its game', async () => {
    const world = await startWorld({ settings: { GAME_TIMEOUT_SECONDS: '3600' } });
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob, { mise: 5 });
    const question = await askToResign(bob, table);
    await world.pass(15 * MINUTE_MS + 1);
    await bob.press(question, 'Confirmer');
    expect([offers(question, 'Confirmer'), await pursesOf(alice, bob)]).toEqual([true, [15, 15]]);
    await alice.press(await askToResign(alice, table), 'Confirmer');
    expect((await bob.press(question, 'Confirmer')).text).toContain("déjà finie : tu n'as pas abandonné");
    expect(await pursesOf(alice, bob)).toEqual([15, 25]);
  });

  test('are refused against the bot, in a simulation, below zero and past the purse', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    for (const [options, cause] of [
      [{ adversaire: world.discord.bot, mise: 1 }, "qu'entre membres"],
      [{ mode: 'simulation', mise: 1 }, "qu'entre membres"],
      [{ adversaire: bob, mise: -1 }, 'positif'],
      [{ adversaire: bob, mise: 21 }, 'en manque 1.'],
    ] as const) {
      expect(await alice.run('bataille', options, { unchecked: true })).toMatchObject({
        private: true,
        text: expect.stringContaining(cause),
      });
    }
    await buy(bob, 'Torche');
    const { message } = await alice.run('bataille', { adversaire: bob, mise: 20 });
    expect((await bob.press(message, 'Accepter')).text).toContain('en manque 1.');
    expect(await pursesOf(alice, bob)).toEqual([0, 19]);
  });

  test('a retried click is not charged twice', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    world.discord.redeliver(await buy(alice, 'Épée'));
    expect(await purseOf(alice)).toBe(15);
  });
});

describe('/classement', () => {
  test('counts three wins per pair per day, and the table says when one is not counted', async () => {
    const world = await startWorld();
    const { alice, bob, eve } = world.trio;
    const totalWins = async () =>
      sum(((await eve.run('classement')).text.match(/(?<=· )\d+(?= victoire)/g) ?? []).map(Number));
    expect((await bob.press(await startGame(alice, bob), 'Abandonner')).text).toContain('ne compte pas au classement');
    expect(await totalWins()).toBe(0);
    const told = [];
    for (const [host, guest] of [
      [alice, bob],
      [bob, alice],
      [alice, bob],
      [bob, alice],
    ] as const) {
      told.push(read(await playToTheEnd(await startGame(host, guest, { paquet: 32 }), host, guest)));
    }
    expect(told.map((text) => text.includes('classement'))).toEqual([false, false, false, true]);
    expect(told[3]).toContain("vous avez déjà 3 victoires à vous deux aujourd'hui");
    expect(await totalWins()).toBe(3);
    expect(sum((await alice.run('sac')).text.match(/\d+(?= (?:victoire|défaite))/g)!.map(Number))).toBe(3);
    await world.pass(DAY_MS);
    await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
    expect(await totalWins()).toBe(4);
  });

  test('counts a classic game given up after a trick, which pays only its stake', async () => {
    const { alice, bob, eve } = (await startWorld()).trio;
    const table = await startGame(alice, bob, { mise: 5 });
    for (const player of [alice, bob]) await player.press(table, 'Jouer');
    await giveUp(bob, table);
    expect(read(table)).not.toMatch(/classement|🎁|Cote/);
    expect(await pursesOf(alice, bob)).toEqual([25, 15]);
    expect((await bob.run('sac')).text).toContain('0 victoire · 1 défaite');
    expect((await eve.run('classement')).text).toMatch(/victoires\n🥇 Alice .* 1 victoire\nTu n'y figures pas/);
  });

  test('says that a win against the bot, or on the day of an erasure, is not counted', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const said = new Set<string>();
    for (let game = 0; game < 8; game++) {
      const text = read(
        await playToTheEnd((await alice.run('bataille', { adversaire: world.discord.bot })).message, alice),
      );
      said.add(`${text.includes('Alice gagne')} ${text.includes('Seules les victoires entre membres')}`);
    }
    expect(said).toEqual(new Set(['true true', 'false false']));
    await erase(bob);
    const text = read(await playToTheEnd(await startGame(alice, bob), alice, bob));
    expect([text.includes("ne compteront qu'à partir de demain"), text.includes('effac')]).toEqual([true, false]);
  });

  test('leaves out an empty purse', async () => {
    const { alice, bob } = (await startWorld()).trio;
    await bob.run('donner', { membre: alice, or: 20 });
    expect((await bob.run('classement', { par: 'or' })).text).toMatch(
      /or\n🥇 Alice .* 40 pièces d'or\nTu n'y figures pas/,
    );
  });

  test('ranks by gold, in pages, with ties and the member’s own rank', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    const members = Array.from({ length: 12 }, (_, index) => world.member(`Membre ${index}`));
    for (const [index, membre] of members.entries())
      await alice.run('gestion or', { membre, montant: Math.max(3, index) });
    const { message, text } = await members[4]!.run('classement', { par: 'or' });
    expect(text).toContain(`🥇 Membre 11 <@${members[11]!.id}> · 31 pièces d'or`);
    expect(text).toContain("Ton rang : 8 sur 12, avec 24 pièces d'or");
    expect((await members[4]!.press(message, '▶')).text.match(/^\d+\./gm)).toEqual(['9.', '9.']);
    expect(world.discord.pings).toEqual([]);
  });
});

// Random concurrent actions

const economy = { id: '700000000000000001', isServer: true };
const members = ['1', '2', '3', '4'].map((id) => ({ id, name: `Membre ${id}`, isBot: false }));
const posting = { language: 'fr', channelId: '1', token: 't' } as const;

function stakesOn(table: Table) {
  return isTableOver(table) ? 0 : table.terms.stake * (table.stage.kind === 'waiting' ? 1 : 2);
}

test.each([1, 2, 3])('random concurrent actions mint, lose and spend twice nothing (seed %i)', async (seed) => {
  const { store, db, at } = await openServices();
  const dice = new Dice(seedDice(seed));
  const anyOf = <Value>(values: readonly Value[]) => values[dice.below(values.length)]!;
  // The model: all the gold and items that members were told came into the server or left it.
  const told = { gold: 20 * members.length, items: 0 };
  const outcomes = new Set<string>();
  let now = Date.parse('2026-03-02T11:00:00Z');
  let characters = await Promise.all(members.map((member) => ownCharacter(at(now), economy, member)));
  let tables: Table[] = [];

  /** Acts on what was true before the batch began, as a member does from an open menu. */
  async function act(): Promise<{ kind: string } | undefined> {
    const games = { challengeMs: 3 * HOUR_MS, moveMs: 3 * HOUR_MS, random: () => String(dice.fraction()) };
    const context = {
      ...at(now),
      games: { ...games, origins: { challenge: challengeOrigin }, log: createLogger('silent') },
    };
    const [member, other] = [anyOf(members), anyOf(members)];
    const seen = characters.find(({ memberId }) => memberId === member.id)!;
    const [amount, roll] = [dice.below(16) - 2, dice.below(12)];
    const open = tables.filter((table) => !isTableOver(table));
    if (roll < 2) {
      const position = anyOf([0, 1, 1, 1, 2, 3, 6, 7, 8]);
      const { outcome } = await buyItem(context, economy, member, (catalogue) => catalogue[position]!);
      if (outcome.kind === 'bought')
        Object.assign(told, { gold: told.gold - outcome.item.price, items: told.items + 1 });
      return outcome;
    }
    if (roll === 2) {
      const result = await sell(context, economy, member, seen.bag[0]?.id ?? 'none', () => true);
      if (result.kind === 'sold')
        Object.assign(told, { gold: told.gold + Math.floor(result.item.price / 2), items: told.items - 1 });
      return result;
    }
    if (roll === 3)
      return give(context, economy, member, other, { gold: amount, pick: amount % 2 ? (bag) => bag[0] : undefined });
    if (roll === 4 && amount < 0) {
      const result = await train(context, economy, member, seen.force);
      if (result.kind === 'trained') told.gold -= 5 + 3 * (seen.force - 10);
      return result;
    }
    if (roll === 4 && amount % 2) {
      const result = await claimDaily(context, economy, member);
      if (result.kind === 'paid') told.gold += result.amount;
      return result;
    }
    if (roll === 4) {
      const result = await grantGold(context, economy, other.id, member, amount - 4);
      if (result.kind === 'granted') told.gold += amount - 4;
      return result;
    }
    if (roll === 5 || open.length === 0) {
      const terms = {
        mode: anyOf(['classic', 'duel'] as const),
        size: 32,
        order: 'queen',
        stake: Math.ceil(amount / 3),
      } as const;
      return openTable(context, economy, { host: member, opponent: { kind: 'member', ...other }, terms }, posting);
    }
    const table = anyOf(open.slice(0, 2));
    const { stage } = table;
    const seat = anyOf([0, 1] as const);
    const player = table.players[seat];
    const click = { economy, member: player.kind === 'member' ? player : member, tableId: table.id, messageId: '1' };
    if (roll === 6) return enforceDeadline(context, table).then((next) => next && { kind: 'timedOut' });
    if (stage.kind === 'waiting')
      return answerChallenge(
        context,
        click,
        seat === 0 ? anyOf(['cancel', 'accept']) : anyOf(['accept', 'accept', 'decline']),
      );
    if (amount === -2) return resign(context, click, () => true);
    if (stage.kind !== 'duel') return agreeToTricks(context, click, 0, 1000);
    return roll < 9
      ? healFighter(context, click)
      : playCard(context, click, seat, { round: stage.game.round, index: 0, mana: false });
  }

  for (let batch = 0; batch < 80; batch++, now += HOUR_MS) {
    for (const result of await Promise.all(Array.from({ length: 10 }, act))) outcomes.add(result?.kind ?? '');
    characters = (await db.selectFrom('characters').selectAll().execute()).map(characterOf);
    tables = (await selectTables(db).orderBy('id').execute()).map(tableFromRow).filter(isReadableTable);

    const rewards = sum(tables.flatMap(({ outcome }) => outcome?.rewards.map(Number) ?? []));
    const drunk = tables.flatMap(({ stage }) =>
      stage.kind === 'duel' ? stage.game.fighters.filter(({ healed }) => healed) : [],
    );
    const held = characters.flatMap(({ bag }) => bag.map(({ id }) => id));
    expect(sum(characters.map(({ purse }) => purse)) + sum(tables.map(stakesOn))).toBe(told.gold + rewards);
    expect(tables.map(({ stakes }) => stakes[0] + stakes[1])).toEqual(tables.map(stakesOn));
    expect([held.length, new Set(held).size]).toEqual([told.items - drunk.length, held.length]);
    expect(await unbalancedPurses(store.db)).toEqual([]);
    for (const { memberId, purse, bag, force } of characters) {
      expect(purse).toBeGreaterThanOrEqual(0);
      expect(bag.map(({ slot }) => slot)).toEqual(
        [0, 1, 2, 3, 4].filter((slot) => bag.some((each) => each.slot === slot)),
      );
      expect(sum(bag.map(({ item }) => item.grams))).toBeLessThanOrEqual(force * 1000);
      const richer = characters.filter((each) => each.purse > purse).length;
      expect((await rankingOf(db, characterScores(db, economy.id, 'purse'), memberId, 0)).own?.rank).toBe(
        purse > 0 ? richer + 1 : undefined,
      );
    }
  }
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['bought', 'sold', 'given', 'paid', 'tooPoor', 'tooHeavy', 'shown']),
  );
  expect(tables.some(({ outcome, terms }) => outcome && terms.stake > 0)).toBe(true);
});
