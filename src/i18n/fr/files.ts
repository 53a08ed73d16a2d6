import { COLUMN_LIMIT, FILE_BYTES_LIMIT, ROW_LIMIT } from '../../spreadsheet/outcomes.ts';
import { count, number, plural } from './grammar.ts';

const from = (line: number, lines: number): string =>
  lines === 1 ? `la ligne ${line}` : `${count(lines, 'ligne')} à partir de la ligne ${line}`;

/** What is said of any file that a member sends, dictionary or catalogue. */
export const files = {
  unchanged: "Rien n'a été modifié.",
  refusals: {
    tooLarge: `Ce fichier dépasse ${FILE_BYTES_LIMIT / 2 ** 20} Mo. Coupe-le en plusieurs fichiers.`,
    downloadFailed: "Je n'ai pas réussi à télécharger ce fichier. Renvoie-le.",
    empty: "Je n'ai trouvé aucune ligne à lire. Vérifie que c'est le bon fichier, et qu'il est enregistré.",
    tooManyRows: `Ce fichier dépasse ${number(ROW_LIMIT)} lignes. Coupe-le en plusieurs fichiers.`,
    hugeWorkbook: `Ce classeur est trop gros une fois ouvert, ou dépasse ${COLUMN_LIMIT} colonnes. Enregistre la feuille utile en CSV.`,
    damagedWorkbook: 'Ce classeur est abîmé. Rouvre-le, puis enregistre-le en .xlsx ou en CSV.',
    notJsonObject: 'Ce JSON doit être un seul objet, comme `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line: number) =>
      `Je ne vois qu'une colonne, dès la ligne ${line}. Sépare les colonnes par un point-virgule ou une tabulation.`,
    ambiguousSeparator: (line: number) =>
      `Dès la ligne ${line}, le séparateur peut être la virgule comme le point-virgule. Ajoute en tête une ligne \`sep=;\` ou \`sep=,\`.`,
    invalidJson: (line: number) => `Ce JSON est mal formé à la ligne ${line}. Vérifie les guillemets et les virgules.`,
  },
  unsupported: {
    pdf: 'Je ne lis pas les PDF. Copie son texte dans un tableur, et envoie un fichier CSV ou .xlsx.',
    picture: 'Je ne lis pas les images. Envoie un fichier CSV, .xlsx ou texte.',
    ankiPackage:
      'Je ne lis pas les paquets Anki. Dans Anki, choisis Fichier, Exporter, « Notes en texte », et envoie le fichier .txt.',
    otherSpreadsheet: 'Je ne lis pas ce type de classeur. Enregistre-le en .xlsx sans mot de passe, ou en CSV.',
    document: 'Je ne lis pas ce type de document. Copie ses lignes dans un tableur, et envoie un fichier CSV ou .xlsx.',
    archive: "C'est une archive. Décompresse-la, et envoie le fichier qu'elle contient.",
    binary: "Ce fichier n'est pas du texte. Envoie un fichier CSV, .xlsx ou texte.",
  },
  notices: {
    title: (line: number, lines: number) => `J'ai pris ${from(line, lines)} pour un titre.`,
    extraColumns: (line: number, lines: number) => `J'ai laissé de côté les colonnes en plus sur ${from(line, lines)}.`,
    media: (line: number, lines: number) => `J'ai laissé de côté les images et les sons sur ${from(line, lines)}.`,
  },
  header: (line: number) => `J'ai pris la ligne ${line} pour les noms des colonnes.`,
  otherSheets: (read: string, others: number) =>
    `J'ai lu la feuille ${read}, pas ${plural(others, "l'autre", `les ${others} autres`)}.`,
  atLine: (line: number, cause: string) => `Ligne ${line} : ${cause}`,
  moreLines: (lines: number) => `… et ${count(lines, 'autre ligne', 'autres lignes')}.`,
  reportName: 'lignes-a-revoir.txt',
  cellError: 'une cellule affiche une erreur, ou une formule sans résultat',
  decimalComma: 'une virgule y est peut-être décimale ; sépare les colonnes par des points-virgules',
};
