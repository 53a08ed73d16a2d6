import { LIGHT_GEAR } from '../../limits/duel-scale.ts';
import {
  ABSENCE_LIMIT,
  GLOOM_ODDS,
  GLOOM_PENALTY,
  HAND_SIZE,
  HEAVIEST_BLOW,
  LEAST_DAMAGE,
  LIGHTEST_BLOW,
  MANA_BONUS,
  MAX_HEALTH,
  ROUND_LIMIT,
  STARTING_MANA,
} from '../../limits/war.ts';
import type { Link } from '../../text/grammar.ts';
import { count, quoted } from './grammar.ts';

const damage = (points: number): string => count(points, 'dégât');

export const duel = {
  round: (round: number) => `Manche ${round}`,
  words: { blow: 'Dégâts', gloom: 'Pénombre', ready: 'Prêt', victory: 'Victoire', draw: 'Égalité' },
  announcement: (round: number, blow: number, carried: number) =>
    `**Manche ${round}** : un coup de **${damage(blow)}**${carried > 0 ? `, dont ${carried} laissés par la bataille` : ''}.`,
  howToWin: 'La plus forte carte inflige le coup.',
  wouldDeal: (name: string, points: number, sum: string) => `${name} ferait ${points}${sum}`,
  atLeast: (sum: string) => `${sum}, au moins ${LEAST_DAMAGE}`,
  gloom: (names: string) => `🌙 Pénombre : cartes à −${GLOOM_PENALTY} pour ${names}.`,
  gloomSparesBoth: '🌙 Pénombre sans effet : chacun est éclairé.',
  health: (health: number, most: number) => `${health} / ${most} points de vie`,
  status: (health: number, most: number, mana: number) => `❤️ ${health} / ${most} · 💧 ${mana} mana`,
  gearOf: (name: string, items: string) => `🎒 ${name} : ${items}`,
  scaled: (health: number, heaviestBlow: number) =>
    `⚖️ Équipement puissant : ${count(health, 'point')} de vie chacun, coups de ${LIGHTEST_BLOW} à ${heaviestBlow}.`,
  noGear: 'sac vide',
  hand: (cards: string) => `Main : ${cards}`,
  hint: `Choisis en secret. 💧 : +${MANA_BONUS} pour 1 mana.`,
  heal: 'Se soigner',
  showRules: 'Règles',

  clash: (round: number, first: string, second: string) => `Manche ${round} : ${first} contre ${second}.`,
  winsTie: (name: string) => `${name} gagne l'égalité.`,
  strikes: (name: string, points: number, sum: string) => `${name} inflige ${damage(points)}${sum}.`,
  dodges: (name: string) => `${name} esquive le coup !`,
  tie: '**Bataille !** Le coup passe à la manche suivante.',
  lastTie: "**Bataille !** Personne n'est touché.",
  mattered: (owners: readonly string[]) => `Ce qui a compté : ${owners.join('\u00a0; ')}.`,
  ownedBy: (name: string, items: string) => `pour ${name}, ${items}`,
  /** What an item did in a round. */
  deeds: {
    attack: (amount: number) => `+${damage(amount)}`,
    armour: (amount: number) => `−${damage(amount)}`,
    dodge: () => 'esquive',
    initiative: () => 'initiative',
    light: () => 'pas de pénombre',
    mana: () => 'mana en plus',
    healing: () => 'soin',
  },
  absent: (names: string) => `💤 Carte tirée au sort pour ${names}.`,
  healed: (name: string, item: string, points: number) => `💚 ${name} utilise ${item} : +${points}\u00a0❤️`,

  voidKnockout: (name: string) => `💤 Ce K.-O. ne compte pas : ${name} ne jouait plus depuis ${ABSENCE_LIMIT} manches.`,
  wins: (name: string, round: number, why: string) => `🏆 ${name} gagne le duel à la manche ${round} : ${why}.`,
  draw: (round: number, why: string) => `🤝 Match nul à la manche ${round} : ${why}.`,
  winReasons: {
    knockout: (loser: string) => `${loser} n'a plus de points de vie`,
    rounds: () => "c'était la dernière, et il lui reste le plus de points de vie",
    cards: () => 'les cartes sont épuisées, et il lui reste le plus de points de vie',
    absence: (loser: string) => `${loser} a manqué ${ABSENCE_LIMIT} manches de suite`,
  },
  bothAbsent: 'plus personne ne jouait',
  evenHealth: 'autant de points de vie de chaque côté',

  rules: (link: Link) => `### ⚔️ Les règles du duel
Tu as ${MAX_HEALTH} points de vie, ${STARTING_MANA} mana et ${HAND_SIZE} cartes, que tout le monde voit.
- Chaque manche annonce un coup de ${LIGHTEST_BLOW} à ${HEAVIEST_BLOW}. Chacun choisit une carte en secret, puis pioche. La plus forte inflige le coup.
- Le Valet vaut 11 et l'As 14. La Dame et le Roi valent 12 ou 13, selon l'ordre de la table.
- Égalité : ${quoted('Bataille !')}, et le coup s'ajoute au suivant.
- 💧 Un mana, dépensé en secret, ajoute ${MANA_BONUS} à ta carte.
- 🌙 Une fois sur ${GLOOM_ODDS}, c'est la pénombre : les cartes valent ${GLOOM_PENALTY} de moins.
- Le duel finit à 0 point de vie. Après ${ROUND_LIMIT} manches, ou à court de cartes, qui en a le plus gagne.
- Si tu ne joues pas à temps, le sort choisit. ${ABSENCE_LIMIT} fois de suite, et tu perds.

**Ton sac** (${link('sac')}) est fixé à ton entrée dans le duel. Pour chaque effet, seul le meilleur item compte.
- **Attaque +** renforce tes coups.
- **Dégâts -** affaiblit ceux que tu reçois, sans descendre sous ${LEAST_DAMAGE}.
- **Esquive** te donne une chance d'éviter le coup.
- **Initiative** gagne les égalités, sauf si ton adversaire l'a aussi.
- **Mana x** multiplie ton mana de départ.
- Une **torche** t'épargne la pénombre.
- ${quoted('Se soigner')} consomme un item de soin, une fois par duel, sans perdre ton tour. Dans l'aventure, tu le gardes.

⚖️ Si un sac dépasse Attaque +${LIGHT_GEAR.attack}, Dégâts -${LIGHT_GEAR.armour} ou Esquive ${LIGHT_GEAR.dodge}%, les coups et les points de vie s'ajustent pour vous deux, et le duel garde sa longueur. La table l'indique.

Le secret : garde tes bonnes cartes et ton mana pour les gros coups.`,
};
