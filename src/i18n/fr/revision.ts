import { EXTRA_NEW_CARDS, RIGHT_ANSWERS_PER_COIN } from '../../limits/learning.ts';
import type { Link } from '../../text/grammar.ts';
import { count, gold, number } from './grammar.ts';

export const revision = {
  card: (position: number, total: number) => `🧠 Carte ${number(position)} / ${number(total)}`,
  returning: '🔁 On la revoit',
  reveal: 'Voir la réponse',
  stop: 'Terminer',
  resume: 'Continuer',
  more: `Encore ${EXTRA_NEW_CARDS}`,
  answer: 'Répondre',
  yourAnswer: 'Ta réponse',
  dontKnow: 'Je ne sais pas',
  missed: '🤔 **À revoir**',
  overrule: "J'avais raison",
  back: 'Revenir',
  setAside: 'Mettre de côté',
  wasSetAside: (link: Link) => `💤 Carte mise de côté. Tu la retrouveras dans ${link('dico progres')}.`,
  earned: `💰 +${gold(1)} pour ${RIGHT_ANSWERS_PER_COIN} bonnes réponses`,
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
  nothingYet: (link: Link) =>
    `Choisis une liste toute prête dans ${link('listes')}, ou note tes mots avec ${link('dico ajouter')}.`,
  afterwards: (link: Link) =>
    `Vois où tu en es avec ${link('dico progres')}, et demande un rappel dans ${link('dico reglages')}.`,
  stopped: 'Séance terminée.',
  workload: (due: number, fresh: number) =>
    `À réviser aujourd'hui : ${count(due, 'carte')} à revoir, ${count(fresh, 'nouvelle')}.`,
  reverseDue: (due: number) => `Dans l'autre sens : ${count(due, 'carte')} à revoir.`,
  nothingThisWay: 'Rien à réviser dans ce sens.',
  turnAround: (link: Link) => `Change de sens avec ${link('dico reviser')} ${link.option('dico reviser sens')}.`,
  next: (when: string) => `Prochaine révision ${when}.`,
  beforeAnExam: (link: Link) =>
    `Avant un contrôle, ${link('dico reviser')} ${link.option('dico reviser tout', 'True')} reprend tous les mots.`,
};
