// The French texts of War, the duel, the adventure and the dungeon. Their shape is the type that en.ts must match.

import {
  ADVENTURE_LENGTH,
  DAILY_BOT_GOLD_LIMIT,
  DAILY_GAME_GOLD_LIMIT,
  GAME_GOLD,
  STARTING_RATING,
} from '../../src/character/rules.ts';
import { count, number, quoted } from '../../src/core/i18n/fr.ts';
import { lines, type Link } from '../../src/core/i18n/language.ts';
import { TRICK_LIMIT } from '../../src/war/classic.ts';
import * as rules from '../../src/war/duel.ts';
import { DAILY_DUNGEON_GOLD_LIMIT, GOLD_PER_FLOOR, WORDS_FOR_SECOND_DESCENT } from '../../src/war/dungeon.ts';
import { HEALTH_PER_FORCE, STARTING_HEALTH, STARTING_MANA } from '../../src/war/gear.ts';
import { COUNTED_WINS_PER_PAIR, OPEN_TABLE_LIMIT } from '../../src/war/table.ts';
import { gold } from '../character/fr.ts';
import type { Abilities } from '../settings/abilities.ts';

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
  expires: (when: string) => `Sans réponse, ce défi sera annulé ${when}.`,
  answers: { accept: 'Accepter', decline: 'Refuser', cancel: 'Annuler', join: 'Rejoindre', bot: 'Contre le bot' },
  closed: {
    declined: (_host: string, guest: string) => `${guest} a refusé le défi.`,
    cancelled: (host: string) => `Le défi lancé par ${host} est annulé.`,
    expired: (host: string) => `Le défi lancé par ${host} est resté sans réponse.`,
  },
  stakeReturned: (stake: number) => `La mise de ${gold(stake)} est rendue.`,

  dealt: 'Les cartes sont distribuées',
  trick: (played: number) => `Pli ${number(played)}`,
  tie: 'Bataille !',
  labelled: (label: string, value: string) => `${label} : ${value}`,
  tied: (first: string, second: string) => `⚔️ ${first} contre ${second} : **Bataille !**`,
  takes: (name: string, taken: number) => `${name} remporte le pli (${cards(taken)}).`,
  pile: (name: string, size: number) => `${name} : ${cards(size)}`,
  awaited: (names: string) => `⏳ On attend ${names}.`,
  playsItself: 'Sans réponse, la partie continue seule.',
  voidsItself: 'Si personne ne joue, la partie est annulée.',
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
  limitReached: (name: string) => `${name} : maximum d'or atteint aujourd'hui`,
  botLimitReached: (name: string) => `${name} : maximum d'or atteint contre moi aujourd'hui`,
  uncounted: {
    againstBot: 'Seules les victoires entre membres comptent au classement.',
    tooEarly:
      "Cette victoire ne compte pas au classement par victoires : la partie s'est arrêtée avant d'être vraiment jouée.",
    pairLimit: `Ce résultat ne compte pas au classement par victoires : vous avez déjà ${COUNTED_WINS_PER_PAIR} victoires à vous deux aujourd'hui.`,
    // The channel reads this, so it does not tell of the erasure.
    erasure: "Ce résultat ne compte pas au classement par victoires : vos parties ne compteront qu'à partir de demain.",
  },
  rematch: 'Revanche',
  showDeal: 'Voir la donne',
  tryDuel: 'Essayer le duel',
  deal: '### 🃏 La donne\nChaque tas, en partant du dessus.',
  curve: (first: string, second: string, played: number, batailles: number) =>
    `Courbe des deux tas (${first}, ${second}) sur ${tricks(played)}, avec ${count(batailles, 'bataille')}.`,

  unreadable: "Je n'arrive plus à lire cette table. Elle est fermée, et les mises sont rendues.",
  tableLink: (position: number) => `table ${position}`,
  toTheDuel: 'Aller au duel',
  refusals: {
    tooManyTables: `Tu as déjà ${OPEN_TABLE_LIMIT} tables ouvertes ici. Termine, abandonne ou annule l'une d'elles.`,
    rematchOpen: 'Une partie est déjà ouverte à cette table. Rejoins-la ou termine-la.',
    noTable: "Cette table n'existe plus.",
    outsider: 'Tu ne joues pas à cette table.',
    notTheChallenger: 'Ce bouton est réservé à la personne qui a lancé le défi.',
    notTheChallenged: 'Ce bouton est réservé à la personne défiée.',
    ownTable: "C'est ta table. Attends qu'un autre membre la rejoigne.",
    againstOneself: 'Tu ne peux pas te défier toi-même. Choisis un autre membre, ou moi !',
    againstOtherBot: 'Les autres bots ne savent pas jouer. Choisis un membre, ou moi !',
    membersInServersOnly: 'Pour défier un membre, va sur un serveur. Ici, tu peux jouer contre moi.',
    opponentInSimulation: "Dans une simulation, je joue contre moi-même. Retire l'adversaire, ou change de mode.",
    opponentGone: 'Ton adversaire a effacé ses données.',
    badStake: 'La mise est un nombre entier de pièces, positif ou nul.',
    stakeNeedsMember: "On ne mise qu'entre membres : ni contre moi, ni dans une simulation. Relance sans mise.",
    stakesOff: 'Les mises sont désactivées sur ce serveur. Lance un défi sans mise.',
    notYourCards: 'Ce sont les cartes de ton adversaire. Les tiennes sont sous ton nom.',
    alreadyChosen: 'Tu as déjà choisi ta carte pour cette manche. On attend ton adversaire.',
    noMana: "Tu n'as plus de mana. Choisis une carte sans 💧.",
    alreadyHealed: `${quoted('Se soigner')} ne sert qu'une fois par duel.`,
    fullHealth: 'Tu as tous tes points de vie. Garde ton soin pour plus tard.',
    nothingToHealWith: 'Il faut un item de soin dans ton sac depuis le début du duel.',
    fighting: "Tu as déjà un duel de l'aventure en cours. Termine-le ou abandonne-le : ça ne coûte rien.",
    notReached: "Tu n'en es pas encore à cet adversaire.",
    noFight: "Cette table n'existe plus.",
    notYourFight: "Ce duel n'est pas le tien.",
  },
  /** A hint follows the refusal of the same name, unless the server has switched its command off. */
  hints: {
    noTable: (link: Link) => `Ouvres-en une avec ${link('bataille')}.`,
    outsider: (link: Link) => `Ouvre la tienne avec ${link('bataille')}.`,
    notTheChallenged: (link: Link) => `Lance un défi avec ${link('bataille')}.`,
    opponentGone: (link: Link) => `Lance un autre défi avec ${link('bataille')}.`,
    nothingToHealWith: (link: Link) => `Achètes-en un dans ${link('shop')} pour le prochain.`,
    notReached: (link: Link) => `Retrouve le tien avec ${link('aventure')}.`,
    noFight: (link: Link) => `Reprends avec ${link('aventure')}.`,
    notYourFight: (link: Link) => `Lance-toi avec ${link('aventure')} !`,
  },
  help: (link: Link, can: Abilities) =>
    `**Aventure** : ${link('aventure')} te fait affronter douze adversaires en duel. Tu choisis tes cartes, ton sac compte, et perdre ne coûte rien.

**Donjon du jour**, dans ${link('aventure')} aussi : un duel court par étage, sous une règle qui change chaque jour.

**Bataille** : ${link('bataille')}, contre moi${can.inServer ? ' ou un membre' : ''}. La plus forte carte prend les deux, et qui n'en a plus perd. Choisis ${link.option('bataille mode', 'duel')} pour un duel.${can.stakes ? ` Avec une ${link.option('bataille mise')}, le gagnant empoche l'or des deux joueurs.` : ''}`,
  rewardsHelp: (link: Link, can: Abilities) =>
    lines(
      `Une ${link('bataille')} jouée jusqu'au bout rapporte ${gold(GAME_GOLD.win)} si tu gagnes, et ${GAME_GOLD.loss} sinon. Le maximum est de ${DAILY_BOT_GOLD_LIMIT} par jour contre moi${can.inServer ? `, et de ${DAILY_GAME_GOLD_LIMIT} en tout` : ''}.`,
      can.inServer && `\nTa **cote** mesure ton niveau en duel contre les membres. Elle part de ${STARTING_RATING}.`,
    ),
};

