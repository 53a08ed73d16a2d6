import { expect, it } from 'vitest';
import { contenders, playSeries } from '../../bench/balance/duels.ts';
import {
  ladderSection,
  lengthSection,
  lightItemSection,
  missedTargets,
  skillSection,
  type Level,
} from '../../bench/balance/tables.ts';
import { DEFAULT_CATALOGUE, type Item } from '../../src/character/items.ts';
import { bag, custom } from './duels.ts';

// `npm run balance` searches for the best bags. Here they are given.
const HEAVY: Partial<Record<Level, string[]>> = {
  'New character': ['sword', 'potion'],
  'Force 18': ['mail', 'potion'],
  'Force 20': ['hammer'],
};
const best = (level: Level) => bag(...(HEAVY[level] ?? ['axe', 'bow']), 'cloak', 'torch', 'ring');

it.each([
  ['lengths', () => lengthSection(best, 300), 10],
  ["the bot's skill", () => skillSection(best, 200), 5],
  ['light items', () => lightItemSection(300), 8],
  ['the ladder', () => ladderSection(best, 120), 12],
])('meets the targets for %s in a short simulation, give or take its noise', (_, measure, rows) => {
  const section = measure();
  expect(section.rows).toHaveLength(rows);
  expect(missedTargets([section], 8)).toEqual([]);
});

it('notices an item that is too strong', () => {
  const overpowered: Item = { ...DEFAULT_CATALOGUE[0]!, effect: { kind: 'dodge', amount: 75 } };
  expect(missedTargets([lightItemSection(100, [overpowered])])).toEqual([expect.stringContaining('🗡️ Épée, Wins')]);
});

it("ends most duels by a knockout, in neither a flash nor an age, with a server's most extreme items", () => {
  const [attack, armour, dodge, healing] = ['Attaque +20', 'Dégâts -20', 'Esquive 75%', 'PV +40'].map(custom);
  const bags = [[], [attack!], [armour!], [dodge!], [attack!, armour!, dodge!, healing!]];
  for (const [index, first] of bags.entries()) {
    for (const second of bags.slice(0, index + 1)) {
      const { medianRounds, atLimit } = playSeries([first, second], 60, 'extreme');
      expect([medianRounds >= 4 && medianRounds <= 14, atLimit < 30], `${medianRounds} ${atLimit}`).toEqual([
        true,
        true,
      ]);
    }
  }
});

it('looks for the best bag among those that the force and the purse allow, and that nothing betters', () => {
  const catalogue = DEFAULT_CATALOGUE.filter(({ id }) => ['sword', 'shield', 'torch', 'quiver'].includes(id));
  const search = (force: number, purse: number, around?: string) =>
    contenders({ catalogue, force, purse, around })
      .map((bag) => bag.map(({ id }) => id).join(' '))
      .sort();
  expect(search(10, 20)).toEqual(['shield torch', 'sword torch']);
  expect(search(10, 20, 'shield')).toEqual(['shield torch']);
  expect(search(14, 20)).toEqual(['sword shield torch']);
  expect(search(14, 6)).toEqual(['shield', 'sword torch']);
});
