import { describe, expect, it } from 'vitest';
import { DEFAULT_CATALOGUE } from '../../src/character/items.ts';
import { ACE, bySeat, KING, QUEEN } from '../../src/war/cards.ts';
import { choose, heal, healingItems, playForAbsent, type Duel } from '../../src/war/duel.ts';
import { accepted, alter, bag, custom, item, lay, play, start } from './duels.ts';

const healths = (duel: Duel) => bySeat((seat) => duel.fighters[seat].health);
const mattered = (duel: Duel) => duel.last!.mattered.map(({ seat, item: { id } }) => `${seat} ${id}`);
const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

describe('the start', () => {
  it.each([32, 52] as const)('gives 40 health, 2 mana and half of %i cards, three of them in hand', (size) => {
    for (const { health, mana, hand, pile } of start([], [], 0, size).fighters) {
      expect([health, mana, hand.length, pile.length]).toEqual([40, 2, 3, size / 2 - 3]);
    }
  });

  it('announces blows from 4 to 14, and gloom one time in four', () => {
    const rounds = seeds(2000).map((seed) => play(start([], [], seed), 3, 2));
    expect(new Set(rounds.map(({ blow }) => blow))).toEqual(new Set([4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]));
    expect(rounds.filter(({ gloom }) => gloom).length / 2000).toBeCloseTo(0.25, 1);
  });
});

describe('the scale', () => {
  it('stays at 40 health and blows of 4 to 14 with all of the first items', () => {
    const first = DEFAULT_CATALOGUE.slice(0, 9);
    expect(start(first, first).scale).toEqual({ maxHealth: 40, heaviestBlow: 14 });
  });

  it('widens the blows for heavy gear on either side, and gives both the same health', () => {
    // Blows of 4 to 41 average 22.5, and the hammer adds 12 one time in two.
    for (const duel of [start(bag('hammer')), start([], bag('hammer'))]) {
      expect([duel.scale, healths(duel)]).toEqual([{ maxHealth: 157, heaviestBlow: 41 }, [157, 157]]);
    }
    const blows = seeds(1000).map((seed) => play(start(bag('hammer'), [], seed), 3, 2).blow);
    expect([Math.min(...blows), Math.max(...blows)]).toEqual([4, 41]);
  });

  it('lets a fighter heal up to that health', () => {
    const duel = start(bag('hammer', 'potion'));
    expect(heal(duel, 0, item('potion'))).toEqual({ kind: 'full-health' });
    expect(healths(accepted(heal(alter(duel, 0, { health: 155 }), 0, item('potion'))))).toEqual([157, 157]);
  });
});

describe('a round', () => {
  it('shows nothing of a choice until both are in', () => {
    const before = start();
    const after = accepted(choose(before, 1, { round: 1, index: 2, mana: true }));
    expect(after).toEqual(alter(before, 1, { choice: { index: 2, mana: true }, played: true }));
  });

  it('lets the higher card deal the blow, then draws into the same place', () => {
    const before = start();
    const after = play(before, 5, 9);
    expect(healths(after)).toEqual([30, 40]);
    expect(after.last).toMatchObject({ round: 1, striker: 1, damage: 10, mattered: [] });
    expect(after.fighters[0].hand).toEqual(before.fighters[0].hand.with(0, before.fighters[0].pile[0]!));
    expect(after.round).toBe(2);
  });

  it('follows the order of the table', () => {
    expect(play(start(), QUEEN, KING).last?.striker).toBe(0);
    expect(play({ ...start(), order: 'king' }, QUEEN, KING).last?.striker).toBe(1);
  });

  it('adds the blow of each bataille to the next, until someone strikes', () => {
    const once = play(start(), 7, 7);
    expect([once.last?.striker, once.carried, healths(once)]).toEqual([null, 10, [40, 40]]);
    expect(once.blow).toBeGreaterThanOrEqual(14);
    const twice = play(once, 7, 7);
    expect(twice.carried).toBe(once.blow);
    const struck = play(twice, 8, 7);
    expect([struck.last?.damage, struck.carried]).toEqual([twice.blow, 0]);
  });

  it('adds 3 for one mana', () => {
    const after = play(start(), 6, 8, true);
    expect([after.last?.plays[0].score, after.last?.striker, after.fighters[0].mana]).toEqual([9, 0, 1]);
  });

  it('counts each card 2 less in the gloom', () => {
    expect(play({ ...start(), gloom: true }, 6, ACE).last?.plays.map(({ score }) => score)).toEqual([4, 12]);
  });

  it('refuses a late click, a second choice, a missing card and missing mana', () => {
    const move = { round: 1, index: 0, mana: false };
    expect(choose(play(start(), 3, 2), 0, move)).toEqual({ kind: 'stale-round' });
    expect(choose(lay(start(), 0, 5), 0, move)).toEqual({ kind: 'already-chosen' });
    for (const index of [-1, 3, 0.5, NaN]) {
      expect(choose(start(), 0, { ...move, index })).toEqual({ kind: 'no-such-card' });
    }
    expect(choose(alter(start(), 0, { mana: 0 }), 0, { ...move, mana: true })).toEqual({ kind: 'no-mana' });
  });
});

