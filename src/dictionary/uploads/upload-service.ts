import { UPLOADS_BYTES_LIMIT } from '../../limits/dictionary.ts';
import type { Context } from '../../storage/context.ts';
import type { UploadFolder } from './upload-folder.ts';
import type { UploadNotes } from './upload-rules.ts';
import { findUpload, liveUploads, saveUpload, UPLOAD_MS, type UploadKey } from './upload-store.ts';

// A file is within reach only while it has a row, which is written before it and deleted before it.

export interface Upload extends UploadNotes {
  readonly id: string;
  readonly expiresAt: number;
  /** False as long as every reading of it was refused. */
  readonly isImported: boolean;
}

/** For a file that was refused: an import records its own. */
export function recordRefusal({ write, now }: Context, key: UploadKey): Promise<void> {
  const row = { ...key, at: now, first_revision: null, revision: null };
  return write([`member:${key.owner_id}`], (tx) => saveUpload(tx, row));
}

/** Undefined if it has had its time, or is someone else's. */
export async function openUpload(
  { db, now }: Context,
  folder: UploadFolder,
  key: UploadKey,
): Promise<Upload | undefined> {
  const row = await findUpload(db, key, now);
  const notes = row && (await folder.notesOf(row.id));
  return notes && { ...notes, id: row.id, expiresAt: row.at + UPLOAD_MS, isImported: row.first_revision !== null };
}

/** Deletes the files that are out of reach, then the oldest until the others fit. */
export async function sweepUploads(
  { db, now }: Pick<Context, 'db' | 'now'>,
  folder: UploadFolder,
  room = UPLOADS_BYTES_LIMIT,
): Promise<void> {
  const ids = await folder.ids();
  if (ids.length === 0) return;
  const live = new Set((await liveUploads(db, now)).map(({ id }) => id));
  let bytes = 0;
  for (const id of ids) if (!live.has(id) || (bytes += await folder.sizeOf(id)) > room) await folder.remove(id);
}
