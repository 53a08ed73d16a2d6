// The rules of the dungeon: what each rule of the day does, how a descent goes down, and how long it takes.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playDescents } from '../../bench/balance/descents.ts';
import { playAtRandom } from '../../bench/balance/duels.ts';
import { daysAfter, mondayOf } from '../../src/core/time.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { OPPONENT_IDS } from '../../src/war/duel-bots.ts';
import { heal, healingRefusal, type Duel } from '../../src/war/duel.ts';
import {
  boonsOffered,
  descentSchema,
  floorOf,
  goldFor,
  hasFallen,
  kitUnder,
  opponentOf,
  RULE_IDS,
  ruleOfDay,
  startDescent,
  takeBoon,
  withDuel,
  type Boon,
  type Descent,
  type RuleId,
} from '../../src/war/dungeon.ts';
import { accepted, alter, bag, item, play } from './support.ts';

const enter = (rule: RuleId, items: string[] = [], seed = 0, force = 20) =>
  startDescent({ seed: `day ${seed}`, rule, bag: bag(...items), force, dice: seedDice(seed) });
const won = (descent: Descent, duel = descent.duel): Descent => ({
  ...descent,
  duel: { ...duel, ending: { winner: 0, reason: 'knockout' } },
});
const down = (descent: Descent, ...boons: Boon[]) => boons.reduce((above, boon) => takeBoon(won(above), boon), descent);
/** Takes back the opponent's choice, so that a test can lay both cards. */
const open = ({ duel }: Descent): Duel => alter({ ...duel, blow: 10, gloom: false }, 1, { choice: undefined });
const range = (length: number) => Array.from({ length }, (_, index) => index);

describe('the day', () => {
  const rulesOf = (server: string) =>
    range(2 * RULE_IDS.length).map((day) => ruleOfDay(server, daysAfter('2026-12-25', day)));

  test('has every rule in turn, in an order that depends on the server', () => {
    expect(new Set(rulesOf('1').slice(3, 3 + RULE_IDS.length)).size).toBe(RULE_IDS.length);
    expect(rulesOf('1')).not.toEqual(rulesOf('2'));
  });

  test('has opponents who climb the ladder and get healthier, and who differ from one day to another', () => {
    const lineups = range(20).map((seed) => range(12).map((floor) => opponentOf(enter('echo', [], seed), floor + 1)));
    for (const lineup of lineups) {
      const rungs = lineup.map((id) => OPPONENT_IDS.indexOf(id));
      expect([rungs, new Set(rungs.slice(0, 9)).size]).toEqual([rungs.toSorted((a, b) => a - b), 9]);
    }
    expect(new Set(lineups.map(String)).size).toBeGreaterThan(10);
    const healths = range(3).map(
      (floors) => down(enter('echo'), ...Array(floors).fill('mana')).duel.fighters[1].health,
    );
    expect(healths).toEqual([20, 21, 22]);
  });

  test('belongs to a week that starts on Monday', () => {
    expect(['2027-01-03', '2027-01-04', '2027-01-10'].map(mondayOf)).toEqual([
      '2026-12-28',
      '2027-01-04',
      '2027-01-04',
    ]);
  });
});

describe('the rule', () => {
  const FULL = ['sword', 'mail', 'cloak', 'ring', 'potion'];
  const USUAL = { attack: 3, armour: 3, dodge: 25, mana: 4, healing: 5, light: 0, initiative: 0 };

  test.each([
    ['darkness', {}],
    ['rope', { armour: 0 }],
    ['narrow', { dodge: 0, healing: 0 }],
    ['echo', {}],
    ['forge', { armour: 6 }],
    ['rust', { attack: 0 }],
    ['rage', { attack: 6 }],
    ['drought', { mana: 0 }],
    ['fountain', {}],
  ] as const)("%s changes the member's powers by %j", (rule, change) => {
    expect(enter(rule, FULL).duel.fighters[0].powers).toEqual({ ...USUAL, ...change });
  });

  test('is for the opponents too, unless it speaks of your weapons', () => {
    const queenUnder = (rule: RuleId) => down(enter(rule), ...Array(9).fill('rest')).duel.fighters[1].powers;
    expect(queenUnder('narrow')).toMatchObject({ dodge: 0, healing: 0 });
    expect(queenUnder('drought').mana).toBe(0);
    expect([queenUnder('rust'), queenUnder('rage')]).toEqual([queenUnder('echo'), queenUnder('echo')]);
  });

  test('makes every round gloomy in the dark, and none in the forge', () => {
    const glooms = (rule: RuleId) => new Set(range(40).map((seed) => play(open(enter(rule, [], seed)), 3, 2).gloom));
    expect([glooms('darkness'), glooms('forge'), glooms('rust').size]).toEqual([new Set([true]), new Set([false]), 2]);
  });

  test('doubles a tied blow in the echo, whether it is carried over or won by initiative', () => {
    expect(play(open(enter('echo')), 7, 7).carried).toBe(20);
    expect(play(open(enter('echo', ['bow'])), 7, 7).last).toMatchObject({ striker: 0, damage: 20 });
    expect(play(open(enter('echo', ['bow'])), 8, 7).last).toMatchObject({ striker: 0, damage: 10 });
  });

  test('leaves the heaviest items at the top of the rope, and what is useless weighs nothing', () => {
    const taken = (force: number, ...ids: string[]) => kitUnder('rope', bag(...ids), force).gear.map(({ id }) => id);
    expect(taken(10, 'torch', 'sword', 'bow')).toEqual(['torch', 'bow']);
    expect(taken(13, 'quiver', 'sword')).toEqual(['sword']);
  });

  test('lets the member heal once in a descent, and on each floor at the fountain', () => {
    const healsAgain = (rule: RuleId) => {
      const descent = enter(rule, ['potion', 'elixir']);
      const healed = accepted(heal(alter(descent.duel, 0, { health: 9 }), 0, item('elixir')));
      return healingRefusal(down(takeBoon(won(descent, healed), 'mana'), 'mana').duel, 0) === undefined;
    };
    expect([healsAgain('echo'), healsAgain('fountain')]).toEqual([false, true]);
  });
});

