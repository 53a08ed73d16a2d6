// The frame and the home page of /aide, in French. Each feature gives its own paragraphs.

import { lines, type Link } from '../../src/core/i18n/language.ts';
import type { Abilities } from '../settings/abilities.ts';

export const help = {
  policy: (url: string) => `[Politique de confidentialité](<${url}>)`,
  contact: (contact: string) => `Contact : ${contact}`,
  whereToCheck: (link: Link) =>
    `Dans un instant, regarde ${link('sac')} pour ton or et tes items, ou ${link('dico etat')} pour tes mots.`,
  topics: {
    home: 'Accueil',
    dico: 'Dico',
    study: 'Réviser',
    war: 'Jeux',
    character: 'Personnage',
    managing: 'Gestion',
    data: 'Mes données',
  },
  titles: {
    home: '### 🎒 Pour commencer',
    dico: '### 📖 Ton dico',
    study: '### 🧠 Réviser',
    war: '### 🃏 Les jeux',
    character: '### 💰 Ton personnage',
    managing: '### ⚙️ Gérer le serveur',
    data: '### 🔒 Tes données',
  },
  home: (link: Link, can: Abilities) =>
    lines(
      '**Apprendre**',
      `${link('listes')} : choisis une liste de mots`,
      `${link('dico ajouter')} : note tes propres mots`,
      `${link('dico reviser')} : tes mots du jour`,
      can.quiz && `${link('quiz')} : tout le salon joue`,
      can.publish &&
        `\n**Faire cours**\n${link('dico importer')} puis ${link('dico publier')} : ton tableur devient la liste de la classe`,
      can.haveCharacter && '\n**Ton personnage**',
      can.dailyGold > 0 && `${link('quotidien')} : tes pièces d'or du jour`,
      can.haveCharacter && `${link('sac')} : ton or et tes items`,
      can.shop && `${link('shop')} : dépense ton or`,
      can.games && `${link('aventure')} : duels et donjon du jour`,
      can.games && `${link('bataille')} : ${can.inServer ? 'défie un membre' : 'joue contre moi'}`,
      can.manage && `\n**Gérer le serveur**\n${link('gestion reglages')} : ce qui est permis`,
    ),
};
