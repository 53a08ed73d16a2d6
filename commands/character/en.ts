// The English sentences of the shop, the bag, gold and the ranking.

import {
  CAPTION_LIMIT,
  CATALOGUE_LIMIT,
  GRAMS_LIMIT,
  ITEM_NAME_LIMIT,
  PRICE_LIMIT,
} from '../../src/character/items.ts';
import { BAG_SLOTS, CHARACTER_NAME_LIMIT, FORCE_LIMIT, RATED_DUELS_PER_PAIR } from '../../src/character/rules.ts';
import { count, kilos, number, kilosWithDecimal, quoted } from '../../src/core/i18n/en.ts';
import { lines } from '../../src/core/i18n/language.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { GLOOM_PENALTY } from '../../src/war/duel.ts';
import { HEALTH_PER_FORCE } from '../../src/war/gear.ts';
import { files } from '../dictionary/en.ts';
import type * as fr from './fr.ts';

export const gold = (amount: number): string => `${number(amount)} gold`;

export const items: typeof fr.items = {
  builtIn: {
    sword: { name: '🗡️ Sword', caption: 'Attack +3' },
    potion: { name: '🧪 Health potion', caption: 'Hit points +5' },
    ration: { name: '🥖 Ration', caption: 'Hit points +4' },
    shield: { name: '🛡️ Wooden shield', caption: 'Damage -2' },
    bow: { name: '🎯 Short bow', caption: 'Initiative' },
    quiver: { name: '🏹 Quiver', caption: '' },
    torch: { name: '🔦 Torch', caption: 'Cancels gloom penalty' },
    cloak: { name: '🧥 Magic cloak', caption: 'Dodge 25%' },
    ring: { name: '💍 Dented ring', caption: 'Mana x 2' },
    axe: { name: '🪓 Battle axe', caption: 'Attack +5' },
    mail: { name: '⛓️ Chain mail', caption: 'Damage -3' },
    hammer: { name: "🔨 Titan's hammer", caption: 'Attack +9' },
    dagger: { name: '🔪 Dagger', caption: 'Attack +2' },
    helmet: { name: '🪖 Helmet', caption: 'Damage -2' },
    elixir: { name: '⚗️ Elixir', caption: 'Hit points +10' },
  },
  weight: (grams) => `${kilosWithDecimal(grams)} kg`,
  noEffect: 'no effect',
  effects: {
    attack: (amount) => `Attack +${amount}`,
    armour: (amount) => `Damage -${amount}`,
    dodge: (amount) => `Dodge ${amount}%`,
    initiative: () => 'Initiative',
    light: () => 'Cancels gloom penalty',
    mana: (amount) => `Mana x ${amount}`,
    healing: (amount) => `Hit points +${amount}`,
  },
  totals: {
    light: () => 'No gloom',
    healing: (amount) => `Heal +${amount}`,
  },
  capped: (caption, counted) => `${caption} (in a duel, ${counted} at most)`,
  changes: {
    attack: (change) => `your blows: ${change}`,
    armour: (change) => `blows taken: ${change}`,
    dodge: (change) => `blows avoided: ${change}%`,
    initiative: () => 'you would win ties',
    light: () => `no more −${GLOOM_PENALTY} to cards`,
    mana: (change) => `your mana: ${change}`,
    healing: (change) => `your healing: ${change}`,
  },
  noBetter: 'no better than yours',
  spare: 'a spare heal',
  lighter: 'as good, and lighter',
  weakerButLighter: 'weaker, but lighter',
  needs: (force) => `needs ${force} strength`,
};

