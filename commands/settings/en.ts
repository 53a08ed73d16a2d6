// What the settings say, in English.

import { quoted } from '../../src/core/i18n/en.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { gold } from '../character/en.ts';
import type * as fr from './fr.ts';

const allowed = (on: boolean): string => (on ? 'yes' : 'no');

export const settings: typeof fr.settings = {
  managersOnly: 'This command needs the “Manage Server” permission.',
  title: '### ⚙️ Server settings',
  saved: '✅ Saved.',
  outOfBounds: `The starting purse, the daily gold and study gold go from 0 to ${gold(GOLD_LIMIT)}.`,
  hint: 'If members cheat with a second account, switch off stakes and gifts: gold can then no longer pass between them.',
  each: {
    startingPurse: {
      option: ['purse', "A new character's purse"],
      line: (amount) => `Starting purse: **${gold(amount)}**`,
    },
    dailyGold: {
      option: ['daily', 'The daily gold; 0 switches it off'],
      line: (amount) => `Daily gold: **${gold(amount)}**`,
    },
    stakes: { option: ['stakes', 'Allow stakes'], line: (on) => `Stakes allowed: **${allowed(on)}**` },
    gifts: { option: ['gifts', 'Allow gifts'], line: (on) => `Gifts allowed: **${allowed(on)}**` },
    studyGold: {
      option: ['study', 'The most gold that studying a published list earns in a day; 0 for none'],
      line: (amount) => `Study gold: **${gold(amount)}** a day at most`,
    },
    publishers: {
      option: ['publishing', 'Who may publish a list'],
      choices: { tous: 'everyone', gestionnaires: 'managers' },
      line: (who) => `Who publishes lists: **${settings.each.publishers.choices?.[who]}**`,
    },
    games: {
      option: ['games', 'Allow games, the adventure and tournaments'],
      line: (on) => `Games allowed: **${allowed(on)}**`,
    },
    shop: { option: ['shop', 'Open the shop'], line: (on) => `Shop open: **${allowed(on)}**` },
    quiz: { option: ['quiz', 'Allow quizzes'], line: (on) => `Quizzes allowed: **${allowed(on)}**` },
    channelId: {
      option: ['channel', 'The one channel, with its threads, where games and quizzes may be started'],
      line: (id) => `Channel for games and quizzes: ${id ? `<#${id}>` : '**any**'}`,
    },
  },
  anyChannel: 'Any channel',
  presets: { class: 'Class', community: 'Community' },
  presetHint: 'A preset shows you its changes before making them.',
  confirmPreset: (preset) => `**Apply the ${quoted(preset)} preset?** This is what would change:`,
  presetApplied: (preset) => `✅ ${quoted(preset)} preset applied:`,
  alreadySo: (preset) => `The server is already set as ${quoted(preset)}: there is nothing to change.`,
  off: {
    games: (link) => `Games are switched off in this server. A manager can allow them in ${link('gestion reglages')}.`,
    shop: (link) =>
      `The shop is switched off in this server. You keep your gold and your ${link('sac')}, and a manager can reopen it in ${link('gestion reglages')}.`,
    quiz: (link) =>
      `Quizzes are switched off in this server. Practise with ${link('dico reviser')}, or ask a manager to allow them in ${link('gestion reglages')}.`,
  },
  elsewhere: {
    games: (channel) => `In this server, games are started in ${channel} and its threads.`,
    quiz: (channel) => `In this server, quizzes are started in ${channel} and its threads.`,
  },
  help: (link) => `**Settings**
${link('gestion reglages')}: gold, what is allowed and in which channel; ${quoted('Class')} sets it up for pupils`,
};
