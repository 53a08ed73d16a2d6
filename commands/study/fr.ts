// What the bot says in study sessions, progress reports and reminders, in French.

import { count, number, plural, quoted } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../src/study/answers.ts';
import { STUDY_DAY_STARTS_AT } from '../../src/study/learners.ts';
import { WEEKS_SHOWN } from '../../src/study/progress.ts';
import { IGNORED_REMINDER_LIMIT } from '../../src/study/reminders.ts';
import { IDLE_DAYS } from '../../src/study/report.ts';
import { EXTRA_NEW_CARDS } from '../../src/study/session.ts';
import { gold } from '../character/fr.ts';

export const revision = {
  card: (position: number, total: number) => `Carte\u00a0${number(position)}\u00a0/\u00a0${number(total)}`,
  returning: '🔁 On la revoit',
  reveal: 'Voir la réponse',
  stop: 'Terminer',
  resume: 'Continuer',
  more: `Encore ${EXTRA_NEW_CARDS}`,
  answer: 'Répondre',
  yourAnswer: 'Ta réponse',
  dontKnow: 'Je ne sais pas',
  overrule: "J'avais raison",
  back: 'Revenir',
  backMeans: 'Annule ta dernière réponse',
  setAside: 'Mettre de côté',
  wasSetAside: (link: Link, word: string) =>
    `💤 Mot mis de côté : **${word}**. Tu le retrouveras dans ${link('dico progres')}.`,
  ungraded: {
    corrected: '✏️ Ce mot a été corrigé entre-temps : ta réponse ne compte pas. Le voici à jour.',
    gone: '🗑️ Ce mot a été retiré entre-temps : on passe à la suite.',
  },
  earned: `💰 +${gold(1)} pour ${RIGHT_ANSWERS_PER_COIN} bonnes réponses`,
  grades: { again: 'À revoir', hard: 'Difficile', good: 'Bien', easy: 'Facile' },
  units: {
    minutes: (value: number) => `${value} min`,
    hours: (value: number) => `${value} h`,
    days: (value: number) => `${value} j`,
    months: (value: number) => `${value} mois`,
    years: (value: number) => count(value, 'an'),
  },
  summary: (seen: number, missed: number) =>
    `🎓 **Séance terminée** : ${count(seen, 'carte vue', 'cartes vues')}, ${seen > missed ? count(seen - missed, 'juste') : 'aucune'} du premier coup.`,
  misses: 'À retravailler :',
  nothingDue: "Rien à réviser pour l'instant.",
  passed: (passed: number, size: number) => `🎯 ${count(passed, 'mot réussi', 'mots réussis')} sur ${number(size)}.`,
  nothingToTest: 'Rien à tester : ici, chaque mot est réussi ou mis de côté.',
  limitReached: 'Tu as vu toutes tes nouvelles cartes du jour.',
  upToDate: {
    chapter: 'Tu es à jour dans ce chapitre.',
    side: 'Tu es à jour dans ce sens.',
    list: 'Tu es à jour dans cette liste.',
    all: 'Tu es à jour dans tes révisions.',
  },
  chapterGone: (link: Link) => `Ce chapitre n'existe plus. Choisis-en un autre avec ${link('dico reviser')}.`,
  nothingYet: (link: Link) =>
    `Choisis une liste dans ${link('listes')}, ou note tes mots avec ${link('dico ajouter')}.`,
  afterwards: (link: Link) =>
    `Vois où tu en es avec ${link('dico progres')}, et règle ton rappel dans ${link('dico reglages')}.`,
  stopped: 'Séance terminée.',
  workload: (due: number, fresh: number) =>
    `À réviser aujourd'hui : ${count(due, 'carte')} à revoir, ${count(fresh, 'nouvelle')}.`,
  elsewhere: (due: number, fresh: number) =>
    `Il te reste ailleurs ${[due > 0 && `${count(due, 'carte')} à revoir`, fresh > 0 && count(fresh, 'nouvelle carte', 'nouvelles cartes')].filter(Boolean).join(' et ')}.`,
  newWordsIn: (name: string) => `Des mots nouveaux t'attendent dans ${name}.`,
  next: (when: string) => `Prochaine révision ${when}.`,
  beforeAnExam: (link: Link) =>
    `Avant un contrôle, ${link('dico reviser')} ${link.option('dico reviser tout', 'True')} reprend tous les mots d'une liste, à choisir avec ${link.option('dico reviser dico')}.`,
  help: (link: Link) => `**Pour toi**
${link('dico reviser')} : tes mots du jour, avec des cartes, des choix ou par écrit
${link('dico progres')} : où tu en es
${link('dico reglages')} : rythme et rappel`,

  verdicts: {
    right: '✅ **Juste**',
    almost: '🟡 **Presque**',
    wrong: '❌ **Faux**',
    unknown: '🤔 **Voici la réponse**',
  },
  typed: (typed: string) => `Tu as répondu : ${typed}`,
  differences: {
    missingArticle: "Il manque l'article.",
    accents: 'Attention aux accents.',
    kana: 'Attention : hiragana ou katakana ?',
    letter: 'À une lettre près.',
    empty: "Il n'y a aucun mot dans ta réponse.",
    otherEntry: "C'est un autre mot de la liste.",
    wrongArticle: "Ce n'est pas le bon article.",
    extraArticle: "La réponse attendue n'a pas d'article.",
    wrongMeaning: "L'un des sens est faux.",
    number: "Ce n'est pas le bon nombre.",
    vowel: "Ce n'est pas la bonne voyelle.",
    part: "Ce n'est qu'une partie de la réponse.",
  },
};

