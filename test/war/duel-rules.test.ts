// The rules of a duel, and how its message tells each round.

import { describe, expect, test } from 'vitest';
import { tableScene, tableView } from '../../commands/war/live.ts';
import { flatten, type Message } from '../../playground/discord/index.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { ACE, bySeat, KING, QUEEN, seedDice } from '../../src/war/cards.ts';
import { chooseCard, heal, healingItems, playForAbsent, startDuel, type Duel } from '../../src/war/duel.ts';
import { powersOf } from '../../src/war/gear.ts';
import type { Table } from '../../src/war/table.ts';
import { read } from '../support/member.ts';
import { accepted, alter, bag, custom, item, kit, lay, play, start } from './support.ts';

const healths = (duel: Duel) => bySeat((seat) => duel.fighters[seat].health);
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

describe('the start', () => {
  test.each([32, 52] as const)('gives 40 health, 2 mana and half of %i cards, three of them in hand', (size) => {
    for (const { health, mana, hand, pile } of start([], [], 0, size).fighters) {
      expect([health, mana, hand.length, pile.length]).toEqual([40, 2, 3, size / 2 - 3]);
    }
  });

  test('announces blows from 4 to 14, and gloom one time in four', () => {
    const rounds = seeds(2000).map((seed) => play(start([], [], seed), 3, 2));
    expect(new Set(rounds.map(({ blow }) => blow))).toEqual(new Set([4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]));
    expect(rounds.filter(({ gloom }) => gloom).length / 2000).toBeCloseTo(0.25, 1);
  });
});

describe('what a fighter brings', () => {
  const trained = (seed = 0) =>
    startDuel({ size: 52, order: 'queen', kits: [kit(bag('hammer', 'potion'), 20), kit([])], dice: seedDice(seed) });

  test("changes their own health, and neither the other's nor the blows", () => {
    expect(healths(trained())).toEqual([50, 40]);
    const blows = seeds(300).map((seed) => trained(seed).blow);
    expect([Math.min(...blows), Math.max(...blows)]).toEqual([4, 14]);
  });

  test('lets them heal up to their own health', () => {
    expect(heal(trained(), 0, item('potion'))).toEqual({ kind: 'fullHealth' });
    expect(healths(accepted(heal(alter(trained(), 0, { health: 48 }), 0, item('potion'))))).toEqual([50, 40]);
  });

  test("counts a server's own item up to the strongest built-in one", () => {
    const strongest = ['Attaque +20', 'Dégâts -20', 'Esquive 75%', 'Mana x 5', 'PV +40'].map(custom);
    expect(powersOf(strongest)).toEqual(powersOf(bag('hammer', 'mail', 'cloak', 'ring', 'elixir')));
    expect(healths(accepted(heal(alter(start(strongest), 0, { health: 1 }), 0, strongest[4]!)))).toEqual([11, 40]);
  });
});

describe('a round', () => {
  test('shows nothing of a choice until both are in', () => {
    const before = start();
    const after = accepted(chooseCard(before, 1, { round: 1, index: 2, mana: true }));
    expect(after).toEqual(alter(before, 1, { choice: { index: 2, mana: true }, played: true }));
  });

  test('lets the higher card deal the blow, then draws into the same place', () => {
    const before = start();
    const after = play(before, 5, 9);
    expect(healths(after)).toEqual([30, 40]);
    expect(after.last).toMatchObject({ round: 1, striker: 1, damage: 10 });
    expect(after.fighters[0].hand).toEqual(before.fighters[0].hand.with(0, before.fighters[0].pile[0]!));
    expect(after.round).toBe(2);
  });

  test('follows the order of the table', () => {
    expect(play(start(), QUEEN, KING).last?.striker).toBe(0);
    expect(play({ ...start(), order: 'king' }, QUEEN, KING).last?.striker).toBe(1);
  });

  test('adds the blow of each bataille to the next, until someone strikes', () => {
    const once = play(start(), 7, 7);
    expect([once.last?.striker, once.carried, healths(once)]).toEqual([null, 10, [40, 40]]);
    expect(once.blow).toBeGreaterThanOrEqual(14);
    const twice = play(once, 7, 7);
    expect(twice.carried).toBe(once.blow);
    const struck = play(twice, 8, 7);
    expect([struck.last?.damage, struck.carried]).toEqual([twice.blow, 0]);
  });

  test('adds 3 for one mana', () => {
    const after = play(start(), 6, 8, true);
    expect([after.last?.plays[0].score, after.last?.striker, after.fighters[0].mana]).toEqual([9, 0, 1]);
  });

  test('counts each card 2 less in the gloom', () => {
    expect(play({ ...start(), gloom: true }, 6, ACE).last?.plays.map(({ score }) => score)).toEqual([4, 12]);
  });

  test('refuses a late click, a second choice, a missing card and missing mana', () => {
    const move = { round: 1, index: 0, mana: false };
    expect(chooseCard(play(start(), 3, 2), 0, move)).toEqual({ kind: 'outdated' });
    expect(chooseCard(lay(start(), 0, 5), 0, move)).toEqual({ kind: 'alreadyChosen' });
    for (const index of [-1, 3, 0.5, NaN]) {
      expect(chooseCard(start(), 0, { ...move, index })).toEqual({ kind: 'outdated' });
    }
    expect(chooseCard(alter(start(), 0, { mana: 0 }), 0, { ...move, mana: true })).toEqual({ kind: 'noMana' });
  });
});

