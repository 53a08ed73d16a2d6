// The English texts of War, the duel, the adventure and the dungeon.

import {
  ADVENTURE_LENGTH,
  DAILY_BOT_GOLD_LIMIT,
  DAILY_GAME_GOLD_LIMIT,
  GAME_GOLD,
  STARTING_RATING,
} from '../../src/character/rules.ts';
import { count, number, quoted } from '../../src/core/i18n/en.ts';
import { lines } from '../../src/core/i18n/language.ts';
import { TRICK_LIMIT } from '../../src/war/classic.ts';
import * as rules from '../../src/war/duel.ts';
import { DAILY_DUNGEON_GOLD_LIMIT, GOLD_PER_FLOOR, WORDS_FOR_SECOND_DESCENT } from '../../src/war/dungeon.ts';
import { HEALTH_PER_FORCE, STARTING_HEALTH, STARTING_MANA } from '../../src/war/gear.ts';
import { COUNTED_WINS_PER_PAIR, OPEN_TABLE_LIMIT } from '../../src/war/table.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const tricks = (played: number): string => count(played, 'trick');
const cards = (size: number): string => count(size, 'card');

export const war: typeof fr.war = {
  faces: { jack: 'Jack', queen: 'Queen', king: 'King', ace: 'Ace' },
  letters: { jack: 'J', queen: 'Q', king: 'K', ace: 'A' },
  suits: { spades: 'spades', diamonds: 'diamonds', hearts: 'hearts', clubs: 'clubs' },
  card: (rank, suit) => `${rank} of ${suit}`,
  cards,
  tricks,
  batailles: (batailles) => count(batailles, 'war'),

  titles: { classic: '### 🃏 War', simulation: '### 🃏 Simulated War', duel: '### ⚔️ Duel' },
  orders: { queen: 'Queen beats King', king: 'King beats Queen' },
  stake: (stake) => `💰 Stake: ${gold(stake)} each`,
  players: {
    bot: 'Besace',
    anyone: 'Free seat',
    erased: 'Former member',
    north: 'Besace North',
    south: 'Besace South',
  },

  challenges: (host, guest) => `${host} challenges ${guest}!`,
  seeks: (host) => `${host} is looking for an opponent.`,
  expires: (when) => `With no answer, this challenge will be cancelled ${when}.`,
  answers: { accept: 'Accept', decline: 'Decline', cancel: 'Cancel', join: 'Join', bot: 'Play the bot' },
  closed: {
    declined: (_host, guest) => `${guest} declined the challenge.`,
    cancelled: (host) => `The challenge from ${host} is cancelled.`,
    expired: (host) => `The challenge from ${host} went unanswered.`,
  },
  stakeReturned: (stake) => `The stake of ${gold(stake)} is returned.`,

  dealt: 'The cards are dealt',
  trick: (played) => `Trick ${number(played)}`,
  tie: 'War!',
  labelled: (label, value) => `${label}: ${value}`,
  tied: (first, second) => `⚔️ ${first} against ${second}: **War!**`,
  takes: (name, taken) => `${name} takes the trick (${cards(taken)}).`,
  pile: (name, size) => `${name}: ${cards(size)}`,
  awaited: (names) => `⏳ Waiting for ${names}.`,
  playsItself: 'With no answer, the game plays itself.',
  voidsItself: 'If nobody plays, the game is cancelled.',
  deadline: (when) => `Time runs out ${when}.`,
  play: 'Play',
  playAll: 'To the end',
  resign: 'Give up',
  askResign: (opponent, stake) =>
    `Give up the game? ${stake > 0 ? `Your stake of **${gold(stake)}** will go to ${opponent}` : `${opponent} will win`}.`,
  resigningIsRated: 'It will be a loss, and your rating will fall.',
  youResigned: (opponent, stake) =>
    `You gave up. ${stake > 0 ? `Your stake of ${gold(stake)} goes to ${opponent}` : `${opponent} wins`}.`,
  alreadyOver: 'This game was already over: you did not give up.',

  wins: (name, played, why) => `🏆 ${name} wins in ${tricks(played)}: ${why}.`,
  draw: (played, why) => `🤝 A draw in ${tricks(played)}: ${why}.`,
  winsAtOnce: (name, loser) => `🏆 ${name} wins: ${loser} gives up before the first trick.`,
  unplayed: '💤 Nobody played: the game does not count.',
  resigned: (loser) => `${loser} gives up`,
  winReasons: {
    allCards: (loser) => `${loser} has no cards left`,
    ranOut: (loser) => `${loser} has no card to lay during the war`,
    trickLimit: () => `theirs is the larger pile at the limit of ${tricks(TRICK_LIMIT)}`,
  },
  bothRanOut: 'both piles ran out together',
  evenPiles: 'both piles are equal at the limit',
  takesStakes: (name, amount) => `💰 ${name} takes the stakes: ${gold(amount)}.`,
  stakesReturned: '💰 The stakes are returned.',
  rewarded: (name, amount) => `${name}: +${gold(amount)}`,
  limitReached: (name) => `${name}: today's gold limit is reached`,
  botLimitReached: (name) => `${name}: today's gold limit against me is reached`,
  uncounted: {
    againstBot: 'Only wins between members count in the ranking.',
    tooEarly: 'This win does not count in the ranking by wins: the game stopped before it was really played.',
    pairLimit: `This result does not count in the ranking by wins: you two already have ${COUNTED_WINS_PER_PAIR} wins between you today.`,
    erasure: 'This result does not count in the ranking by wins: your games together count only from tomorrow.',
  },
  rematch: 'Rematch',
  showDeal: 'Show the deal',
  tryDuel: 'Try the duel',
  deal: '### 🃏 The deal\nEach pile, from the top.',
  curve: (first, second, played, batailles) =>
    `Curve of both piles (${first}, ${second}) over ${tricks(played)}, with ${count(batailles, 'war')}.`,

  unreadable: 'I can no longer read this table. It is closed, and any stakes are returned.',
  tableLink: (position) => `table ${position}`,
  toTheDuel: 'Go to the duel',
  refusals: {
    tooManyTables: `You already have ${OPEN_TABLE_LIMIT} tables open here. Finish, give up or cancel one of them.`,
    rematchOpen: 'A game is already open from this table. Join it or finish it.',
    noTable: 'This table no longer exists.',
    outsider: "You aren't playing at this table.",
    notTheChallenger: 'This button is for whoever made the challenge.',
    notTheChallenged: 'This button is for whoever was challenged.',
    ownTable: 'This is your table. Wait for another member to join it.',
    againstOneself: "You can't challenge yourself. Choose another member, or me!",
    againstOtherBot: "Other bots can't play. Choose a member, or me!",
    membersInServersOnly: 'To challenge a member, go to a server. Here you can play against me.',
    opponentInSimulation: 'In a simulation I play against myself. Leave out the opponent, or change the mode.',
    opponentGone: 'Your opponent has erased their data.',
    badStake: 'The stake is a whole number of coins, 0 or more.',
    stakeNeedsMember: 'Stakes are between members only: not against me, nor in a simulation. Try again with none.',
    stakesOff: 'Stakes are switched off in this server. Make a challenge with none.',
    notYourCards: "Those are your opponent's cards. Yours are under your name.",
    alreadyChosen: 'You have already chosen your card for this round. Waiting for your opponent.',
    noMana: 'You have no mana left. Choose a card without 💧.',
    alreadyHealed: `${quoted('Heal')} works only once per duel.`,
    fullHealth: 'You have all your hit points. Keep your healing for later.',
    nothingToHealWith: 'You need a healing item that has been in your bag since the duel began.',
    fighting: 'You already have a duel of the adventure under way. Finish it or give it up: that costs nothing.',
    notReached: 'You have not reached that opponent yet.',
    noFight: 'That table no longer exists.',
    notYourFight: 'This is not your duel.',
  },
  hints: {
    noTable: (link) => `Open one with ${link('bataille')}.`,
    outsider: (link) => `Open your own with ${link('bataille')}.`,
    notTheChallenged: (link) => `Make a challenge with ${link('bataille')}.`,
    opponentGone: (link) => `Make another challenge with ${link('bataille')}.`,
    nothingToHealWith: (link) => `Buy one in ${link('shop')} for the next.`,
    notReached: (link) => `Find yours with ${link('aventure')}.`,
    noFight: (link) => `Carry on with ${link('aventure')}.`,
    notYourFight: (link) => `Set out with ${link('aventure')}!`,
  },
  help: (link, can) =>
    `**Adventure**: ${link('aventure')} has you duel twelve opponents. You choose your cards, your bag counts, and losing costs nothing.

**Daily dungeon**, also in ${link('aventure')}: one short duel on each floor, under a rule that changes every day.

**War**: ${link('bataille')}, against me${can.inServer ? ' or a member' : ''}. The higher card takes both, and whoever runs out loses. Choose ${link.option('bataille mode', 'duel')} for a duel.${can.stakes ? ` With a ${link.option('bataille mise')}, the winner gets both players' gold.` : ''}`,
  rewardsHelp: (link, can) =>
    lines(
      `A game of ${link('bataille')} played to its end pays ${gold(GAME_GOLD.win)} if you win, and ${GAME_GOLD.loss} if not. The most is ${DAILY_BOT_GOLD_LIMIT} a day against me${can.inServer ? `, and ${DAILY_GAME_GOLD_LIMIT} in all` : ''}.`,
      can.inServer && `\nYour **rating** measures how well you duel other members. It starts at ${STARTING_RATING}.`,
    ),
};

