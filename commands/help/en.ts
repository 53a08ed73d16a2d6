// The frame and the home page of /aide, in English. Each feature gives its own paragraphs.

import { quoted } from '../../src/core/i18n/en.ts';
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
    war: 'War',
    character: 'Character',
    managing: 'Managing',
    data: 'My data',
  },
  titles: {
    home: '### 🎒 Getting started',
    dico: '### 📖 Your dictionary',
    study: '### 🧠 Revise',
    war: '### 🃏 War',
    character: '### 💰 Your character',
    managing: '### ⚙️ Managing the server',
    data: '### 🔒 Your data',
  },
  home: (link, on) =>
    lines(
      '**Learn**',
      `${link('listes')}: pick a list, and revise it at once`,
      `${link('dico ajouter')}: note your own words`,
      '',
      '**Teach**',
      `${link('dico importer')} then ${link('dico publier')}: your spreadsheet becomes the class's list`,
      on.quiz && `${link('quiz')}: the whole channel plays`,
      '',
      '**Your character**',
      on.dailyGold > 0 && `${link('quotidien')}: take your daily gold, then open your ${link('sac')}`,
      on.dailyGold === 0 && `${link('sac')}: your gold, your items and your strength`,
      on.shop && `${link('shop')}: buy items and rewards`,
      on.games && `${link('aventure')}: card duels, and the daily dungeon`,
      on.games && `${link('bataille')}: challenge a member`,
      '',
      '**Manage the server**',
      `${link('gestion reglages')}: pick ${quoted('Class')} or ${quoted('Community')}`,
    ),
};
