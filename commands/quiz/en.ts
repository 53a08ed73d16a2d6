// What the quiz says in English.

import { count, number, plural, quoted } from '../../src/core/i18n/en.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { PAUSE_MINUTES, QUIZ_RESULT_DAYS, SILENT_QUESTIONS, TURNOUT_TO_PAY } from '../../src/quiz/rules.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import { CHOICE_COUNT } from '../../src/study/questions.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const points = (value: number): string => count(value, 'point');
const MANAGERS_ONLY =
  "That is one of your own dictionaries, and it isn't published here. In this server, only managers publish, or hold a quiz on such a dictionary.";
const chooseOffered = (link: Link): string =>
  `Run ${link('quiz')} again and choose one of the server's lists from the suggestions, or a ready-made one.`;
const avoidTyping = (link: Link): string =>
  `Change the ${link.option('quiz sens')}, or play with ${link.option('quiz mode', 'choix')}.`;

export const quiz: typeof fr.quiz = {
  title: (list) => (list === undefined ? '### 🎯 Quiz' : `### 🎯 Quiz: ${list}`),
  terms: (questions, seconds, isTyped) =>
    `${count(questions, 'question')} of ${seconds} seconds, ${isTyped ? 'typed' : 'multiple choice'}.`,
  listBy: (author) => `List made by ${author}.`,
  starterList: 'Ready-made list.',
  hostedBy: (host) => `Hosted by ${host}, who will see the results.`,
  showsNotes: "📝 The whole channel will see each word's **note**, with its answer.",
  players: (value) => `👥 ${count(value, 'player')}`,
  expires: (when) => `If nobody starts it, this quiz will be cancelled ${when}.`,
  join: 'Join',
  start: 'Start',
  cancel: 'Cancel',

  question: (position, total) => `🎯 Question ${position} of ${total}`,
  answer: 'Answer',
  formTitle: (position) => `Question ${position}`,
  formLabel: 'Your answer',
  closes: (when) => `⏱️ Closes ${when}`,
  answered: (value, players) =>
    players > 0 ? `${number(value)} of ${number(players)} answered` : count(value, 'answer'),
  hostSees: (host) => `${host} will see the results.`,
  paused: (when) => `⏸️ **Paused.** Unless it is resumed, the quiz stops ${when}.`,
  pause: 'Pause',
  resume: 'Resume',
  skip: 'Skip',
  stop: 'Stop',

  skipped: '⏭️ Question skipped: it counts for nobody.',
  verdicts: { right: 'Right', almost: 'Almost', wrong: 'Wrong' },
  leaders: '**In the lead**',
  points,
  tied: (value) => `and ${number(value)} more with that score`,
  next: (when) => `Next question ${when}.`,
  last: (when) => `Results ${when}.`,

  played: (questions, players) => `${count(questions, 'question')}, ${count(players, 'player')}.`,
  endings: {
    finished: '🏁 **Quiz over.**',
    stopped: '🏁 **Quiz stopped.**',
    silent: `🏁 **Quiz over** after ${SILENT_QUESTIONS} questions with no answer.`,
    expired: `🏁 **Quiz stopped** after ${PAUSE_MINUTES} minutes of pauses in all.`,
    lost: '🏁 **Quiz cut short**: Discord refused its message.',
    erased: '🏁 **Quiz cut short**: its words were erased.',
  },
  cancelled: 'This quiz is cancelled.',
  expired: 'This quiz is cancelled: nobody started it.',
  unreadable: 'This quiz no longer exists.',
  noPoints: 'Nobody scored.',
  reward: (amount) => (amount > 0 ? `+${gold(amount)}` : "today's gold limit is reached"),
  unpaid: `No gold this time: that takes at least ${TURNOUT_TO_PAY.players} players who answer, and ${TURNOUT_TO_PAY.questions} questions.`,
  podium: (places) => `The quiz's podium: ${places}`,
  hardest: '**The most missed words**',
  found: (value, answered) => `${number(value)} of ${number(answered)}`,
  kept: `${quoted('My mistakes')} is shown to you alone. Results are kept for ${QUIZ_RESULT_DAYS} days.`,
  mistakes: 'My mistakes',
  results: 'Results',
  replay: 'Play again',

  joined: "✅ You're in.",
  alreadyJoined: "✅ You're already in.",
  recorded: (position, answer) => `📨 Answer ${position} recorded: ${answer}`,

  own: (rank, players, value, questions) =>
    `🎯 **Rank ${number(rank)} of ${number(players)}**, with ${points(value)} out of ${questions}.`,
  scoredNothing: '🎯 No points this time.',
  flawless: 'No mistakes, well done!',
  missed: (value) => `**${count(value, 'word')} to revise**`,
  wordsErased: "This quiz's words were erased with their author's data.",
  add: 'Add to my dictionary',
  wholeList: 'To revise the whole list each day, follow it.',
  added: (added, kept) =>
    `✅ ${count(added, 'word')} added to your dictionary.` +
    (kept > 0 ? ` ${number(kept)} ${plural(kept, 'was', 'were')} already there.` : ''),

  fileName: 'quiz-results',
  columns: { name: 'Name', points: 'Points', skipped: 'Skipped' },
  resultsReady: '📊 Here are the results: a row for each player, a column for each question.',
  owed: (when) => `Your quiz of ${when} lost its message, but not its results.`,

  notAMember:
    "I'm not a member of this server, so I couldn't keep the quiz's message up to date. Ask a manager to invite me.",
  cannotSee: `I lack the ${quoted('View Channel')} permission here, and without it I can't keep the quiz's message up to date. Ask for it to be given to me, or choose another channel.`,
  busy: (url) =>
    `This channel already has ${url ? `[a quiz under way](${url})` : 'a quiz under way'}. Join it, or wait for it to end.`,
  refusals: {
    noList: () => "I can't find that list among yours and this server's.",
    managersOnly: () => MANAGERS_ONLY,
    managersOnlyNow: () => `${MANAGERS_ONLY} Press ${quoted('Cancel')} to free the channel.`,
    emptyList: (link) =>
      `That list is empty. Fill it with ${link('dico ajouter')} or ${link('dico importer')}, or choose another.`,
    allHidden: (link) =>
      `Every chapter of this list is hidden. Name one with ${link.option('quiz chapitre')}, or open it with ${link('dico chapitre')}.`,
    noChapter: () => 'That chapter is not available in this list.',
    tooFewAnswers: () => `Choices take at least ${CHOICE_COUNT} different answers in the list.`,
    answersTooLong: () => `Every answer in that list is over ${TYPED_ANSWER_LIMIT} characters.`,
    chapterAnswersTooLong: () => `Every answer in that chapter is over ${TYPED_ANSWER_LIMIT} characters.`,
    notYourList: (link) =>
      `That list isn't open to everyone here, so you can't play it again. Choose another with ${link('quiz')}.`,
    over: () => 'This quiz is over.',
    gone: () => `I no longer have those results: I keep them for ${QUIZ_RESULT_DAYS} days.`,
    closed: () => 'Too late: that question is closed.',
    alreadyAnswered: () => 'You have already answered: only your first answer counts.',
    emptyAnswer: () => `Your answer is empty, and doesn't count. Press ${quoted('Answer')} again.`,
    hostStarts: () => `Only the host can start this quiz. Press ${quoted('Join')} while you wait.`,
    hostControls: () => "That button is for the host and the server's managers.",
    hostReads: () => `Only the host gets this quiz's results. Yours are under ${quoted('My mistakes')}.`,
    notAPlayer: () => "You didn't play in this quiz.",
  },
  hints: {
    noList: (link) => `Run ${link('quiz')} again and choose one of the suggestions.`,
    managersOnly: chooseOffered,
    managersOnlyNow: chooseOffered,
    tooFewAnswers: (link) => `Add words to that list, or play with ${link.option('quiz mode', 'écrit')}.`,
    answersTooLong: avoidTyping,
    chapterAnswersTooLong: avoidTyping,
    noChapter: (link) => `Choose another with ${link('quiz')}.`,
    over: (link) => `Start the next with ${link('quiz')}.`,
  },
  help: (link) => `**Live**
${link('quiz')}: the whole channel plays on a list or a chapter, then each sees their mistakes`,
};
