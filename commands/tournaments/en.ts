// What tournaments say in English.

import { count, quoted } from '../../src/core/i18n/en.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import {
  FEWEST_ENTRANTS,
  FINALIST_PERCENT,
  MEETING_MINUTES,
  MOST_ENTRANTS,
  OPEN_TOURNAMENT_LIMIT,
} from '../../src/tournaments/rules.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const prize = (amount: number): string => (amount > 0 ? ` and takes ${gold(amount)}` : '');

export const tournament: typeof fr.tournament = {
  titles: { duel: '### 🏟️ Duel tournament', classic: '### 🏟️ War tournament' },
  duration: (minutes) => {
    if (minutes % (24 * 60) === 0) return count(minutes / (24 * 60), 'day');
    return minutes % 60 === 0 ? count(minutes / 60, 'hour') : count(minutes, 'minute');
  },
  terms: (host, duration) => `Hosted by ${host} · ${duration} a round`,
  fee: (fee, pot) =>
    `💰 Fee: ${gold(fee)} · Pot: ${gold(pot)}\n-# ${100 - FINALIST_PERCENT}% to the winner, ${FINALIST_PERCENT}% to the runner-up`,
  entrants: (entrants) =>
    `**Players: ${entrants} / ${MOST_ENTRANTS}**${entrants < FEWEST_ENTRANTS ? ` · at least ${FEWEST_ENTRANTS}` : ''}`,
  expires: (when) => `If nobody starts it, this tournament will be cancelled ${when}.`,
  enter: 'Join',
  leave: 'Leave',
  start: 'Start',
  cancel: 'Cancel',
  play: 'Play my match',

  rounds: ['Final', 'Semi-finals', 'Quarter-finals', 'Round of 16', 'Round of 32', 'Round of 64'],
  versus: (first, second) => `${first} against ${second}`,
  unopposed: (name) => `${name} has no opponent left, and only has to come to win`,
  results: {
    game: (winner, loser) => `✅ ${winner} beats ${loser}`,
    forfeit: (winner, loser) => `✅ ${winner} beats ${loser} · forfeit`,
    absence: (winner, loser) => `✅ ${winner} beats ${loser} · no-show`,
    first: (winner, loser) => `✅ ${winner} beats ${loser} · pressed first`,
    seed: (winner, loser) => `✅ ${winner} beats ${loser} · better seed`,
  },
  nobodyLeft: '❌ One match has no player left',
  byes: (names) => `⏩ No match this round: ${names}`,
  pictured: "The tournament's bracket. The text that follows gives each match.",
  howToMeet: `Press ${quoted('Play my match')}: it starts if your opponent presses too within ${MEETING_MINUTES} minutes.`,
  roundEnds: (when) => `The round ends ${when}.`,
  roundEndsWithGames: 'The round ends with the games under way.',
  winner: (name, amount) => `🏆 ${name} wins the tournament${prize(amount)}!`,
  finalist: (name, amount) => `🥈 ${name} is the runner-up${prize(amount)}.`,
  closed: {
    cancelled: 'The tournament is cancelled.',
    expired: 'The tournament is cancelled: nobody started it.',
    deserted: 'Nobody came to play the final, so the tournament has no winner.',
    unseen: 'The tournament is cancelled: I could not post its message.',
  },
  feesReturned: '💰 Every fee is returned.',
  unreadable: 'I can no longer read this tournament. It is closed, and any fees are returned.',

  roundBegins: (round) => `### 🏟️ ${round}`,
  callsBack: (called, caller) => `🔔 ${called}, ${caller} is here for your tournament match.`,
  replayDraw: (first, second) =>
    `🤝 No winner between ${first} and ${second}: play again. If that happens again, the better seed goes on.`,
  replayVoid: (first, second) => `🔁 The match between ${first} and ${second} could not be played: start it again.`,
  ends: '### 🏟️ The tournament is over',
  showBracket: 'See the bracket',

  waitingFor: (opponent) =>
    `✋ Noted. The match starts if ${opponent} presses within ${MEETING_MINUTES} minutes. If it is later, I will call you back.`,
  callingBack: (opponent) =>
    `🔔 I am calling back ${opponent}, who pressed earlier. The match starts if they answer within ${MEETING_MINUTES} minutes.`,
  cameFirst: (when) => `You pressed first: if the match is not played, you win when the round ends, ${when}.`,
  cameSecond: (opponent, when) =>
    `${opponent} pressed first, and so wins if the match is not played before the round ends, ${when}.`,
  wonAlone: '🏆 You have no opponent left: you win the tournament!',
  underWay: 'Your match has already begun.',
  showTable: 'Go to the table',
  askLeave: '**Leave the tournament?** You forfeit, and this is final.',
  feeStays: (fee) => `Your fee of ${gold(fee)} stays in the pot, and you will get no prize.`,
  leavingResigns: 'You also give up the match that you are playing.',
  left: 'You have left the tournament.',
  askCancel: '**Cancel the tournament under way?** Nobody will win it, and this is final.',
  feesWillReturn: 'Every fee will be returned.',

  match: (players) => `🏟️ Tournament match: ${players}`,
  resigningLosesMatch: 'You will lose this tournament match.',

  cannotAnnounce: (isThread) =>
    `I need to announce the rounds in this channel. Try another, or ask for me to be given ${quoted('View Channel')} and ${quoted(isThread ? 'Send Messages in Threads' : 'Send Messages')} here.`,
  refusals: {
    badTerms: `The fee is from 0 to ${gold(GOLD_LIMIT)}, and the time is one of those listed.`,
    feesOff: 'Stakes are switched off in this server: only a tournament with no fee can be played here.',
    tooManyTournaments: `You already host ${OPEN_TOURNAMENT_LIMIT} tournaments here. Wait for one to end, or cancel one that has not begun.`,
    noTournament: 'This tournament no longer exists.',
    over: 'This tournament is over.',
    calledOff: 'This tournament is cancelled, and any fee has been returned.',
    begun: 'The tournament has begun: nobody can enter it any more.',
    full: `The tournament is full, with ${MOST_ENTRANTS} players.`,
    alreadyIn: 'You are already in this tournament.',
    notIn: `You aren't in this tournament. To take part, press ${quoted('Join')}.`,
    notTheHost: "This button is for the tournament's host and the server's managers.",
    notAManager: `The tournament has begun: only a manager of the server can cancel it. To withdraw from it, press ${quoted('Leave')}.`,
    tooFew: `It takes at least ${FEWEST_ENTRANTS} players. Wait for others to press ${quoted('Join')}.`,
    noMatch: 'You have no match in this tournament.',
    out: 'You are out of this tournament.',
    through: 'You are already through to the next round. I will tell you when it begins.',
  },
  hints: {
    noTournament: (link) => `Host one with ${link('tournoi')}.`,
    over: (link) => `Host another with ${link('tournoi')}.`,
    calledOff: (link) => `Host another with ${link('tournoi')}.`,
    full: (link) => `Host another with ${link('tournoi')}.`,
    noMatch: (link) => `Host your own with ${link('tournoi')}.`,
    out: (link) => `You can still make a challenge with ${link('bataille')}.`,
  },
  help: (link, on) =>
    `**Tournament**: ${link('tournoi')} is single elimination for ${FEWEST_ENTRANTS} to ${MOST_ENTRANTS} members.` +
    (on.stakes ? ` With a ${link.option('tournoi entree')}, the pot goes to the finalists.` : ''),
};
