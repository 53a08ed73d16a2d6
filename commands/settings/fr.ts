// What the settings say, in French.

import { quoted } from '../../src/core/i18n/fr.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { GOLD_LIMIT, type SettingName, type Settings } from '../../src/settings/settings.ts';
import { gold } from '../character/fr.ts';

/** Each setting's option in `/gestion reglages`, and its line in the reply. */
type SettingTexts = {
  readonly [Name in SettingName]: {
    readonly option: readonly [name: string, description: string];
    readonly choices?: Readonly<Record<string, string>>;
    readonly line: (value: Settings[Name]) => string;
  };
};

const allowed = (on: boolean): string => (on ? 'oui' : 'non');

const each: SettingTexts = {
  startingPurse: {
    option: ['bourse', "La bourse d'un nouveau personnage"],
    line: (amount) => `Bourse de départ : **${gold(amount)}**`,
  },
  dailyGold: {
    option: ['quotidien', "L'or du jour ; 0 le désactive"],
    line: (amount) => `Or du jour : **${gold(amount)}**`,
  },
  stakes: { option: ['mises', 'Permettre les mises'], line: (on) => `Mises permises : **${allowed(on)}**` },
  gifts: { option: ['dons', 'Permettre les dons'], line: (on) => `Dons permis : **${allowed(on)}**` },
  studyGold: {
    option: ['etude', "L'or que l'étude d'une liste publiée rapporte au plus par jour ; 0 pour rien"],
    line: (amount) => `Or de l'étude : **${gold(amount)}** par jour au plus`,
  },
  publishers: {
    option: ['publication', 'Qui peut publier une liste'],
    choices: { tous: 'tout le monde', gestionnaires: 'les gestionnaires' },
    line: (who) => `Qui publie des listes : **${each.publishers.choices?.[who]}**`,
  },
  games: {
    option: ['jeux', "Permettre les parties, l'aventure et les tournois"],
    line: (on) => `Jeux permis : **${allowed(on)}**`,
  },
  shop: { option: ['boutique', 'Ouvrir la boutique'], line: (on) => `Boutique ouverte : **${allowed(on)}**` },
  quiz: { option: ['quiz', 'Permettre les quiz'], line: (on) => `Quiz permis : **${allowed(on)}**` },
  channelId: {
    option: ['salon', 'Le seul salon, avec ses fils, où lancer des jeux et des quiz'],
    line: (id) => `Salon des jeux et des quiz : ${id ? `<#${id}>` : '**tous**'}`,
  },
};

export const settings = {
  managersOnly: 'Cette commande demande la permission « Gérer le serveur ».',
  title: '### ⚙️ Réglages du serveur',
  saved: "✅ C'est noté.",
  outOfBounds: `La bourse de départ, l'or du jour et celui de l'étude vont de 0 à ${gold(GOLD_LIMIT)}.`,
  hint: "Si des membres trichent avec un second compte, coupe les mises et les dons : l'or ne passera plus de l'un à l'autre.",
  each,
  anyChannel: 'Tous les salons',
  presets: { class: 'Classe', community: 'Communauté' },
  presetHint: 'Un préréglage te montre ses changements avant de les faire.',
  confirmPreset: (preset: string) => `**Appliquer le préréglage ${quoted(preset)} ?** Voici ce qui changerait :`,
  presetApplied: (preset: string) => `✅ Préréglage ${quoted(preset)} appliqué :`,
  alreadySo: (preset: string) => `Le serveur est déjà réglé comme ${quoted(preset)} : il n'y a rien à changer.`,
  off: {
    games: (link: Link) =>
      `Les jeux sont désactivés sur ce serveur. Un gestionnaire peut les permettre dans ${link('gestion reglages')}.`,
    shop: (link: Link) =>
      `La boutique est désactivée sur ce serveur. Tu gardes ton or et ton ${link('sac')}, et un gestionnaire peut la rouvrir dans ${link('gestion reglages')}.`,
    quiz: (link: Link) =>
      `Les quiz sont désactivés sur ce serveur. Entraîne-toi avec ${link('dico reviser')}, ou demande à un gestionnaire de les permettre dans ${link('gestion reglages')}.`,
  },
  elsewhere: {
    games: (channel: string) => `Sur ce serveur, les jeux se lancent dans ${channel} et ses fils.`,
    quiz: (channel: string) => `Sur ce serveur, les quiz se lancent dans ${channel} et ses fils.`,
  },
  help: (link: Link) => `**Les réglages**
${link('gestion reglages')} : l'or, ce qui est permis et dans quel salon ; ${quoted('Classe')} règle tout pour des élèves`,
};