const damage = (points: number): string => count(points, 'dégât');

export const duel = {
  round: (round: number) => `Manche ${round}`,
  words: {
    blow: 'Dégâts',
    gloom: 'Pénombre',
    ready: 'Prêt',
    victory: 'Victoire',
    draw: 'Égalité',
    forsaken: 'Abandon',
  },
  announcement: (round: number, blow: number, carried: number) =>
    `**Manche ${round}** : un coup de **${damage(blow)}**${carried > 0 ? `, dont ${carried} laissés par la bataille` : ''}.`,
  howToWin: 'Choisis en secret : la plus forte carte frappe.',
  wouldDeal: (points: number, sum: string) => `Infligerait ${points}${sum}`,
  atLeast: (sum: string) => `${sum}, au moins ${rules.LEAST_DAMAGE}`,
  gloom: (names: string) => `🌙 Pénombre : cartes à −${rules.GLOOM_PENALTY} pour ${names}.`,
  health: (health: number, most: number) => `${health} / ${most} points de vie`,
  status: (health: number, most: number, mana: number) => `❤️ ${health} / ${most} · 💧 ${mana}`,
  gearOf: (name: string, items: string) => `🎒 ${name} : ${items}`,
  noGear: 'sac vide',
  hand: (cards: string) => `Main : ${cards}`,
  hint: (order: string) => `💧 1 mana : carte +${rules.MANA_BONUS} · ${order}`,
  heal: 'Se soigner',
  showRules: 'Règles',

  clash: (round: number, first: string, second: string) => `Manche ${round} : ${first} contre ${second}.`,
  winsTie: (name: string) => `${name} gagne l'égalité.`,
  strikes: (name: string, points: number, sum: string) => `${name} inflige ${damage(points)}${sum}.`,
  dodges: (name: string) => `${name} esquive le coup !`,
  tie: '**Bataille !** Le coup passe à la manche suivante.',
  lastTie: "**Bataille !** Personne n'est touché.",
  absent: (names: string) => `💤 Carte tirée au sort pour ${names}.`,
  healed: (name: string, item: string, points: number) => `💚 ${name} utilise ${item} : +${points}\u00a0❤️`,

  voidKnockout: (name: string) =>
    `💤 Ce K.-O. ne compte pas : ${name} ne jouait plus depuis ${rules.ABSENCE_LIMIT} manches.`,
  wins: (name: string, round: number, why: string) => `🏆 ${name} gagne le duel à la manche ${round} : ${why}.`,
  draw: (round: number) => `🤝 Match nul à la manche ${round} : autant de points de vie de chaque côté.`,
  bothLeft: (round: number) =>
    `💤 Plus personne ne jouait à la manche ${round} : le duel est perdu des deux côtés, et ne rapporte rien.`,
  winReasons: {
    knockout: (loser: string) => `${loser} n'a plus de points de vie`,
    rounds: () => "c'était la dernière, et il lui reste le plus de points de vie",
    cards: () => 'les cartes sont épuisées, et il lui reste le plus de points de vie',
    absence: (loser: string) => `${loser} a manqué ${rules.ABSENCE_LIMIT} manches de suite`,
  },

  rules: (link: Link) => `### ⚔️ Les règles du duel
Tu as ${STARTING_HEALTH} points de vie (+${HEALTH_PER_FORCE} par entraînement), ${STARTING_MANA} mana et ${rules.HAND_SIZE} cartes, que tout le monde voit.
- Chaque manche annonce un coup de ${rules.LIGHTEST_BLOW} à ${rules.HEAVIEST_BLOW}. Chacun choisit une carte en secret, puis pioche. La plus forte inflige le coup.
- Le Valet vaut 11 et l'As 14. La Dame et le Roi valent 12 ou 13, selon l'ordre de la table.
- Égalité : ${quoted('Bataille !')}, et le coup s'ajoute au suivant.
- 💧 Un mana, dépensé en secret, ajoute ${rules.MANA_BONUS} à ta carte.
- 🌙 Une fois sur ${rules.GLOOM_ODDS}, c'est la pénombre : les cartes valent ${rules.GLOOM_PENALTY} de moins.
- Le duel finit à 0 point de vie. Après ${rules.ROUND_LIMIT} manches, ou à court de cartes, celui qui a le plus de points de vie gagne.
- Si tu ne joues pas à temps, le sort choisit. ${rules.ABSENCE_LIMIT} fois de suite, et tu perds.

**Ton sac** (${link('sac')}) est fixé à ton entrée dans le duel. Pour chaque effet, seul le meilleur item compte, et jamais plus que le meilleur des items d'origine.
- **Attaque +** renforce tes coups.
- **Dégâts -** affaiblit ceux que tu reçois, sans descendre sous ${rules.LEAST_DAMAGE}.
- **Esquive** te donne une chance d'éviter le coup.
- **Initiative** gagne les égalités, sauf si ton adversaire l'a aussi.
- **Mana x** multiplie ton mana de départ.
- Une **torche** t'épargne la pénombre.
- ${quoted('Se soigner')} consomme un item de soin, une fois par duel, et tu joues quand même ta carte. Dans l'aventure, tu le gardes.

Au **donjon**, pas de délai. Tes blessures te suivent d'un étage à l'autre, ton mana revient, et tu te soignes une fois par descente, sans perdre l'item.

Le secret : garde tes bonnes cartes et ton mana pour les gros coups.`,
};

