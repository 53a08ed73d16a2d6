import type { items as french } from '../fr/items.ts';
import { count, tagKilos } from './grammar.ts';

export const items: typeof french = {
  builtIn: {
    sword: { name: '🗡️ Sword', caption: 'Attack +3' },
    potion: { name: '🧪 Health potion', caption: 'Hit points +5' },
    ration: { name: '🥖 Ration', caption: 'Hit points +4' },
    shield: { name: '🛡️ Wooden shield', caption: 'Damage -2' },
    bow: { name: '🎯 Short bow', caption: 'Initiative' },
    quiver: { name: '🏹 Quiver', caption: '' },
    torch: { name: '🔦 Torch', caption: 'Cancels gloom penalty' },
    cloak: { name: '🧥 Magic cloak', caption: 'Dodge 25%' },
    ring: { name: '💍 Dented ring', caption: 'Mana x 2' },
    axe: { name: '🪓 Battle axe', caption: 'Attack +5' },
    mail: { name: '⛓️ Chain mail', caption: 'Damage -6' },
    hammer: { name: "🔨 Titan's hammer", caption: 'Attack +12' },
  },
  weight: (grams) => `${tagKilos(grams)} kg`,
  noEffect: 'no effect',
  effects: {
    attack: (amount) => `Attack +${amount}`,
    armour: (amount) => `Damage -${amount}`,
    dodge: (amount) => `Dodge ${amount}%`,
    initiative: () => 'Initiative',
    light: () => 'Cancels gloom penalty',
    mana: (amount) => `Mana x ${amount}`,
    healing: (amount) => `Hit points +${amount}`,
  },
  explanations: {
    attack: (amount) => `Your blows deal ${amount} more damage.`,
    armour: (amount) => `You take ${amount} less damage per blow.`,
    dodge: (amount) => `A ${amount}% chance to avoid a blow.`,
    initiative: () => 'You win ties.',
    light: () => 'Your cards keep their value in the gloom.',
    mana: (amount) => `You start with ${amount} times the mana.`,
    healing: (amount) => `Restores ${count(amount, 'hit point')}, once.`,
  },
};
