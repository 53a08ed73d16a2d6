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
} from '../../war/duel/numbers.ts';
import type { Link } from '../words.ts';
import { count, quoted } from './grammar.ts';

const damage = (points: number): string => count(points, 'dégât');

export const duel = {
  round: (round: number) => `Manche ${round}`,
  words: { blow: 'Dégâts', gloom: 'Pénombre', ready: 'Prêt', victory: 'Victoire', draw: 'Égalité' },
  announcement: (round: number, blow: number) =>
    `**Manche ${round}** : la plus forte carte inflige **${damage(blow)}**.`,
  carried: (points: number) => `⚔️ Dont ${points} laissés par la bataille.`,
  gloom: `🌙 Pénombre : les cartes valent ${GLOOM_PENALTY} de moins.`,
  health: (health: number) => `${health} / ${MAX_HEALTH} points de vie`,
  mana: (mana: number) => `${mana} mana`,
  gear: (items: string) => `🎒 ${items}`,
  gearOf: (name: string, items: string) => `🎒 ${name} : ${items}`,
  noGear: 'sac vide',
  hand: (cards: string) => `Main : ${cards}`,
  hint: (when: string) =>
    `Choisis en secret une carte sous ton nom. Avec 💧, elle gagne ${MANA_BONUS} pour 1 mana. Sans réponse, le sort choisit ${when}.`,
  heal: 'Se soigner',
  showRules: 'Règles',

  clash: (round: number, first: string, second: string) => `Manche ${round} : ${first} contre ${second}.`,
  strikes: (name: string, points: number) => `${name} inflige ${damage(points)}.`,
  dodges: (name: string) => `${name} esquive le coup !`,
  tie: '**Bataille !** Le coup passe à la manche suivante.',
  mattered: (items: string) => `Ce qui a compté : ${items}.`,
  absent: (name: string) => `💤 Carte tirée au sort pour ${name}.`,
  healed: (name: string, item: string, points: number) =>
    `💚 ${name} utilise ${item} : +${count(points, 'point')} de vie.`,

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

**Ton sac** (${link('shop')}) est fixé à ton entrée dans le duel. Pour chaque effet, seul le meilleur item compte.
- **Attaque +** renforce tes coups.
- **Dégâts -** affaiblit ceux que tu reçois, sans descendre sous ${LEAST_DAMAGE}.
- **Esquive** te donne une chance d'éviter le coup.
- **Initiative** gagne les égalités, sauf si ton adversaire l'a aussi.
- **Mana x** multiplie ton mana de départ.
- Une **torche** t'épargne la pénombre.
- ${quoted('Se soigner')} consomme un item de soin, une fois par duel, sans perdre ton tour.

Le secret : garde tes bonnes cartes et ton mana pour les gros coups.`,
};
