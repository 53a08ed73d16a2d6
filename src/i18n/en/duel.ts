import { LIGHT_GEAR } from '../../limits/duel-scale.ts';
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
} from '../../limits/war.ts';
import type { duel as french } from '../fr/duel.ts';
import { count, quoted } from './grammar.ts';

export const duel: typeof french = {
  round: (round) => `Round ${round}`,
  words: { blow: 'Damage', gloom: 'Gloom', ready: 'Ready', victory: 'Victory', draw: 'Draw' },
  announcement: (round, blow, carried) =>
    `**Round ${round}**: a blow of **${blow} damage**${carried > 0 ? `, ${carried} of it left by the war` : ''}.`,
  howToWin: 'The higher card deals the blow.',
  wouldDeal: (name, points, sum) => `${name} would deal ${points}${sum}`,
  atLeast: (sum) => `${sum}, at least ${LEAST_DAMAGE}`,
  gloom: (names) => `🌙 Gloom: cards at −${GLOOM_PENALTY} for ${names}.`,
  gloomSparesBoth: '🌙 Gloom, to no effect: both have a light.',
  health: (health, most) => `${health} / ${most} hit points`,
  status: (health, most, mana) => `❤️ ${health} / ${most} · 💧 ${mana} mana`,
  gearOf: (name, items) => `🎒 ${name}: ${items}`,
  scaled: (health, heaviestBlow) =>
    `⚖️ Powerful gear: ${count(health, 'hit point')} each, blows of ${LIGHTEST_BLOW} to ${heaviestBlow}.`,
  noGear: 'empty bag',
  hand: (cards) => `Hand: ${cards}`,
  hint: `Choose in secret. 💧: +${MANA_BONUS} for 1 mana.`,
  heal: 'Heal',
  showRules: 'Rules',

  clash: (round, first, second) => `Round ${round}: ${first} against ${second}.`,
  winsTie: (name) => `${name} wins the tie.`,
  strikes: (name, points, sum) => `${name} deals ${points} damage${sum}.`,
  dodges: (name) => `${name} dodges the blow!`,
  tie: '**War!** The blow carries over to the next round.',
  lastTie: '**War!** Nobody is hit.',
  mattered: (owners) => `What mattered: ${owners.join('; ')}.`,
  ownedBy: (name, items) => `for ${name}, ${items}`,
  deeds: {
    attack: (amount) => `+${amount} damage`,
    armour: (amount) => `−${amount} damage`,
    dodge: () => 'dodge',
    initiative: () => 'initiative',
    light: () => 'no gloom',
    mana: () => 'extra mana',
    healing: () => 'healing',
  },
  absent: (names) => `💤 A random card for ${names}.`,
  healed: (name, item, points) => `💚 ${name} uses ${item}: +${points}\u00a0❤️`,

  voidKnockout: (name) => `💤 That knockout does not count: ${name} had not played for ${ABSENCE_LIMIT} rounds.`,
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

**Your bag** (${link('sac')}) is fixed when you enter the duel. For each effect, only the best item counts.
- **Attack +** strengthens your blows.
- **Damage -** softens those you take, down to ${LEAST_DAMAGE}.
- **Dodge** is your chance to avoid a blow.
- **Initiative** wins ties, unless you both have it.
- **Mana x** multiplies your starting mana.
- A **torch** spares you the gloom.
- ${quoted('Heal')} uses up a healing item, once per duel, and does not cost your turn. In the adventure, you keep it.

⚖️ If a bag goes past Attack +${LIGHT_GEAR.attack}, Damage -${LIGHT_GEAR.armour} or Dodge ${LIGHT_GEAR.dodge}%, blows and hit points adjust for you both, so the duel keeps its length. The table says so.

Tip: save your good cards and your mana for the big blows.`,
};
