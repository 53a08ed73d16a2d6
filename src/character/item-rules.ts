import { z } from 'zod';
import { effectSchema, readEffect } from './effect-rules.ts';

/** An item never changes: editing one makes a new id, so a button or a bag keeps meaning what it meant. */
export const itemSchema = z
  .object({
    id: z.string(),
    /** As typed, emoji included. Built-in items are in French here, and translated where they are shown. */
    name: z.string(),
    price: z.int(),
    grams: z.int(),
    /** The effect as typed; empty when there is none. */
    caption: z.string(),
    effect: effectSchema.optional(),
    /** The built-in item that it is a changed version of. The wording that it kept is still translated. */
    origin: z.string().optional(),
  })
  .readonly();
export type Item = z.infer<typeof itemSchema>;
export type ItemDraft = Omit<Item, 'id'>;

function builtIn(id: string, name: string, price: number, grams: number, caption: string): Item {
  return { id, name, price, grams, caption, effect: readEffect(caption) };
}

export const DEFAULT_CATALOGUE: readonly Item[] = [
  builtIn('sword', '🗡️ Épée', 5, 6500, 'Attaque +3'),
  builtIn('potion', '🧪 Potion de vie', 4, 500, 'Points de vie +5'),
  builtIn('ration', '🥖 Ration', 2, 4200, 'Points de vie +4'),
  builtIn('shield', '🛡️ Bouclier en bois', 6, 7000, 'Dégâts -2'),
  builtIn('bow', '🎯 Arc court', 7, 2000, 'Initiative'),
  builtIn('quiver', '🏹 Carquois', 3, 1000, ''),
  builtIn('torch', '🔦 Torche', 1, 400, 'Annule pénalité de pénombre'),
  builtIn('cloak', '🧥 Cape magique', 3, 1200, 'Esquive 25%'),
  builtIn('ring', '💍 Anneau cabossé', 2, 100, 'Mana x 2'),
  builtIn('axe', '🪓 Hache de guerre', 45, 12_300, 'Attaque +5'),
  builtIn('mail', '⛓️ Cotte de mailles', 80, 15_800, 'Dégâts -6'),
  builtIn('hammer', '🔨 Marteau du titan', 140, 18_300, 'Attaque +12'),
];

/** The built-in item that this one is, or was made from. */
export function originalOf({ id, origin = id }: Partial<Item>): Item | undefined {
  return DEFAULT_CATALOGUE.find((item) => item.id === origin);
}
