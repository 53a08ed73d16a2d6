import { fold } from '../../text/normalise.ts';

const KEY_NAME = /^(?:cle|clef|key|mot|word|terme?|expression|recto|front|question)s?$/;
const VALUE_NAME =
  /^(?:valeur|value|definition|traduction|translation|signification|sens|meaning|verso|back|reponse|answer)s?$/;
const LANGUAGES = [
  /^(?:francais|french)$/,
  /^(?:anglais|english)$/,
  /^(?:espagnol|spanish|espanol)$/,
  /^(?:allemand|german|deutsch)$/,
  /^(?:italien|italian|italiano)$/,
  /^latin$/,
];
const NAME_LENGTH_LIMIT = 40;
const COLUMNS_LOOKED_AT = 30;

export interface Columns {
  readonly key: number;
  readonly value: number;
}

/** Where the keys and values are, if these cells are column names: usual ones, or two different languages. */
export function readHeader(cells: readonly string[]): Columns | undefined {
  const names = cells.slice(0, COLUMNS_LOOKED_AT).map((cell) => (cell.length > NAME_LENGTH_LIMIT ? '?' : fold(cell)));
  const key = names.findIndex((name) => KEY_NAME.test(name));
  const value = names.findIndex((name) => VALUE_NAME.test(name));
  if (key !== -1 && value !== -1) return { key, value };
  const [first, second] = names
    .map((name, column) => ({ column, language: LANGUAGES.findIndex((pattern) => pattern.test(name)) }))
    .filter(({ language }) => language !== -1);
  // « anglais;English » is a word to learn.
  if (!first || !second || first.language === second.language) return undefined;
  return { key: first.column, value: second.column };
}
