// What tournaments say in French. en.ts must match its type.

import { count, quoted } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { GOLD_LIMIT, type Settings } from '../../src/settings/settings.ts';
import {
  FEWEST_ENTRANTS,
  FINALIST_PERCENT,
  MEETING_MINUTES,
  MOST_ENTRANTS,
  OPEN_TOURNAMENT_LIMIT,
} from '../../src/tournaments/rules.ts';
import { gold } from '../character/fr.ts';

const prize = (amount: number): string => (amount > 0 ? ` et reçoit ${gold(amount)}` : '');

export const tournament = {
  titles: { duel: '### 🏟️ Tournoi de duels', classic: '### 🏟️ Tournoi de bataille' },
  duration: (minutes: number) => {
    if (minutes % (24 * 60) === 0) return count(minutes / (24 * 60), 'jour');
    return minutes % 60 === 0 ? count(minutes / 60, 'heure') : count(minutes, 'minute');
  },
  terms: (host: string, duration: string) => `Organisé par ${host} · ${duration} par tour`,
  fee: (fee: number, pot: number) =>
    `💰 Entrée : ${gold(fee)} · Cagnotte : ${gold(pot)}\n-# ${100 - FINALIST_PERCENT}\u00a0% à la première place, ${FINALIST_PERCENT}\u00a0% à la deuxième`,
  entrants: (entrants: number) =>
    `**Participants : ${entrants} / ${MOST_ENTRANTS}**${entrants < FEWEST_ENTRANTS ? ` · ${FEWEST_ENTRANTS} au minimum` : ''}`,
  expires: (when: string) => `Si personne ne le lance, ce tournoi sera annulé ${when}.`,
  enter: 'Participer',
  leave: 'Quitter',
  start: 'Lancer',
  cancel: 'Annuler',
  play: 'Jouer mon match',

  /** From the final backwards. */
  rounds: [
    'Finale',
    'Demi-finales',
    'Quarts de finale',
    'Huitièmes de finale',
    'Seizièmes de finale',
    'Trente-deuxièmes de finale',
  ],
  versus: (first: string, second: string) => `${first} contre ${second}`,
  unopposed: (name: string) => `${name} n'a plus d'adversaire, et n'a qu'à venir pour gagner`,
  results: {
    game: (winner: string, loser: string) => `✅ ${winner} bat ${loser}`,
    forfeit: (winner: string, loser: string) => `✅ ${winner} bat ${loser} · forfait`,
    absence: (winner: string, loser: string) => `✅ ${winner} bat ${loser} · absence`,
    first: (winner: string, loser: string) => `✅ ${winner} devance ${loser} · là en premier`,
    seed: (winner: string, loser: string) => `✅ ${winner} devance ${loser} · tête de série`,
  },
  nobodyLeft: "❌ Un match n'a plus de joueur",
  byes: (names: string) => `⏩ Sans match à ce tour : ${names}`,
  pictured: 'Le tableau du tournoi. Le texte qui suit en donne chaque match.',
  howToMeet: `Appuie sur ${quoted('Jouer mon match')} : il commence si ton adversaire appuie aussi dans les ${MEETING_MINUTES} minutes.`,
  roundEnds: (when: string) => `Fin du tour ${when}.`,
  roundEndsWithGames: 'Fin du tour après les matchs en cours.',
  winner: (name: string, amount: number) => `🏆 ${name} remporte le tournoi${prize(amount)}\u00a0!`,
  finalist: (name: string, amount: number) => `🥈 ${name} est finaliste${prize(amount)}.`,
  closed: {
    cancelled: 'Le tournoi est annulé.',
    expired: "Le tournoi est annulé : personne ne l'a lancé.",
    deserted: "Personne n'est venu jouer la finale : le tournoi n'a pas de vainqueur.",
    unseen: "Le tournoi est annulé : je n'ai pas pu publier son message.",
  },
  feesReturned: '💰 Toutes les entrées sont rendues.',
  unreadable: "Je n'arrive plus à lire ce tournoi. Il est fermé, et les entrées sont rendues.",

  roundBegins: (round: string) => `### 🏟️ ${round}`,
  callsBack: (called: string, caller: string) => `🔔 ${called}, ${caller} est là pour votre match du tournoi.`,
  replayDraw: (first: string, second: string) =>
    `🤝 Pas de vainqueur entre ${first} et ${second} : rejouez le match. Si cela se reproduit, la meilleure tête de série passe.`,
  replayVoid: (first: string, second: string) =>
    `🔁 Le match entre ${first} et ${second} n'a pas pu se jouer : relancez-le.`,
  ends: '### 🏟️ Fin du tournoi',
  showBracket: 'Voir le tableau',

  waitingFor: (opponent: string) =>
    `✋ C'est noté. Le match commence si ${opponent} appuie dans les ${MEETING_MINUTES} minutes. Si c'est plus tard, je te rappelle.`,
  callingBack: (opponent: string) =>
    `🔔 Je rappelle ${opponent}, qui a appuyé plus tôt. Le match commence si sa réponse arrive dans les ${MEETING_MINUTES} minutes.`,
  cameFirst: (when: string) =>
    `Tu étais là en premier : si le match n'a pas lieu, tu gagnes à la fin du tour, ${when}.`,
  cameSecond: (opponent: string, when: string) =>
    `${opponent} était là en premier, et gagne donc si le match n'a pas lieu avant la fin du tour, ${when}.`,
  wonAlone: "🏆 Tu n'as plus d'adversaire : tu remportes le tournoi\u00a0!",
  underWay: 'Ton match a déjà commencé.',
  showTable: 'Aller à la table',
  askLeave: "**Quitter le tournoi ?** Tu déclares forfait, et c'est définitif.",
  feeStays: (fee: number) => `Ton entrée de ${gold(fee)} reste dans la cagnotte, et tu ne recevras aucun prix.`,
  leavingResigns: 'Tu abandonnes aussi ton match en cours.',
  left: 'Tu as quitté le tournoi.',
  askCancel: "**Annuler le tournoi en cours ?** Personne ne le gagnera, et c'est définitif.",
  feesWillReturn: 'Toutes les entrées seront rendues.',

  match: (players: string) => `🏟️ Match de tournoi : ${players}`,
  resigningLosesMatch: 'Tu perdras ce match du tournoi.',

  cannotAnnounce: (isThread: boolean) =>
    `Je dois pouvoir annoncer les tours dans ce salon. Essaie ailleurs, ou demande qu'on m'y donne les permissions ${quoted('Voir le salon')} et ${quoted(isThread ? 'Envoyer des messages dans les fils' : 'Envoyer des messages')}.`,
  refusals: {
    badTerms: `L'entrée va de 0 à ${gold(GOLD_LIMIT)}, et le délai se choisit dans la liste.`,
    feesOff: "Les mises sont désactivées sur ce serveur : seul un tournoi sans entrée peut s'y jouer.",
    tooManyTournaments: `Tu organises déjà ${OPEN_TOURNAMENT_LIMIT} tournois ici. Attends la fin de l'un d'eux, ou annules-en un qui n'a pas commencé.`,
    noTournament: "Ce tournoi n'existe plus.",
    over: 'Ce tournoi est terminé.',
    calledOff: 'Ce tournoi est annulé, et toute entrée payée est rendue.',
    begun: "Le tournoi a commencé : on ne peut plus s'y inscrire.",
    full: `Le tournoi est complet, avec ${MOST_ENTRANTS} participants.`,
    alreadyIn: 'Tu participes déjà à ce tournoi.',
    notIn: `Tu ne participes pas à ce tournoi. Pour t'inscrire, appuie sur ${quoted('Participer')}.`,
    notTheHost: 'Ce bouton est réservé à la personne qui organise le tournoi, et à qui gère le serveur.',
    notAManager: `Le tournoi a commencé : seul un gestionnaire du serveur peut l'annuler. Pour t'en retirer, appuie sur ${quoted('Quitter')}.`,
    tooFew: `Il faut au moins ${FEWEST_ENTRANTS} participants. Attends que d'autres appuient sur ${quoted('Participer')}.`,
    noMatch: "Tu n'as pas de match dans ce tournoi.",
    out: "Ton tournoi s'arrête là.",
    through: "Tu passes déjà au tour suivant. Je te préviens dès qu'il commence.",
  },
  /** Each hint is appended to the refusal of the same name, unless the server has switched games off. */
  hints: {
    noTournament: (link: Link) => `Organises-en un avec ${link('tournoi')}.`,
    over: (link: Link) => `Organises-en un autre avec ${link('tournoi')}.`,
    calledOff: (link: Link) => `Organises-en un autre avec ${link('tournoi')}.`,
    full: (link: Link) => `Organises-en un autre avec ${link('tournoi')}.`,
    noMatch: (link: Link) => `Organise le tien avec ${link('tournoi')}.`,
    out: (link: Link) => `Tu peux toujours lancer un défi avec ${link('bataille')}.`,
  },
  help: (link: Link, on: Settings) =>
    `**Tournoi** : ${link('tournoi')} réunit de ${FEWEST_ENTRANTS} à ${MOST_ENTRANTS} membres, à élimination directe.` +
    (on.stakes ? ` Avec une ${link.option('tournoi entree')}, la cagnotte va aux finalistes.` : ''),
};