describe('gear', () => {
  test('adds attack and takes off armour, counting only the best of each', () => {
    const after = play(start([...bag('sword', 'sword'), custom('Attaque +4')], bag('shield', 'shield')), 9, 2);
    expect(after.last?.damage).toBe(12);
  });

  test('dodges the whole blow one time in four with the cloak', () => {
    const rounds = seeds(2000).map((seed) => play(start(bag('sword'), bag('cloak', 'shield'), seed), 9, 2));
    const dodges = rounds.filter(({ last }) => last?.dodged);
    expect(dodges.length / 2000).toBeCloseTo(0.25, 1);
    expect(healths(dodges[0]!)).toEqual([40, 40]);
  });

  test('gives ties to initiative, unless both have it', () => {
    const after = play(start([], bag('bow')), 7, 7);
    expect(after.last?.striker).toBe(1);
    expect(play(start(bag('bow'), bag('bow')), 7, 7).last?.striker).toBeNull();
  });

  test('cancels the gloom with the torch', () => {
    expect(play({ ...start(bag('torch')), gloom: true }, 7, 8).last?.striker).toBe(0);
  });

  test('multiplies mana with the ring, once', () => {
    expect(start(bag('ring', 'ring')).fighters[0].mana).toBe(4);
  });

  test('does nothing with the quiver', () => {
    expect(play(start(bag('quiver'), bag('quiver')), 9, 2).last).toEqual(play(start(), 9, 2).last);
  });
});

describe('healing', () => {
  const hurt = (health: number) => alter(start(bag('ration', 'sword', 'potion')), 0, { health });

  test('lists the best item first', () => {
    expect(healingItems(hurt(30), 0)).toEqual(bag('potion', 'ration'));
  });

  test('works once, without costing the turn', () => {
    const healed = accepted(heal(hurt(30), 0, item('ration')));
    expect(healths(play(healed, 9, 2))).toEqual([34, 27]);
    expect(heal(healed, 0, item('potion'))).toEqual({ kind: 'alreadyHealed' });
  });

  test('stops at the maximum, and keeps a choice already made', () => {
    const [fighter] = accepted(heal(lay(hurt(38), 0, 5), 0, item('potion'))).fighters;
    expect(fighter).toMatchObject({ health: 40, healed: { points: 2, round: 1 }, choice: { index: 0 } });
  });

  test('refuses full health, and an item that was not brought or does not heal', () => {
    expect(heal(hurt(40), 0, item('potion'))).toEqual({ kind: 'fullHealth' });
    expect(heal(hurt(30), 0, custom('Points de vie +40'))).toEqual({ kind: 'nothingToHealWith' });
    expect(heal(hurt(30), 0, item('sword'))).toEqual({ kind: 'nothingToHealWith' });
  });
});

describe('the end', () => {
  test('comes at 0 health, after which nothing moves', () => {
    const over = play(alter(start([], bag('potion')), 1, { health: 3 }), 9, 2);
    expect([over.ending, healths(over)]).toEqual([{ winner: 0, reason: 'knockout' }, [40, 0]]);
    expect(chooseCard(over, 0, { round: 1, index: 0, mana: false })).toEqual({ kind: 'outdated' });
    expect(heal(over, 1, item('potion'))).toEqual({ kind: 'outdated' });
    expect(playForAbsent(over)).toBe(over);
  });

  test.each([
    [52, 20, 'rounds'],
    [32, 16, 'cards'],
  ] as const)('with %i cards, goes to the healthier after %i rounds', (size, rounds, reason) => {
    const drawOut = (duel: Duel): Duel => (duel.ending ? duel : drawOut(play(duel, 7, 7)));
    expect(drawOut(start([], [], 0, size))).toMatchObject({ round: rounds, ending: { winner: null, reason } });
    expect(drawOut(alter(start([], [], 0, size), 0, { health: 39 })).ending).toEqual({ winner: 1, reason });
  });
});