export const character: typeof fr.character = {
  gold,
  shortGold: gold,
  purse: (amount) => `💰 Purse: ${gold(amount)}`,
  load: (grams, force) => `⚖️ Bag weight: ${kilos(grams)} / ${force} kg`,
  tooPoor: (link, missing, on) =>
    `**Not enough gold**: you are ${gold(missing)} short.` +
    (on.dailyGold > 0 ? ` You get some every day with ${link('quotidien')}.` : ''),
  noBots: 'Bots have no character. Choose a member.',

  shop: {
    greeting: (name) => `### 🏪 Hello ${name}!`,
    intro: 'Items for your duels.',
    bare: 'The shelves are empty for now.',
    buy: 'Buy…',
    page: (page) => `Page ${page}`,
    bag: (items) => `🎒 Bag: ${items}`,
    noItem: 'No items',
    leave: 'Leave',
    farewell: (name) => `See you soon, ${name}!`,
    wholeShop: 'The whole shop',
    outcomes: {
      bought: (item, price) => ['✅ **Item added to your bag**:', item, `You paid ${gold(price)}.`],
      ambiguous: (items) => [
        `🔎 **${count(items, 'item')} fit**`,
        'I bought nothing.',
        'Pick from the menu, or type more of it.',
      ],
      invalidItem: () => ['❌ **Invalid item**', 'No item has that name.', 'Pick one from the list.'],
      withdrawn: () => ['❌ **Invalid item**', 'It was changed or removed.', 'Here is the shop as it is now.'],
      bagChanged: () => [
        '❌ **Your bag has changed**',
        'I bought nothing this time.',
        'Check it at the top, then try again.',
      ],
      outOfList: (items) => [
        '❌ **Not on the list**',
        `The shop has ${count(items, 'item')}.`,
        'Pick one from the list.',
      ],
      tooPoor: (missing, commands) => [
        '❌ **Not enough gold**:',
        `you are ${gold(missing)} short.`,
        commands.length > 0 ? `Try ${commands.join(' or ')}.` : 'Ask a manager.',
      ],
      bagFull: (link) => ['❌ **Bag full**:', `your ${BAG_SLOTS} slots are taken.`, `Sell an item in ${link('sac')}.`],
      tooHeavy: (link, grams) => [
        '❌ **Item too heavy**:',
        `${kilos(grams)} kg too much.`,
        `Sell an item or train in ${link('sac')}.`,
      ],
    },
  },

  bag: {
    force: (force) => `💪 Strength: ${force}`,
    record: (wins, losses, draws) =>
      `🏆 ${count(wins, 'win')} · ${count(losses, 'loss', 'losses')} · ${count(draws, 'draw')}`,
    freeSlot: 'empty',
    sell: (price) => (price > 0 ? `Sell · ${gold(price)}` : 'Discard'),
    train: (price) => (price === undefined ? 'Full strength' : `Train · ${gold(price)}`),
    confirmSale: (item, price, paid) => `**Sell ${item} for ${gold(price)}?** It cost ${gold(paid)}.`,
    alreadySold: 'That item is no longer in your bag, so I sold nothing more.',
    inADuel: (totals) => `⚔️ In a duel: ${totals}`,
    trophies: {
      gold: '🥇 First in the dungeon',
      silver: '🥈 Second in the dungeon',
      bronze: '🥉 Third in the dungeon',
      tournament: '🏅 Tournament won',
    },
    trophy: (name, times) => (times > 1 ? `${name} ×${times}` : name),
    trainingHint: `Each training: +1 kg to carry, +${HEALTH_PER_FORCE} hit point.`,
    rename: 'Rename',
    renameTitle: 'Rename your character',
    name: 'Name',
    sold: (item, price) => `✅ Item ${price > 0 ? `sold for ${gold(price)}` : 'discarded'}: ${item}`,
    trained: (force, health) => `✅ You can now carry ${force} kg, and you have ${health} hit points.`,
    renamed: '✅ Character renamed.',
    itemGone: 'That item is no longer in your bag. Here is what it holds now.',
    outdated: 'Your strength has changed since. Here is your bag as it is now.',
    strongest: `Your strength is already at its highest: ${FORCE_LIMIT}.`,
    badName: `A character's name has 1 to ${CHARACTER_NAME_LIMIT} characters.`,
    notYours: (link) => `This bag isn't yours. Open your own with ${link('sac')}.`,
  },

  daily: {
    paid: (amount) => `☀️ Here is today's gold: **+${gold(amount)}**!`,
    alreadyPaid: () => "You have already had today's gold.",
    erasedToday: () => 'You erased your data today: the daily gold resumes tomorrow.',
    switchedOff: () => 'The daily gold is switched off in this server.',
    streak: (days, tomorrow) => `🔥 Streak: **${count(days, 'day')}**. Tomorrow you will get ${gold(tomorrow)}.`,
    next: (when) => `Come back ${when}.`,
  },

  gift: {
    given: (giver, what, receiver) => `🎁 ${giver} gives ${what} to ${receiver}.`,
    bagFull: (name) => `**Bag full**: ${name} has no free slot. Ask them to free one.`,
    tooHeavy: (name, grams) =>
      `**Item too heavy**: ${name} would carry ${kilos(grams)} kg too much. Ask them to lighten their bag.`,
    emptyGift: (link) =>
      `Tell me what to give: ${link.option('donner or')}, an ${link.option('donner objet')}, or both.`,
    refusals: {
      badAmount: 'The amount must be a whole number, at least 1.',
      toOneself: "You can't give yourself a present. Choose another member.",
      toBot: "Bots don't take presents. Choose a member.",
      giftsOff: 'Gifts are switched off in this server.',
      notInBag: "That item isn't in your bag. Pick one of the suggestions: a voucher or a role can't be given.",
    },
  },

  ranking: {
    titles: {
      wins: '### 🏆 Ranking by wins',
      purse: '### 💰 Ranking by gold',
      rating: '### 📈 Ranking by rating',
      dungeon: '### 🏰 The week in the dungeon',
    },
    week: (end) => `I add up your best floor of each day. The first three get a trophy ${end}.`,
    switchTo: { wins: 'By wins', purse: 'By gold', rating: 'By rating', dungeon: 'Dungeon' },
    scores: {
      wins: (wins) => count(wins, 'win'),
      purse: gold,
      rating: (rating) => `${rating} points`,
      dungeon: (floors) => count(floors, 'floor'),
    },
    own: (rank, total, score) => `Your rank: **${number(rank)}** of ${number(total)}, with ${score}.`,
    unranked: "You aren't ranked yet.",
    hints: {
      wins: (link) => `Win a game of ${link('bataille')} against a member.`,
      purse: (link) => `Start with ${link('quotidien')}.`,
      rating: (link) => `Play a duel against a member with ${link('bataille')}.`,
      dungeon: (link) => `Go down into the dungeon, in ${link('aventure')}.`,
    },
  },

  help: (link, can) =>
    lines(
      'You have one character in each server. Its gold has no real value.',
      '',
      can.shop && `${link('shop')}: buy items${can.inServer ? ' and rewards' : ''}`,
      `${link('sac')}: sell items, train`,
      can.dailyGold > 0 && `${link('quotidien')}: your daily gold`,
      can.gifts && `${link('donner')}: give gold or an item`,
      can.inServer && `${link('classement')}: the server's best`,
      '',
      `Your bag holds ${BAG_SLOTS} items, and 1 kg for each point of strength. Train to carry more.`,
    ),
  managerHelp: (link) => `**The members**
${link('gestion or')}: grants or takes gold
${link('gestion journal')}: gold in and out
${link('gestion effacer')}: resets a character

**The shop**
${link('gestion catalogue')}: as a file
${link('gestion objet')}: adds or changes an item
${link('gestion retirer')}: takes off sale
${link('gestion reinitialiser')}: the default items`,
};