export const duel: typeof fr.duel = {
  round: (round) => `Round ${round}`,
  words: { blow: 'Damage', gloom: 'Gloom', ready: 'Ready', victory: 'Victory', draw: 'Draw', forsaken: 'Abandoned' },
  announcement: (round, blow, carried) =>
    `**Round ${round}**: a blow of **${blow} damage**${carried > 0 ? `, ${carried} of it left by the war` : ''}.`,
  howToWin: 'Choose in secret: the higher card strikes.',
  wouldDeal: (points, sum) => `Would deal ${points}${sum}`,
  atLeast: (sum) => `${sum}, at least ${rules.LEAST_DAMAGE}`,
  gloom: (names) => `🌙 Gloom: cards at −${rules.GLOOM_PENALTY} for ${names}.`,
  health: (health, most) => `${health} / ${most} hit points`,
  status: (health, most, mana) => `❤️ ${health} / ${most} · 💧 ${mana}`,
  gearOf: (name, items) => `🎒 ${name}: ${items}`,
  noGear: 'empty bag',
  hand: (cards) => `Hand: ${cards}`,
  hint: (order) => `💧 1 mana: card +${rules.MANA_BONUS} · ${order}`,
  heal: 'Heal',
  showRules: 'Rules',

  clash: (round, first, second) => `Round ${round}: ${first} against ${second}.`,
  winsTie: (name) => `${name} wins the tie.`,
  strikes: (name, points, sum) => `${name} deals ${points} damage${sum}.`,
  dodges: (name) => `${name} dodges the blow!`,
  tie: '**War!** The blow carries over to the next round.',
  lastTie: '**War!** Nobody is hit.',
  absent: (names) => `💤 A random card for ${names}.`,
  healed: (name, item, points) => `💚 ${name} uses ${item}: +${points}\u00a0❤️`,

  voidKnockout: (name) => `💤 That knockout does not count: ${name} had not played for ${rules.ABSENCE_LIMIT} rounds.`,
  wins: (name, round, why) => `🏆 ${name} wins the duel in round ${round}: ${why}.`,
  draw: (round) => `🤝 A draw in round ${round}: both have the same hit points.`,
  bothLeft: (round) => `💤 Nobody was playing any more in round ${round}: both lose the duel, and it pays nothing.`,
  winReasons: {
    knockout: (loser) => `${loser} has no hit points left`,
    rounds: () => 'it was the last, and they have more hit points left',
    cards: () => 'the cards have run out, and they have more hit points left',
    absence: (loser) => `${loser} missed ${rules.ABSENCE_LIMIT} rounds in a row`,
  },

  rules: (link) => `### ⚔️ The rules of the duel
You have ${STARTING_HEALTH} hit points (+${HEALTH_PER_FORCE} per training), ${STARTING_MANA} mana and ${rules.HAND_SIZE} cards, which everyone can see.
- Each round announces a blow of ${rules.LIGHTEST_BLOW} to ${rules.HEAVIEST_BLOW}. You each choose a card in secret, then draw. The higher one deals the blow.
- The Jack counts 11 and the Ace 14. The Queen and King count 12 or 13, in the table's order.
- A tie is ${quoted('War!')}, and the blow is added to the next.
- 💧 One mana, spent in secret, adds ${rules.MANA_BONUS} to your card.
- 🌙 One round in ${rules.GLOOM_ODDS} is in the gloom: cards count ${rules.GLOOM_PENALTY} less.
- The duel ends at 0 hit points. After ${rules.ROUND_LIMIT} rounds, or when the cards run out, the healthier wins.
- If you don't play in time, a card is picked at random. ${rules.ABSENCE_LIMIT} times in a row, and you lose.

**Your bag** (${link('sac')}) is fixed when you enter the duel. For each effect, only the best item counts, and never for more than the best built-in one.
- **Attack +** strengthens your blows.
- **Damage -** softens those you take, down to ${rules.LEAST_DAMAGE}.
- **Dodge** is your chance to avoid a blow.
- **Initiative** wins ties, unless you both have it.
- **Mana x** multiplies your starting mana.
- A **torch** spares you the gloom.
- ${quoted('Heal')} uses up a healing item, once per duel, and you still play your card. In the adventure, you keep it.

The **dungeon** has no timer. Your wounds follow you from floor to floor, your mana comes back, and you heal once per descent, keeping the item.

Tip: save your good cards and your mana for the big blows.`,
};

