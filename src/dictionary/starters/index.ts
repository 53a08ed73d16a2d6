import { COMPUTING } from './computing.ts';
import { EVERYDAY } from './everyday.ts';
import { VERBS } from './verbs.ts';

export interface Starter {
  readonly id: 'verbs' | 'everyday' | 'computing';
  readonly name: { readonly fr: string; readonly en: string };
  /** The key is French and the value English. */
  readonly entries: readonly (readonly [key: string, value: string])[];
}

export const STARTERS: readonly Starter[] = [
  { id: 'verbs', name: { fr: 'Verbes irréguliers anglais', en: 'English irregular verbs' }, entries: VERBS },
  {
    id: 'everyday',
    name: { fr: 'Français et anglais du quotidien', en: 'Everyday French and English' },
    entries: EVERYDAY,
  },
  { id: 'computing', name: { fr: "Vocabulaire de l'informatique", en: 'Computing vocabulary' }, entries: COMPUTING },
];
