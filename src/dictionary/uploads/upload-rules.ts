import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ENCODINGS, type Encoding } from '../../spreadsheet/encodings.ts';
import type { Layout, ReadOptions } from '../files/options.ts';
import type { Reading, ReadRefusal } from '../files/reading.ts';

export const ENTRIES_PREVIEWED = 4;

export function isEncoding(label: unknown): label is Encoding {
  return typeof label === 'string' && Object.hasOwn(ENCODINGS, label);
}

const optionsSchema = z
  .object({
    keyColumn: z.int(),
    valueColumn: z.int(),
    header: z.boolean(),
    separator: z.string(),
    twoLines: z.boolean(),
    continuation: z.boolean(),
    html: z.boolean(),
    encoding: z.custom<Encoding>(isEncoding),
  })
  .partial();

const previewSchema = z.object({
  options: optionsSchema,
  columns: z.array(z.object({ index: z.int(), name: z.string().optional(), sample: z.string() })).readonly(),
  entries: z.array(z.object({ key: z.string(), value: z.string() })),
  count: z.int(),
  skippedCount: z.int(),
});

/** What a file gives under some options: those in force, its columns and its first entries. */
export type Preview = z.infer<typeof previewSchema>;

export const notesSchema = z.object({
  dictionaryId: z.string(),
  replace: z.boolean(),
  /** Absent from pasted lines. */
  filename: z.string().optional(),
  /** Those of the first reading, so that the panel keeps its shape whatever is tried. */
  applicable: z.array(optionsSchema.keyof()).readonly(),
  /** Each set of options that the member has tried. A control names the one that it was drawn for by its place. */
  choices: z.array(optionsSchema).readonly(),
  /** The one that the dictionary holds, and what it gave. */
  applied: z.int(),
  preview: previewSchema,
});

/** What is kept beside a file. */
export type UploadNotes = z.infer<typeof notesSchema>;

export function previewOf(read: Reading | ReadRefusal, asked: ReadOptions): Preview {
  const { options, columns }: Omit<Layout, 'applicable'> = read.layout ?? { options: asked, columns: [] };
  const { entries, skippedCount } = read.kind === 'read' ? read : { entries: [], skippedCount: 0 };
  const first = entries.slice(0, ENTRIES_PREVIEWED).map(({ key, value }) => ({ key, value }));
  return { options, columns, entries: first, count: entries.length, skippedCount };
}

/** Columns that were picked mean nothing once the lines are cut another way. */
export function amended(options: ReadOptions, change: ReadOptions): ReadOptions {
  const { keyColumn: _key, valueColumn: _value, ...others } = options;
  return { ...('separator' in change || 'twoLines' in change ? others : options), ...change };
}

export function withChoice(notes: UploadNotes, options: ReadOptions): { notes: UploadNotes; choice: number } {
  const known = notes.choices.findIndex((each) => isDeepStrictEqual(each, options));
  if (known !== -1) return { notes, choice: known };
  return { notes: { ...notes, choices: [...notes.choices, options] }, choice: notes.choices.length };
}
