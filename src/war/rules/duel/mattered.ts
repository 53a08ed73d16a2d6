import type { EffectKind } from '../../../character/effect-rules.ts';
import { GLOOM_PENALTY, MANA_BONUS, STARTING_MANA } from '../../../limits/war.ts';
import { otherSeat, SEATS, type Seat } from '../cards.ts';
import { damageOf, startingMana, strikerOf } from './clash.ts';
import { itemsWith, powersOf } from './gear.ts';
import type { Duel, RoundReport } from './state.ts';

type Clash = Omit<RoundReport, 'mattered'>;

/** An item mattered if the same cards, played without its effect, would have given another striker or damage. */
export function itemsThatMattered(before: Duel, outcome: Clash): RoundReport['mattered'] {
  const seats = outcome.striker === 1 ? SEATS.toReversed() : SEATS;
  return seats.flatMap((seat) =>
    effectsThatMattered(before, outcome, seat)
      .flatMap((kind) => itemsWith(before.fighters[seat].gear, kind).slice(0, 1))
      .map((item) => ({ seat, item })),
  );
}

function effectsThatMattered({ fighters }: Duel, outcome: Clash, seat: Seat): EffectKind[] {
  const { blow, gloom, plays, striker, damage, dodged } = outcome;
  const own = powersOf(fighters[seat].gear);
  const other = powersOf(fighters[otherSeat(seat)].gear);
  const lead = plays[seat].score - plays[otherSeat(seat)].score;
  const needed = (points: number): boolean => strikerOf(lead - points, [own, other]) !== strikerOf(lead, [own, other]);
  const pastBaseMana = startingMana(own) - fighters[seat].mana >= STARTING_MANA;

  const kinds: EffectKind[] = [];
  if (gloom && own.light && needed(GLOOM_PENALTY)) kinds.push('light');
  if (plays[seat].mana && pastBaseMana && needed(MANA_BONUS)) kinds.push('mana');
  if (lead === 0 && striker === seat) kinds.push('initiative');
  if (striker === seat && !dodged && damage !== damageOf(blow, 0, other.armour)) kinds.push('attack');
  if (striker === otherSeat(seat) && dodged) kinds.push('dodge');
  if (striker === otherSeat(seat) && !dodged && damage !== damageOf(blow, other.attack, 0)) kinds.push('armour');
  return kinds;
}
