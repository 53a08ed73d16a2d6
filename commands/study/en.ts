// What the bot says in study sessions, progress reports and reminders, in English.

import { count, number, plural, quoted } from '../../src/core/i18n/en.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../src/study/answers.ts';
import { STUDY_DAY_STARTS_AT } from '../../src/study/learners.ts';
import { WEEKS_SHOWN } from '../../src/study/progress.ts';
import { IGNORED_REMINDER_LIMIT } from '../../src/study/reminders.ts';
import { IDLE_DAYS } from '../../src/study/report.ts';
import { EXTRA_NEW_CARDS } from '../../src/study/session.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

export const revision: typeof fr.revision = {
  card: (position, total) => `Card\u00a0${number(position)}\u00a0/\u00a0${number(total)}`,
  returning: '🔁 Once more',
  reveal: 'Show the answer',
  stop: 'Finish',
  resume: 'Continue',
  more: `${EXTRA_NEW_CARDS} more`,
  answer: 'Answer',
  yourAnswer: 'Your answer',
  dontKnow: "I don't know",
  overrule: 'I was right',
  back: 'Undo answer',
  backMeans: 'Asks the last card again',
  setAside: 'Set aside',
  wasSetAside: (link, word) => `💤 Word set aside: **${word}**. You will find it in ${link('dico progres')}.`,
  ungraded: {
    corrected: '✏️ This word was corrected meanwhile, so your answer does not count. Here it is again.',
    gone: '🗑️ That word was removed meanwhile, so we move on.',
  },
  earned: `💰 +${gold(1)} for ${RIGHT_ANSWERS_PER_COIN} right answers`,
  grades: { again: 'Again', hard: 'Hard', good: 'Good', easy: 'Easy' },
  units: {
    minutes: (value) => `${value} min`,
    hours: (value) => `${value} h`,
    days: (value) => `${value} d`,
    months: (value) => `${value} mo`,
    years: (value) => `${value} yr`,
  },
  summary: (seen, missed) =>
    `🎓 **Session over**: ${count(seen, 'card')} seen, ${number(seen - missed)} right the first time.`,
  misses: 'To work on:',
  nothingDue: 'Nothing to revise for now.',
  passed: (passed, size) => `🎯 ${number(passed)} of ${count(size, 'word')} passed.`,
  nothingToTest: 'Nothing to test: every word here is passed or set aside.',
  limitReached: "You have seen all of today's new cards.",
  upToDate: {
    chapter: 'You are up to date in this chapter.',
    side: 'You are up to date this way round.',
    list: 'You are up to date in this list.',
    all: 'You are up to date with your revision.',
  },
  chapterGone: (link) => `That chapter no longer exists. Pick another with ${link('dico reviser')}.`,
  nothingYet: (link) => `Pick a list in ${link('listes')}, or add your words with ${link('dico ajouter')}.`,
  afterwards: (link) =>
    `See how far you have got with ${link('dico progres')}, and set your reminder in ${link('dico reglages')}.`,
  stopped: 'Session over.',
  workload: (due, fresh) => `To revise today: ${count(due, 'card')} due, ${number(fresh)} new.`,
  elsewhere: (due, fresh) =>
    `Elsewhere you still have ${[due > 0 && `${count(due, 'card')} due`, fresh > 0 && count(fresh, 'new card')].filter(Boolean).join(' and ')}.`,
  newWordsIn: (name) => `New words are waiting for you in ${name}.`,
  next: (when) => `Next revision ${when}.`,
  beforeAnExam: (link) =>
    `Before an exam, ${link('dico reviser')} ${link.option('dico reviser tout', 'True')} goes through every word of a list, which you pick with the ${link.option('dico reviser dico')} option.`,
  help: (link) => `**On your own**
${link('dico reviser')}: today's words, with cards, choices or typing
${link('dico progres')}: how far you have got
${link('dico reglages')}: pace and reminder`,

  verdicts: {
    right: '✅ **Right**',
    almost: '🟡 **Almost**',
    wrong: '❌ **Wrong**',
    unknown: '🤔 **Here is the answer**',
  },
  typed: (typed) => `You answered: ${typed}`,
  differences: {
    missingArticle: 'The article is missing.',
    accents: 'Mind the accents.',
    kana: 'Mind hiragana and katakana.',
    letter: 'One letter is off.',
    empty: 'There is no word in your answer.',
    otherEntry: 'That is another word of the list.',
    wrongArticle: 'That is not the right article.',
    extraArticle: 'The expected answer has no article.',
    wrongMeaning: 'One of the meanings is wrong.',
    number: 'That is not the right number.',
    vowel: 'That is not the right vowel.',
    part: 'That is only part of the answer.',
  },
};

const dayAs = (options: Intl.DateTimeFormatOptions): ((day: string) => string) => {
  const format = new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
  return (day) => format.format(Date.parse(day));
};

const shortDay = dayAs({ day: 'numeric', month: 'short' });

