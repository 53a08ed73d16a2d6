import { UPLOAD_MINUTES } from '../../limits/dictionary.ts';
import type { misread as french } from '../fr/misread.ts';
import { count } from './grammar.ts';

const SIGNS = new Map([
  ['\t', 'tab'],
  [';', 'semicolon'],
  [',', 'comma'],
  ['  ', 'several spaces'],
  [' ', 'first space'],
]);

export const misread: typeof french = {
  open: 'Misread?',
  title: (entries, skipped) =>
    entries === 0
      ? '🔎 **Preview**: no entry with these settings. Try another.'
      : `🔎 **Preview**: ${count(entries, 'entry', 'entries')}${skipped > 0 ? `, ${count(skipped, 'line')} skipped` : ''}`,
  menus: {
    keyColumn: "The key's column",
    valueColumn: "The value's column",
    separator: 'Separator',
    encoding: 'Encoding',
  },
  key: (column) => `Key: ${column}`,
  value: (column) => `Value: ${column}`,
  separator: (sign) => `Separator: ${SIGNS.get(sign) ?? `“word${sign}meaning”`}`,
  typeOne: 'Type another separator…',
  typeLabel: 'What separates the key from the value',
  typeHint: 'For example ## or //',
  encoding: (name) => `Encoding: ${name}`,
  switches: { header: 'Header', twoLines: 'Over 2 lines', continuation: 'Run-on lines', html: 'HTML' },
  apply: 'Apply',
  replaces: 'Apply replaces this import, except what you have changed since. Reviews of keys that change are lost.',
  imports: 'Apply imports your file with these settings.',
  keptUntil: (when) => `Your file expires ${when}.`,
  gone: (link) =>
    `I no longer have this file: I keep only your last one, for ${UPLOAD_MINUTES} minutes at most, and forget it if I restart. Undo the import if it is wrong, then send the file again with ${link('dico importer')}.`,
};
