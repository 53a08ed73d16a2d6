import { BAG_SLOTS, FORCE_LIMIT } from '../../character/bag.ts';
import { DAILY_BOT_REWARD_LIMIT, DAILY_REWARD_LIMIT, REWARDS } from '../../character/earning.ts';
import { SERVER_RETENTION_DAYS } from '../../privacy/servers.ts';
import { COUNTED_WINS_PER_PAIR } from '../../war/tables/settlement.ts';
import type { help as french } from '../fr/help.ts';
import { gold, quoted } from './grammar.ts';

export const help: typeof french = {
  policy: (url) => `[Privacy policy](<${url}>)`,
  contact: (contact) => `Contact: ${contact}`,
  topics: {
    home: 'Home',
    dico: 'Dictionary',
    war: 'War',
    character: 'Character',
    managing: 'Managing',
    data: 'My data',
  },
  pages: {
    home: (link) => `### 🎒 Besace
📖 **Your dictionary**: note your words with ${link('dico ajouter')}, find them with ${link('dico chercher')}, learn them with ${link('dico reviser')}.

🃏 **Cards**: ${link('bataille')} against a member or me, classic or as a duel.

💰 **Your character**: earn gold by playing and with ${link('quotidien')}, gear up in ${link('shop')}, open your ${link('sac')}.

Choose a topic to learn all about it.`,
    dico: (link) => `### 📖 Your dictionary
It is private and follows you everywhere. Each key takes a numbered slot.

**Write**
${link('dico ajouter')}: a key and its value
${link('dico supprimer')}: frees its slot
${link('dico vider')}: removes everything
On a message, Apps then ${quoted('Add to dictionary')} keeps it. ${quoted('Undo')} mends a mistake for 24 hours.

**Read**
${link('dico voir')}: a value, for you or in public
${link('dico chercher')}: in keys and values
${link('dico liste')}: every entry
${link('dico contient')}: yes or no
${link('dico hachage')}: a key's slot

**Learn**
${link('dico reviser')}: flashcards that come back at the right time

**Organise**
${link('dico ouvrir')}: switches dictionary, or creates one
${link('dico etat')}: its size, and your other dictionaries
${link('dico capacite')}: its number of slots
${link('dico importer')}: from a spreadsheet, Quizlet or Anki
${link('dico exporter')}: to take it all away`,
    war: (link) => `### 🃏 War
${link('bataille')} opens a table. Choose an \`opponent\` (a member, or me), or leave the seat free.

**Classic**: you each turn a card, and the higher takes both. A tie is ${quoted('War!')}: one card face down, then another face up. Whoever has no cards left loses. ${quoted('Play')} agrees to one trick, ${quoted('×10')} to ten, ${quoted('To the end')} to all.

**Duel**: you choose your cards, and your gear counts. The ${quoted('Rules')} button explains it all.

**Simulation**: I play against myself.

The Ace is highest, then Queen, King and Jack; \`order\` puts the King above the Queen. \`deck\`: 52 or 32 cards. \`stake\`: between members, the winner takes both.`,
    character: (link) => `### 💰 Your character
You have one in each server. Gold has no real value.

${link('shop')}: buy items for the duel
${link('sac')}: sell at half price, rename, train
${link('quotidien')}: your daily gold
${link('donner')}: give gold or an item
${link('classement')}: by wins or by gold

Your bag has ${BAG_SLOTS} slots, and weighs at most your strength, in kg. Training raises that up to ${FORCE_LIMIT}.

A game played to its end pays ${gold(REWARDS.win)} if you win, otherwise ${gold(REWARDS.loss)}: up to ${gold(DAILY_REWARD_LIMIT)} a day, of which ${DAILY_BOT_REWARD_LIMIT} against me. The ranking counts only wins between members, ${COUNTED_WINS_PER_PAIR} per pair per day.`,
    managing: (link) => `### ⚙️ Managing the server
With the ${quoted('Manage Server')} permission:

**The shop**
${link('gestion catalogue')}: exports it, or replaces it with a file of \`Name;Price;Weight;Effect\` lines
${link('gestion objet')}: adds or changes an item
${link('gestion retirer')}: removes an item
${link('gestion reinitialiser')}: goes back to the default catalogue

**The members**
${link('gestion or')}: grants or takes gold
${link('gestion journal')}: every movement of a purse
${link('gestion effacer')}: resets a character
${link('gestion reglages')}: starting purse, daily gold, stakes and gifts`,
    data: (link) => `### 🔒 Your data
I keep your dictionaries, your characters and your recent games. I don't read the messages in channels.

${link('donnees exporter')}: all that I hold about you
${link('donnees supprimer')}: erases it all, everywhere

A server's data goes ${SERVER_RETENTION_DAYS} days after I leave it.`,
  },
};
