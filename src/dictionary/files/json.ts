import { visit } from 'jsonc-parser';
import { COLUMN_LIMIT, ROW_LIMIT, type FileRefusal, type Row } from '../../files/grid.ts';
import { columnName, mostly, namesBothColumns } from './columns.ts';
import { BETWEEN_MEANINGS } from './entries.ts';
import type { SkippedLine, Source } from './reading.ts';

interface JsonNode {
  readonly line: number;
  /** Empty for an item of a list. */
  readonly name: string;
  readonly type: 'text' | 'list' | 'object';
  readonly text: string;
  children: JsonNode[];
}

const DEPTH_LIMIT = 32;
const NONE: JsonNode[] = [];

class Unreadable extends Error {
  readonly line: number;

  constructor(line: number) {
    super('Not JSON that a list could be in');
    this.line = line + 1;
  }
}

/**
 * `JSON.parse` would give no line numbers, drop a repeated key in silence, move numeric keys to the front and turn
 * `1.50` into `1.5`; the library's own tree would take three times the memory.
 */
function parseJson(json: string): JsonNode | FileRefusal {
  const root: JsonNode = { line: 1, name: '', type: 'list', text: '', children: [] };
  const open = [root];
  // Every record repeats its names: one copy is enough.
  const names = new Map<string, string>();
  let property: { name: string; line: number } | undefined;

  function add(type: JsonNode['type'], line: number, text = ''): void {
    const node = {
      line: (property?.line ?? line) + 1,
      name: property?.name ?? '',
      type,
      text,
      children: type === 'text' ? NONE : [],
    };
    open.at(-1)?.children.push(node);
    property = undefined;
    if (type !== 'text' && open.push(node) > DEPTH_LIMIT) throw new Unreadable(line);
  }
  function close(): void {
    const node = open.pop();
    // A list that grew by pushes keeps spare room.
    if (node) node.children = node.children.slice();
  }

  try {
    visit(
      json.trimEnd(),
      {
        onObjectBegin: (_offset, _length, line) => add('object', line),
        onArrayBegin: (_offset, _length, line) => add('list', line),
        onObjectEnd: close,
        onArrayEnd: close,
        onObjectProperty(name, _offset, _length, line): void {
          if (names.size < 100 && !names.has(name)) names.set(name, name);
          property = { name: names.get(name) ?? name, line };
        },
        onLiteralValue(value: unknown, offset, length, line): void {
          add(
            'text',
            line,
            typeof value === 'string' ? value : value === null ? '' : json.slice(offset, offset + length),
          );
        },
        onError(_code, _offset, _length, line): void {
          throw new Unreadable(line);
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error instanceof Unreadable) return { kind: 'refused', cause: 'invalidJson', line: error.line };
    throw error;
  }
  return root.children[0] ?? root;
}

const RECORDS_LOOKED_AT = 20;

export function isJson(text: string, filename: string): boolean {
  return (/\.json$/i.test(filename) ? /^\s*(?:[{[]|\/\/)/ : /^\s*(?:\{\s*["}]|\[\s*(?:[{[]\s*"|"[^"\n]*"\s*,))/).test(
    text,
  );
}

const isText = ({ type }: JsonNode): boolean => type === 'text';
/** A text, or a list of texts: several meanings. */
const isCell = (node: JsonNode): boolean => isText(node) || (node.type === 'list' && node.children.every(isText));
const textOf = (node: JsonNode): string =>
  isText(node) ? node.text : node.children.map(textOf).join(BETWEEN_MEANINGS);
const sizeOf = (node: JsonNode): number =>
  isCell(node) ? 1 : node.children.reduce((sum, child) => sum + sizeOf(child), 0);

/** Whether these are each one entry, like `{"word": …, "meaning": …}`, rather than groups of entries. */
function areRecords(siblings: readonly JsonNode[]): boolean {
  const objects = siblings.filter(({ type }) => type === 'object').slice(0, RECORDS_LOOKED_AT);
  const fields = objects[0]?.children ?? [];
  if (fields.length === 0 || fields.length > COLUMN_LIMIT) return false;
  const shared = fields.filter(({ name }) =>
    mostly(objects, ({ children }) => children.some((child) => child.name === name), 0.75),
  );
  const names = shared.filter(isCell).map(({ name }) => name);
  const hasRole = (role: string): boolean => names.some((name) => columnName(name)?.role === role);
  if (namesBothColumns(names)) return true;
  if (objects.length === 1)
    return fields.length <= 3 && names.some((name) => columnName(name)?.isSure && hasRole('value'));
  if (hasRole('key') || hasRole('value')) return true;
  return (
    shared.length >= fields.length / 2 &&
    fields.every((field) => isCell(field) || (sizeOf(field) <= 3 && field.type === 'object'))
  );
}

/** An object of keys to values, a list of objects or of pairs, or groups of these. */
export function readJson(text: string): Source | FileRefusal {
  const root = parseJson(text);
  if ('kind' in root) return root;
  const rows: Row[] = [];
  const titles: JsonNode[] = [];
  const skipped: SkippedLine[] = [];
  const columns = new Map<string, number>();

  function fill(cells: string[], node: JsonNode, path: string): void {
    if (!isCell(node)) return node.children.forEach((child) => fill(cells, child, `${path} ${child.name}`.trim()));
    if (!columns.has(path) && columns.size < COLUMN_LIMIT) columns.set(path, columns.size);
    const column = columns.get(path);
    if (column !== undefined) cells[column] = [cells[column], textOf(node)].filter(Boolean).join(BETWEEN_MEANINGS);
  }

  function addRecord(record: JsonNode): void {
    const cells: string[] = [];
    // Under `{"chat": {"sens": …}}`, the name is a column too.
    if (record.name !== '') fill(cells, { ...record, type: 'text', text: record.name }, '');
    fill(cells, record, '');
    rows.push({ line: record.line, cells: Array.from({ length: cells.length }, (_, at) => cells[at] ?? '') });
    // The tree and the rows would not both fit in memory.
    record.children = [];
  }

  function visit({ type, children }: JsonNode): void {
    const groups = children.filter((child) => !isCell(child));
    const texts = children.length - groups.length;
    const fewTexts = groups.some((group) => group.type === 'list') ? 3 : 1;
    const hasTitles =
      groups.length > 0 &&
      texts <=
        Math.max(
          fewTexts,
          groups.reduce((sum, group) => sum + sizeOf(group), -1),
        );
    const hasRecords = areRecords(groups);
    for (const child of children) {
      const { line, name } = child;
      if (type === 'list' && child.type === 'list' && isCell(child))
        rows.push({ line, cells: child.children.map(textOf) });
      else if (isCell(child) && hasTitles) titles.push(child);
      else if (isCell(child)) rows.push({ line, cells: type === 'list' ? [child.text] : [name, textOf(child)] });
      else if (!hasTitles && type === 'object') skipped.push({ line, cause: 'notText' });
      else if (hasRecords && child.type === 'object') addRecord(child);
      else visit(child);
    }
  }

  visit(root);
  if (rows.length + skipped.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  if (rows.length > 0 && rows.every(({ cells }) => cells.length < 2)) return { kind: 'refused', cause: 'noJsonPairs' };
  return {
    kind: 'source',
    format: 'json',
    rows,
    names: [...columns.keys()],
    titles: titles.map(({ line }) => ({ line })),
    skipped,
  };
}
