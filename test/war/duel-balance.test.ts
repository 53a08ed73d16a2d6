import { expect, it } from 'vitest';
import { contenders } from '../../bench/balance-bags.ts';
import { isMet, measureBalance } from '../../bench/balance-targets.ts';
import { DEFAULT_CATALOGUE, type Item } from '../../src/character/items.ts';

it('meets every balance target in a short simulation, give or take its noise', () => {
  const { measures } = measureBalance(1000);
  expect(measures).toHaveLength(16);
  expect(measures.filter((measure) => !isMet(measure, measure.unit === '%' ? 4 : 0))).toEqual([]);
});

it('notices an item that is too strong', () => {
  const overpowered: Item = { ...DEFAULT_CATALOGUE[0]!, effect: { kind: 'attack', amount: 20 } };
  const missed = measureBalance(300, [overpowered]).measures.filter((measure) => !isMet(measure));
  expect(missed.map(({ name }) => name)).toContain('🗡️ Épée against an empty bag');
});

it('looks for the best bag among those that the force and the purse allow, and that nothing betters', () => {
  const catalogue = DEFAULT_CATALOGUE.filter(({ id }) => ['sword', 'shield', 'torch', 'quiver'].includes(id));
  const search = (force: number, purse: number) =>
    contenders({ catalogue, force, purse })
      .map((bag) => bag.map(({ id }) => id).join(' '))
      .sort();
  expect(search(10, 20)).toEqual(['shield torch', 'sword torch']);
  expect(search(14, 20)).toEqual(['sword shield torch']);
  expect(search(14, 6)).toEqual(['shield', 'sword torch']);
});
