// Exports and erases a member's data, and erases a server's. It knows no table: it calls each domain's `DomainData`.

import type { DomainData, ExportGroup } from '../core/db/personal-data.ts';
import { untilDone } from '../core/db/queries.ts';
import type { Context, Reader, Scope, Transaction } from '../core/db/store.ts';
import { isoDate } from '../core/time.ts';

// Export

interface Group {
  readonly fields: object;
  readonly lists: Record<string, object[]>;
}

interface Section {
  readonly rows: object[];
  readonly groups: Map<string, Group>;
}

/** Room for the brackets, the commas and the name of a list. */
const PUNCTUATION_BYTES = 64;

/** The most bytes that a value adds to the export, allowing for 8 spaces of indentation on each line. */
function bytesOf(value: object): number {
  const json = JSON.stringify(value, null, 2);
  return Buffer.byteLength(json) + 8 * json.split('\n').length + 2;
}

/** One whole JSON file of an export, filled until it has no room left. */
class ExportFile {
  readonly #fields: object;
  readonly #sections = new Map<string, Section>();
  #room: number;
  #isEmpty = true;

  constructor(fields: object, limit: number) {
    this.#fields = { ...fields };
    this.#room = limit - bytesOf(fields);
  }

  addFields(fields: object): void {
    Object.assign(this.#fields, fields);
    this.#room -= bytesOf(fields);
  }

  /** Adds a row, or returns false if it does not fit. Without a row, only creates the list if it is missing. */
  add(name: string, group: ExportGroup | undefined, row?: object): boolean {
    const known = this.#sections.get(name);
    const knownGroup = group && known?.groups.get(group.id);
    const bytes =
      (row ? bytesOf(row) : 0) +
      (known ? 0 : PUNCTUATION_BYTES) +
      (group && !knownGroup ? bytesOf(group.fields) : 0) +
      (group && !knownGroup?.lists[group.list] ? PUNCTUATION_BYTES : 0);
    if (bytes > this.#room && !this.#isEmpty) return false;
    this.#room -= bytes;
    this.#isEmpty = false;

    const section: Section = known ?? { rows: [], groups: new Map() };
    this.#sections.set(name, section);
    if (!group) {
      if (row) section.rows.push(row);
      return true;
    }
    const held: Group = knownGroup ?? { fields: group.fields, lists: {} };
    section.groups.set(group.id, held);
    const list = (held.lists[group.list] ??= []);
    if (row) list.push(row);
    return true;
  }

  toBuffer(): Buffer {
    const sections = [...this.#sections].map(([name, { rows, groups }]) => [
      name,
      [...rows, ...[...groups.values()].map(({ fields, lists }) => ({ ...fields, ...lists }))],
    ]);
    return Buffer.from(JSON.stringify({ ...this.#fields, ...Object.fromEntries(sections) }, null, 2));
  }
}

/** Everything held about a member, as whole JSON files within `limit` bytes. Only one is in memory at a time. */
export async function* exportMember(
  context: Context,
  domains: readonly DomainData[],
  memberId: string,
  limit: number,
): AsyncGenerator<Buffer> {
  const heading = { format: 1, memberId, exportedAt: isoDate(context.now) };
  let file = new ExportFile(heading, limit);
  for (const domain of domains.toReversed()) {
    for await (const piece of domain.export?.(context, memberId) ?? []) {
      if ('fields' in piece) {
        file.addFields(piece.fields);
        continue;
      }
      for (const row of piece.rows.length > 0 ? piece.rows : [undefined]) {
        if (file.add(piece.section, piece.group, row)) continue;
        yield file.toBuffer();
        file = new ExportFile(heading, limit);
        file.add(piece.section, piece.group, row);
      }
    }
  }
  yield file.toBuffer();
}

// Erasure. A domain is erased before those it depends on, so that a stake is returned before its purse is erased.

/** All that an erasure must lock. A member's id is also the id of the economy of their direct messages. */
async function scopesOf(db: Reader, domains: readonly DomainData[], memberId: string): Promise<Scope[]> {
  const scopes: Scope[] = [`economy:${memberId}`];
  for (const domain of domains) scopes.push(...((await domain.scopesOf?.(db, memberId)) ?? []));
  return scopes;
}

async function eraseEconomyBatch(tx: Transaction, domains: readonly DomainData[], economyId: string): Promise<number> {
  for (const domain of domains) {
    const erased = await domain.eraseEconomy?.(tx, economyId);
    if (erased) return erased;
  }
  return 0;
}

/**
 * Erases a member everywhere. It takes effect in one transaction, and `finishErasures` frees the space. Returns false,
 * and erases nothing, if `isWanted`, checked under the locks, is false.
 */
export async function eraseMember(
  context: Context,
  domains: readonly DomainData[],
  memberId: string,
  isWanted?: (db: Reader) => Promise<boolean>,
): Promise<boolean> {
  const { db, write, now, calendar } = context;
  const scopes = await scopesOf(db, domains, memberId);
  const outcome = await write(scopes, async (tx) => {
    // The member may have appeared in one more economy before the locks were taken.
    if ((await scopesOf(tx, domains, memberId)).some((scope) => !scopes.includes(scope))) return 'retry';
    if (isWanted && !(await isWanted(tx))) return 'unwanted';
    for (const domain of domains) await domain.erase?.({ tx, now, calendar }, memberId);
    await untilDone(() => eraseEconomyBatch(tx, domains, memberId));
    return 'erased';
  });
  return outcome === 'retry' ? eraseMember(context, domains, memberId, isWanted) : outcome === 'erased';
}

/** Deletes the rows that erasures made unreachable, then empties SQLite's log, which would still hold them. */
export async function finishErasures(context: Context, domains: readonly DomainData[]): Promise<void> {
  for (const domain of domains) await domain.finishErasures?.(context);
  await context.write([], async () => {}, { clearsLog: true });
}

/** Deletes an economy's data in batches. Stops if `isWanted`, checked under the lock before each batch, is false. */
export function eraseEconomy(
  { write }: Context,
  domains: readonly DomainData[],
  id: string,
  isWanted: (db: Reader) => Promise<boolean>,
): Promise<void> {
  return untilDone(() =>
    write([`economy:${id}`], async (tx) => ((await isWanted(tx)) ? eraseEconomyBatch(tx, domains, id) : 0)),
  );
}