describe('gear', () => {
  it('adds attack and takes off armour, counting only the best of each', () => {
    const after = play(start([...bag('sword', 'sword'), custom('Attaque +4')], bag('shield', 'shield')), 9, 2);
    expect(after.last?.damage).toBe(12);
    expect(mattered(after)).toEqual(['0 Attaque +4', '1 shield']);
  });

  it('lets 1 through any armour, and does not credit a sword that changed nothing', () => {
    const after = play(start(bag('sword'), [custom('Dégâts -20')]), 9, 2);
    expect([after.last?.damage, mattered(after)]).toEqual([1, ['1 Dégâts -20']]);
  });

  it('dodges the whole blow one time in four with the cloak', () => {
    const rounds = seeds(2000).map((seed) => play(start(bag('sword'), bag('cloak', 'shield'), seed), 9, 2));
    const dodges = rounds.filter(({ last }) => last?.dodged);
    expect(dodges.length / 2000).toBeCloseTo(0.25, 1);
    expect([healths(dodges[0]!), mattered(dodges[0]!)]).toEqual([[40, 40], ['1 cloak']]);
  });

  it('gives ties to initiative, unless both have it', () => {
    const after = play(start([], bag('bow')), 7, 7);
    expect([after.last?.striker, mattered(after)]).toEqual([1, ['1 bow']]);
    expect(play(start(bag('bow'), bag('bow')), 7, 7).last?.striker).toBeNull();
    expect(mattered(play(start([], bag('bow')), 7, 8))).toEqual([]);
  });

  it('cancels the gloom with the torch, which matters only if it changes the result', () => {
    const dark = { ...start(bag('torch')), gloom: true };
    expect(play(dark, 7, 8).last?.striker).toBe(0);
    expect([7, 6, 5, 9].map((rank) => mattered(play(dark, rank, 8)))).toEqual([['0 torch'], ['0 torch'], [], []]);
    expect(mattered(play(start(bag('torch')), 9, 8))).toEqual([]);
  });

  it('multiplies mana with the ring, which matters from the third one spent', () => {
    const duel = start(bag('ring', 'ring'));
    expect(duel.fighters[0].mana).toBe(4);
    expect(mattered(play(alter(duel, 0, { mana: 3 }), 7, 8, true))).toEqual([]);
    expect(mattered(play(alter(duel, 0, { mana: 2 }), 7, 8, true))).toEqual(['0 ring']);
    expect(mattered(play(alter(duel, 0, { mana: 2 }), 9, 8, true))).toEqual([]);
  });

  it('does nothing with the quiver', () => {
    expect(play(start(bag('quiver'), bag('quiver')), 9, 2).last).toEqual(play(start(), 9, 2).last);
  });
});

describe('healing', () => {
  const hurt = (health: number) => alter(start(bag('ration', 'sword', 'potion')), 0, { health });

  it('lists the best item first', () => {
    expect(healingItems(hurt(30), 0)).toEqual(bag('potion', 'ration'));
  });

  it('works once, without costing the turn', () => {
    const healed = accepted(heal(hurt(30), 0, item('ration')));
    expect(healths(play(healed, 9, 2))).toEqual([34, 27]);
    expect(heal(healed, 0, item('potion'))).toEqual({ kind: 'already-healed' });
  });

  it('stops at the maximum, and keeps a choice already made', () => {
    const [fighter] = accepted(heal(lay(hurt(38), 0, 5), 0, item('potion'))).fighters;
    expect(fighter).toMatchObject({ health: 40, healed: { points: 2, round: 1 }, choice: { index: 0 } });
  });

  it('refuses full health, and an item that was not brought or does not heal', () => {
    expect(heal(hurt(40), 0, item('potion'))).toEqual({ kind: 'full-health' });
    expect(heal(hurt(30), 0, custom('Points de vie +40'))).toEqual({ kind: 'no-healing-item' });
    expect(heal(hurt(30), 0, item('sword'))).toEqual({ kind: 'no-healing-item' });
  });
});

describe('the end', () => {
  it('comes at 0 health, after which nothing moves', () => {
    const over = play(alter(start([], bag('potion')), 1, { health: 3 }), 9, 2);
    expect([over.ending, healths(over)]).toEqual([{ winner: 0, reason: 'knockout' }, [40, 0]]);
    expect(choose(over, 0, { round: 1, index: 0, mana: false })).toEqual({ kind: 'duel-over' });
    expect(heal(over, 1, item('potion'))).toEqual({ kind: 'duel-over' });
    expect(playForAbsent(over)).toBe(over);
  });

  it.each([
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

  it('has a card chosen, with no mana, and loses at the second round in a row', () => {
    const once = withoutSecond(start());
    expect(once.last?.plays.map(({ absent }) => absent)).toEqual([false, true]);
    expect([once.ending, once.fighters[1].mana, once.fighters[1].played]).toEqual([undefined, 2, false]);
    expect(withoutSecond(once).ending).toEqual({ winner: 0, reason: 'absence' });
  });

  it('is forgiven by playing', () => {
    expect(withoutSecond(play(withoutSecond(start()), 3, 2)).ending).toBeUndefined();
  });

  it('is a draw when both leave together, and a loss for the first to leave otherwise', () => {
    expect(playForAbsent(playForAbsent(start())).ending).toEqual({ winner: null, reason: 'absence' });
    expect(playForAbsent(withoutSecond(start())).ending).toEqual({ winner: 0, reason: 'absence' });
  });

  it('loses even if the card chosen knocks the other out', () => {
    const aces = start().fighters[1].hand.map((card) => ({ ...card, rank: ACE }));
    const after = withoutSecond(alter(alter(start(), 0, { health: 1 }), 1, { missed: 1, hand: aces }));
    expect(after.ending).toEqual({ winner: 0, reason: 'absence' });
  });
});