const opponents: typeof fr.adventure.opponents = {
  scullion: {
    name: 'Pip',
    role: 'the kitchen boy',
    line: 'He never dares to bring out his good cards.',
    lesson: 'Pip always lays his lowest card. Pick the lowest of yours that beats it.',
  },
  braggart: {
    name: 'Gaston',
    role: 'the braggart',
    line: 'Everyone must always admire his best card.',
    lesson: "Gaston always lays his highest card. If you can't beat it, throw away your lowest.",
  },
  watcher: {
    name: 'Ombeline',
    role: 'the night watch',
    line: 'Middling by day, she gives her all in the gloom.',
    lesson: 'By day, Ombeline lays her middle card. In the gloom, without a torch, let her have the round.',
  },
  apprentice: {
    name: 'Wick',
    role: "the wizard's apprentice",
    line: 'Mana burns her fingers: it all goes right at the start.',
    lesson: 'Wick puts mana on her highest card while she has any. Keep yours for when she runs dry.',
  },
  herbalist: {
    name: 'Anselm',
    role: 'the herbalist',
    line: 'He paces himself, and only drinks his potion when cornered. Then watch out!',
    lesson: 'Anselm lays his middle card, and heals too late. Finish him with a big blow before he drinks.',
  },
  archer: {
    name: 'Eleanor',
    role: 'the archer',
    line: 'She aims for a tie whenever she can. Otherwise she shoots with all her might.',
    lesson: 'Her bow wins ties. If you both hold the same value, Eleanor lays it: play just above.',
  },
  sergeant: {
    name: 'Sergeant Oak',
    role: 'the guard of the bridge',
    line: 'Behind his shield, he only stirs for the big blows.',
    lesson: 'His armour softens every blow, so he lets you have the small ones. Take them with low cards.',
  },
  miser: {
    name: 'Pinchpenny',
    role: 'the moneylender',
    line: 'He flaunts his good cards, but only parts with mana to save his skin.',
    lesson: 'Pinchpenny lays his highest card, with no mana until he risks a knockout. Yours makes the difference.',
  },
  woodcutter: {
    name: 'Brunhild',
    role: 'the woodcutter',
    line: 'Take a round from her, and she hits straight back with all she has.',
    lesson: 'Brunhild lays her middle card. After losing a round it is her highest, with mana: throw away your lowest.',
  },
  knight: {
    name: 'Sir Gontran',
    role: 'the knight',
    line: 'As soon as he leads, he drops his guard and trusts his chain mail.',
    lesson: 'While he has more hit points than you, he lays his lowest card. Only big blows pierce his armour.',
  },
  titan: {
    name: 'Gargan',
    role: 'the titan',
    line: 'His hammer is so heavy that he must catch his breath every third round.',
    lesson: 'In rounds 3, 6 and 9, Gargan lays his lowest card. Win them cheaply.',
  },
  queen: {
    name: 'Pallas',
    role: 'the queen of spades',
    line: 'She has no known habit. She is only waiting for yours.',
    lesson: 'Pallas plays with no habit. Save your good cards and your mana for the big blows, and bring good gear.',
  },
};

