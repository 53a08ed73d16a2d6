import { BAG_SLOTS, DAILY_BOT_REWARD_LIMIT, DAILY_REWARD_LIMIT, FORCE_LIMIT, REWARDS } from '../../limits/character.ts';
import { RIGHT_ANSWERS_PER_COIN } from '../../limits/learning.ts';
import { RATED_DUELS_PER_PAIR, STARTING_RATING } from '../../limits/rating.ts';
import { SERVER_RETENTION_DAYS } from '../../limits/servers.ts';
import { FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../limits/tournaments.ts';
import { COUNTED_WINS_PER_PAIR } from '../../limits/war.ts';
import type { help as french } from '../fr/help.ts';
import { gold, quoted } from './grammar.ts';

export const help: typeof french = {
  policy: (url) => `[Privacy policy](<${url}>)`,
  contact: (contact) => `Contact: ${contact}`,
  topics: {
    home: 'Home',
    dico: 'Dictionary',
    study: 'Revise',
    war: 'War',
    character: 'Character',
    managing: 'Managing',
    data: 'My data',
  },
  pages: {
    home: (link) => `### 🎒 Getting started
**Learn**
${link('listes')}: pick a list, and revise it at once
${link('dico ajouter')}: note your own words

**Teach**
${link('dico importer')} then ${link('dico publier')}: your spreadsheet becomes the class's list
${link('quiz')}: the whole channel plays

**Your character**
${link('quotidien')}: take your daily gold, then open your ${link('sac')}
${link('shop')}: buy items and rewards
${link('aventure')}: your first card duel
${link('bataille')}: challenge a member

**Manage the server**
${link('gestion reglages')}: pick ${quoted('Class')} or ${quoted('Community')}`,
    dico: (link) => `### 📖 Your dictionary
It follows you everywhere, and is private until you publish it. Each key takes a numbered slot.

**Write**
${link('dico ajouter')}: a key and its value
${link('dico supprimer')}: frees its slot
${link('dico vider')}: removes everything
On a message, Apps then ${quoted(link.menu('Ajouter au dico'))} keeps it. ${quoted('Undo')} mends a mistake for 24 hours.

**Read**
${link('dico voir')}: a value, for you or in public
${link('dico chercher')}: in keys and values
${link('dico liste')}: every entry
${link('dico contient')}: yes or no
${link('dico hachage')}: a key's slot
${link('dico cases')}: both arrays, slot by slot

**Organise**
${link('dico ouvrir')}: switches dictionary, or creates one
${link('dico etat')}: its size, and your other dictionaries
${link('dico capacite')}: its number of slots
${link('dico importer')}: from a spreadsheet, Quizlet, or Anki with its progress; “Misread?” corrects the reading
${link('dico exporter')}: to take it all away; ${link.option('dico exporter format', 'sauvegarde')} keeps your progress too`,
    study: (link) => `### 🧠 Revise
**On your own**
${link('dico reviser')}: with cards, with choices or by typing; each word comes back at the right time
${link('dico progres')}: the words that you know, your streak, your hardest words
${link('dico reglages')}: your pace, your time zone and a reminder by direct message

**Together**
${link('listes')}: follow one of the server's lists, or a ready-made one
${link('dico publier')}: offer your open dictionary; your corrections reach everyone
${link('dico suivi')}: how its followers are doing
${link('quiz')}: the whole channel plays, then each sees their mistakes

On a list of the server, ${RIGHT_ANSWERS_PER_COIN} right answers, chosen or typed, earn ${gold(1)}, unless you follow it privately.`,
    war: (link) => `### 🃏 War
${link('bataille')} opens a table. Choose an ${link.option('bataille adversaire')} (a member, or me), or leave the seat free.

**Classic**: you each turn a card, and the higher takes both. A tie is ${quoted('War!')}: one card face down, then another face up. Whoever has no cards left loses. ${quoted('Play')} agrees to one trick, ${quoted('×10')} to ten, ${quoted('To the end')} to all.

**Duel**: you choose your cards, and your gear counts. The ${quoted('Rules')} button explains it all.

**Adventure**: with ${link('aventure')}, beat twelve opponents in a duel, one after another. Each first win pays gold, and losing costs nothing.

**Simulation**: I play against myself.

**Tournament**: ${link('tournoi')} is single elimination for ${FEWEST_ENTRANTS} to ${MOST_ENTRANTS} members. Each round, you and your opponent press ${quoted('Play my match')}. With a ${link.option('tournoi entree')}, the two finalists share the pot.

The Ace is highest, then Queen, King and Jack; ${link.option('bataille ordre')} puts the King above the Queen. ${link.option('bataille paquet')}: 52 or 32 cards. ${link.option('bataille mise')}: between members, the winner takes both.`,
    character: (link) => `### 💰 Your character
You have one in each server. Gold has no real value.

${link('shop')}: items for the duel, and the server's rewards
${link('sac')}: sell at half price, rename, train
${link('quotidien')}: your daily gold, plus 1 for each day of your streak, up to double
${link('donner')}: give gold or an item
${link('classement')}: by wins, gold or rating

Your bag has ${BAG_SLOTS} slots, and weighs at most your strength, in kg. Training raises that up to ${FORCE_LIMIT}.

A game of ${link('bataille')} played to its end pays ${gold(REWARDS.win)} if you win, otherwise ${gold(REWARDS.loss)}: up to ${gold(DAILY_REWARD_LIMIT)} a day, of which ${DAILY_BOT_REWARD_LIMIT} against me. The ranking counts only wins between members, ${COUNTED_WINS_PER_PAIR} per pair per day.

Your **rating** starts at ${STARTING_RATING} and follows your duels against members (${link.option('bataille mode', 'duel')}), ${RATED_DUELS_PER_PAIR} for each pair each day. To leave a duel after a round is to lose it.`,
    managing: (link) => `### ⚙️ Managing the server
With the ${quoted('Manage Server')} permission:

**The shop**
${link('gestion catalogue')}: exports it, or replaces it with a file of \`Name;Price;Weight;Effect\` lines
${link('gestion objet')}: adds or changes an item
${link('gestion recompense')}: sells a role, or a voucher
${link('gestion bons')}: bought vouchers, to use or to refund
${link('gestion retirer')}: removes an item or a reward
${link('gestion reinitialiser')}: goes back to the default catalogue

**The members**
${link('gestion or')}: grants or takes gold
${link('gestion journal')}: every movement of a purse
${link('gestion effacer')}: resets a character
${link('gestion reglages')}: gold, what is allowed and in which channel; ${quoted('Class')} sets it up for pupils`,
    data: (link) => `### 🔒 Your data
I keep your dictionaries, your revision, your characters, and your recent games and quizzes. I don't read the messages in channels.

${link('donnees exporter')}: all that I hold about you
${link('donnees supprimer')}: erases it all, everywhere

A server's data goes ${SERVER_RETENTION_DAYS} days after I leave it.`,
  },
};
