import { OPEN_TABLE_LIMIT, TRICK_LIMIT } from '../../limits/war.ts';
import type { Link } from '../../text/grammar.ts';
import { count, gold, number, quoted } from './grammar.ts';

const tricks = (played: number): string => count(played, 'pli');
const cards = (size: number): string => count(size, 'carte');

export const war = {
  faces: { jack: 'Valet', queen: 'Dame', king: 'Roi', ace: 'As' },
  letters: { jack: 'V', queen: 'D', king: 'R', ace: 'A' },
  suits: { spades: 'pique', diamonds: 'carreau', hearts: 'cœur', clubs: 'trèfle' },
  card: (rank: string, suit: string) => `${rank} de ${suit}`,
  cards,
  tricks,
  batailles: (batailles: number) => count(batailles, 'bataille'),

  titles: { classic: '### 🃏 Bataille', simulation: '### 🃏 Bataille simulée', duel: '### ⚔️ Duel' },
  orders: { queen: 'la Dame bat le Roi', king: 'le Roi bat la Dame' },
  stake: (stake: number) => `💰 Mise : ${gold(stake)} par personne`,
  players: { bot: 'Besace', anyone: 'Place libre', erased: 'Ancien membre', north: 'Besace Nord', south: 'Besace Sud' },

  challenges: (host: string, guest: string) => `${host} défie ${guest} !`,
  seeks: (host: string) => `${host} cherche un adversaire.`,
  expires: (when: string) => `Le défi expire ${when}.`,
  answers: { accept: 'Accepter', decline: 'Refuser', cancel: 'Annuler', join: 'Rejoindre', bot: 'Contre le bot' },
  closed: {
    declined: (_host: string, guest: string) => `${guest} a refusé le défi.`,
    cancelled: (host: string) => `Le défi lancé par ${host} est annulé.`,
    expired: (host: string) => `Le défi lancé par ${host} a expiré.`,
  },
  stakeReturned: (stake: number) => `La mise de ${gold(stake)} est rendue.`,

  dealt: 'Les cartes sont distribuées',
  trick: (played: number) => `Pli ${number(played)}`,
  tie: 'Bataille !',
  turnsUp: (name: string, card: string) => `${name} : ${card}`,
  tied: (first: string, second: string) => `⚔️ ${first} contre ${second} : **Bataille !**`,
  takes: (name: string, taken: number) => `${name} remporte le pli (${cards(taken)}).`,
  pile: (name: string, size: number) => `${name} : ${cards(size)}`,
  awaited: (names: string) => `⏳ On attend ${names}.`,
  playsItself: 'Sans réponse, la partie continue seule.',
  voidsItself: 'Si personne ne joue, rien ne compte.',
  deadline: (when: string) => `Fin du délai ${when}.`,
  play: 'Jouer',
  playAll: "Jusqu'au bout",
  resign: 'Abandonner',
  askResign: (opponent: string, stake: number) =>
    `Abandonner la partie ? ${stake > 0 ? `Ta mise de **${gold(stake)}** ira à ${opponent}` : `${opponent} gagnera`}.`,
  resigningIsRated: 'Ce sera une défaite, et ta cote baissera.',
  youResigned: (opponent: string, stake: number) =>
    `Tu as abandonné. ${stake > 0 ? `Ta mise de ${gold(stake)} va à ${opponent}` : `${opponent} gagne`}.`,
  alreadyOver: "Cette partie était déjà finie : tu n'as pas abandonné.",

  wins: (name: string, played: number, why: string) => `🏆 ${name} gagne en ${tricks(played)} : ${why}.`,
  draw: (played: number, why: string) => `🤝 Match nul en ${tricks(played)} : ${why}.`,
  winsAtOnce: (name: string, loser: string) => `🏆 ${name} gagne : ${loser} abandonne avant le premier pli.`,
  unplayed: "💤 Personne n'a joué : la partie ne compte pas.",
  resigned: (loser: string) => `${loser} abandonne`,
  winReasons: {
    allCards: (loser: string) => `${loser} n'a plus de cartes`,
    ranOut: (loser: string) => `${loser} n'a plus de carte à poser pendant la bataille`,
    trickLimit: () => `son tas est le plus gros à la limite des ${tricks(TRICK_LIMIT)}`,
  },
  bothRanOut: 'les deux tas se sont vidés en même temps',
  evenPiles: 'les deux tas sont égaux à la limite',
  takesStakes: (name: string, amount: number) => `💰 ${name} empoche les mises : ${gold(amount)}.`,
  stakesReturned: '💰 Les mises sont rendues.',
  rewarded: (name: string, amount: number) => `${name} : +${gold(amount)}`,
  limitReached: (name: string) => `${name} : plus de gain aujourd'hui`,
  botLimitReached: (name: string) => `${name} : limite du jour atteinte contre moi, mais pas entre membres`,
  rematch: 'Revanche',
  showDeal: 'Voir la donne',
  tryDuel: 'Essayer le duel',
  deal: '### 🃏 La donne\nChaque tas, en partant du dessus.',
  curve: (first: string, second: string, played: number, batailles: number) =>
    `Courbe des deux tas (${first}, ${second}) sur ${tricks(played)}, avec ${count(batailles, 'bataille')}.`,

  unreadable: "Je n'arrive plus à lire cette table. Elle est fermée, et les mises sont rendues.",
  tableLink: (position: number) => `table ${position}`,
  tooManyTables: `Tu as déjà ${OPEN_TABLE_LIMIT} tables ouvertes ici. Termine, abandonne ou annule l'une d'elles.`,
  sequelOpen: 'Une partie est déjà ouverte à cette table. Rejoins-la ou termine-la.',
  refusals: {
    noTable: (link: Link) => `Cette table n'existe plus. Ouvres-en une avec ${link('bataille')}.`,
    outsider: (link: Link) => `Tu ne joues pas à cette table. Ouvre la tienne avec ${link('bataille')}.`,
    notTheChallenger: () => 'Ce bouton est réservé à la personne qui a lancé le défi.',
    notTheChallenged: (link: Link) =>
      `Ce bouton est réservé à la personne défiée. Lance un défi avec ${link('bataille')}.`,
    ownTable: () => "C'est ta table. Attends qu'un autre membre la rejoigne.",
    againstOneself: () => 'Tu ne peux pas te défier toi-même. Choisis un autre membre, ou moi !',
    againstOtherBot: () => 'Les autres bots ne savent pas jouer. Choisis un membre, ou moi !',
    membersInServersOnly: () => 'Pour défier un membre, va sur un serveur. Ici, tu peux jouer contre moi.',
    opponentInSimulation: () => "Dans une simulation, je joue contre moi-même. Retire l'adversaire, ou change de mode.",
    opponentGone: (link: Link) => `Ton adversaire a effacé ses données. Lance un autre défi avec ${link('bataille')}.`,
    badStake: () => 'La mise est un nombre entier de pièces, positif ou nul.',
    stakeNeedsMember: () => "On ne mise qu'entre membres : ni contre moi, ni dans une simulation. Relance sans mise.",
    stakesOff: () => 'Les mises sont désactivées sur ce serveur. Lance un défi sans mise.',
    notYourCards: () => 'Ce sont les cartes de ton adversaire. Les tiennes sont sous ton nom.',
    alreadyChosen: () => 'Tu as déjà choisi ta carte pour cette manche. On attend ton adversaire.',
    noMana: () => "Tu n'as plus de mana. Choisis une carte sans 💧.",
    alreadyHealed: () => `${quoted('Se soigner')} ne sert qu'une fois par duel.`,
    fullHealth: () => 'Tu as tous tes points de vie. Garde ton soin pour plus tard.',
    nothingToHealWith: (link: Link) =>
      `Il faut un item de soin dans ton sac depuis le début du duel. Achètes-en un dans ${link('shop')} pour le prochain.`,
  },
};
