// Seeded pictures of each kind, for the painter's tests.
import type { Both, Card, ClassicPicture, CurvePicture, DuelPicture, Picture } from '../../src/pictures/picture.ts';
import { deal, Dice, seedDice } from '../../src/war/cards.ts';

const LETTERS = { jack: 'V', queen: 'D', king: 'R', ace: 'A' };
const NAMES: Both<string> = ['Éloïse', 'Besace'];
const SOME_CARD: Card = { rank: 13, suit: 'hearts' };

/** A trick in which each player laid `cards` cards. */
export function sampleClassic(seed: number, cards = 1): ClassicPicture {
  const [first, second] = deal(52, new Dice(seedDice(seed)));
  return {
    kind: 'classic',
    letters: LETTERS,
    caption: cards > 1 ? `Pli ${seed} · Bataille !` : `Pli ${seed}`,
    players: [
      { name: NAMES[0], pile: 31, laid: first.slice(0, cards) },
      { name: NAMES[1], pile: 21, laid: second.slice(0, cards) },
    ],
    winner: 0,
  };
}

export function sampleDuel(seed: number): DuelPicture {
  const [first, second] = deal(52, new Dice(seedDice(seed)));
  return {
    kind: 'duel',
    letters: LETTERS,
    words: { round: 'Manche 4', blow: 'dégâts', gloom: 'Pénombre', ready: 'Prêt', last: 'Manche 3' },
    maxHealth: 40,
    fighters: [
      { name: NAMES[0], health: 31, mana: 3, hand: first.slice(0, 3), ready: false },
      { name: NAMES[1], health: 17, mana: 2, hand: second.slice(0, 3), ready: true },
    ],
    blow: 12,
    gloom: seed % 4 === 0,
    last: {
      plays: [
        { card: first[3] ?? SOME_CARD, score: 14, mana: true },
        { card: second[3] ?? SOME_CARD, score: 9, mana: false },
      ],
      striker: 0,
      damage: 11,
    },
  };
}

/** A random walk that moves as a game does: one card a trick, and three in a bataille. */
export function sampleCurve(seed: number, tricks: number): CurvePicture {
  const dice = new Dice(seedDice(seed));
  const piles: Both<number>[] = [[26, 26]];
  const batailles: number[] = [];
  for (let trick = 1, held = 26; trick <= tricks; trick++) {
    const stake = dice.below(17) === 0 ? 3 : 1;
    if (stake > 1) batailles.push(trick);
    held = Math.max(1, Math.min(51, held + (dice.below(2) ? stake : -stake)));
    piles.push([held, 52 - held]);
  }
  const words = { tricks: `${tricks} plis`, batailles: `${batailles.length} batailles` };
  return { kind: 'curve', words, names: NAMES, piles, batailles, winner: 0 };
}

/** A trick with 0, 1, 2 and 12 batailles, a duel, and the curves of a usual game and of the longest. */
export function everyKind(seed: number): Picture[] {
  const tricks = [1, 3, 5, 25].map((cards) => sampleClassic(seed, cards));
  return [...tricks, sampleDuel(seed), sampleCurve(seed, 300), sampleCurve(seed, 1000)];
}
