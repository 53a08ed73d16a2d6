import { EXTRA_NEW_CARDS, RIGHT_ANSWERS_PER_COIN } from '../../limits/learning.ts';
import type { revision as french } from '../fr/revision.ts';
import { count, gold, number } from './grammar.ts';

export const revision: typeof french = {
  card: (position, total) => `🧠 Card ${number(position)} / ${number(total)}`,
  returning: '🔁 Once more',
  reveal: 'Show the answer',
  stop: 'Finish',
  resume: 'Continue',
  more: `${EXTRA_NEW_CARDS} more`,
  answer: 'Answer',
  yourAnswer: 'Your answer',
  dontKnow: "I don't know",
  missed: '🤔 **To see again**',
  overrule: 'I was right',
  back: 'Go back',
  setAside: 'Set aside',
  wasSetAside: (link) => `💤 Card set aside. You will find it in ${link('dico progres')}.`,
  earned: `💰 +${gold(1)} for ${RIGHT_ANSWERS_PER_COIN} right answers`,
  howWell: 'Did you know it? Each button says when it will come back.',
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
  nothingYet: (link) => `Pick a ready-made list in ${link('listes')}, or note your words with ${link('dico ajouter')}.`,
  afterwards: (link) =>
    `See how far you have got with ${link('dico progres')}, and ask for a reminder in ${link('dico reglages')}.`,
  stopped: 'Session over.',
  workload: (due, fresh) => `To revise today: ${count(due, 'card')} due, ${number(fresh)} new.`,
  reverseDue: (due) => `The other way round: ${count(due, 'card')} due.`,
  nothingThisWay: 'Nothing to revise this way round.',
  turnAround: (link) => `Change direction with ${link('dico reviser')} ${link.option('dico reviser sens')}.`,
  next: (when) => `Next revision ${when}.`,
  beforeAnExam: (link) =>
    `Before an exam, ${link('dico reviser')} ${link.option('dico reviser tout', 'True')} goes through every word.`,
};
