import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { engineOf } from '../../storage/store.ts';
import { notesSchema, type UploadNotes } from './upload-rules.ts';

/** No other file in the folder is ever touched. */
const OURS = /^([a-z0-9]{16})\.(?:bin|json|partial)$/;
const PRIVATE = { mode: 0o600 };

/** Undefined if it is not there: it may be deleted at any moment. */
function unlessGone<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  return reading.catch((error: unknown) => {
    if (error instanceof Error && 'code' in error && (error.code === 'ENOENT' || error.code === 'ENOTDIR'))
      return undefined;
    throw error;
  });
}

/** The files that members have just imported. They are not in the database, so that no backup of it holds them. */
export class UploadFolder {
  readonly path: string;

  /** One folder for each database, which says what is worth keeping in it. */
  constructor(databaseUrl: string) {
    const name = /\/(\w+)(?:\?|$)/.exec(databaseUrl)?.[1] ?? 'besace';
    this.path = `${engineOf(databaseUrl) === 'sqlite' ? databaseUrl : join('data', name)}-uploads`;
  }

  async keep(id: string, bytes: Uint8Array, notes: UploadNotes): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    await writeFile(this.#file(id, 'bin'), bytes, PRIVATE);
    await this.saveNotes(id, notes);
  }

  async saveNotes(id: string, notes: UploadNotes): Promise<void> {
    await writeFile(this.#file(id, 'partial'), JSON.stringify(notes), PRIVATE);
    await rename(this.#file(id, 'partial'), this.#file(id, 'json'));
  }

  bytesOf(id: string): Promise<Buffer | undefined> {
    return unlessGone(readFile(this.#file(id, 'bin')));
  }

  async notesOf(id: string): Promise<UploadNotes | undefined> {
    const json = await unlessGone(readFile(this.#file(id, 'json'), 'utf8'));
    // A power cut can leave it empty.
    return json ? notesSchema.safeParse(JSON.parse(json)).data : undefined;
  }

  async sizeOf(id: string): Promise<number> {
    return (await unlessGone(stat(this.#file(id, 'bin'))))?.size ?? 0;
  }

  /** The latest first. */
  async ids(): Promise<string[]> {
    const names = (await unlessGone(readdir(this.path))) ?? [];
    return [...new Set(names.flatMap((name) => OURS.exec(name)?.[1] ?? []))].toSorted().toReversed();
  }

  async remove(id: string): Promise<void> {
    for (const kind of ['json', 'partial', 'bin']) await rm(this.#file(id, kind), { force: true });
  }

  #file(id: string, kind: string): string {
    return join(this.path, `${id}.${kind}`);
  }
}
