import type { Seat } from '../cards.ts';
import { Dice } from '../dice.ts';
import type { Habit } from './habits.ts';
import { choose, heal, healingItems, healingRefusal } from './moves.ts';
import { sightOf, type Sight } from './sight.ts';
import type { Duel } from './state.ts';
import { pickChoice, wantsHealing } from './strategy.ts';

/** Where a fighter departs from the bot's best play. */
export interface Style {
  readonly habit?: Habit;
  readonly heals?: (sight: Sight) => boolean;
}

/** Heals if it wants to, then chooses. Changes nothing if the seat has chosen or the duel is over. */
export function playBot(duel: Duel, seat: Seat, { habit, heals = wantsHealing }: Style = {}): Duel {
  if (duel.ending || duel.fighters[seat].choice) return duel;
  const healed = healIf(heals, duel, seat);
  // The strategy gets one throw of its own, which says nothing of the throws to come.
  const dice = new Dice(duel.dice);
  const luck = dice.fraction();
  const sight = sightOf(healed, seat);
  const choice = habit?.(sight) ?? pickChoice(sight, luck);
  return allowed(choose({ ...healed, dice: dice.state }, seat, { round: duel.round, ...choice }));
}

function healIf(wants: (sight: Sight) => boolean, duel: Duel, seat: Seat): Duel {
  if (healingRefusal(duel, seat) || !wants(sightOf(duel, seat))) return duel;
  const [item] = healingItems(duel, seat);
  return item ? allowed(heal(duel, seat, item)) : duel;
}

function allowed(result: Duel | { readonly kind: string }): Duel {
  if ('kind' in result) throw new Error(`The bot's move was refused: ${result.kind}`);
  return result;
}