export const progress: typeof fr.progress = {
  title: '### 📈 Your progress',
  known: (words) => `${number(words)} learnt`,
  learning: (words) => `${number(words)} in progress`,
  fresh: (words) => `${number(words)} new`,
  words: (shares) => `Words: ${shares.join(' · ')}`,
  knownMeans: 'A word is learnt once it can wait several days before it comes back.',
  streak: (days) => `🔥 Streak: ${count(days, 'day', 'days in a row')}`,
  noStreak: 'Revise today to start a streak.',
  share: (percent) => `🎯 ${percent}% right answers in ${WEEKS_SHOWN} weeks`,
  score: (seen, passed, size) =>
    `${number(seen)} seen, ${number(passed)}${size === undefined ? '' : ` of ${number(size)}`} passed`,
  passedMeans:
    'A word is passed when your first answer of the day, chosen or typed, is right. If not, try again tomorrow.',
  selfGraded: 'Cards that you grade yourself do not count.',
  due: (day) => `due\u00a0${shortDay(day)}`,
  test: 'Test me',
  testChapter: 'Test me on a chapter',
  lists: 'Your lists',
  list: (name, known, size, due) =>
    `${name} · ${number(known)}/${number(size)}\u00a0learnt${due > 0 ? ` · **${number(due)}\u00a0due**` : ''}`,
  moreLists: (lists, due) => `And ${count(lists, 'more list')}${due > 0 ? `, with ${count(due, 'card')} due` : ''}.`,
  past: 'Answers by week',
  week: (first, total, missed) => `From ${first}: ${number(total)}${missed > 0 ? ` (${number(missed)} missed)` : ''}`,
  coming: 'Cards coming due',
  today: 'today',
  date: shortDay,
  weekday: dayAs({ weekday: 'short' }),
  initial: dayAs({ weekday: 'narrow' }),
  legend: { right: 'right', missed: 'missed' },
  hardest: 'Your most missed words',
  missed: (times) => (times === 1 ? 'missed once' : `missed ${number(times)} times`),
  reviseHardest: 'Revise them',
  noHardest: 'No word is giving you trouble for now.',
  setAside: (words) => `Set aside: ${count(words, 'word')}`,
  pickOne: 'Bring back a word',
  bringAllBack: 'Bring all back',
  broughtBack: (key) => `✅ ${key} is back in your revision.`,
  allBroughtBack: '✅ All the words set aside are back in your revision.',

  report: {
    title: '### 👥 Followers',
    nobody: (link) =>
      `Nobody follows this list in this server yet. Ask members to follow it in ${link('listes')}, or post its card again with ${link('dico publier')}.`,
    count: (followers) =>
      `${count(followers, 'member')} ${plural(followers, 'follows', 'follow')} this list in this server.`,
    privacy: (followers) => `That includes ${number(followers)} in private, with no name or figures.`,
    idle: (followers) => `That includes ${number(followers)} with no answer for ${IDLE_DAYS} days.`,
    misses: (misses) => `${number(misses)}\u00a0${plural(misses, 'mistake')}`,
    lastDay: shortDay,
    passedMeans: 'A word is passed if it was right at the first try when it was last chosen or typed.',
    notStarted: 'no answer yet',
    mostMissed: 'The most missed words',
    legend: { passed: 'passed', seen: 'seen' },
    description: 'The words that each member on this page has passed and has seen, as in the text.',
    file: 'followers.csv',
    columns: ['Name', 'Words seen', 'Words passed', 'Last day', 'Mistakes'],
    chapterColumn: (name, size) => `${name} (passed of ${size})`,
    cannotPublish: (link) =>
      `This dictionary is not published here. If you have published another, pick it with the ${link.option('dico suivi dico')} option. Your own results are in ${link('dico progres')}.`,
    notPublished: (link) =>
      `This dictionary is not published in this server. Publish it with ${link('dico publier')}, or pick another with ${link.option('dico suivi dico')}.`,
  },
};

const atHour = (hour: number): string => `${String(hour).padStart(2, '0')}:00`;

export const reminders: typeof fr.reminders = {
  settings: {
    title: '### ⚙️ Your revision settings',
    saved: '✅ Saved.',
    newCards: (cards) => `🆕 New cards a day: **${number(cards)}**`,
    zone: (zone, time) => `🌍 Time zone: ${zone} (it is ${time} there)`,
    reminder: (hour) => `🔔 Reminder: at **${atHour(hour)}**, on days when cards are waiting`,
    noReminder: '🔕 Reminder: **none**',
    stoppedBy: {
      refusal: 'Discord refused the last one: your direct messages were closed to me.',
      silence: `I stopped them after ${IGNORED_REMINDER_LIMIT} reminders with no revision.`,
    },
    trialSent: 'I have just sent you a test direct message.',
    howCounted: `A new day of study starts at ${atHour(STUDY_DAY_STARTS_AT)}. New cards are counted for all your lists together. A chapter that is due soon may ask for more.`,
    howTo: (link) =>
      `To change them: ${link('dico reglages')} with ${link.option('dico reglages nouvelles', 10)}, ${link.option('dico reglages rappel', 18)} or ${link.option('dico reglages fuseau')}.`,
    unknownZone: (typed) =>
      `I do not know the time zone ${quoted(typed)}. Type the name of a large city near you, then pick from the list: Europe/London, for example. Nothing has changed.`,
    outOfRange: (option, least, most) =>
      `${option} takes a whole number from ${number(least)} to ${number(most)}. Nothing has changed.`,
    refused: (link, hour) =>
      `Discord will not let me write to you: **you will get no reminder**. In the menu of a server that I am in, open ${quoted('Privacy Settings')} and allow direct messages. Check too that you have not blocked me, then run ${link('dico reglages')} ${link.option('dico reglages rappel', hour)} again.`,
    unanswered: 'Discord did not take my test message, and **your reminder has not changed**. Try again in a minute.',
  },
  trial: (hour, zone) =>
    `🔔 **This is a test.** I will write here at **${atHour(hour)}** (${zone}), on days when cards are waiting and you have not revised yet.`,
  due: (cards) => `🔔 You have **${count(cards, 'card')}** to revise today.`,
  last: `That makes ${IGNORED_REMINDER_LIMIT} reminders with no revision, and this is the last: unless you revise by tomorrow, I will stop writing.`,
  revise: 'Revise',
  stop: 'Stop reminders',
  stopped: (link) =>
    `🔕 I will send you no more reminders. To get them again: ${link('dico reglages')} ${link.option('dico reglages rappel', 18)}.`,
};
