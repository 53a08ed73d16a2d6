import { CAPTION_LIMIT, CATALOGUE_LIMIT, GRAMS_LIMIT, ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../limits/character.ts';
import { GOLD_LIMIT } from '../../limits/servers.ts';
import type { managing as french } from '../fr/managing.ts';
import { files } from './files.ts';
import { count, gold, kilos, number } from './grammar.ts';

export const managing: typeof french = {
  managersOnly: 'This command needs the “Manage Server” permission.',

  columns: { name: 'Name', price: 'Price', weight: 'Weight', effect: 'Effect' },
  catalogueName: 'catalogue.csv',
  previousName: 'previous-catalogue.csv',
  catalogue: (link, items) =>
    `📦 The catalogue has ${count(items, 'item')}. Edit this file, then send it back with ${link('gestion catalogue')}.`,
  replaced: (items) => `✅ Catalogue replaced: ${count(items, 'item')}.`,
  restored: '✅ The default catalogue is back.',
  previous: 'Here is the previous one, should you want it back.',
  itemAdded: '✅ Item added to the shop.',
  itemChanged: '✅ Item changed. Those already in a bag stay as they are.',
  itemRemoved: '🗑️ Item removed from the shop. It stays in the bags that hold it.',
  decorations: (items) => `Effect kept as decoration, with no part in duels, for ${items}.`,
  knownEffects: (effects) => `Effects that I understand: ${effects}.`,
  catalogueFull: (link) =>
    `The catalogue already has ${CATALOGUE_LIMIT} items. Remove one with ${link('gestion retirer')}.`,
  noSuchItem: "That item isn't in the catalogue. Pick one of the suggestions.",
  itemRefused: (cause) => `Item refused: ${cause}.`,
  faulty: '**Catalogue refused**: nothing has changed. Each line reads `Name;Price;Weight;Effect`. To correct:',
  faults: {
    emptyName: 'the name is missing',
    longName: `the name is over ${ITEM_NAME_LIMIT} characters`,
    badPrice: `it needs a whole price, from 0 to ${number(PRICE_LIMIT)}`,
    badWeight: `it needs a weight from 0 to ${kilos(GRAMS_LIMIT)} kg, such as 6.5`,
    longEffect: `the effect is over ${CAPTION_LIMIT} characters`,
    totalRow: 'this line looks like a total; remove it or rename it',
    extraCells: 'too many columns; put quotes around a text that holds the separator',
    decimalComma: files.decimalComma,
    cellError: files.cellError,
  },
  outOfBounds: (least, most) => `this effect goes from ${least} to ${most}, in whole numbers`,
  duplicate: (line) => `same name as on line ${line}`,
  missingColumn: (column) => `the ${column} column is missing`,
  tooManyItems: (items) => `${count(items, 'item')}, for ${CATALOGUE_LIMIT} at most`,

  badAmount: `The amount is a whole number other than 0, and ${gold(GOLD_LIMIT)} at most. A negative one takes gold.`,
  granted: (member, amount) =>
    amount > 0 ? `✅ ${member} gets ${gold(amount)}.` : `✅ ${member} loses ${gold(-amount)}.`,
  cannotTake: (member, purse) => `${member} has only ${gold(purse)}: you can't take more.`,

  journal: (member) => `### 📒 Ledger\n${member}`,
  noCharacter: (link, member) =>
    `${member} has no character in this server yet. Their first ${link('sac')} will make one.`,
  someone: 'A member',
  reasons: {
    start: 'starting purse',
    purchase: 'purchase',
    returned: 'purchase refunded',
    sale: 'sale',
    training: 'training',
    daily: 'daily gold',
    study: 'study',
    gift: 'gift',
    stake: 'stake',
    refund: 'stake returned',
    winnings: 'stakes won',
    fee: 'tournament fee',
    feeRefund: 'fee returned',
    prize: 'tournament prize',
    reward: 'game played',
    adventure: 'adventure',
    manager: 'manager',
    reset: 'reset',
  },

  confirmReset: (member) =>
    `Reset the character of ${member}? Its name, strength, purse, bag, rating and wins start over, and its running games and tournaments are given up. This is final.`,
  holdings: (purse, items) => `It holds ${gold(purse)} and ${count(items, 'item')}.`,
  reset: (member) => `✅ The character of ${member} starts over.`,
  confirmationGone: (link) => `This confirmation has expired. Run ${link('gestion effacer')} again.`,
};