describe('absence', () => {
  const withoutSecond = (duel: Duel) => playForAbsent(lay({ ...duel, blow: 4 }, 0, 8));

  test('has a card chosen, with no mana, and loses at the second round in a row', () => {
    const once = withoutSecond(start());
    expect(once.last?.plays.map(({ absent }) => absent)).toEqual([false, true]);
    expect([once.ending, once.fighters[1].mana, once.fighters[1].played]).toEqual([undefined, 2, false]);
    expect(withoutSecond(once).ending).toEqual({ winner: 0, reason: 'absence' });
  });

  test('is forgiven by playing', () => {
    expect(withoutSecond(play(withoutSecond(start()), 3, 2)).ending).toBeUndefined();
  });

  test('has no winner when both leave together, and a loss for the first to leave otherwise', () => {
    expect(playForAbsent(playForAbsent(start())).ending).toEqual({ winner: null, reason: 'absence' });
    expect(playForAbsent(withoutSecond(start())).ending).toEqual({ winner: 0, reason: 'absence' });
  });

  test('loses even if the card chosen knocks the other out', () => {
    const aces = start().fighters[1].hand.map((card) => ({ ...card, rank: ACE }));
    const after = withoutSecond(alter(alter(start(), 0, { health: 1 }), 1, { missed: 1, hand: aces }));
    expect(after.ending).toEqual({ winner: 0, reason: 'absence' });
  });
});

// What the message shows

function tableOf(game: Duel, language: Language = 'fr'): Table {
  return {
    format: 1,
    id: 'table',
    economy: { id: '1', isServer: true },
    version: 0,
    deadline: Date.now(),
    channelId: '',
    messageId: null,
    language,
    origin: { kind: 'challenge', id: null },
    stakes: [0, 0],
    terms: { mode: 'duel', size: 52, order: 'queen', stake: 0 },
    seed: seedDice('table'),
    players: bySeat((seat) => ({ kind: 'member', id: String(seat), name: seat ? 'Bob' : 'Alice' })),
    stage: { kind: 'duel', game },
    outcome: game.ending && { winner: game.ending.winner, resigned: false, rewards: [null, null], countedDay: null },
  };
}

/** As Discord receives them. */
const partsOf = (game: Duel, language?: Language): Message['components'] =>
  JSON.parse(JSON.stringify([tableView(tableOf(game, language)).container]));
const told = (game: Duel, language?: Language) => read({ content: '', components: partsOf(game, language) });
const pictureOf = (game: Duel) => tableScene('fr', tableOf(game))!.picture;
const gloomy = (game: Duel) => ({ ...game, gloom: true });

describe('a healing', () => {
  const hurt = alter(alter(start(bag('potion'), bag('ration')), 0, { health: 3 }), 1, { health: 20 });

  test('is told after the round before it, and never under the blow that followed it', () => {
    const healed = accepted(heal({ ...play(hurt, 9, 2), blow: 10 }, 0, item('potion')));
    expect(told(healed)).toMatch(/Alice inflige 10 dégâts\.\n💚 Alice utilise 🧪 Potion de vie : \+5/);
    expect(told(play(healed, 2, 9))).toContain('Alice · ❤️ 0 / 40');
    expect(told(play(healed, 2, 9))).not.toContain('💚');
  });

  test('comes after one that was drunk earlier in the round', () => {
    const both = accepted(heal(accepted(heal(hurt, 1, item('ration'))), 0, item('potion')));
    expect(told(both)).toMatch(/💚 Bob.*\n💚 Alice/);
  });
});

test.each([
  [[], [], 'cartes à -2 pour Alice et Bob.', [2, 2]],
  [['torch'], [], 'cartes à -2 pour Bob.', [0, 2]],
  [['torch'], ['torch'], '10 dégâts.\nChoisis', [0, 0]],
])('the gloom names those whom it affects (%j, %j)', (first, second, said, penalties) => {
  const game = gloomy(start(bag(...first), bag(...second)));
  expect(told(game)).toContain(said);
  expect(pictureOf(game)).toMatchObject({
    gloom: penalties.includes(2),
    fighters: penalties.map((penalty) => ({ penalty })),
  });
});

