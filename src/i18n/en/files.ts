import { COLUMN_LIMIT, FILE_BYTES_LIMIT, ROW_LIMIT } from '../../spreadsheet/outcomes.ts';
import type { files as french } from '../fr/files.ts';
import { count, number, plural } from './grammar.ts';

const from = (line: number, lines: number): string =>
  lines === 1 ? `line ${line}` : `${count(lines, 'line')} from line ${line} on`;

export const files: typeof french = {
  unchanged: 'Nothing was changed.',
  refusals: {
    tooLarge: `This file is over ${FILE_BYTES_LIMIT / 2 ** 20} MB. Split it into several files.`,
    downloadFailed: "I couldn't download this file. Send it again.",
    empty: 'I found no line to read. Check that it is the right file, and that it was saved.',
    tooManyRows: `This file has over ${number(ROW_LIMIT)} lines. Split it into several files.`,
    hugeWorkbook: `This workbook is too large once opened, or has over ${COLUMN_LIMIT} columns. Save the sheet you need as CSV.`,
    damagedWorkbook: 'This workbook is damaged. Open it again, then save it as .xlsx or CSV.',
    notJsonObject: 'This JSON must be a single object, such as `{"chat": "cat"}`.',
  },
  refusalsAtLine: {
    noSeparator: (line) =>
      `I see only one column, from line ${line} on. Separate the columns with a semicolon or a tab.`,
    ambiguousSeparator: (line) =>
      `From line ${line} on, the separator could be the comma or the semicolon. Add a first line that says \`sep=;\` or \`sep=,\`.`,
    invalidJson: (line) => `This JSON is malformed on line ${line}. Check its quotes and commas.`,
  },
  unsupported: {
    pdf: "I can't read PDFs. Copy its text into a spreadsheet, and send a CSV or .xlsx file.",
    picture: "I can't read pictures. Send a CSV, .xlsx or text file.",
    ankiPackage:
      "I can't read Anki packages. In Anki, choose File, Export, “Notes in Plain Text”, and send the .txt file.",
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
