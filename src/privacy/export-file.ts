import type { ExportGroup } from './domain-data.ts';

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

/** What a value adds to an indented document, at this depth at most. */
function bytesOf(value: object): number {
  const json = JSON.stringify(value, null, 2);
  return Buffer.byteLength(json) + 8 * json.split('\n').length + 2;
}

/** One whole JSON file of an export, filled until it has no room left. */
export class ExportFile {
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

  /** False, with nothing added, if it does not fit. With no row, only makes sure that the list is there. */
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
