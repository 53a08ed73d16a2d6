import { OPEN_TABLE_LIMIT, TRICK_LIMIT } from '../../limits/war.ts';
import type { war as french } from '../fr/war.ts';
import { count, gold, number, quoted } from './grammar.ts';

const tricks = (played: number): string => count(played, 'trick');
const cards = (size: number): string => count(size, 'card');

export const war: typeof french = {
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
  expires: (when) => `The challenge expires ${when}.`,
  answers: { accept: 'Accept', decline: 'Decline', cancel: 'Cancel', join: 'Join', bot: 'Play the bot' },
  closed: {
    declined: (_host, guest) => `${guest} declined the challenge.`,
    cancelled: (host) => `The challenge from ${host} is cancelled.`,
    expired: (host) => `The challenge from ${host} has expired.`,
  },
  stakeReturned: (stake) => `The stake of ${gold(stake)} is returned.`,

  dealt: 'The cards are dealt',
  trick: (played) => `Trick ${number(played)}`,
  tie: 'War!',
  turnsUp: (name, card) => `${name}: ${card}`,
  tied: (first, second) => `⚔️ ${first} against ${second}: **War!**`,
  takes: (name, taken) => `${name} takes the trick (${cards(taken)}).`,
  pile: (name, size) => `${name}: ${cards(size)}`,
  awaited: (names) => `⏳ Waiting for ${names}.`,
  playsItself: 'With no answer, the game plays itself.',
  voidsItself: 'If nobody plays, nothing counts.',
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
  limitReached: (name) => `${name}: no more rewards today`,
  botLimitReached: (name) => `${name}: today's limit is reached against me, but not between members`,
  rematch: 'Rematch',
  showDeal: 'Show the deal',
  tryDuel: 'Try the duel',
  deal: '### 🃏 The deal\nEach pile, from the top.',
  curve: (first, second, played, batailles) =>
    `Curve of both piles (${first}, ${second}) over ${tricks(played)}, with ${count(batailles, 'war')}.`,

  unreadable: 'I can no longer read this table. It is closed, and any stakes are returned.',
  tableLink: (position) => `table ${position}`,
  tooManyTables: `You already have ${OPEN_TABLE_LIMIT} tables open here. Finish, give up or cancel one of them.`,
  sequelOpen: 'A game is already open from this table. Join it or finish it.',
  refusals: {
    noTable: (link) => `This table no longer exists. Open one with ${link('bataille')}.`,
    outsider: (link) => `You aren't playing at this table. Open your own with ${link('bataille')}.`,
    notTheChallenger: () => 'This button is for whoever made the challenge.',
    notTheChallenged: (link) => `This button is for whoever was challenged. Make a challenge with ${link('bataille')}.`,
    ownTable: () => 'This is your table. Wait for another member to join it.',
    againstOneself: () => "You can't challenge yourself. Choose another member, or me!",
    againstOtherBot: () => "Other bots can't play. Choose a member, or me!",
    membersInServersOnly: () => 'To challenge a member, go to a server. Here you can play against me.',
    opponentInSimulation: () => 'In a simulation I play against myself. Leave out the opponent, or change the mode.',
    opponentGone: (link) => `Your opponent has erased their data. Make another challenge with ${link('bataille')}.`,
    badStake: () => 'The stake is a whole number of coins, 0 or more.',
    stakeNeedsMember: () =>
      'Stakes are between members only: not against me, nor in a simulation. Try again with none.',
    stakesOff: () => 'Stakes are switched off in this server. Make a challenge with none.',
    notYourCards: () => "Those are your opponent's cards. Yours are under your name.",
    alreadyChosen: () => 'You have already chosen your card for this round. Waiting for your opponent.',
    noMana: () => 'You have no mana left. Choose a card without 💧.',
    alreadyHealed: () => `${quoted('Heal')} works only once per duel.`,
    fullHealth: () => 'You have all your hit points. Keep your healing for later.',
    nothingToHealWith: (link) =>
      `You need a healing item that has been in your bag since the duel began. Buy one in ${link('shop')} for the next.`,
  },
};