const TITLE = 'Legend of the duel';

export const adventure: typeof fr.adventure = {
  opponents,
  heading: '### 🗺️ The adventure',
  wins: (wins) => `Wins: ${wins} / ${ADVENTURE_LENGTH}`,
  prize: (amount) => `🎁 ${gold(amount)} for the first win.`,
  unpaid: (date) => `Your character started over, so this win pays no gold before ${date}.`,
  forGlory: 'You can fight her again, for the glory.',
  costsNothing: 'Losing costs nothing.',
  fight: 'Fight',
  again: 'Try again',
  next: 'Next opponent',
  atTable: (rung, line) => `🗺️ Adventure, ${rung} / ${ADVENTURE_LENGTH}. ${line}`,
  title: `👑 ${TITLE}`,
  finished: `👑 The adventure is over: you hold the title ${quoted(TITLE)}.`,
};

export const dungeon: typeof fr.dungeon = {
  heading: '### 🏰 Daily dungeon',
  rules: {
    darkness: { name: '🌑 Pitch dark', effect: 'every round is in the gloom.' },
    rope: { name: '🪢 Rope ladder', effect: 'you can carry only half your strength.' },
    narrow: { name: '🧱 Narrow passages', effect: 'no dodging and no healing, for anyone.' },
    echo: { name: '🔔 Echo', effect: 'a tie doubles the blow.' },
    forge: { name: '🔥 Forge', effect: 'armour (Damage -) counts double, and there is no gloom.' },
    rust: { name: '🌧️ Rust', effect: 'your weapons are useless.' },
    rage: { name: '🐺 Fury', effect: 'your weapons count double.' },
    drought: { name: '🏜️ Dry spring', effect: 'no mana, for anyone.' },
    fountain: { name: '⛲ Fountain', effect: 'your healing item works on every floor.' },
  },
  tomorrow: (when, rule) => `Tomorrow (${when}) · ${rule}`,
  withYourBag: (totals) => `You: ${totals}`,
  leftBehind: (items) => `Left at the entrance: ${items}`,
  pay: `🎁 ${gold(GOLD_PER_FLOOR)} per floor cleared, up to ${DAILY_DUNGEON_GOLD_LIMIT} a day.`,
  earnAnother: (link, words) =>
    `📚 Second descent: ${words} / ${WORDS_FOR_SECOND_DESCENT} words right at the first try in ${link('dico reviser')}, in choice or typed mode (not with cards).`,
  hasEarnedAnother: `📚 Your ${WORDS_FOR_SECOND_DESCENT} right words earn you a second descent. Only the better one counts.`,
  bestToday: (floor) => `Today you reached **floor ${floor}**.`,
  underWay: (floor) => `Your descent is waiting on **floor ${floor}**.`,
  leftOver: (rule, floor) =>
    `A descent from another day (${rule}) is waiting on **floor ${floor}**. Finish it, and today's will open.`,
  weekIsOver: 'Its week is over: it still pays gold, but no longer counts in the ranking.',
  descend: 'Go down',
  descendAgain: 'Go down again',
  resume: 'Resume',
  share: 'Share',

  floor: (floor) => `🏰 **Floor ${floor}**`,
  cleared: (floor) => `### 🏰 Floor ${floor} cleared!`,
  below: (opponent) => `Waiting below: ${opponent}.`,
  pickBoon: 'Pick a boon, for the whole descent:',
  boons: {
    attack: { name: '🗡️ Keen edge', effect: (amount) => `your blows deal ${amount} more damage.` },
    armour: { name: '🛡️ Thick skin', effect: (amount) => `you take ${amount} less damage per blow.` },
    dodge: { name: '💨 Light foot', effect: (amount) => `+${amount}% dodge.` },
    mana: { name: '💧 Inspiration', effect: (amount) => `+${amount} mana on each floor.` },
    vigour: { name: '❤️ Vigour', effect: (amount) => `+${amount} hit points, and as many to your maximum.` },
    rest: { name: '⛺ Rest', effect: (amount) => `you recover ${amount} hit points before each floor.` },
  },
  noHealing: 'You have no healing to use just now.',

  fell: (floor, opponent) => `### 🏰 Stopped on floor ${floor}\n${opponent} got the better of you.`,
  paid: (amount) => `🎁 You climb out with **${gold(amount)}**.`,
  unpaid: "No gold this time: only a newly cleared floor pays, within the day's limit.",
  erasedToday: 'You erased your data today: the dungeon opens again tomorrow.',
  shared: (name, floor) => `🏰 ${name} reached **floor ${floor}** of the dungeon!`,
  nothingToShare: (link) => `I no longer have that descent. Today's is in ${link('aventure')}.`,

  wordsSoFar: (link, words) =>
    `🏰 ${words} / ${WORDS_FOR_SECOND_DESCENT} words right at the first try, in choice or typed mode. At ${WORDS_FOR_SECOND_DESCENT}, you earn a second descent of the dungeon, in ${link('aventure')}.`,
  wordsEarned: (link) =>
    `🏰 ${WORDS_FOR_SECOND_DESCENT} right words: you have earned a second descent of the dungeon! It is in ${link('aventure')}.`,
};
