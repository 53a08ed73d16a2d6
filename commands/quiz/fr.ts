// What the quiz says in French, in the order in which it is played. en.ts must match its type.

import { count, number, plural, quoted } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { PAUSE_MINUTES, QUIZ_RESULT_DAYS, SILENT_QUESTIONS, TURNOUT_TO_PAY } from '../../src/quiz/rules.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import { CHOICE_COUNT } from '../../src/study/questions.ts';
import { gold } from '../character/fr.ts';

const points = (value: number): string => count(value, 'point');
const MANAGERS_ONLY =
  "C'est un de tes dicos, et il n'est pas publié ici. Dans ce serveur, seuls les gestionnaires publient, ou lancent un quiz sur un tel dico.";
const chooseOffered = (link: Link): string =>
  `Relance ${link('quiz')} et choisis une liste du serveur parmi les suggestions, ou une liste toute prête.`;
const avoidTyping = (link: Link): string =>
  `Change de ${link.option('quiz sens')}, ou joue avec ${link.option('quiz mode', 'choix')}.`;

export const quiz = {
  title: (list?: string) => (list === undefined ? '### 🎯 Quiz' : `### 🎯 Quiz : ${list}`),
  terms: (questions: number, seconds: number, isTyped: boolean) =>
    `${count(questions, 'question')} de ${seconds} secondes, ${isTyped ? 'par écrit' : 'à choix'}.`,
  listBy: (author: string) => `Liste créée par ${author}.`,
  starterList: 'Liste toute prête.',
  hostedBy: (host: string) => `Proposé par ${host}, qui verra les résultats.`,
  showsNotes: '📝 Tout le salon verra la **note** de chaque mot, avec sa réponse.',
  players: (value: number) => `👥 ${count(value, 'joueur')}`,
  expires: (when: string) => `Si personne ne le lance, ce quiz sera annulé ${when}.`,
  join: 'Participer',
  start: 'Lancer',
  cancel: 'Annuler',

  question: (position: number, total: number) => `🎯 Question ${position} sur ${total}`,
  answer: 'Répondre',
  formTitle: (position: number) => `Question ${position}`,
  formLabel: 'Ta réponse',
  closes: (when: string) => `⏱️ Fin ${when}`,
  answered: (value: number, players: number) =>
    count(value, 'réponse') + (players > 0 ? ` sur ${number(players)}` : ''),
  hostSees: (host: string) => `${host} verra les résultats.`,
  paused: (when: string) => `⏸️ **En pause.** Si personne ne le reprend, le quiz s'arrêtera ${when}.`,
  pause: 'Pause',
  resume: 'Reprendre',
  skip: 'Passer',
  stop: 'Arrêter',

  skipped: '⏭️ Question passée : elle ne compte pour personne.',
  verdicts: { right: 'Juste', almost: 'Presque', wrong: 'Faux' },
  leaders: '**En tête**',
  points,
  tied: (value: number) => `et ${count(value, 'autre')} à égalité`,
  next: (when: string) => `Question suivante ${when}.`,
  last: (when: string) => `Résultats ${when}.`,

  played: (questions: number, players: number) => `${count(questions, 'question')}, ${count(players, 'joueur')}.`,
  endings: {
    finished: '🏁 **Quiz terminé.**',
    stopped: '🏁 **Quiz arrêté.**',
    silent: `🏁 **Quiz terminé** après ${SILENT_QUESTIONS} questions sans réponse.`,
    expired: `🏁 **Quiz arrêté** après ${PAUSE_MINUTES} minutes de pause en tout.`,
    lost: '🏁 **Quiz interrompu** : Discord a refusé son message.',
    erased: '🏁 **Quiz interrompu** : ses mots ont été effacés.',
  },
  cancelled: 'Ce quiz est annulé.',
  expired: "Ce quiz est annulé : personne ne l'a lancé.",
  unreadable: "Ce quiz n'existe plus.",
  noPoints: "Personne n'a marqué de point.",
  reward: (amount: number) => (amount > 0 ? `+${gold(amount)}` : "maximum d'or atteint aujourd'hui"),
  unpaid: `Pas d'or cette fois : il faut au moins ${TURNOUT_TO_PAY.players} joueurs qui répondent, et ${TURNOUT_TO_PAY.questions} questions.`,
  podium: (places: string) => `Podium du quiz : ${places}`,
  hardest: '**Les mots les plus ratés**',
  found: (value: number, answered: number) => `${number(value)} sur ${number(answered)}`,
  kept: `${quoted('Mes erreurs')} ne s'affiche que pour toi. Les résultats sont gardés ${QUIZ_RESULT_DAYS} jours.`,
  mistakes: 'Mes erreurs',
  results: 'Résultats',
  replay: 'Rejouer',

  joined: '✅ Tu participes.',
  alreadyJoined: '✅ Tu participes déjà.',
  recorded: (position: number, answer: string) => `📨 Réponse ${position} enregistrée : ${answer}`,

  own: (rank: number, players: number, value: number, questions: number) =>
    `🎯 **Rang ${number(rank)} sur ${number(players)}**, avec ${points(value)} sur ${questions}.`,
  scoredNothing: '🎯 Aucun point cette fois.',
  flawless: 'Aucune erreur, bravo !',
  missed: (value: number) => `**${count(value, 'mot')} à revoir**`,
  wordsErased: 'Les mots de ce quiz ont été effacés avec les données de leur auteur.',
  add: 'Ajouter à mon dico',
  wholeList: 'Pour réviser toute la liste chaque jour, suis-la.',
  added: (added: number, kept: number) =>
    `✅ ${count(added, 'mot ajouté', 'mots ajoutés')} à ton dico.` +
    (kept > 0 ? ` ${number(kept)} ${plural(kept, 'y était', 'y étaient')} déjà.` : ''),

  fileName: 'resultats-quiz',
  columns: { name: 'Nom', points: 'Points', skipped: 'Passée' },
  resultsReady: '📊 Voici les résultats : une ligne par joueur, une colonne par question.',
  owed: (when: string) => `Ton quiz du ${when} a perdu son message, mais pas ses résultats.`,

  notAMember:
    "Je ne suis pas membre de ce serveur, et je ne pourrais donc pas tenir le message du quiz à jour. Demande à un gestionnaire de m'y inviter.",
  cannotSee: `Il me manque la permission ${quoted('Voir le salon')} ici : sans elle, je ne peux pas tenir le message du quiz à jour. Demande qu'on me la donne, ou choisis un autre salon.`,
  busy: (url?: string) =>
    `Ce salon a déjà ${url ? `[un quiz en cours](${url})` : 'un quiz en cours'}. Rejoins-le, ou attends sa fin.`,
  refusals: {
    noList: () => 'Je ne trouve pas cette liste parmi les tiennes et celles de ce serveur.',
    managersOnly: () => MANAGERS_ONLY,
    managersOnlyNow: () => `${MANAGERS_ONLY} Appuie sur ${quoted('Annuler')} pour libérer le salon.`,
    emptyList: (link: Link) =>
      `Cette liste est vide. Remplis-la avec ${link('dico ajouter')} ou ${link('dico importer')}, ou choisis-en une autre.`,
    allHidden: (link: Link) =>
      `Tous les chapitres de cette liste sont masqués. Nommes-en un avec ${link.option('quiz chapitre')}, ou ouvre-le avec ${link('dico chapitre')}.`,
    noChapter: () => "Ce chapitre n'est pas disponible dans cette liste.",
    tooFewAnswers: () => `Il faut au moins ${CHOICE_COUNT} réponses différentes dans la liste pour proposer des choix.`,
    answersTooLong: () => `Toutes les réponses de cette liste dépassent ${TYPED_ANSWER_LIMIT} caractères.`,
    chapterAnswersTooLong: () => `Toutes les réponses de ce chapitre dépassent ${TYPED_ANSWER_LIMIT} caractères.`,
    notYourList: (link: Link) =>
      `Cette liste n'est pas ouverte à tous ici : tu ne peux pas la rejouer. Choisis-en une autre avec ${link('quiz')}.`,
    over: () => 'Ce quiz est fini.',
    gone: () => `Je n'ai plus ces résultats : je les garde ${QUIZ_RESULT_DAYS} jours.`,
    closed: () => 'Trop tard : cette question est fermée.',
    alreadyAnswered: () => 'Tu as déjà répondu : seule ta première réponse compte.',
    emptyAnswer: () => `Ta réponse est vide, et ne compte pas. Appuie de nouveau sur ${quoted('Répondre')}.`,
    hostStarts: () =>
      `Seule la personne qui a proposé ce quiz peut le lancer. Appuie sur ${quoted('Participer')} en attendant.`,
    hostControls: () => 'Ce bouton est réservé à la personne qui a proposé ce quiz et aux gestionnaires du serveur.',
    hostReads: () =>
      `Seule la personne qui a proposé ce quiz en reçoit les résultats. Les tiens sont dans ${quoted('Mes erreurs')}.`,
    notAPlayer: () => "Tu n'as pas joué à ce quiz.",
  },
  /** Each follows the refusal of the same name, unless the server has switched /quiz off. */
  hints: {
    noList: (link: Link) => `Relance ${link('quiz')} et choisis une des suggestions.`,
    managersOnly: chooseOffered,
    managersOnlyNow: chooseOffered,
    tooFewAnswers: (link: Link) => `Ajoute des mots à cette liste, ou joue avec ${link.option('quiz mode', 'écrit')}.`,
    answersTooLong: avoidTyping,
    chapterAnswersTooLong: avoidTyping,
    noChapter: (link: Link) => `Choisis-en un autre avec ${link('quiz')}.`,
    over: (link: Link) => `Lance le prochain avec ${link('quiz')}.`,
  },
  help: (link: Link) => `**En direct**
${link('quiz')} : tout le salon joue sur une liste ou un chapitre, puis chacun voit ses erreurs`,
};
