import type { Link } from '../words.ts';
import { count, number } from './grammar.ts';

export const revision = {
  card: (position: number) => `🧠 Carte ${number(position)}`,
  returning: '🔁 On la revoit',
  reveal: 'Voir la réponse',
  stop: 'Terminer',
  resume: 'Continuer',
  howWell: 'Tu la savais ? Chaque bouton dit quand elle reviendra.',
  grades: { again: 'À revoir', hard: 'Difficile', good: 'Bien', easy: 'Facile' },
  units: {
    minutes: (value: number) => `${value} min`,
    hours: (value: number) => `${value} h`,
    days: (value: number) => `${value} j`,
    months: (value: number) => `${value} mois`,
    years: (value: number) => count(value, 'an'),
  },
  summary: (seen: number, missed: number) =>
    `🎓 **Séance terminée** : ${count(seen, 'carte vue', 'cartes vues')}, ${count(seen - missed, 'sue')} du premier coup.`,
  misses: 'À retravailler :',
  nothingDue: "Rien à réviser pour l'instant.",
  stopped: 'Séance terminée.',
  workload: (due: number, fresh: number) =>
    `À réviser aujourd'hui : ${count(due, 'carte')} à revoir, ${count(fresh, 'nouvelle')}.`,
  reverseDue: (due: number) => `Dans l'autre sens : ${count(due, 'carte')} à revoir.`,
  next: (when: string) => `Prochaine révision ${when}.`,
  beforeAnExam: (link: Link) => `Avant un contrôle, ${link('dico reviser')} \`tout:True\` reprend tout le dico.`,
};
