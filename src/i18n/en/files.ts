import { IMPORT_CHARACTER_LIMIT, MEMBER_CHARACTER_LIMIT, PACKAGE_BYTES_LIMIT } from '../../limits/dictionary.ts';
import { COLUMN_LIMIT, FILE_BYTES_LIMIT, ROW_LIMIT } from '../../limits/spreadsheet.ts';
import type { files as french } from '../fr/files.ts';
import { count, number, plural } from './grammar.ts';

const from = (line: number, lines: number): string =>
  lines === 1 ? `line ${line}` : `${count(lines, 'line')} from line ${line} on`;

export const files: typeof french = {
  unchanged: 'Nothing was changed.',
  refusals: {
    tooLarge: `This file is over ${FILE_BYTES_LIMIT / 2 ** 20} MiB: split it into several files. A backup or an Anki package may weigh ${PACKAGE_BYTES_LIMIT / 2 ** 20} MiB: export the package without its media.`,
    downloadFailed: "I couldn't download this file. Send it again.",
    empty: 'I found no line to read. Check that it is the right file, and that it was saved.',
    tooManyRows: `This file has over ${number(ROW_LIMIT)} lines. Split it into several files.`,
    tooMuchText: `This file has over ${number(IMPORT_CHARACTER_LIMIT)} characters of keys and values. Split it into several files.`,
    tooSlow: 'This file takes too long to read. Split it into several files, or save it as CSV.',
    readerDied:
      'The reading stopped: this file is probably too heavy once opened. Split it into several files, or save it as CSV.',
    hugeWorkbook: `This workbook is too large once opened, or has over ${COLUMN_LIMIT} columns. Save the sheet you need as CSV.`,
    damagedWorkbook: 'This workbook is damaged. Open it again, then save it as .xlsx or CSV.',
    hugePackage: 'This Anki package is too large once opened. Export its subdecks one at a time.',
    damagedPackage: 'This Anki package is damaged. Export it again from Anki.',
    damagedBackup: 'This backup is damaged. Send the zip as you received it, or export it again.',
    hugeBackup: `This backup has more than the ${number(MEMBER_CHARACTER_LIMIT)} characters that a member may hold. Trim the dictionary, then export it again.`,
    newerBackup: "This backup comes from a later version of Besace. Ask the bot's host to update it.",
    noJsonPairs: 'This JSON gives its words no value. Write it like `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line) =>
      `I see only one column, from line ${line} on. Separate the columns with a semicolon or a tab.`,
    ambiguousSeparator: (line) =>
      `From line ${line} on, the separator could be the comma or the semicolon. Add a first line that says \`sep=;\` or \`sep=,\`.`,
    invalidBackup: (line) =>
      `In this backup, line ${line} of \`entries.jsonl\` is not a valid entry, or repeats a key. Correct it, or send the zip as you received it.`,
    invalidJson: (line) => `This JSON is malformed on line ${line}. Check its quotes and commas.`,
  },
  unsupported: {
    pdf: "I can't read PDFs. Copy its text into a spreadsheet, and send a CSV or .xlsx file.",
    picture: "I can't read pictures. Send a CSV, .xlsx or text file.",
    otherSpreadsheet: "I can't read this kind of workbook. Save it as .xlsx with no password, or as CSV.",
    document: "I can't read this kind of document. Copy its lines into a spreadsheet, and send a CSV or .xlsx file.",
    archive: 'This is an archive. Unpack it, and send the file inside.',
    binary: "This file isn't text. Send a CSV, .xlsx or text file.",
  },
  notices: {
    title: (line, lines) => `I took ${from(line, lines)} for a title.`,
    extraColumns: (line, lines) => `I left out the extra columns on ${from(line, lines)}.`,
    media: (line, lines) => `I left out the pictures and sounds on ${from(line, lines)}.`,
  },
  header: (line) => `I took line ${line} for the column names.`,
  otherSheets: (read, others) =>
    `I read the sheet ${read}, not ${plural(others, 'the other one', `the ${others} others`)}.`,
  atLine: (line, cause) => `Line ${line}: ${cause}`,
  moreLines: (lines) => `… and ${count(lines, 'more line')}.`,
  reportName: 'lines-to-check.txt',
  cellError: 'a cell shows an error, or a formula with no result',
  decimalComma: 'a comma may be a decimal one; separate the columns with semicolons',
};
