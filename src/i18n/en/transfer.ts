import { KEY_LIMIT, VALUE_LIMIT } from '../../dictionary/entry.ts';
import type { transfer as french } from '../fr/transfer.ts';
import { files } from './files.ts';
import { count, number } from './grammar.ts';

export const transfer: typeof french = {
  pasteTitle: 'Import words',
  pasteLabel: 'Paste your lines',
  pasteHint: (limit) => `On each line: a word, a tab or a semicolon, its value. ${limit} characters at most.`,
  pasteCut: (limit) =>
    `⚠️ The form stops at ${limit} characters, so I left out the last line, which was probably cut. Import the rest, or send a file.`,
  pastedName: 'lines.txt',
  imported: (added, replaced, kept) =>
    `📥 **Import done**: ${count(added, 'entry', 'entries')} added, ${number(replaced)} replaced, ${number(kept)} kept.`,
  differing: (differing) =>
    `For ${count(differing, 'key')} that you already had, I kept your value. To take the new one, run it again with \`replace:True\`.`,
  nothingUsable: 'No line could be imported. Correct them, then try again.',
  preview: 'The first entries, as I read them:',
  skipped: (lines) => `⚠️ ${count(lines, 'line')} skipped:`,
  causes: {
    emptyKey: 'no key',
    emptyValue: 'no value',
    longKey: `key over ${KEY_LIMIT} characters`,
    longValue: `value over ${number(VALUE_LIMIT)} characters`,
    duplicate: 'key already given above',
    decimalComma: files.decimalComma,
    notText: "the value isn't text",
    cellError: files.cellError,
    outsideListing: 'before DEBUT or after FIN',
  },
  keyColumn: 'key',
  valueColumn: 'value',
  exported: (size) => `📤 ${count(size, 'entry', 'entries')} exported.`,
  inParts: (parts) => `The export takes ${parts} files, to import one at a time.`,
  exportHints: {
    csv: (link) => `Open it in Excel or LibreOffice, or bring it back with ${link('dico importer')}.`,
    anki: () => 'In Anki: File, then Import.',
    json: (link) => `You can bring it back with ${link('dico importer')}.`,
    texte: () => 'This format is meant for reading. For an exact copy, choose csv.',
  },
  nothingToExport: 'This dictionary is empty: there is nothing to export.',
};
