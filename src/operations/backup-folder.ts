import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import type { Config } from '../runtime/config.ts';

/** A moment in UTC, as a file name may hold it: 2026-03-01T083000. */
export function stampOf(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replaceAll(':', '');
}

const DAILY = /^\d{4}-\d\d-\d\d\.daily\.db$/;
// A crash can leave a partial one.
const AUTOMATIC = /^\d{4}-\d\d-\d\d(?:\.daily|T\d{6}\.before-upgrade)\.db(?:\.\w+\.partial(?:-journal)?)?$/;

/** The backups that the bot makes by itself. Their names sort by date, and no other file is ever touched. */
export class BackupFolder {
  readonly path: string;
  readonly #prefix: string;

  constructor({ DATABASE_URL, BACKUP_FOLDER }: Pick<Config, 'DATABASE_URL' | 'BACKUP_FOLDER'>) {
    this.path = BACKUP_FOLDER ?? join(dirname(DATABASE_URL), 'backups');
    this.#prefix = `${parse(DATABASE_URL).name}.`;
  }

  daily(time: number): string {
    return join(this.path, `${this.#prefix}${stampOf(time).slice(0, 10)}.daily.db`);
  }

  beforeUpgrade(time: number): string {
    return join(this.path, `${this.#prefix}${stampOf(time)}.before-upgrade.db`);
  }

  latestDaily(): string | undefined {
    return this.#files(DAILY).at(-1);
  }

  /** Keeps the latest daily backups and nothing older, so that what a member erased leaves the backups too. */
  async keepLatest(count: number): Promise<void> {
    const oldestKept = this.#files(DAILY).at(-count);
    if (!oldestKept) return;
    const expired = this.#files(AUTOMATIC).filter((file) => file < oldestKept);
    await Promise.all(expired.map((file) => rm(file, { force: true })));
  }

  #files(pattern: RegExp): string[] {
    return (existsSync(this.path) ? readdirSync(this.path) : [])
      .filter((name) => name.startsWith(this.#prefix) && pattern.test(name.slice(this.#prefix.length)))
      .toSorted()
      .map((name) => join(this.path, name));
  }
}