/** `line` hints at the opponent's habit, and `lesson` spells it out after a loss. */
const opponents = {
  scullion: {
    name: 'Pépin',
    role: 'le marmiton',
    line: "Il n'ose jamais sortir ses belles cartes.",
    lesson: 'Pépin pose toujours sa plus petite carte. Prends la plus petite des tiennes qui la bat.',
  },
  braggart: {
    name: 'Gaston',
    role: 'le fanfaron',
    line: 'Il faut toujours que tout le monde admire sa meilleure carte.',
    lesson: 'Gaston pose toujours sa plus forte carte. Si tu ne peux pas la battre, sacrifie ta plus petite.',
  },
  watcher: {
    name: 'Ombeline',
    role: 'la veilleuse de nuit',
    line: 'Tiède en plein jour, elle donne tout dans la pénombre.',
    lesson: 'Le jour, Ombeline pose sa carte du milieu. Dans la pénombre, sans torche, laisse-lui la manche.',
  },
  apprentice: {
    name: 'Mèche',
    role: "l'apprentie magicienne",
    line: "Son mana lui brûle les doigts : tout part d'entrée de jeu.",
    lesson: "Mèche met un mana sur sa plus forte carte tant qu'elle en a. Garde le tien pour quand elle sera à sec.",
  },
  herbalist: {
    name: 'Anselme',
    role: "l'herboriste",
    line: 'Il se ménage, et ne boit sa potion que le dos au mur. Ensuite, gare !',
    lesson: "Anselme pose sa carte du milieu, et se soigne trop tard. Achève-le d'un gros coup avant qu'il boive.",
  },
  archer: {
    name: 'Aliénor',
    role: "l'archère",
    line: "Elle vise l'égalité dès qu'elle le peut. Sinon, elle tire de toutes ses forces.",
    lesson: 'Son arc gagne les égalités. Si vous avez une valeur en commun, Aliénor la pose : joue juste au-dessus.',
  },
  sergeant: {
    name: 'Sergent Roc',
    role: 'le garde du pont',
    line: 'Derrière son bouclier, il ne se dérange que pour les gros coups.',
    lesson: 'Son armure amortit chaque coup, alors il te laisse les petits. Prends-les avec de petites cartes.',
  },
  miser: {
    name: 'Grippe-Sou',
    role: "l'usurier",
    line: 'Il étale ses belles cartes, mais ne lâche un mana que pour sauver sa peau.',
    lesson:
      "Grippe-Sou pose sa plus forte carte, sans mana tant qu'il ne risque pas le K.-O. Le tien fait la différence.",
  },
  woodcutter: {
    name: 'Brunehaut',
    role: 'la bûcheronne',
    line: "Prends-lui une manche, et elle se venge aussitôt avec tout ce qu'elle a.",
    lesson:
      "Brunehaut pose sa carte du milieu. Après une manche perdue, c'est la plus forte, avec mana : jette ta plus petite.",
  },
  knight: {
    name: 'Sire Gontran',
    role: 'le chevalier',
    line: "Dès qu'il mène, il baisse la garde et se fie à sa cotte de mailles.",
    lesson:
      "Tant qu'il a plus de points de vie que toi, il pose sa plus petite carte. Seuls les gros coups percent son armure.",
  },
  titan: {
    name: 'Gargan',
    role: 'le titan',
    line: "Son marteau est si lourd qu'il doit souffler une manche sur trois.",
    lesson: 'Aux manches 3, 6 et 9, Gargan pose sa plus petite carte. Gagne-les à peu de frais.',
  },
  queen: {
    name: 'Pallas',
    role: 'la dame de pique',
    line: "On ne lui connaît aucune manie. Elle n'attend que les tiennes.",
    lesson: 'Pallas joue sans habitude. Garde tes bonnes cartes et ton mana pour les gros coups, et équipe-toi bien.',
  },
};

