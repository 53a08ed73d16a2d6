// Keeps each member's last imported file for a few minutes, while a question waits or for « Mal lu ? ».
// It is kept in this process's memory only: no table or backup holds it, and a restart forgets it.

import { isDeepStrictEqual } from 'node:util';
import type { DomainData } from '../core/db/personal-data.ts';
import { newId } from '../core/db/queries.ts';
import { isoDate, MINUTE_MS } from '../core/time.ts';
import type { Reading, ReadLayout, ReadOptions, ReadRefusal } from './files/reading.ts';
import type { ImportReceipt } from './import.ts';
import { UPLOAD_MINUTES, UPLOADS_BYTES_LIMIT } from './limits.ts';
import type { Entry } from './rules.ts';

const UPLOAD_MS = UPLOAD_MINUTES * MINUTE_MS;
/** Bytes added to the size of each file for what is kept beside it. This also limits the number of tiny files. */
const UPLOAD_OVERHEAD = 16 * 1024;
const ENTRIES_PREVIEWED = 4;

/** What a member asked to import, and where. */
export interface ImportSource {
  readonly dictionaryId: string;
  readonly replace: boolean;
  /** One chapter for all of it. */
  readonly chapter?: string;
  /** Pasted lines have none. */
  readonly filename?: string;
  readonly bytes: Buffer;
}

/** The result of reading a file with some options: the options in force, its columns and its first entries. */
export interface ReadingPreview extends Omit<ReadLayout, 'applicable'> {
  readonly entries: readonly Entry[];
  /** The first entry that has a note or a chapter. */
  readonly detailed?: Entry;
  readonly count: number;
  readonly skippedCount: number;
}

export interface Upload extends ImportSource {
  readonly id: string;
  readonly expiresAt: number;
  /** The options that the first reading offered, so that a try that fails does not take them off the panel. */
  readonly applicable: ReadLayout['applicable'];
  /** Each set of options that the member has tried. A control's id holds the index of the one that it shows. */
  readonly choices: ReadOptions[];
  /** The choice that was last applied, and what it gave. There is no receipt until one has been imported. */
  applied: { readonly choice: number; readonly preview: ReadingPreview; readonly receipt?: ImportReceipt };
}

export function previewOf(read: Reading | ReadRefusal, asked: ReadOptions): ReadingPreview {
  const { options, columns, sheets } = read.layout ?? { options: asked, columns: [] };
  const { entries, skippedCount } = read.kind === 'read' ? read : { entries: [], skippedCount: 0 };
  const first = entries.slice(0, ENTRIES_PREVIEWED).map(({ key, value }) => ({ key, value }));
  const detailed = entries.find(({ note }) => note) ?? entries.find(({ chapter }) => chapter);
  return { options, columns, sheets, entries: first, detailed, count: entries.length, skippedCount };
}

/** A file after its first reading, which chose its own options. */
export function newUpload(source: ImportSource, read: Reading | ReadRefusal, now: number): Upload {
  const reading = {
    applicable: read.layout?.applicable ?? [],
    choices: [{}],
    applied: { choice: 0, preview: previewOf(read, {}) },
  };
  return { ...source, ...reading, id: newId(), expiresAt: now + UPLOAD_MS };
}

/** Adds the options to the choices, unless they are already there, and returns their index. */
export function addChoice({ choices }: Upload, options: ReadOptions): number {
  const known = choices.findIndex((each) => isDeepStrictEqual(each, options));
  return known === -1 ? choices.push(options) - 1 : known;
}

export class Uploads {
  readonly #byMember = new Map<string, { readonly upload: Upload; readonly timer: NodeJS.Timeout }>();

  /** Replaces the member's previous file. */
  keep(memberId: string, file: Upload): void {
    this.drop(memberId);
    // When memory runs short, the largest files are dropped first, so that as few members as possible lose theirs.
    const others = [...this.#byMember].sort(([, a], [, b]) => a.upload.bytes.length - b.upload.bytes.length);
    let total = file.bytes.length + UPLOAD_OVERHEAD;
    for (const [otherId, { upload }] of others) {
      total += upload.bytes.length + UPLOAD_OVERHEAD;
      if (total > UPLOADS_BYTES_LIMIT) this.drop(otherId);
    }
    this.#byMember.set(memberId, { upload: file, timer: setTimeout(() => this.drop(memberId), UPLOAD_MS).unref() });
  }

  find(memberId: string, now: number): Upload | undefined {
    const upload = this.#byMember.get(memberId)?.upload;
    return upload && now < upload.expiresAt ? upload : undefined;
  }

  drop(memberId: string): void {
    clearTimeout(this.#byMember.get(memberId)?.timer);
    this.#byMember.delete(memberId);
  }
}

export function uploadData(uploads: Uploads): DomainData {
  return {
    personalTables: [],

    // The export gives a file's name but not its content, which the member already has and which may be too large.
    async *export({ now }, memberId) {
      const upload = uploads.find(memberId, now);
      const rows = (upload ? [upload] : []).map(({ expiresAt, filename, bytes }) => ({
        at: isoDate(expiresAt - UPLOAD_MS),
        expiresAt: isoDate(expiresAt),
        filename,
        bytes: bytes.length,
        pasted: filename === undefined ? bytes.toString() : undefined,
      }));
      yield { section: 'recentImports', rows };
    },

    scopesOf: async () => [],
    erase: async (_context, memberId) => uploads.drop(memberId),
  };
}
