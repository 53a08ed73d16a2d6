import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { playAtRandom } from '../../bench/balance/duels.ts';
import { DEFAULT_CATALOGUE, EFFECT_KINDS, EFFECT_LIMITS, type Item } from '../../src/character/items.ts';
import { gramsOf } from '../../src/character/rules.ts';
import { Dice, SEATS, seedDice } from '../../src/war/cards.ts';
import { botGear, playBot, valueOf } from '../../src/war/duel-bots.ts';
import { duelSchema, playForAbsent, startDuel, withFighter, type Duel, type Fighter } from '../../src/war/duel.ts';

const effects = fc
  .constantFrom(...EFFECT_KINDS)
  .chain((kind) => fc.record({ kind: fc.constant(kind), amount: fc.integer({ min: 1, max: EFFECT_LIMITS[kind] }) }));
const items = fc.record({
  id: fc.uuid(),
  name: fc.constant('Objet'),
  price: fc.nat(500),
  grams: fc.nat(4000),
  caption: fc.constant(''),
  effect: fc.option(effects, { nil: undefined }),
});
const bags = fc.array(items, { maxLength: 5 });
const duels = fc
  .record({
    size: fc.constantFrom(32 as const, 52 as const),
    order: fc.constantFrom('queen' as const, 'king' as const),
    gear: fc.tuple(bags, bags),
    dice: fc.nat().map(seedDice),
  })
  .map(startDuel);

const pick = (...ids: string[]) => DEFAULT_CATALOGUE.filter(({ id }) => ids.includes(id));
const reloaded = (duel: Duel) => duelSchema.parse(JSON.parse(JSON.stringify(duel)));

/** The bot against a member who plays at random and is sometimes away. */
function history(first: Duel, store = (duel: Duel) => duel): Duel[] {
  const dice = new Dice(seedDice('member'));
  const states = [first];
  for (let duel = first; !duel.ending; states.push(duel)) {
    duel = store(playBot(duel, 1));
    duel = store(dice.below(8) === 0 ? playForAbsent(duel) : playAtRandom(duel, 0, dice));
  }
  return states;
}

describe('any duel', () => {
  it('ends within 20 rounds, keeps health and mana in bounds, and plays each card once', () => {
    fc.assert(
      fc.property(duels, (first) => {
        const states = history(first);
        expect(states.length - 1).toBeLessThanOrEqual(20);
        for (const { health, mana } of states.flatMap(({ fighters }) => fighters)) {
          expect(health >= 0 && health <= first.scale.maxHealth && mana >= 0).toBe(true);
        }
        for (const seat of SEATS) {
          const held = ({ fighters }: Duel) => [...fighters[seat].hand, ...fighters[seat].pile];
          const played = states.slice(1).map(({ last }) => last!.plays[seat].card);
          const names = (cards: typeof played) => cards.map(({ rank, suit }) => `${rank} ${suit}`).sort();
          expect(names([...played, ...held(states.at(-1)!)])).toEqual(names(held(first)));
        }
      }),
    );
  });

  it('goes the same way when saved and reloaded at every step', () => {
    fc.assert(
      fc.property(duels, (first) => {
        expect(history(first, reloaded).at(-1)).toEqual(history(first).at(-1));
      }),
    );
  });
});

describe('the bot', () => {
  function facing(blow: number, own: Partial<Fighter> = {}, seed = 0): Duel {
    const duel = startDuel({ size: 52, order: 'queen', gear: [[], []], dice: seedDice(seed) });
    const hand = [3, 8, 12].map((rank) => ({ rank, suit: 'clubs' as const }));
    const fighter = { ...duel.fighters[0], hand };
    return { ...duel, blow, gloom: false, fighters: [fighter, { ...fighter, ...own }] };
  }
  const choices = (blow: number) =>
    Array.from({ length: 300 }, (_, seed) => playBot(facing(blow, {}, seed), 1).fighters[1].choice!);

  it('plays the same card whatever the secret choice and the piles', () => {
    fc.assert(
      fc.property(duels, fc.nat(2), fc.boolean(), (duel, index, mana) => {
        const [member, bot] = duel.fighters;
        const fighters = [
          { ...member, choice: { index, mana }, pile: bot.pile },
          { ...bot, pile: member.pile },
        ] as const;
        const blind = playBot(duel, 1).fighters[1].choice!;
        expect(playBot({ ...duel, fighters }, 1).last?.plays[1]).toMatchObject({
          card: bot.hand[blind.index],
          mana: blind.mana,
        });
      }),
    );
  });

  it('keeps its best card and its mana for the big blows', () => {
    const [small, big] = [choices(4), choices(24)];
    expect(small.filter(({ index, mana }) => index === 2 || mana).length).toBeLessThan(15);
    expect(big.filter(({ index, mana }) => index === 2 && mana).length).toBeGreaterThan(150);
  });

  it('varies its play in the same position', () => {
    const counts = [0, 1, 2].map((card) => choices(10).filter(({ index }) => index === card).length);
    expect(Math.max(...counts)).toBeLessThan(240);
  });

  it('heals once nothing is wasted, or when the blow could be the last', () => {
    const heals = (blow: number, health: number) =>
      playBot(facing(blow, { health, gear: pick('ration', 'potion') }), 1).fighters[1].healed?.item.id;
    expect([heals(10, 38), heals(10, 35), heals(39, 38)]).toEqual([undefined, 'potion', 'potion']);
  });

  it('does not choose twice', () => {
    const chosen = playBot(facing(10), 1);
    expect(playBot(chosen, 1)).toBe(chosen);
    const ready = withFighter(chosen, 0, { ...chosen.fighters[0], choice: { index: 0, mana: false } });
    expect(playBot(ready, 0)).toBe(ready);
  });
});

describe("the bot's gear", () => {
  const gearFor = (gear: Item[], seed: number, catalogue = DEFAULT_CATALOGUE) =>
    botGear(gear, catalogue, new Dice(seedDice(seed)));

  it("is legal and worth about the opponent's, from any catalogue", () => {
    fc.assert(
      fc.property(bags, fc.array(items, { maxLength: 200, size: 'max' }), fc.nat(), (theirs, catalogue, seed) => {
        const gear = gearFor(theirs, seed, catalogue);
        expect(gear.length).toBeLessThanOrEqual(5);
        expect(gramsOf(gear)).toBeLessThanOrEqual(Math.max(10_000, gramsOf(theirs) + 999));
        expect(Math.abs(valueOf(gear) - valueOf(theirs))).toBeLessThanOrEqual(Math.max(1, valueOf(theirs) / 10));
      }),
      { numRuns: 30 },
    );
  });

  it('is empty against an empty bag, even where items are free', () => {
    const free = DEFAULT_CATALOGUE.map((item) => ({ ...item, price: 0 }));
    expect([gearFor([], 0), gearFor([], 0, free)]).toEqual([[], []]);
  });

  it('changes from duel to duel, and wastes no slot', () => {
    const gears = Array.from({ length: 20 }, (_, seed) => gearFor(pick('sword', 'cloak', 'quiver'), seed));
    expect(new Set(gears.map((gear) => String(gear.map(({ id }) => id).sort()))).size).toBeGreaterThan(3);
    for (const gear of gears) expect(new Set(gear.flatMap(({ effect }) => effect?.kind ?? [])).size).toBe(gear.length);
  });
});