const TITLE = 'Légende du duel';

export const adventure = {
  opponents,
  heading: "### 🗺️ L'aventure",
  wins: (wins: number) => `Victoires : ${wins} / ${ADVENTURE_LENGTH}`,
  prize: (amount: number) => `🎁 ${gold(amount)} à la première victoire.`,
  unpaid: (date: string) =>
    `Ton personnage est reparti de zéro : cette victoire ne rapporte pas d'or avant le ${date}.`,
  forGlory: 'Tu peux la défier encore, pour la gloire.',
  costsNothing: 'Perdre ne coûte rien.',
  fight: 'Combattre',
  again: 'Réessayer',
  next: 'Adversaire suivant',
  atTable: (rung: number, line: string) => `🗺️ Aventure, ${rung} / ${ADVENTURE_LENGTH}. ${line}`,
  title: `👑 ${TITLE}`,
  finished: `👑 L'aventure est finie : tu portes le titre ${quoted(TITLE)}.`,
};

export const dungeon = {
  heading: '### 🏰 Donjon du jour',
  rules: {
    darkness: { name: '🌑 Nuit noire', effect: 'chaque manche est dans la pénombre.' },
    rope: { name: '🪢 Échelle de corde', effect: 'tu ne portes que la moitié de ta force.' },
    narrow: { name: '🧱 Couloirs étroits', effect: 'ni esquive ni soin, pour personne.' },
    echo: { name: '🔔 Écho', effect: 'une égalité double le coup.' },
    forge: { name: '🔥 Forge', effect: "les armures (Dégâts -) comptent double, et il n'y a pas de pénombre." },
    rust: { name: '🌧️ Rouille', effect: 'tes armes ne servent à rien.' },
    rage: { name: '🐺 Fureur', effect: 'tes armes comptent double.' },
    drought: { name: '🏜️ Source tarie', effect: 'pas de mana, pour personne.' },
    fountain: { name: '⛲ Fontaine', effect: 'ton item de soin sert à chaque étage.' },
  },
  tomorrow: (when: string, rule: string) => `Demain (${when}) · ${rule}`,
  withYourBag: (totals: string) => `Toi : ${totals}`,
  leftBehind: (items: string) => `Tu laisses à l'entrée : ${items}`,
  pay: `🎁 ${gold(GOLD_PER_FLOOR)} par étage franchi, jusqu'à ${DAILY_DUNGEON_GOLD_LIMIT} par jour.`,
  earnAnother: (link: Link, words: number) =>
    `📚 Seconde descente : ${words} / ${WORDS_FOR_SECOND_DESCENT} mots justes du premier coup dans ${link('dico reviser')}, en mode choix ou écrit (pas avec les cartes).`,
  hasEarnedAnother: `📚 Tes ${WORDS_FOR_SECOND_DESCENT} mots justes t'offrent une seconde descente. Seule la meilleure compte.`,
  bestToday: (floor: number) => `Aujourd'hui, tu as atteint **l'étage ${floor}**.`,
  underWay: (floor: number) => `Ta descente t'attend à **l'étage ${floor}**.`,
  leftOver: (rule: string, floor: number) =>
    `Une descente d'un autre jour (${rule}) t'attend à **l'étage ${floor}**. Termine-la, et celle du jour s'ouvrira.`,
  weekIsOver: "Sa semaine est finie : elle rapporte encore de l'or, mais ne compte plus au classement.",
  descend: 'Descendre',
  descendAgain: 'Descendre encore',
  resume: 'Reprendre',
  share: 'Partager',

  floor: (floor: number) => `🏰 **Étage ${floor}**`,
  cleared: (floor: number) => `### 🏰 Étage ${floor} franchi !`,
  below: (opponent: string) => `Plus bas t'attend ${opponent}.`,
  pickBoon: 'Choisis une faveur, pour toute la descente :',
  boons: {
    attack: { name: '🗡️ Tranchant', effect: (amount: number) => `tes coups font ${damage(amount)} de plus.` },
    armour: { name: '🛡️ Peau dure', effect: (amount: number) => `tu subis ${damage(amount)} de moins par coup.` },
    dodge: { name: '💨 Pied léger', effect: (amount: number) => `+${amount}\u00a0% d'esquive.` },
    mana: { name: '💧 Inspiration', effect: (amount: number) => `+${amount} mana à chaque étage.` },
    vigour: { name: '❤️ Vigueur', effect: (amount: number) => `+${amount} points de vie, et autant au maximum.` },
    rest: { name: '⛺ Repos', effect: (amount: number) => `tu récupères ${amount} points de vie avant chaque étage.` },
  },
  noHealing: "Tu n'as pas de soin à utiliser pour le moment.",

  fell: (floor: number, opponent: string) => `### 🏰 Fin à l'étage ${floor}\n${opponent} a eu le dessus.`,
  paid: (amount: number) => `🎁 Tu remontes avec **${gold(amount)}**.`,
  unpaid: "Pas d'or cette fois : seul un nouvel étage franchi en rapporte, dans la limite du jour.",
  erasedToday: "Tu as effacé tes données aujourd'hui : le donjon rouvre demain.",
  shared: (name: string, floor: number) => `🏰 ${name} a atteint **l'étage ${floor}** du donjon !`,
  nothingToShare: (link: Link) => `Je n'ai plus cette descente. Celle du jour est dans ${link('aventure')}.`,

  wordsSoFar: (link: Link, words: number) =>
    `🏰 ${words} / ${WORDS_FOR_SECOND_DESCENT} mots justes du premier coup, en mode choix ou écrit. À ${WORDS_FOR_SECOND_DESCENT}, tu gagnes une seconde descente au donjon, dans ${link('aventure')}.`,
  wordsEarned: (link: Link) =>
    `🏰 ${WORDS_FOR_SECOND_DESCENT} mots justes : tu as gagné une seconde descente au donjon ! Elle t'attend dans ${link('aventure')}.`,
};
