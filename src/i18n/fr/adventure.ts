import { ADVENTURE_LENGTH } from '../../limits/adventure.ts';
import type { Link } from '../../text/grammar.ts';
import { gold, quoted } from './grammar.ts';
import { opponents } from './opponents.ts';

const TITLE = 'Légende du duel';

export const adventure = {
  opponents,
  heading: "### 🗺️ L'aventure",
  wins: (wins: number) => `Victoires : ${wins} / ${ADVENTURE_LENGTH}`,
  prize: (amount: number) => `🎁 Première victoire : ${gold(amount)}`,
  unpaid: (date: string) =>
    `Ton personnage est reparti de zéro : cette victoire ne rapporte pas d'or avant le ${date}.`,
  forGlory: 'Tu peux la défier encore, pour la gloire.',
  costsNothing: 'Perdre ne coûte rien, et tes soins restent dans ton sac.',
  fight: 'Combattre',
  again: 'Réessayer',
  next: 'Adversaire suivant',
  atTable: (rung: number, line: string) => `🗺️ Aventure, ${rung} / ${ADVENTURE_LENGTH}. ${line}`,
  title: `👑 ${TITLE}`,
  finished: `👑 L'aventure est finie : tu portes le titre ${quoted(TITLE)}.`,
  refusals: {
    fighting: "Tu as déjà un duel de l'aventure en cours. Termine-le ou abandonne-le : ça ne coûte rien.",
    toTheDuel: 'Aller au duel',
    notReached: (link: Link) => `Tu n'en es pas encore à cet adversaire. Retrouve le tien avec ${link('aventure')}.`,
    noTable: (link: Link) => `Cette table n'existe plus. Reprends avec ${link('aventure')}.`,
    outsider: (link: Link) => `Ce duel n'est pas le tien. Lance-toi avec ${link('aventure')} !`,
  },
};