const dayAs = (options: Intl.DateTimeFormatOptions): ((day: string) => string) => {
  const format = new Intl.DateTimeFormat('fr', { ...options, timeZone: 'UTC' });
  return (day) => format.format(Date.parse(day));
};

const shortDay = dayAs({ day: '2-digit', month: '2-digit' });

export const progress = {
  title: '### 📈 Tes progrès',
  known: (words: number) => `${number(words)} acquis`,
  learning: (words: number) => `${number(words)} en cours`,
  fresh: (words: number) => count(words, 'nouveau', 'nouveaux'),
  words: (shares: readonly string[]) => `Mots : ${shares.join(' · ')}`,
  knownMeans: 'Un mot est acquis quand il peut attendre plusieurs jours avant de revenir.',
  streak: (days: number) => `🔥 Série : ${count(days, 'jour', 'jours de suite')}`,
  noStreak: "Révise aujourd'hui pour commencer une série.",
  share: (percent: number) => `🎯 ${percent}\u00a0% de bonnes réponses en ${WEEKS_SHOWN} semaines`,
  score: (seen: number, passed: number, size?: number) =>
    `${count(seen, 'vu')}, ${count(passed, 'réussi')}${size === undefined ? '' : ` sur ${number(size)}`}`,
  passedMeans:
    'Un mot est réussi quand ta première réponse du jour est juste, en mode choix ou écrit. Sinon, retente demain.',
  selfGraded: 'Les cartes où tu te notes toi-même ne comptent pas.',
  due: (day: string) => `pour\u00a0le\u00a0${shortDay(day)}`,
  test: 'Me tester',
  testChapter: 'Me tester sur un chapitre',
  lists: 'Tes listes',
  list: (name: string, known: number, size: number, due: number) =>
    `${name} · ${number(known)}/${number(size)}\u00a0acquis${due > 0 ? ` · **${number(due)}\u00a0à\u00a0revoir**` : ''}`,
  moreLists: (lists: number, due: number) =>
    `Et ${count(lists, 'autre liste', 'autres listes')}${due > 0 ? `, avec ${count(due, 'carte')} à revoir` : ''}.`,
  past: 'Réponses par semaine',
  week: (first: string, total: number, missed: number) =>
    `Dès le ${first} : ${number(total)}${missed > 0 ? `, dont ${count(missed, 'ratée')}` : ''}`,
  coming: 'Cartes à revoir',
  today: "aujourd'hui",
  date: shortDay,
  weekday: dayAs({ weekday: 'short' }),
  initial: dayAs({ weekday: 'narrow' }),
  legend: { right: 'bonnes', missed: 'ratées' },
  hardest: 'Tes mots les plus ratés',
  missed: (times: number) => `raté ${number(times)} fois`,
  reviseHardest: 'Réviser ces mots',
  noHardest: "Aucun mot ne te résiste pour l'instant.",
  setAside: (words: number) => `Mis de côté : ${count(words, 'mot')}`,
  pickOne: 'Remettre en révision…',
  bringAllBack: 'Tout remettre en révision',
  broughtBack: (key: string) => `✅ ${key} revient dans tes révisions.`,
  allBroughtBack: '✅ Tous les mots mis de côté reviennent dans tes révisions.',

  report: {
    title: '### 👥 Suivi',
    nobody: (link: Link) =>
      `Personne ne suit encore cette liste dans ce serveur. Invite les membres à la suivre dans ${link('listes')}, ou reposte sa fiche avec ${link('dico publier')}.`,
    count: (followers: number) =>
      `${count(followers, 'membre')} ${plural(followers, 'suit', 'suivent')} cette liste dans ce serveur.`,
    privacy: (followers: number) => `Dont ${number(followers)} en privé, sans nom ni chiffres.`,
    idle: (followers: number) => `Dont ${number(followers)} sans réponse depuis ${IDLE_DAYS} jours.`,
    misses: (misses: number) => `${number(misses)}\u00a0${plural(misses, 'erreur')}`,
    lastDay: (day: string) => `le ${shortDay(day)}`,
    passedMeans: "Un mot est réussi s'il était juste du premier coup à sa dernière révision en mode choix ou écrit.",
    notStarted: 'pas encore de réponse',
    mostMissed: 'Les mots les plus ratés',
    legend: { passed: 'réussis', seen: 'vus' },
    description: 'Pour chaque membre de cette page, ses mots réussis et vus, comme dans le texte.',
    file: 'suivi.csv',
    columns: ['Nom', 'Mots vus', 'Mots réussis', 'Dernier jour', 'Erreurs'],
    chapterColumn: (name: string, size: number) => `${name} (réussis sur ${size})`,
    cannotPublish: (link: Link) =>
      `Ce dico n'est pas publié ici. Si tu en as publié un autre, choisis-le avec ${link.option('dico suivi dico')}. Tes propres résultats sont dans ${link('dico progres')}.`,
    notPublished: (link: Link) =>
      `Ce dico n'est pas publié dans ce serveur. Publie-le avec ${link('dico publier')}, ou choisis-en un autre avec ${link.option('dico suivi dico')}.`,
  },
};

