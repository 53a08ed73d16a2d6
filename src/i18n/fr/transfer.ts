import { KEY_LIMIT, VALUE_LIMIT } from '../../dictionary/entry.ts';
import type { Link } from '../words.ts';
import { files } from './files.ts';
import { count, number } from './grammar.ts';

/** A dictionary's way in and out. */
export const transfer = {
  pasteTitle: 'Importer des mots',
  pasteLabel: 'Colle tes lignes',
  pasteHint: (limit: number) =>
    `Par ligne : un mot, une tabulation ou un point-virgule, sa valeur. ${limit} caractères au plus.`,
  pasteCut: (limit: number) =>
    `⚠️ Le formulaire s'arrête à ${limit} caractères : j'ai laissé la dernière ligne, sans doute coupée. Importe la suite, ou envoie un fichier.`,
  pastedName: 'lignes.txt',
  imported: (added: number, replaced: number, kept: number) =>
    `📥 **Import terminé** : ${count(added, 'entrée ajoutée', 'entrées ajoutées')}, ${count(replaced, 'remplacée')}, ${count(kept, 'conservée')}.`,
  differing: (differing: number) =>
    `Pour ${count(differing, 'clé déjà présente', 'clés déjà présentes')}, j'ai gardé ta valeur. Pour prendre la nouvelle, relance avec \`remplacer:True\`.`,
  nothingUsable: "Aucune ligne n'a pu être importée. Corrige-les, puis recommence.",
  preview: 'Les premières entrées, telles que je les ai lues :',
  skipped: (lines: number) => `⚠️ ${count(lines, 'ligne ignorée', 'lignes ignorées')} :`,
  causes: {
    emptyKey: 'pas de clé',
    emptyValue: 'pas de valeur',
    longKey: `clé de plus de ${KEY_LIMIT} caractères`,
    longValue: `valeur de plus de ${number(VALUE_LIMIT)} caractères`,
    duplicate: 'clé déjà donnée plus haut',
    decimalComma: files.decimalComma,
    notText: "la valeur n'est pas du texte",
    cellError: files.cellError,
    outsideListing: 'avant DEBUT ou après FIN',
  },
  keyColumn: 'clé',
  valueColumn: 'valeur',
  exported: (size: number) => `📤 ${count(size, 'entrée exportée', 'entrées exportées')}.`,
  inParts: (parts: number) => `L'export tient en ${parts} fichiers, à importer un par un.`,
  exportHints: {
    csv: (link: Link) => `Ouvre-le dans Excel ou LibreOffice, ou reprends-le avec ${link('dico importer')}.`,
    anki: () => 'Dans Anki : Fichier, puis Importer.',
    json: (link: Link) => `Tu peux le reprendre avec ${link('dico importer')}.`,
    texte: () => 'Ce format est fait pour être lu. Pour une copie exacte, préfère csv.',
  },
  nothingToExport: "Ce dico est vide : il n'y a rien à exporter.",
};
