import { BAG_SLOTS, CHARACTER_NAME_LIMIT, FORCE_LIMIT } from '../../limits/character.ts';
import type { character as french } from '../fr/character.ts';
import { count, gold, kilos, number } from './grammar.ts';

export const character: typeof french = {
  purse: (amount) => `💰 Purse: ${gold(amount)}`,
  load: (grams, force) => `⚖️ Bag weight: ${kilos(grams)} / ${force} kg`,
  tooPoor: (link, missing) =>
    `**Not enough gold**: you are ${gold(missing)} short. Earn some with ${link('quotidien')}. A game of ${link('bataille')} pays too.`,
  noBots: 'Bots have no character. Choose a member.',

  shop: {
    greeting: (name) => `### 🏪 Hello ${name}!`,
    bare: 'The shelves are empty for now.',
    buy: (price) => `Buy · ${gold(price)}`,
    bag: (items) => `🎒 Backpack: ${items}`,
    noItem: 'No items',
    leave: 'Leave',
    farewell: (name) => `See you soon, ${name}!`,
    wholeShop: 'The whole shop',
    outcomes: {
      none: (link) => [
        '🛒 **What will you buy?**',
        'Your bag helps you in duels.',
        `Sell back at half price in ${link('sac')}.`,
      ],
      bought: (item, price) => ['✅ **Item added to your bag**:', item, `You paid ${gold(price)}.`],
      ambiguous: (items) => [
        `🔎 **${count(items, 'item')} fit**`,
        'I bought nothing.',
        'Pick above, or type more of it.',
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
    sell: (price) => `Sell · ${gold(price)}`,
    train: (price) => (price === undefined ? 'Full strength' : `Train · ${gold(price)}`),
    confirmSale: (item, price, paid) => `**Sell ${item} for ${gold(price)}?** It cost ${gold(paid)}.`,
    alreadySold: 'That item is no longer in your bag, so I sold nothing more.',
    trainingHint: 'Each training adds 1 strength, so 1 kg more to carry.',
    rename: 'Rename',
    renameTitle: 'Rename your character',
    name: 'Name',
    sold: (item, price) => `✅ Item sold for ${gold(price)}: ${item}`,
    trained: (force) => `✅ You can now carry ${force} kg.`,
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
    streak: (days, tomorrow) => `🔥 Streak: **${count(days, 'day')}**. Come back tomorrow for ${gold(tomorrow)}.`,
    next: (when) => `Next payment ${when}.`,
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
      notInBag: "That item isn't in your bag. Pick one of the suggestions.",
    },
  },

  ranking: {
    titles: { wins: '### 🏆 Ranking by wins', purse: '### 💰 Ranking by gold', rating: '### 📈 Ranking by rating' },
    switchTo: { wins: 'By wins', purse: 'By gold', rating: 'By rating' },
    scores: { wins: (wins) => count(wins, 'win'), purse: gold, rating: (rating) => `${rating} points` },
    own: (rank, total, score) => `Your rank: **${number(rank)}** of ${number(total)}, with ${score}.`,
    unranked: (link) => `You aren't ranked yet. Start with ${link('quotidien')}.`,
  },
};
