import { WEEKS_SHOWN } from '../../limits/progress.ts';
import type { Link } from '../../text/grammar.ts';
import { count, number, plural } from './grammar.ts';

const dayAs = (options: Intl.DateTimeFormatOptions): ((day: string) => string) => {
  const format = new Intl.DateTimeFormat('fr', { ...options, timeZone: 'UTC' });
  return (day) => format.format(Date.parse(day));
};

export const progress = {
  title: '### 📈 Tes progrès',
  known: (words: number) => count(words, 'su'),
  learning: (words: number) => `${number(words)} en cours`,
  fresh: (words: number) => count(words, 'nouveau', 'nouveaux'),
  words: (shares: readonly string[]) => `Mots : ${shares.join(' · ')}`,
  streak: (days: number) => `🔥 Série : ${count(days, 'jour')} de suite`,
  noStreak: "Révise aujourd'hui pour commencer une série.",
  share: (percent: number) => `🎯 ${percent}\u00a0% de bonnes réponses en ${WEEKS_SHOWN} semaines`,
  past: 'Réponses par semaine',
  week: (first: string, total: number, missed: number) =>
    `Dès le ${first} : ${number(total)}${missed > 0 ? `, dont ${count(missed, 'ratée')}` : ''}`,
  coming: 'Cartes à revoir',
  today: "aujourd'hui",
  date: dayAs({ day: '2-digit', month: '2-digit' }),
  weekday: dayAs({ weekday: 'short' }),
  initial: dayAs({ weekday: 'narrow' }),
  legend: { right: 'bonnes', missed: 'ratées' },
  description: 'Tes mots sus, tes réponses des dernières semaines et les cartes à revoir, comme dans le texte.',
  hardest: 'Les mots les plus difficiles',
  missed: (times: number) => `raté ${number(times)} fois`,
  reviseHardest: 'Réviser ces mots',
  noHardest: "Aucun mot ne te résiste pour l'instant.",
  setAside: (words: number) => `Mis de côté : ${count(words, 'mot')}`,
  pickOne: 'Reprendre un mot mis de côté',
  bringAllBack: 'Tout reprendre',
  broughtBack: (key: string) => `✅ ${key} revient dans tes révisions.`,
  allBroughtBack: '✅ Tous les mots mis de côté reviennent dans tes révisions.',

  report: {
    title: '### 👥 Suivi',
    nobody: (link: Link) =>
      `Personne ne suit encore cette liste dans ce serveur. Invite les membres à la suivre dans ${link('listes')}, ou reposte sa fiche avec ${link('dico publier')}.`,
    count: (followers: number) =>
      `${count(followers, 'membre')} ${plural(followers, 'suit', 'suivent')} cette liste dans ce serveur.`,
    privacy: 'Qui suit en privé compte dans ce total, et nulle part ailleurs.',
    follower: (seen: number, known: number, day: string) => `${count(seen, 'vu')}, ${count(known, 'su')} · le ${day}`,
    notStarted: 'pas encore de réponse',
    day: dayAs({ dateStyle: 'short' }),
    followers: 'Où en est chacun',
    mostMissed: 'Les mots les plus ratés',
    legend: { known: 'sus', seen: 'vus' },
    description: 'Pour chaque membre de cette page, ses mots sus et vus, comme dans le texte.',
    file: 'suivi.csv',
    columns: ['Nom', 'Mots vus', 'Mots sus', 'Dernier jour'],
    notPublished: (link: Link) =>
      `Ce dico n'est pas publié dans ce serveur. Publie-le avec ${link('dico publier')}, ou ouvres-en un autre avec ${link('dico ouvrir')}.`,
  },
};