export const managing: typeof fr.managing = {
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
  decorations: (items) => `Unknown effect, which will do nothing in a duel: ${items}.`,
  knownEffects: (effects) => `Effects that I understand: ${effects}.`,
  catalogueFull: (link) =>
    `The catalogue already has ${CATALOGUE_LIMIT} items. Remove one with ${link('gestion retirer')}.`,
  noSuchItem: "That item isn't in the catalogue. Pick one of the suggestions.",
  choice: {
    title: (typed) => `🔎 **I have done nothing yet.** Here is what fits ${typed}:`,
    others: (names) => `And ${number(names)} more: run the command again with the whole name.`,
    change: 'Change',
    remove: 'Remove',
    create: (name) => `Create ${quoted(name)}`,
    outdated: 'The shop has changed since I asked, so I did nothing. Run the command again.',
    expired: 'This question has expired, so I did nothing. Run the command again.',
  },
  newItemNeeds: (link) =>
    `To create an item, give its ${link.option('gestion objet prix')} and its ${link.option('gestion objet poids')}.`,
  itemRefused: (cause) => `Item refused: ${cause}.`,
  faulty: '**Catalogue refused**: nothing has changed. Each line reads `Name;Price;Weight;Effect`. To correct:',
  faults: {
    emptyName: 'the name is missing',
    longName: `the name is over ${ITEM_NAME_LIMIT} characters`,
    badPrice: `it needs a price in whole gold, from 0 to ${number(PRICE_LIMIT)}`,
    badWeight: `it needs a weight from 0 to ${kilos(GRAMS_LIMIT)} kg, such as 6.5`,
    longEffect: `the effect is over ${CAPTION_LIMIT} characters`,
    totalRow: 'this line looks like a total; remove it or rename it',
    extraCells: 'too many columns; put quotes around a text that holds the separator',
    decimalComma: files.decimalComma,
    cellError: files.cellError,
  },
  outOfBounds: (least, most) => `the effect must be between ${quoted(least)} and ${quoted(most)}, in whole numbers`,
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
    voucherUsed: 'voucher used',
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
    dungeon: 'dungeon',
    manager: 'manager',
    reset: 'reset',
  },

  confirmReset: (member) =>
    `Reset the character of ${member}? Its name, strength, purse, bag, rating, trophies, wins and adventure start over. They forfeit their current games and tournaments, with their stakes. They keep their vouchers and roles. This is final.`,
  holdings: (purse, items) => `It holds ${gold(purse)} and ${count(items, 'item')}.`,
  reset: (member) => `✅ The character of ${member} starts over.`,
  confirmationGone: (link) => `This confirmation has expired. Run ${link('gestion effacer')} again.`,
};

const provisional = (rating: string, isProvisional: boolean): string =>
  isProvisional ? `${rating} (provisional)` : rating;

export const rating: typeof fr.rating = {
  provisional,
  own: (value, isProvisional) => `📈 Rating: ${provisional(String(value), isProvisional)}`,
  change: (name, value, change, isProvisional) =>
    `📈 ${name} · Rating: ${value} (${change}${isProvisional ? ', provisional' : ''})`,
  pastLimit: `No rating moves: only your first ${RATED_DUELS_PER_PAIR} duels of the day together count.`,
};
