// The frame and the home page of /aide, in English. Each feature gives its own paragraphs.

import { lines } from '../../src/core/i18n/language.ts';
import type * as fr from './fr.ts';

export const help: typeof fr.help = {
  policy: (url) => `[Privacy policy](<${url}>)`,
  contact: (contact) => `Contact: ${contact}`,
  whereToCheck: (link) =>
    `In a moment, check ${link('sac')} for your gold and items, or ${link('dico etat')} for your words.`,
  topics: {
    home: 'Home',
    dico: 'Dictionary',
    study: 'Revise',
    war: 'Games',
    character: 'Character',
    managing: 'Managing',
    data: 'My data',
  },
  titles: {
    home: '### 🎒 Getting started',
    dico: '### 📖 Your dictionary',
    study: '### 🧠 Revise',
    war: '### 🃏 The games',
    character: '### 💰 Your character',
    managing: '### ⚙️ Managing the server',
    data: '### 🔒 Your data',
  },
  home: (link, can) =>
    lines(
      '**Learn**',
      `${link('listes')}: pick a list of words`,
      `${link('dico ajouter')}: add your own words`,
      `${link('dico reviser')}: today's words`,
      can.quiz && `${link('quiz')}: the whole channel plays`,
      can.publish &&
        `\n**Teach**\n${link('dico importer')} then ${link('dico publier')}: your spreadsheet becomes the class's list`,
      can.haveCharacter && '\n**Your character**',
      can.dailyGold > 0 && `${link('quotidien')}: take your daily gold`,
      can.haveCharacter && `${link('sac')}: your gold and your items`,
      can.shop && `${link('shop')}: spend your gold`,
      can.games && `${link('aventure')}: duels, daily dungeon`,
      can.games && `${link('bataille')}: ${can.inServer ? 'challenge a member' : 'play against me'}`,
      can.manage && `\n**Manage the server**\n${link('gestion reglages')}: what is allowed`,
    ),
};
