import { KEY_LIMIT, VALUE_LIMIT } from '../../limits/dictionary.ts';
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
  differing: (link, differing) =>
    `For ${count(differing, 'key')} that you already had, I kept your value. To take the new one, run it again with ${link.option('dico importer remplacer', 'True')}.`,
  spared: (keys) => `I left alone ${count(keys, 'key')} that you have changed or deleted since.`,
  grown: (capacity) => `📦 I enlarged your dictionary: it now has ${count(capacity, 'slot')}.`,
  progress: (scheduled, suspended) =>
    `🧠 **Progress brought in**: ${count(scheduled, 'card with its due date', 'cards with their due dates')}${suspended > 0 ? `, ${number(suspended)} set aside` : ''}.`,
  progressLasts: '“Undo” does not take it back from entries that you already had.',
  progressKept: (link, cards) =>
    `For ${count(cards, 'card')}, I kept your progress. To take the file's, run it again with ${link.option('dico importer remplacer', 'True')}.`,
  fromBackup: 'This is a Besace backup: each entry takes its slot again, if it is free.',
  nothingUsable: 'No line could be imported. Correct them, then try again.',
  overwritten: (others) => `Replaced values${others > 0 ? ' (the first few)' : ''}:`,
  preview: 'The first entries, as I read them:',
  column: (position, name) => (name ? `column ${position} (${name})` : `column ${position}`),
  columns: (key, value) => `Key: ${key}. Value: ${value}.`,
  twoLines: 'One line for the key, the next for the value.',
  noHeader: 'No header row.',
  encoding: (name) => `I read this file as “${name}”: check the accents.`,
  joined: (meanings) =>
    `Some keys came again with another value: ${count(meanings, 'meaning')} joined to the first with “;”.`,
  check: (reason) => `⚠️ **Check the reading**: ${reason}.`,
  doubts: {
    otherSeparator: () => 'another separator would fit as well',
    wholeLines: (line) => `some keys look like whole lines, as on line ${line}`,
    separatorLeft: (line) => `a separator remains in the value on line ${line}`,
    tagsLeft: (line) => `HTML tags remain in the text, from line ${line} on`,
    manySkipped: () => 'I skipped many lines',
    otherColumns: () => 'other columns would fit as well',
    fewKeys: () => 'a few keys share all the values, as categories would',
    maybeHeader: (line) => `line ${line}, which I imported, may be a header`,
    maybeEntry: (line) => `line ${line}, which I took for a header, may be an entry`,
  },
  skipped: (lines) => `⚠️ ${count(lines, 'line')} skipped:`,
  causes: {
    emptyKey: 'no key',
    emptyValue: 'no value',
    longKey: `key over ${KEY_LIMIT} characters`,
    longValue: `value over ${number(VALUE_LIMIT)} characters`,
    decimalComma: files.decimalComma,
    notText: "the value isn't text",
    cellError: files.cellError,
    outsideListing: 'before DEBUT or after FIN',
    outsideTable: 'outside the table',
  },
  keyColumn: 'key',
  valueColumn: 'value',
  exported: (size) => `📤 ${count(size, 'entry', 'entries')} exported.`,
  inParts: 'It comes in several files, and each can be imported by itself.',
  exportHints: {
    csv: (link) => `Open it in Excel or LibreOffice, or bring it back with ${link('dico importer')}.`,
    anki: () => 'In Anki: File, then Import.',
    json: (link) => `You can bring it back with ${link('dico importer')}.`,
    texte: () => 'This format is meant for reading. For an exact copy, choose csv.',
    sauvegarde: (link) =>
      `It holds your progress and your slots too. To restore it all, give the zip as it is to ${link('dico importer')}.`,
  },
  nothingToExport: 'This dictionary is empty: there is nothing to export.',
};
