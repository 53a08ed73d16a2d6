import { IMPORT_CHARACTER_LIMIT, MEMBER_CHARACTER_LIMIT, PACKAGE_BYTES_LIMIT } from '../../limits/dictionary.ts';
import { COLUMN_LIMIT, FILE_BYTES_LIMIT, ROW_LIMIT } from '../../limits/spreadsheet.ts';
import { count, number, plural } from './grammar.ts';

const from = (line: number, lines: number): string =>
  lines === 1 ? `la ligne ${line}` : `${count(lines, 'ligne')} à partir de la ligne ${line}`;

/** What is said of any file that a member sends, dictionary or catalogue. */
export const files = {
  unchanged: "Rien n'a été modifié.",
  refusals: {
    tooLarge: `Ce fichier dépasse ${FILE_BYTES_LIMIT / 2 ** 20} Mio : coupe-le en plusieurs fichiers. Une sauvegarde ou un paquet Anki peut peser ${PACKAGE_BYTES_LIMIT / 2 ** 20} Mio : exporte le paquet sans ses médias.`,
    downloadFailed: "Je n'ai pas réussi à télécharger ce fichier. Renvoie-le.",
    empty: "Je n'ai trouvé aucune ligne à lire. Vérifie que c'est le bon fichier, et qu'il est enregistré.",
    tooManyRows: `Ce fichier dépasse ${number(ROW_LIMIT)} lignes. Coupe-le en plusieurs fichiers.`,
    tooMuchText: `Ce fichier dépasse ${number(IMPORT_CHARACTER_LIMIT)} caractères de clés et de valeurs. Coupe-le en plusieurs fichiers.`,
    tooSlow: 'Ce fichier est trop long à lire. Coupe-le en plusieurs fichiers, ou enregistre-le en CSV.',
    readerDied:
      "La lecture s'est interrompue : ce fichier est sans doute trop lourd une fois ouvert. Coupe-le en plusieurs fichiers, ou enregistre-le en CSV.",
    hugeWorkbook: `Ce classeur est trop gros une fois ouvert, ou dépasse ${COLUMN_LIMIT} colonnes. Enregistre la feuille utile en CSV.`,
    damagedWorkbook: 'Ce classeur est abîmé. Rouvre-le, puis enregistre-le en .xlsx ou en CSV.',
    hugePackage: 'Ce paquet Anki est trop gros une fois ouvert. Exporte ses sous-paquets un par un.',
    damagedPackage: 'Ce paquet Anki est abîmé. Exporte-le de nouveau depuis Anki.',
    damagedBackup: "Cette sauvegarde est abîmée. Envoie le zip tel que tu l'as reçu, ou exporte-la de nouveau.",
    hugeBackup: `Cette sauvegarde dépasse les ${number(MEMBER_CHARACTER_LIMIT)} caractères qu'un membre peut garder. Allège le dico, puis exporte-le de nouveau.`,
    newerBackup:
      "Cette sauvegarde vient d'une version plus récente de Besace. Demande à l'hôte du bot de le mettre à jour.",
    noJsonPairs: 'Ce JSON ne donne pas de valeur à ses mots. Écris-le comme `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line: number) =>
      `Je ne vois qu'une colonne, dès la ligne ${line}. Sépare les colonnes par un point-virgule ou une tabulation.`,
    ambiguousSeparator: (line: number) =>
      `Dès la ligne ${line}, le séparateur peut être la virgule comme le point-virgule. Ajoute en tête une ligne \`sep=;\` ou \`sep=,\`.`,
    invalidBackup: (line: number) =>
      `Dans cette sauvegarde, la ligne ${line} de \`entries.jsonl\` n'est pas une entrée valable, ou répète une clé. Corrige-la, ou envoie le zip tel que tu l'as reçu.`,
    invalidJson: (line: number) => `Ce JSON est mal formé à la ligne ${line}. Vérifie les guillemets et les virgules.`,
  },
  unsupported: {
    pdf: 'Je ne lis pas les PDF. Copie son texte dans un tableur, et envoie un fichier CSV ou .xlsx.',
    picture: 'Je ne lis pas les images. Envoie un fichier CSV, .xlsx ou texte.',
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
