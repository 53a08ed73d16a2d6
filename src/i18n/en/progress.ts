import { WEEKS_SHOWN } from '../../limits/progress.ts';
import type { progress as french } from '../fr/progress.ts';
import { count, number, plural } from './grammar.ts';

const dayAs = (options: Intl.DateTimeFormatOptions): ((day: string) => string) => {
  const format = new Intl.DateTimeFormat('en', { ...options, timeZone: 'UTC' });
  return (day) => format.format(Date.parse(day));
};

export const progress: typeof french = {
  title: '### 📈 Your progress',
  known: (words) => `${number(words)} known`,
  learning: (words) => `${number(words)} learning`,
  fresh: (words) => `${number(words)} new`,
  words: (shares) => `Words: ${shares.join(' · ')}`,
  streak: (days) => `🔥 Streak: ${count(days, 'day')} in a row`,
  noStreak: 'Revise today to start a streak.',
  share: (percent) => `🎯 ${percent}% right answers in ${WEEKS_SHOWN} weeks`,
  past: 'Answers by week',
  week: (first, total, missed) => `From ${first}: ${number(total)}${missed > 0 ? ` (${number(missed)} missed)` : ''}`,
  coming: 'Cards coming due',
  today: 'today',
  date: dayAs({ day: 'numeric', month: 'short' }),
  weekday: dayAs({ weekday: 'short' }),
  initial: dayAs({ weekday: 'narrow' }),
  legend: { right: 'right', missed: 'missed' },
  description: 'The words that you know, your answers in the past weeks and the cards coming due, as in the text.',
  hardest: 'The hardest words',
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
    privacy: 'A private follower is in this count, and nowhere else.',
    follower: (seen, known, day) => `${number(seen)} seen, ${number(known)} known · ${day}`,
    notStarted: 'no answer yet',
    day: dayAs({ dateStyle: 'medium' }),
    followers: 'How far each has got',
    mostMissed: 'The most missed words',
    legend: { known: 'known', seen: 'seen' },
    description: 'The words that each member on this page knows and has seen, as in the text.',
    file: 'followers.csv',
    columns: ['Name', 'Words seen', 'Words known', 'Last day'],
    notPublished: (link) =>
      `This dictionary is not published in this server. Publish it with ${link('dico publier')}, or open another with ${link('dico ouvrir')}.`,
  },
};
