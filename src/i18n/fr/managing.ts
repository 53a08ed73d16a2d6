import { CAPTION_LIMIT, CATALOGUE_LIMIT, GRAMS_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../limits/character.ts';
import { GOLD_LIMIT } from '../../limits/servers.ts';
import type { Link } from '../../text/grammar.ts';
import { files } from './files.ts';
import { count, gold, kilos, number } from './grammar.ts';

export const managing = {
  managersOnly: 'Cette commande demande la permission « Gérer le serveur ».',

  columns: { name: 'Nom', price: 'Prix', weight: 'Poids', effect: 'Effet' },
  catalogueName: 'catalogue.csv',
  previousName: 'catalogue-precedent.csv',
  catalogue: (link: Link, items: number) =>
    `📦 Le catalogue compte ${count(items, 'item')}. Modifie ce fichier, puis renvoie-le avec ${link('gestion catalogue')}.`,
  replaced: (items: number) => `✅ Catalogue remplacé : ${count(items, 'item')}.`,
  restored: '✅ Le catalogue par défaut est de retour.',
  previous: "Voici l'ancien, si tu veux y revenir.",
  itemAdded: '✅ Item ajouté à la boutique.',
  itemChanged: '✅ Item modifié. Ceux qui sont déjà dans un sac ne changent pas.',
  itemRemoved: '🗑️ Item retiré de la boutique. Il reste dans les sacs qui le contiennent.',
  decorations: (items: string) => `Effet gardé comme décor, sans rôle en duel, pour ${items}.`,
  knownEffects: (effects: string) => `Effets reconnus : ${effects}.`,
  catalogueFull: (link: Link) =>
    `Le catalogue a déjà ${CATALOGUE_LIMIT} items. Retires-en un avec ${link('gestion retirer')}.`,
  noSuchItem: "Cet item n'est pas dans le catalogue. Choisis-en un parmi les suggestions.",
  itemRefused: (cause: string) => `Item refusé : ${cause}.`,
  faulty: "**Catalogue refusé** : rien n'a changé. Chaque ligne s'écrit `Nom;Prix;Poids;Effet`. À corriger :",
  faults: {
    emptyName: 'il manque le nom',
    longName: `le nom dépasse ${ITEM_NAME_LIMIT} caractères`,
    badPrice: `il faut un prix entier, de 0 à ${number(PRICE_LIMIT)}`,
    badWeight: `il faut un poids de 0 à ${kilos(GRAMS_LIMIT)} kg, comme 6,5`,
    longEffect: `l'effet dépasse ${CAPTION_LIMIT} caractères`,
    totalRow: 'cette ligne ressemble à un total ; retire-la ou renomme-la',
    extraCells: 'trop de colonnes ; mets entre guillemets un texte qui contient le séparateur',
    decimalComma: files.decimalComma,
    cellError: files.cellError,
  },
  outOfBounds: (least: string, most: string) => `cet effet va de ${least} à ${most}, en nombres entiers`,
  duplicate: (line: number) => `même nom qu'à la ligne ${line}`,
  missingColumn: (column: string) => `il manque la colonne ${column}`,
  tooManyItems: (items: number) => `${count(items, 'item')}, pour ${CATALOGUE_LIMIT} au plus`,

  badAmount: `Le montant est un entier non nul, de ${gold(GOLD_LIMIT)} au plus. Négatif, il retire de l'or.`,
  granted: (member: string, amount: number) =>
    amount > 0 ? `✅ ${member} reçoit ${gold(amount)}.` : `✅ ${member} perd ${gold(-amount)}.`,
  cannotTake: (member: string, purse: number) => `${member} n'a que ${gold(purse)} : tu ne peux pas en retirer plus.`,

  journal: (member: string) => `### 📒 Journal\n${member}`,
  noCharacter: (link: Link, member: string) =>
    `${member} n'a pas encore de personnage sur ce serveur. Son premier ${link('sac')} lui en créera un.`,
  someone: 'Un membre',
  reasons: {
    start: 'bourse de départ',
    purchase: 'achat',
    returned: 'achat remboursé',
    sale: 'vente',
    training: 'entraînement',
    daily: 'or du jour',
    study: 'étude',
    gift: 'don',
    stake: 'mise',
    refund: 'mise rendue',
    winnings: 'mises gagnées',
    fee: 'entrée de tournoi',
    feeRefund: 'entrée rendue',
    prize: 'prix de tournoi',
    reward: 'partie jouée',
    adventure: 'aventure',
    manager: 'gestion',
    reset: 'remise à zéro',
  },

  confirmReset: (member: string) =>
    `Remettre à zéro le personnage de ${member} ? Son nom, sa force, sa bourse, son sac, sa cote et ses victoires repartent du début, et ses parties et tournois en cours sont abandonnés. C'est définitif.`,
  holdings: (purse: number, items: number) => `Il a ${gold(purse)} et ${count(items, 'item')}.`,
  reset: (member: string) => `✅ Le personnage de ${member} repart de zéro.`,
  confirmationGone: (link: Link) => `Cette confirmation a expiré. Relance ${link('gestion effacer')}.`,
};
