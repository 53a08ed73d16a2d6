import { KEY_LIMIT, VALUE_LIMIT } from '../../limits/dictionary.ts';
import type { Link } from '../../text/grammar.ts';
import { files } from './files.ts';
import { count, number, quoted } from './grammar.ts';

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
  differing: (link: Link, differing: number) =>
    `Pour ${count(differing, 'clé déjà présente', 'clés déjà présentes')}, j'ai gardé ta valeur. Pour prendre la nouvelle, relance avec ${link.option('dico importer remplacer', 'True')}.`,
  spared: (keys: number) =>
    `Je n'ai pas touché à ${count(keys, 'clé modifiée ou supprimée', 'clés modifiées ou supprimées')} depuis.`,
  grown: (capacity: number) => `📦 J'ai agrandi ton dico : il a maintenant ${count(capacity, 'case')}.`,
  progress: (scheduled: number, suspended: number) =>
    `🧠 **Progression reprise** : ${count(scheduled, 'carte avec son échéance', 'cartes avec leur échéance')}${suspended > 0 ? `, ${count(suspended, 'mise de côté', 'mises de côté')}` : ''}.`,
  progressLasts: `${quoted('Annuler')} ne la retire pas des entrées que tu avais déjà.`,
  progressKept: (link: Link, cards: number) =>
    `Pour ${count(cards, 'carte')}, j'ai gardé ta progression. Pour prendre celle du fichier, relance avec ${link.option('dico importer remplacer', 'True')}.`,
  fromBackup: "C'est une sauvegarde de Besace : chaque entrée reprend sa case, si elle est libre.",
  nothingUsable: "Aucune ligne n'a pu être importée. Corrige-les, puis recommence.",
  overwritten: (others: number) => `Valeurs remplacées${others > 0 ? ' (les premières)' : ''} :`,
  preview: 'Les premières entrées, telles que je les ai lues :',
  column: (position: number, name?: string) => (name ? `colonne ${position} (${name})` : `colonne ${position}`),
  columns: (key: string, value: string) => `Clé : ${key}. Valeur : ${value}.`,
  twoLines: 'Une ligne pour la clé, la suivante pour la valeur.',
  noHeader: "Pas de ligne d'en-tête.",
  encoding: (name: string) => `J'ai lu ce fichier en « ${name} » : vérifie les accents.`,
  joined: (meanings: number) =>
    `Des clés revenaient avec une autre valeur : ${count(meanings, 'sens réuni', 'sens réunis')} au premier par « ; ».`,
  check: (reason: string) => `⚠️ **Vérifie la lecture** : ${reason}.`,
  doubts: {
    otherSeparator: () => 'un autre séparateur irait aussi bien',
    wholeLines: (line: number) => `des clés ressemblent à des lignes entières, comme à la ligne ${line}`,
    separatorLeft: (line: number) => `un séparateur reste dans la valeur de la ligne ${line}`,
    tagsLeft: (line: number) => `des balises HTML restent dans le texte, dès la ligne ${line}`,
    manySkipped: () => "j'ai ignoré beaucoup de lignes",
    otherColumns: () => "d'autres colonnes iraient aussi bien",
    fewKeys: () => 'quelques clés se partagent toutes les valeurs, comme des catégories',
    maybeHeader: (line: number) => `la ligne ${line}, que j'ai importée, est peut-être un en-tête`,
    maybeEntry: (line: number) => `la ligne ${line}, que j'ai prise pour un en-tête, est peut-être une entrée`,
  },
  skipped: (lines: number) => `⚠️ ${count(lines, 'ligne ignorée', 'lignes ignorées')} :`,
  causes: {
    emptyKey: 'pas de clé',
    emptyValue: 'pas de valeur',
    longKey: `clé de plus de ${KEY_LIMIT} caractères`,
    longValue: `valeur de plus de ${number(VALUE_LIMIT)} caractères`,
    decimalComma: files.decimalComma,
    notText: "la valeur n'est pas du texte",
    cellError: files.cellError,
    outsideListing: 'avant DEBUT ou après FIN',
    outsideTable: 'hors du tableau',
  },
  keyColumn: 'clé',
  valueColumn: 'valeur',
  exported: (size: number) => `📤 ${count(size, 'entrée exportée', 'entrées exportées')}.`,
  inParts: "Le dico tient en plusieurs fichiers, et chacun s'importe à part.",
  exportHints: {
    csv: (link: Link) => `Ouvre-le dans Excel ou LibreOffice, ou reprends-le avec ${link('dico importer')}.`,
    anki: () => 'Dans Anki : Fichier, puis Importer.',
    json: (link: Link) => `Tu peux le reprendre avec ${link('dico importer')}.`,
    texte: () => 'Ce format est fait pour être lu. Pour une copie exacte, préfère csv.',
    sauvegarde: (link: Link) =>
      `Ta progression et tes cases y sont aussi. Pour tout restaurer, donne le zip tel quel à ${link('dico importer')}.`,
  },
  nothingToExport: "Ce dico est vide : il n'y a rien à exporter.",
};
