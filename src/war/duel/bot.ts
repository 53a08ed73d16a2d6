import type { Seat } from '../cards.ts';
import { Dice } from '../dice.ts';
import { choose, heal, healingItems, healingRefusal } from './rules.ts';
import { sightOf } from './sight.ts';
import type { Duel } from './state.ts';
import { pickChoice, wantsHealing } from './strategy.ts';

/** Heals if that is wise, then chooses. Changes nothing if the seat has chosen or the duel is over. */
export function playBot(duel: Duel, seat: Seat): Duel {
  if (duel.ending || duel.fighters[seat].choice) return duel;
  const healed = healIfWise(duel, seat);
  // The strategy gets one throw of its own, which says nothing of the throws to come.
  const dice = new Dice(duel.dice);
  const choice = pickChoice(sightOf(healed, seat), dice.fraction());
  return allowed(choose({ ...healed, dice: dice.state }, seat, { round: duel.round, ...choice }));
}

function healIfWise(duel: Duel, seat: Seat): Duel {
  if (healingRefusal(duel, seat) || !wantsHealing(sightOf(duel, seat))) return duel;
  const [item] = healingItems(duel, seat);
  return item ? allowed(heal(duel, seat, item)) : duel;
}

function allowed(result: Duel | { readonly kind: string }): Duel {
  if ('kind' in result) throw new Error(`The bot's move was refused: ${result.kind}`);
  return result;
}
