// The frame and the home page of /aide, in French. Each feature gives its own paragraphs.

import { quoted } from '../../src/core/i18n/fr.ts';
import { lines, type Link } from '../../src/core/i18n/language.ts';
import type { Settings } from '../../src/settings/settings.ts';

export const help = {
  policy: (url: string) => `[Politique de confidentialité](<${url}>)`,
  contact: (contact: string) => `Contact : ${contact}`,
  whereToCheck: (link: Link) =>
    `Dans un instant, regarde ${link('sac')} pour ton or et tes items, ou ${link('dico etat')} pour tes mots.`,
  topics: {
    home: 'Accueil',
    dico: 'Dico',
    study: 'Réviser',
    war: 'Bataille',
    character: 'Personnage',
    managing: 'Gestion',
    data: 'Mes données',
  },
  titles: {
    home: '### 🎒 Pour commencer',
    dico: '### 📖 Ton dico',
    study: '### 🧠 Réviser',
    war: '### 🃏 La bataille',
    character: '### 💰 Ton personnage',
    managing: '### ⚙️ Gérer le serveur',
    data: '### 🔒 Tes données',
  },
  home: (link: Link, on: Settings) =>
    lines(
      '**Apprendre**',
      `${link('listes')} : choisis une liste, et révise-la aussitôt`,
      `${link('dico ajouter')} : note tes propres mots`,
      '',
      '**Faire cours**',
      `${link('dico importer')} puis ${link('dico publier')} : ton tableur devient la liste de la classe`,
      on.quiz && `${link('quiz')} : tout le salon joue`,
      '',
      '**Ton personnage**',
      on.dailyGold > 0 && `${link('quotidien')} : prends ton or du jour, puis ouvre ton ${link('sac')}`,
      on.dailyGold === 0 && `${link('sac')} : ton or, tes items et ta force`,
      on.shop && `${link('shop')} : achète des items et des récompenses`,
      on.games && `${link('aventure')} : des duels de cartes, et le donjon du jour`,
      on.games && `${link('bataille')} : défie un membre`,
      '',
      '**Gérer le serveur**',
      `${link('gestion reglages')} : choisis ${quoted('Classe')} ou ${quoted('Communauté')}`,
    ),
};
