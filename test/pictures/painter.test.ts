// The pictures of games and progress, drawn from seeded scenes and compared pixel by pixel.

import { createCanvas, loadImage } from '@napi-rs/canvas';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { drawableText } from '../../src/pictures/drawing.ts';
import { Painter } from '../../src/pictures/painter.ts';
import type {
  ClassicPicture,
  ClassicPlayer,
  CurvePicture,
  DuelFighter,
  DuelPicture,
  Pair,
  Picture,
  PictureCard,
} from '../../src/pictures/picture.ts';
import { deal, Dice, fullDeck, seedDice } from '../../src/war/cards.ts';

const LETTERS = { jack: 'V', queen: 'D', king: 'R', ace: 'A' };
const NAMES: Pair<string> = ['Éloïse', 'Besace'];
const SOME_CARD: PictureCard = { rank: 13, suit: 'hearts' };

/** A trick in which each player laid `cards` cards. */
function sampleClassic(seed: number, cards = 1): ClassicPicture {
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

function sampleDuel(seed: number): DuelPicture {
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
function sampleCurve(seed: number, tricks: number): CurvePicture {
  const dice = new Dice(seedDice(seed));
  const piles: Pair<number>[] = [[26, 26]];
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
function everyKind(seed: number): Picture[] {
  const tricks = [1, 3, 5, 25].map((cards) => sampleClassic(seed, cards));
  return [...tricks, sampleDuel(seed), sampleCurve(seed, 300), sampleCurve(seed, 1000)];
}

// Painting and comparing

const painter = new Painter();
const bytesOf = async (picture: Picture) => (await painter.paint(picture))!.bytes;

async function pixelsOf(picture: Picture) {
  const pen = createCanvas(720, 480).getContext('2d');
  pen.drawImage(await loadImage(await bytesOf(picture)), 0, 0);
  return pen.getImageData(0, 0, 720, 480).data;
}

/** The box around every pixel that clearly differs. It is inside out if none does. */
async function difference(first: Picture, second: Picture) {
  const [a, b] = [await pixelsOf(first), await pixelsOf(second)];
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let index = 0; index < a.length; index++) {
    if (Math.abs(a[index]! - b[index]!) < 48) continue;
    const [x, y] = [(index >> 2) % 720, Math.floor((index >> 2) / 720)];
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

async function expectChangeWithin(before: Picture, after: Picture, [left, right]: number[], [top, bottom]: number[]) {
  const box = await difference(before, after);
  expect(box.right).toBeGreaterThan(box.left);
  expect(box.left).toBeGreaterThanOrEqual(left!);
  expect(box.right).toBeLessThanOrEqual(right!);
  expect(box.top).toBeGreaterThanOrEqual(top!);
  expect(box.bottom).toBeLessThanOrEqual(bottom!);
}

const classic = sampleClassic(1, 3);
const duel = sampleDuel(1);
const withPlayer = (changes: Partial<ClassicPlayer>): Picture => ({
  ...classic,
  players: [{ ...classic.players[0], ...changes }, classic.players[1]],
});
const withFighter = (changes: Partial<DuelFighter>): Picture => ({
  ...duel,
  fighters: [{ ...duel.fighters[0], ...changes }, duel.fighters[1]],
});

describe('the painter', () => {
  test('makes a JPEG named after its kind', async () => {
    const file = await painter.paint(duel);
    expect([file?.name, file?.bytes.toString('hex', 0, 3)]).toEqual(['duel.jpg', 'ffd8ff']);
  });

  test('keeps every kind of picture under 100 kB', async () => {
    for (const picture of [0, 1, 2, 3, 4].flatMap(everyKind))
      expect((await bytesOf(picture)).length).toBeLessThan(100_000);
    const allBatailles = { ...sampleCurve(1, 1000), batailles: Array.from({ length: 500 }, (_, index) => index * 2) };
    expect((await bytesOf(allBatailles)).length).toBeLessThan(100_000);
  });

  test('drops pictures at once when behind, then catches up', async () => {
    const rested = new Painter();
    const burst = Array.from({ length: 10 }, () => rested.paint(duel));
    expect(await Promise.race(burst)).toBeUndefined();
    expect((await Promise.all(burst)).filter(Boolean)).toHaveLength(3);
    expect(await rested.paint(duel)).toBeDefined();
  });

  test('paints one at a time during a rush, and several again after it', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const rushed = new Painter();
    const paintedOf = async (length: number) =>
      (await Promise.all(Array.from({ length }, () => rushed.paint(duel)))).filter(Boolean).length;
    await paintedOf(20);
    expect(await paintedOf(3)).toBe(1);
    vi.advanceTimersByTime(1000);
    expect(await paintedOf(3)).toBe(3);
  });

  test('does not mix up pictures painted together or on the same canvas', async () => {
    const pictures = [classic, duel, sampleCurve(1, 50)];
    const rested = new Painter();
    const together = await Promise.all(pictures.map((picture) => rested.paint(picture)));
    for (const [index, picture] of pictures.entries()) {
      expect((await bytesOf(picture)).equals(together[index]!.bytes)).toBe(true);
    }
  });
});

describe('the classic table', () => {
  test('draws 52 different cards, with the letters it is given', async () => {
    const faces = new Set<string>();
    for (const card of fullDeck(52)) faces.add((await bytesOf(withPlayer({ laid: [card] }))).toString('base64'));
    expect(faces.size).toBe(52);
    const table = { ...sampleClassic(1, 0), winner: null };
    const players = [{ name: 'A', pile: 26, laid: [{ rank: 13, suit: 'hearts' }] }, table.players[1]] as const;
    const letters = { ...table.letters, queen: 'Q' };
    await expectChangeWithin({ ...table, players }, { ...table, players, letters }, [100, 270], [90, 320]);
  });

  test('does not give away a face-down card', async () => {
    const { laid } = classic.players[0];
    const other = await bytesOf(withPlayer({ laid: laid.with(1, classic.players[1].laid[0]!) }));
    expect(other.equals(await bytesOf(classic))).toBe(true);
  });

  test.each([0, 1, 2, 5, 7, 26])("keeps a fan of %i cards in its player's half", async (cards) => {
    await expectChangeWithin(classic, withPlayer({ laid: fullDeck(52).slice(0, cards) }), [12, 360], [70, 350]);
  });

  test('shows the piles and the winner', async () => {
    await expectChangeWithin(classic, withPlayer({ pile: 0 }), [12, 530], [340, 470]);
    await expectChangeWithin(classic, { ...classic, winner: null }, [12, 360], [20, 340]);
  });
});

describe('the duel table', () => {
  test.each([
    [{ health: 3 }, [64, 108]],
    [{ mana: 0 }, [104, 148]],
    [{ mana: 10 }, [104, 148]],
    [{ ready: true }, [104, 148]],
    [{ hand: [] }, [140, 304]],
    [{ penalty: 2 }, [256, 304]],
  ])("shows %j in that fighter's half", async (changes, rows) => {
    await expectChangeWithin(duel, withFighter(changes), [12, 360], rows);
  });

  test('shows the blow, the gloom, the last round and the ending', async () => {
    await expectChangeWithin(duel, { ...duel, blow: 280 }, [236, 484], [312, 464]);
    await expectChangeWithin(duel, { ...duel, gloom: true }, [0, 720], [0, 480]);
    await expectChangeWithin(duel, { ...duel, last: undefined }, [12, 708], [304, 470]);
    await expectChangeWithin(duel, { ...duel, ending: { winner: null, caption: 'Égalité' } }, [236, 484], [312, 464]);
  });

  test('names the winner under the crown', async () => {
    const ending = { winner: 0, caption: 'Victoire' } as const;
    const renamed = {
      ...duel,
      ending,
      fighters: [{ ...duel.fighters[0], name: 'W'.repeat(32) }, duel.fighters[1]],
    } as const;
    expect((await difference({ ...duel, ending }, renamed)).bottom).toBeGreaterThan(390);
  });
});

describe('the curve', () => {
  test('marks a bataille at its trick', async () => {
    const calm = { ...sampleCurve(1, 100), batailles: [] };
    await expectChangeWithin(calm, { ...calm, batailles: [50] }, [358, 378], [80, 400]);
  });

  test.each([1, 30, 998])('reaches the last of %i tricks', async (tricks) => {
    const curve = sampleCurve(1, tricks);
    const swept = { ...curve, piles: curve.piles.with(-1, [52, 0]) };
    expect((await difference(curve, swept)).right).toBeGreaterThan(664);
  });
});

describe('names', () => {
  test.each([
    ['Éloïse d’Œuvre', 'Éloïse d’Œuvre'],
    ['Ελένη Иван', 'Ελένη Иван'],
    ['🔥 Léo 👨‍👩‍👧 ❤️', 'Léo ❤'],
    ['𝓛𝓮́𝓸', 'Léo'],
    ['Z̴̢̛̗a̷͈l̸̰g̶̣o̵̱', 'Zalgo'],
    ['a\nb\u202ec\ud800', 'a bc'],
    ['李小龙 さくら 한국', ''],
  ])('keeps of %j what the font can draw', (name, shown) => {
    expect(drawableText(name)).toBe(shown);
  });

  test('shows a number for a name of which nothing can be drawn', async () => {
    const numbered = await bytesOf(withPlayer({ name: '#1' }));
    expect((await bytesOf(withPlayer({ name: '李小龙' }))).equals(numbered)).toBe(true);
  });

  test('never overflows its place', async () => {
    const names = fc.string({ unit: 'grapheme', maxLength: 100, size: 'max' });
    await fc.assert(
      fc.asyncProperty(names, (name) => expectChangeWithin(classic, withPlayer({ name }), [20, 352], [14, 72])),
      { numRuns: 20, examples: [['W'.repeat(32)], ['‱'.repeat(2000)], [`A${'\u030d'.repeat(200)}`]] },
    );
  });
});
