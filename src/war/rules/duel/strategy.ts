import { damageOf, scoreOf, strikerOf } from './clash.ts';
import { couldBeLastBlow } from './habits.ts';
import { meanDamage } from './scale.ts';
import type { FighterInSight, Sight } from './sight.ts';
import type { ChosenCard } from './state.ts';

// Everything is weighed in average blows, so that the bot plays alike with any gear.
const STRENGTH_WORTH = 0.12;
const MANA_WORTH = 0.9;
const KNOCKOUT_WORTH = 5;
/** An option worth this much less than another is chosen e times less often. */
const HESITATION = 0.07;
const SECOND_GUESSES = 5;

interface Option extends ChosenCard {
  readonly score: number;
  /** What the card and the mana would have been worth in later rounds. */
  readonly cost: number;
  /** How likely it is to be chosen. */
  weight: number;
  /** How good it looks at the latest guess. */
  appeal: number;
}

/** As soon as none of the healing is wasted, or sooner if this round's blow could be the last. */
export function wantsHealing(sight: Sight): boolean {
  const { scale, own, roundsLeft } = sight;
  return scale.maxHealth - own.health >= own.powers.healing || couldBeLastBlow(sight) || roundsLeft === 0;
}

/**
 * Weighs the blow against what each card and mana would be worth later, so the best go to the big blows. Each side's
 * odds answer the other's a few times over (smooth fictitious play), and `luck`, from 0 to 1, draws from the result:
 * a fixed best answer would be easy to counter, since both hands are in sight.
 */
export function pickChoice(sight: Sight, luck: number): ChosenCard {
  const { own, other } = sight;
  const ours = optionsOf(own, sight);
  const theirs = optionsOf(other, sight);
  const unit = meanDamage(sight.scale.heaviestBlow, [own.powers, other.powers]);
  const dealt = worthOfBlow(sight.blow, unit, own, other);
  const taken = worthOfBlow(sight.blow, unit, other, own);
  const tieBreaker = strikerOf(0, [own.powers, other.powers]);
  const tieShare = tieBreaker === null ? 0.5 : 1 - tieBreaker;
  for (let guess = 1; guess <= SECOND_GUESSES; guess++) {
    answer(theirs, ours, dealt + taken, 1 - tieShare, guess);
    answer(ours, theirs, dealt + taken, tieShare, guess);
  }
  let left = luck;
  const { index, mana } = ours.find(({ weight }) => (left -= weight) < 0) ?? { index: 0, mana: false };
  return { index, mana };
}

function optionsOf({ strengths, mana: reserve, powers }: FighterInSight, { gloom, roundsLeft }: Sight): Option[] {
  const patience = Math.min(1, roundsLeft / 2);
  const spendings = reserve > 0 ? [false, true] : [false];
  const options: Option[] = [];
  for (const mana of spendings) {
    for (const [index, strength] of strengths.entries()) {
      // The more mana is left, the less one of them will be missed.
      const cost = patience * (strength * STRENGTH_WORTH + (mana ? MANA_WORTH / Math.sqrt(reserve) : 0));
      const weight = 1 / (strengths.length * spendings.length);
      options.push({ index, mana, score: scoreOf(strength, mana, gloom, powers), cost, weight, appeal: weight });
    }
  }
  return options;
}

function worthOfBlow(blow: number, unit: number, striker: FighterInSight, target: FighterInSight): number {
  const damage = damageOf(blow, striker.powers.attack, target.powers.armour);
  const worth = damage >= target.health ? target.health / unit + KNOCKOUT_WORTH : damage / unit;
  return worth * (1 - target.powers.dodge / 100);
}

/**
 * Moves the weights of `options` towards what does well against `replies`, by less at each guess. `swing` is what
 * separates winning the round from losing it, and a tie brings `tieShare` of it.
 */
function answer(options: Option[], replies: Option[], swing: number, tieShare: number, guess: number): void {
  let best = -Infinity;
  for (const option of options) {
    let chance = 0;
    for (const { score, weight } of replies) {
      if (option.score >= score) chance += option.score > score ? weight : weight * tieShare;
    }
    option.appeal = chance * swing - option.cost;
    best = Math.max(best, option.appeal);
  }
  let total = 0;
  for (const option of options) {
    // Measured from the best, or a blow worth very many average ones would overflow.
    option.appeal = Math.exp((option.appeal - best) / HESITATION);
    total += option.appeal;
  }
  for (const option of options) option.weight += (option.appeal / total - option.weight) / guess;
}
