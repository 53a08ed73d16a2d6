import {
  ABSENCE_LIMIT,
  GLOOM_ODDS,
  GLOOM_PENALTY,
  HAND_SIZE,
  HEAVIEST_BLOW,
  LEAST_DAMAGE,
  LIGHTEST_BLOW,
  MANA_BONUS,
  MAX_HEALTH,
  ROUND_LIMIT,
  STARTING_MANA,
} from '../../war/duel/numbers.ts';
import type { duel as french } from '../fr/duel.ts';
import { count, quoted } from './grammar.ts';

export const duel: typeof french = {
  round: (round) => `Round ${round}`,
  words: { blow: 'Damage', gloom: 'Gloom', ready: 'Ready', victory: 'Victory', draw: 'Draw' },
  announcement: (round, blow) => `**Round ${round}**: the higher card deals **${blow} damage**.`,
  carried: (points) => `⚔️ That includes ${points} left by the war.`,
  gloom: `🌙 Gloom: cards count ${GLOOM_PENALTY} less.`,
  health: (health) => `${health} / ${MAX_HEALTH} hit points`,
  mana: (mana) => `${mana} mana`,
  gear: (items) => `🎒 ${items}`,
  gearOf: (name, items) => `🎒 ${name}: ${items}`,
  noGear: 'empty bag',
  hand: (cards) => `Hand: ${cards}`,
  hint: (when) =>
    `Secretly choose a card under your name. With 💧, it gains ${MANA_BONUS} for 1 mana. With no answer, one is picked at random ${when}.`,
  heal: 'Heal',
  showRules: 'Rules',

  clash: (round, first, second) => `Round ${round}: ${first} against ${second}.`,
  strikes: (name, points) => `${name} deals ${points} damage.`,
  dodges: (name) => `${name} dodges the blow!`,
  tie: '**War!** The blow carries over to the next round.',
  mattered: (items) => `What mattered: ${items}.`,
  absent: (name) => `💤 A card was drawn at random for ${name}.`,
  healed: (name, item, points) => `💚 ${name} uses ${item}: +${count(points, 'hit point')}.`,

  wins: (name, round, why) => `🏆 ${name} wins the duel in round ${round}: ${why}.`,
  draw: (round, why) => `🤝 A draw in round ${round}: ${why}.`,
  winReasons: {
    knockout: (loser) => `${loser} has no hit points left`,
    rounds: () => 'it was the last, and they have more hit points left',
    cards: () => 'the cards have run out, and they have more hit points left',
    absence: (loser) => `${loser} missed ${ABSENCE_LIMIT} rounds in a row`,
  },
  bothAbsent: 'nobody was playing any more',
  evenHealth: 'both have the same hit points',

  rules: (link) => `### ⚔️ The rules of the duel
You have ${MAX_HEALTH} hit points, ${STARTING_MANA} mana and ${HAND_SIZE} cards, which everyone can see.
- Each round announces a blow of ${LIGHTEST_BLOW} to ${HEAVIEST_BLOW}. You each choose a card in secret, then draw. The higher one deals the blow.
- The Jack counts 11 and the Ace 14. The Queen and King count 12 or 13, in the table's order.
- A tie is ${quoted('War!')}, and the blow is added to the next.
- 💧 One mana, spent in secret, adds ${MANA_BONUS} to your card.
- 🌙 One round in ${GLOOM_ODDS} is in the gloom: cards count ${GLOOM_PENALTY} less.
- The duel ends at 0 hit points. After ${ROUND_LIMIT} rounds, or when the cards run out, the healthier wins.
- If you don't play in time, a card is picked at random. ${ABSENCE_LIMIT} times in a row, and you lose.

**Your bag** (${link('shop')}) is fixed when you enter the duel. For each effect, only the best item counts.
- **Attack +** strengthens your blows.
- **Damage -** softens those you take, down to ${LEAST_DAMAGE}.
- **Dodge** is your chance to avoid a blow.
- **Initiative** wins ties, unless you both have it.
- **Mana x** multiplies your starting mana.
- A **torch** spares you the gloom.
- ${quoted('Heal')} uses up a healing item, once per duel, and does not cost your turn.

Tip: save your good cards and your mana for the big blows.`,
};
