import type { ItemDraft } from '../../character/item-rules.ts';
import { count, tagKilos } from './grammar.ts';

/** The built-in items are stored in French. Another language gives their wording here, by id. */
const builtIn: Readonly<Record<string, Pick<ItemDraft, 'name' | 'caption'>>> = {};

export const items = {
  builtIn,
  weight: (grams: number) => `${tagKilos(grams)} kg`,
  noEffect: 'sans effet',
  /** As a catalogue writes them. */
  effects: {
    attack: (amount: number) => `Attaque +${amount}`,
    armour: (amount: number) => `Dégâts -${amount}`,
    dodge: (amount: number) => `Esquive ${amount}%`,
    initiative: () => 'Initiative',
    light: () => 'Annule pénalité de pénombre',
    mana: (amount: number) => `Mana x ${amount}`,
    healing: (amount: number) => `Points de vie +${amount}`,
  },
  explanations: {
    attack: (amount: number) => `Tes coups font ${count(amount, 'dégât')} de plus.`,
    armour: (amount: number) => `Tu subis ${count(amount, 'dégât')} de moins par coup.`,
    dodge: (amount: number) => `${amount} % de chances d'éviter un coup.`,
    initiative: () => 'Tu gagnes les égalités.',
    light: () => 'Tes cartes gardent leur valeur dans la pénombre.',
    mana: (amount: number) => `Tu commences avec ${amount} fois plus de mana.`,
    healing: (amount: number) => `Rend ${count(amount, 'point')} de vie, une seule fois.`,
  },
};
