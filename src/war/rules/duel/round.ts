import { ABSENCE_LIMIT, GLOOM_ODDS, LIGHTEST_BLOW, ROUND_LIMIT } from '../../../limits/war.ts';
import { bySeat, higher, otherSeat, SEATS, strengthOf, type Pair, type Seat } from '../cards.ts';
import { Dice } from '../dice.ts';
import { damageOf, scoreOf, strikerOf } from './clash.ts';
import { powersOf } from './gear.ts';
import { itemsThatMattered } from './mattered.ts';
import type { Scale } from './scale.ts';
import type { ChosenCard, Duel, DuelEnding, Fighter, Play, RoundReport } from './state.ts';

export function announce(
  { heaviestBlow }: Scale,
  carried: number,
  dice: Dice,
): Pick<Duel, 'blow' | 'carried' | 'gloom' | 'dice'> {
  const blow = carried + LIGHTEST_BLOW + dice.below(heaviestBlow - LIGHTEST_BLOW + 1);
  const gloom = dice.below(GLOOM_ODDS) === 0;
  return { blow, carried, gloom, dice: dice.state };
}

/** Turns both cards, deals the blow, and either announces the next round or ends the duel. */
export function resolveRound(duel: Duel, choices: Pair<ChosenCard>): Duel {
  const dice = new Dice(duel.dice);
  const last = fight(duel, choices, dice);
  const fighters = bySeat((seat) =>
    afterRound(duel.fighters[seat], choices[seat], last.striker === otherSeat(seat) ? last.damage : 0),
  );
  const ending = endingOf(fighters, duel.round);
  if (ending) return { ...duel, dice: dice.state, fighters, last, ending };
  return {
    ...duel,
    ...announce(duel.scale, last.striker === null ? duel.blow : 0, dice),
    round: duel.round + 1,
    fighters,
    last,
  };
}

function fight(duel: Duel, choices: Pair<ChosenCard>, dice: Dice): RoundReport {
  const { round, blow, gloom, order, fighters } = duel;
  const powers = bySeat((seat) => powersOf(fighters[seat].gear));
  const plays = bySeat((seat): Play => {
    const { index, mana } = choices[seat];
    const card = fighters[seat].hand[index];
    if (!card) throw new RangeError(`Seat ${seat} has no card at position ${index}`);
    const score = scoreOf(strengthOf(card, order), mana, gloom, powers[seat]);
    return { card, mana, score, absent: !fighters[seat].choice };
  });
  const striker = strikerOf(plays[0].score - plays[1].score, powers);
  let dodged = false;
  let damage = 0;
  if (striker !== null) {
    const { armour, dodge } = powers[otherSeat(striker)];
    dodged = dice.below(100) < dodge;
    damage = dodged ? 0 : damageOf(blow, powers[striker].attack, armour);
  }
  const outcome = { round, blow, gloom, plays, striker, damage, dodged };
  return Object.assign(outcome, { mattered: itemsThatMattered(duel, outcome) });
}

function afterRound(fighter: Fighter, { index, mana }: ChosenCard, damage: number): Fighter {
  return {
    ...fighter,
    health: Math.max(0, fighter.health - damage),
    mana: fighter.mana - Number(mana),
    hand: fighter.hand.toSpliced(index, 1, ...fighter.pile.slice(0, 1)),
    pile: fighter.pile.slice(1),
    choice: undefined,
    missed: fighter.choice ? 0 : fighter.missed + 1,
  };
}

function endingOf(fighters: Pair<Fighter>, round: number): DuelEnding | undefined {
  // Absence comes first, so nobody wins on a card chosen for them past the limit. If both left, it is a draw.
  const present = bySeat((seat) => Number(fighters[seat].missed < ABSENCE_LIMIT));
  if (present.includes(0)) return { winner: higher(...present), reason: 'absence' };

  const health = bySeat((seat) => fighters[seat].health);
  if (health.includes(0)) return { winner: higher(...health), reason: 'knockout' };
  if (round >= ROUND_LIMIT) return { winner: higher(...health), reason: 'rounds' };
  if (fighters.some(({ hand }) => hand.length === 0)) return { winner: higher(...health), reason: 'cards' };
  return undefined;
}

/** Those whose cards lose value this round. */
export function seatsInGloom({ gloom, fighters }: Duel): Seat[] {
  return SEATS.filter((seat) => gloom && !powersOf(fighters[seat].gear).light);
}