test('each fighter has their own health and powers, in the text and in the picture', () => {
  const game = alter(start(bag('hammer', 'cloak', 'torch')), 0, { health: 50, maxHealth: 50 });
  expect(told(game)).toContain('Alice · ❤️ 50 / 50 · 💧 2\nInfligerait 19 (10 + 9) · Esquive 25%\nBob · ❤️ 40 / 40');
  expect(pictureOf(game)).toMatchObject({ fighters: [{ maxHealth: 50 }, { maxHealth: 40 }] });
});

test('the bags are named in the first round only, and the order of the faces stays under the cards', () => {
  const game = { ...start(bag('sword')), order: 'king' } as const;
  expect(told(game)).toContain('🎒 Alice : 🗡️ Épée\n🎒 Bob : sac vide');
  expect(told(play(game, 9, 2))).not.toContain('🎒');
  expect(told(play(game, 9, 2))).toMatch(/Bob · ❤️[^]*le Roi bat la Dame/);
});

describe('a blow', () => {
  test('is announced as what each would deal, and told with the same sum', () => {
    const game = start(bag('sword'), bag('shield'));
    expect(told(game)).toMatch(/un coup de 10 dégâts\.[^]*Alice · .*\nInfligerait 11 \(10 \+ 3 - 2\)\nBob · .*\n💧/);
    expect(told(play(game, 9, 2))).toContain('Alice inflige 11 dégâts (10 + 3 - 2).');
    expect(told(play(game, 9, 2), 'en')).toContain('Alice deals 11 damage (10 + 3 - 2).');
  });

  test('deals 1 through any armour, and says so', () => {
    const game = alter(start(), 1, { powers: { ...powersOf([]), armour: 12 } });
    expect(told(play(game, 9, 2))).toContain('1 dégât (10 - 12, au moins 1)');
  });

  test('says who won a tie', () => {
    expect(told(play(start([], bag('bow')), 9, 9))).toContain("Bob gagne l'égalité. Bob inflige 10 dégâts.");
  });

  test('carries over only if a round follows', () => {
    expect(told(play(start(), 9, 9))).toMatch(/passe à la manche suivante[^]*dont 10 laissés par la bataille/);
    expect(told(play({ ...start(), round: 20 }, 9, 9))).toContain("Bataille ! Personne n'est touché.");
  });
});

describe('the end', () => {
  test("explains an absent fighter's knockout, and no other", () => {
    const hand = [{ rank: 14, suit: 'hearts' }] as const;
    const game = alter(alter(start(), 0, { health: 1 }), 1, { missed: 1, hand });
    expect(told(playForAbsent(lay(game, 0, 2)))).toMatch(/Ce K\.-O\. ne compte pas : Bob .*\n🏆 Alice gagne/);
    expect(told(playForAbsent(alter(game, 0, { missed: 1, hand: [{ rank: 2, suit: 'clubs' }] })))).toMatch(
      /Ce K\.-O\. ne compte pas : Bob .*\n💤 Personne n'a joué/,
    );
    expect(told(play(game, 2, 9))).not.toContain('K.-O.');
  });

  test("names the winner in the picture's description", () => {
    const lost = play(alter(start(), 0, { health: 1 }), 2, 9);
    expect(tableScene('fr', tableOf(lost))!.description).toContain('Victoire : Bob');
  });
});

test('shows the cards in hand, and again with mana while there is some, down to the last card', () => {
  const cardsOf = (game: Duel) =>
    flatten(partsOf(game)).flatMap((part) => (part.type === 2 && part.custom_id!.startsWith('duel-card') ? part : []));
  let game = start([], [], 1, 32);
  while (!game.ending) {
    const { round, fighters } = game;
    const cards = cardsOf(game);
    const [first, second] = bySeat((seat) => fighters[seat].hand.length * (fighters[seat].mana > 0 ? 2 : 1));
    expect(cards.map(({ disabled }) => disabled)).toEqual(Array(first + second).fill(false));

    const pressed = cards[round % fighters[0].hand.length]!;
    const index = Number(pressed.custom_id!.split(':')[4]);
    game = alter(alter(game, 0, { health: 400 }), 1, { health: 400 });
    game = accepted(chooseCard(game, 0, { round, index, mana: false }));
    expect(cardsOf(game)).toEqual(cards.map((card, place) => ({ ...card, disabled: place < first })));
    game = accepted(chooseCard(game, 1, { round, index: 0, mana: fighters[1].mana > 0 }));
    const { rank } = game.last!.plays[0].card;
    expect(pressed.label).toMatch(new RegExp(`^${rank > 10 ? 'VRDA'[rank - 11] : rank}`));
  }
  expect(game.ending.reason).toBe('cards');
});