const atHour = (hour: number): string => `${hour}\u00a0h`;

export const reminders = {
  settings: {
    title: '### ⚙️ Tes réglages de révision',
    saved: "✅ C'est noté.",
    newCards: (cards: number) => `🆕 Nouvelles cartes par jour : **${number(cards)}**`,
    zone: (zone: string, time: string) => `🌍 Fuseau horaire : ${zone} (il y est ${time})`,
    reminder: (hour: number) => `🔔 Rappel : à **${atHour(hour)}**, les jours où des cartes t'attendent`,
    noReminder: '🔕 Rappel : **aucun**',
    stoppedBy: {
      refusal: "Discord a refusé le dernier : tes messages privés m'étaient fermés.",
      silence: `Je les ai arrêtés après ${IGNORED_REMINDER_LIMIT} rappels sans révision.`,
    },
    trialSent: "Je viens de t'envoyer un essai en message privé.",
    howCounted: `Ta journée de révision change à ${atHour(STUDY_DAY_STARTS_AT)} du matin. Le nombre de nouvelles cartes vaut pour toutes tes listes ensemble. Un chapitre à savoir pour bientôt peut en demander plus.`,
    howTo: (link: Link) =>
      `Pour les changer : ${link('dico reglages')} avec ${link.option('dico reglages nouvelles', 10)}, ${link.option('dico reglages rappel', 18)} ou ${link.option('dico reglages fuseau')}.`,
    unknownZone: (typed: string) =>
      `Je ne connais pas le fuseau ${quoted(typed)}. Tape le nom d'une grande ville proche, puis choisis dans la liste : Europe/Paris, par exemple. Rien n'a changé.`,
    outOfRange: (option: string, least: number, most: number) =>
      `${option} attend un nombre entier de ${number(least)} à ${number(most)}. Rien n'a changé.`,
    refused: (link: Link, hour: number) =>
      `Discord refuse que je t'écrive en privé : **tu n'auras pas de rappel**. Dans le menu d'un serveur où je suis, ouvre ${quoted('Paramètres de confidentialité')} et autorise les messages privés. Vérifie aussi que tu ne m'as pas bloqué, puis refais ${link('dico reglages')} ${link.option('dico reglages rappel', hour)}.`,
    unanswered: "Discord n'a pas pris mon message d'essai, et **ton rappel n'a pas changé**. Réessaie dans une minute.",
  },
  trial: (hour: number, zone: string) =>
    `🔔 **Ceci est un essai.** Je t'écrirai ici à **${atHour(hour)}** (${zone}), les jours où des cartes t'attendent et où tu n'as pas encore révisé.`,
  due: (cards: number) => `🔔 Tu as **${count(cards, 'carte')}** à réviser aujourd'hui.`,
  last: `C'est mon ${IGNORED_REMINDER_LIMIT}ᵉ rappel sans révision, et le dernier : si tu ne révises pas d'ici demain, j'arrête de t'écrire.`,
  revise: 'Réviser',
  stop: 'Arrêter les rappels',
  stopped: (link: Link) =>
    `🔕 Je ne t'enverrai plus de rappel. Pour en recevoir de nouveau : ${link('dico reglages')} ${link.option('dico reglages rappel', 18)}.`,
};
