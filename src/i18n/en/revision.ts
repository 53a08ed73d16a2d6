import type { revision as french } from '../fr/revision.ts';
import { count, number } from './grammar.ts';

export const revision: typeof french = {
  card: (position) => `🧠 Card ${number(position)}`,
  returning: '🔁 Once more',
  reveal: 'Show the answer',
  stop: 'Finish',
  resume: 'Continue',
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
  stopped: 'Session over.',
  workload: (due, fresh) => `To revise today: ${count(due, 'card')} due, ${number(fresh)} new.`,
  reverseDue: (due) => `The other way round: ${count(due, 'card')} due.`,
  next: (when) => `Next revision ${when}.`,
  beforeAnExam: (link) => `Before an exam, ${link('dico reviser')} \`all:True\` runs the whole dictionary.`,
};
