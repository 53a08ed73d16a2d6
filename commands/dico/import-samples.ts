import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { indexed } from '../../src/dictionary/entry-rules.ts';
import { FOR_LINES } from '../../src/dictionary/files/entries.ts';
import type { Reading } from '../../src/dictionary/files/reading.ts';
import { OVERWRITES_SHOWN, type Imported } from '../../src/dictionary/import-service.ts';
import { ENTRIES_PREVIEWED, previewOf } from '../../src/dictionary/uploads/upload-rules.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { LINE_LIMIT, ROW_LIMIT } from '../../src/limits/spreadsheet.ts';
import { LARGE_NUMBER, longText, recordId, several } from '../sample-data.ts';
import { doubtLine, importedView, unusableView, withImportButtons } from './import-views.ts';
import { panelView } from './misread-views.ts';

const LINES = { line: LINE_LIMIT, count: ROW_LIMIT };

function sampleReading(): Reading {
  return {
    kind: 'read',
    entries: several(ENTRIES_PREVIEWED, () => indexed({ key: longText(KEY_LIMIT), value: longText(VALUE_LIMIT) })),
    joined: ROW_LIMIT,
    skipped: several(20, () => ({ line: LINE_LIMIT, cause: 'decimalComma' })),
    skippedCount: ROW_LIMIT,
    notices: (['title', 'header', 'extraColumns', 'media'] as const).map((kind) => ({ kind, ...LINES })),
    doubts: [{ cause: 'wholeLines', line: LINE_LIMIT }],
    layout: {
      options: { keyColumn: 23, valueColumn: 24, header: true, separator: longText(20), encoding: 'windows-1252' },
      applicable: [...FOR_LINES, 'encoding'],
      columns: several(25, (index) => ({ index, name: longText(50), sample: longText(50) })),
    },
  };
}

export function importSamples(i18n: I18n, dictionary: Dictionary): Sample[] {
  const read = sampleReading();
  const many = dictionary.size;
  const counts = { added: many, replaced: many, kept: many, differing: many, spared: new Set(several(many, String)) };
  const cards = { scheduled: many, suspended: many, kept: many, lasting: many };
  const result: Imported = {
    kind: 'imported',
    dictionary,
    ...counts,
    overwritten: read.entries.slice(0, OVERWRITES_SHOWN),
    hasGrown: true,
    cards,
  };
  const upload = {
    id: recordId(),
    expiresAt: Date.now(),
    applicable: read.layout.applicable,
    applied: 0,
    isImported: true,
  };
  const unclear = { kind: 'refused', cause: 'ambiguousSeparator', line: LINE_LIMIT } as const;
  return samples({
    'dico: import': () => withImportButtons(i18n, importedView(i18n, read, result), upload.id, result),
    'dico: import with no entry': () => withImportButtons(i18n, unusableView(i18n, read), upload.id),
    'dico: unclear file': () => withImportButtons(i18n, unusableView(i18n, unclear), upload.id),
    'dico: misread panel': () =>
      panelView(i18n, { upload, choice: LARGE_NUMBER, preview: previewOf(read, {}), warning: doubtLine(i18n, read) }),
    'dico: empty misread panel': () => panelView(i18n, { upload, choice: 0, preview: previewOf(unclear, {}) }),
  });
}
