import { otherSeat, type Seat } from '../src/war/rules/cards.ts';
import type { Dice } from '../src/war/rules/dice.ts';
import { playBot, type Style } from '../src/war/rules/duel/bot.ts';
import { scoreOf, strikerOf } from '../src/war/rules/duel/clash.ts';
import { highest, isSmallBlow, lowest, withMana, type Habit } from '../src/war/rules/duel/habits.ts';
import { choose } from '../src/war/rules/duel/moves.ts';
import { sightOf, type Sight } from '../src/war/rules/duel/sight.ts';
import type { ChosenCard, Duel } from '../src/war/rules/duel/state.ts';

export type Player = (duel: Duel, seat: Seat, dice: Dice) => Duel;

export function playing(style: Style): Player {
  return (duel, seat) => playBot(duel, seat, style);
}

export const playWell = playing({});

/** Any card, with mana one time in two while it lasts. It never heals. */
export function playAtRandom(duel: Duel, seat: Seat, dice: Dice): Duel {
  const { hand, mana } = duel.fighters[seat];
  const move = { round: duel.round, index: dice.below(hand.length), mana: mana > 0 && dice.below(2) === 0 };
  const next = choose(duel, seat, move);
  if ('kind' in next) throw new Error(`A random move was refused: ${next.kind}`);
  return next;
}

/** That card, with mana one time in two while it lasts. */
function withSomeMana(habit: Habit): Player {
  return (duel, seat, dice) => playBot(duel, seat, { habit: dice.below(2) === 0 ? withMana(habit) : habit });
}

export const playCarelessly = playing({ habit: withMana(highest) });

export const HABITS: Readonly<Record<string, Player>> = {
  'Highest card': withSomeMana(highest),
  'Lowest card': withSomeMana(lowest),
  'Mana at once': playCarelessly,
};

/** The lowest card that beats this choice, with mana only for a big blow. Failing that, the lowest of all. */
function counter(sight: Sight, { index, mana }: ChosenCard): ChosenCard | undefined {
  const { gloom, own, other } = sight;
  const theirs = scoreOf(other.strengths[index] ?? 0, mana, gloom, other.powers);
  for (const spends of own.mana > 0 && !isSmallBlow(sight) ? [false, true] : [false]) {
    const winning = own.strengths.filter(
      (strength) => strikerOf(scoreOf(strength, spends, gloom, own.powers) - theirs, [own.powers, other.powers]) === 0,
    );
    if (winning.length > 0) return { index: own.strengths.indexOf(Math.min(...winning)), mana: spends };
  }
  return lowest(sight);
}

/** Knows the other's habit, and plays as the bot does in the rounds where it says nothing. */
export function punishing({ habit }: Style): Player {
  return (duel, seat) => {
    const foretold = habit?.(sightOf(duel, otherSeat(seat)));
    return playBot(duel, seat, { habit: (sight) => foretold && counter(sight, foretold) });
  };
}