describe('a descent', () => {
  test('carries health over, gives mana back, and keeps every boon', () => {
    const start = enter('echo', ['sword'], 0, 10);
    const hurt = { ...start, duel: alter(start.duel, 0, { health: 10, mana: 0 }) };
    expect(down(hurt, 'attack').duel.fighters[0]).toMatchObject({ health: 10, maxHealth: 40, mana: 2 });
    const deep = down(hurt, 'attack', 'rest', 'vigour', 'armour', 'dodge', 'mana', 'attack');
    expect([floorOf(deep), deep.duel.fighters[0]]).toMatchObject([
      8,
      { health: 10 + 8 + 6 * 3, maxHealth: 48, mana: 3, powers: { attack: 7, armour: 1, dodge: 10 } },
    ]);
    expect(down(start, 'rest').duel.fighters[0].health).toBe(40);
  });

  test('offers no boon that the rule cancels, and no fourth defence', () => {
    const offered = (rule: RuleId, ...boons: Boon[]) =>
      new Set(range(40).flatMap((seed) => boonsOffered(won(down(enter(rule, [], seed), ...boons)))));
    expect(offered('echo').size).toBe(6);
    expect([offered('narrow').has('dodge'), offered('drought').has('mana'), offered('rust').has('attack')]).toEqual([
      false,
      false,
      false,
    ]);
    expect(offered('echo', 'dodge', 'dodge', 'dodge').has('dodge')).toBe(false);
  });

  test('always offers two boons after a win, can be stored at any step, and ends', () => {
    const bags = fc.subarray(['hammer', 'mail', 'cloak', 'ring', 'elixir', 'bow', 'torch'], { maxLength: 5 });
    fc.assert(
      fc.property(fc.constantFrom(...RULE_IDS), bags, fc.nat(), (rule, items, seed) => {
        const dice = new Dice(seedDice(seed));
        let descent = enter(rule, items, seed);
        while (!hasFallen(descent)) {
          const boons = boonsOffered(descent);
          expect(new Set(boons).size).toBe(descent.duel.ending ? 2 : 0);
          const next = boons[0] ? takeBoon(descent, boons[0]) : withDuel(descent, playAtRandom(descent.duel, 0, dice));
          descent = descentSchema.parse(JSON.parse(JSON.stringify(next)));
          expect(descent).toEqual(next);
        }
        expect(floorOf(descent)).toBeLessThan(25);
      }),
      { numRuns: 30 },
    );
  });

  test('pays 2 po for each floor cleared, up to 20', () => {
    expect([1, 2, 11, 12].map(goldFor)).toEqual([0, 2, 20, 20]);
  });
});

// `npm run balance` searches for the best bags, and here they are given.
describe('by simulation', () => {
  const ALL_ROUND = bag('hammer', 'cloak', 'torch', 'ring', 'elixir');

  test.each(RULE_IDS)('a descent under %s takes 25 to 70 presses', (rule) => {
    for (const [gear, force] of [
      [bag('sword', 'cloak', 'torch', 'ring', 'potion'), 10],
      [ALL_ROUND, 20],
    ] as const) {
      const { medianPresses } = playDescents(rule, gear, force, 100, rule);
      expect(medianPresses).toBeGreaterThanOrEqual(25);
      expect(medianPresses).toBeLessThanOrEqual(70);
    }
  });

  test.each([
    ['rope', ['dagger', 'helmet', 'cloak', 'bow', 'torch']],
    ['narrow', ['sword', 'mail', 'bow', 'torch', 'ring']],
    ['forge', ['axe', 'mail', 'cloak', 'ring', 'potion']],
    ['rust', ['mail', 'cloak', 'bow', 'torch', 'ring']],
  ] as const)('under %s, %j goes deeper than the best all-round bag', (rule, ids) => {
    const [own, usual] = [bag(...ids), ALL_ROUND].map((gear) => playDescents(rule, gear, 20, 200, rule).floor);
    expect(own! - usual!).toBeGreaterThan(0.5);
  });
});
