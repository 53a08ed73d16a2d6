import { UPLOAD_MINUTES } from '../../limits/dictionary.ts';
import type { Link } from '../../text/grammar.ts';
import { count, quoted } from './grammar.ts';

const SIGNS = new Map([
  ['\t', 'tabulation'],
  [';', 'point-virgule'],
  [',', 'virgule'],
  ['  ', 'plusieurs espaces'],
  [' ', 'première espace'],
]);

/** The panel in which a member says how to read their file. */
export const misread = {
  open: 'Mal lu ?',
  title: (entries: number, skipped: number) =>
    entries === 0
      ? '🔎 **Aperçu** : aucune entrée avec ces réglages. Essaie-en un autre.'
      : `🔎 **Aperçu** : ${count(entries, 'entrée')}${skipped > 0 ? `, ${count(skipped, 'ligne ignorée', 'lignes ignorées')}` : ''}`,
  menus: {
    keyColumn: 'Colonne de la clé',
    valueColumn: 'Colonne de la valeur',
    separator: 'Séparateur',
    encoding: 'Encodage',
  },
  key: (column: string) => `Clé : ${column}`,
  value: (column: string) => `Valeur : ${column}`,
  separator: (sign: string) => `Séparateur : ${SIGNS.get(sign) ?? quoted(`mot${sign}sens`)}`,
  typeOne: 'Taper un autre séparateur…',
  typeLabel: 'Ce qui sépare la clé de la valeur',
  typeHint: 'Par exemple ## ou //',
  encoding: (name: string) => `Encodage : ${name}`,
  switches: { header: 'En-tête', twoLines: 'Sur 2 lignes', continuation: 'Lignes de suite', html: 'HTML' },
  apply: 'Appliquer',
  replaces:
    'Appliquer remplace cet import, sauf ce que tu as modifié depuis. Les révisions des clés qui changent sont perdues.',
  imports: 'Appliquer importe ton fichier avec ces réglages.',
  keptUntil: (when: string) => `Ton fichier expire ${when}.`,
  gone: (link: Link) =>
    `Je n'ai plus ce fichier : je ne garde que ton dernier, ${UPLOAD_MINUTES} minutes au plus, et je l'oublie si je redémarre. Annule l'import s'il est faux, puis renvoie le fichier avec ${link('dico importer')}.`,
};
