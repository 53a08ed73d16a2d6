import { VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { rows, workbook } from '../../test/files/support.ts';
import { upTo } from '../population.ts';
import { entryOf } from '../words.ts';

export interface Upload {
  readonly name: string;
  readonly bytes: Buffer;
}

const HEADER = ['clé', 'valeur'];
const SHARED_CELL = '<c t="s"><v>0</v></c>';

/** The last key of a file, which no other has: it tells afterwards whether that import was carried out. */
export function markOf(round: number): string {
  return `envoi ${round}`;
}

/** Sentences, as many as fill `length`. */
function proseOf(first: number, length: number): string {
  const sentences = upTo(Math.ceil(length / 50)).map((rank) => entryOf(first + rank).value);
  return `${sentences.join(' ').slice(0, length - 1)}.`;
}

/** Each round has the same keys, with other values. */
export function wordList(words: number, valueLength: number, round: number): Upload {
  const lines = upTo(words - 1).map((word) => [entryOf(word).key, proseOf(word + round, valueLength)]);
  const table = [HEADER, ...lines, [markOf(round), 'fin']];
  return { name: 'mots.csv', bytes: Buffer.from(table.map((cells) => cells.join(';')).join('\r\n')) };
}

function sharingOneCell(table: string[][], cell: string): Upload {
  const bytes = workbook({ Mots: rows(HEADER, ...table) }, { texts: `<si><t>${cell}</t></si>` });
  return { name: 'mots.xlsx', bytes };
}

/** Every value is one cell, as long as a value may be, and rounds alternate between two. */
export function longCellWorkbook(words: number, round: number): Upload {
  const table = upTo(words - 1).map((word) => [`mot ${word}`, SHARED_CELL]);
  return sharingOneCell([...table, [markOf(round), 'fin']], proseOf(round % 2, VALUE_LIMIT));
}

/** Every key is one letter under accents that are out of order, which is what makes normalising slow. */
export function accentsWorkbook(words: number, accents: number): Upload {
  const table = upTo(words).map((word) => [SHARED_CELL, `sens ${word}`]);
  return sharingOneCell(table, `a${'\u0301'.repeat(accents / 2)}${'\u0323'.repeat(accents / 2)}`);
}
