// Reads entries from JSON of any usual shape: an object of keys to values, a list of pairs, a list of records such as
// `{"word": …, "meaning": …}`, or groups of any of these.

import { visit } from 'jsonc-parser';
import { COLUMN_LIMIT, mostly, ROW_LIMIT, type FileRefusal, type GridRow } from '../../files/grid.ts';
import { columnName, namesBothColumns } from './header.ts';
import { BETWEEN_MEANINGS, type SkippedLine, type Source } from './reading.ts';

const JSON_DEPTH_LIMIT = 32;
const RECORDS_LOOKED_AT = 20;

/** A JSON value. Numbers, booleans and null count as text. */
interface JsonNode {
  readonly line: number;
  /** Empty for an item of a list. */
  readonly name: string;
  readonly type: 'text' | 'list' | 'object';
  readonly text: string;
  children: JsonNode[];
}

export function isJson(text: string, filename: string): boolean {
  if (/\.json$/i.test(filename)) return /^\s*(?:[{[]|\/\/)/.test(text);
  return /^\s*(?:\{\s*["}]|\[\s*(?:[{[]\s*"|"[^"\n]*"\s*,))/.test(text);
}

// Parsing

/** All text nodes share this empty list of children, to save memory. */
const NO_CHILDREN: JsonNode[] = [];

class InvalidJson extends Error {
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
  // Every record repeats the same property names, so one copy of each is shared to save memory.
  const names = new Map<string, string>();
  let property: { name: string; line: number } | undefined;

  function add(type: JsonNode['type'], line: number, text = ''): void {
    const children = type === 'text' ? NO_CHILDREN : [];
    const node = { line: (property?.line ?? line) + 1, name: property?.name ?? '', type, text, children };
    open.at(-1)?.children.push(node);
    property = undefined;
    if (type !== 'text' && open.push(node) > JSON_DEPTH_LIMIT) throw new InvalidJson(line);
  }
  function close(): void {
    const node = open.pop();
    // Copying saves memory, because an array that grew by `push` keeps spare room.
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
          if (typeof value === 'string') add('text', line, value);
          else add('text', line, value === null ? '' : json.slice(offset, offset + length));
        },
        onError(_code, _offset, _length, line): void {
          throw new InvalidJson(line);
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error instanceof InvalidJson) return { kind: 'refused', cause: 'invalidJson', line: error.line };
    throw error;
  }
  return root.children[0] ?? root;
}

// From the tree to rows

const isText = ({ type }: JsonNode): boolean => type === 'text';
/** A cell is a text, or a list of texts that are several meanings. */
const isCell = (node: JsonNode): boolean => isText(node) || (node.type === 'list' && node.children.every(isText));

const joinTexts = (node: JsonNode): string =>
  isText(node) ? node.text : node.children.map(joinTexts).join(BETWEEN_MEANINGS);

const countCells = (node: JsonNode): number =>
  isCell(node) ? 1 : node.children.reduce((sum, child) => sum + countCells(child), 0);

export function readJson(text: string): Source | FileRefusal {
  const root = parseJson(text);
  if ('kind' in root) return root;
  const rows: GridRow[] = [];
  const titles: { line: number }[] = [];
  const skipped: SkippedLine[] = [];
  const columns = new Map<string, number>();

  /** Each path of property names within a record, such as `translation fr`, is a column. */
  function fillCells(cells: string[], node: JsonNode, path: string): void {
    if (!isCell(node)) return node.children.forEach((child) => fillCells(cells, child, `${path} ${child.name}`.trim()));
    if (!columns.has(path) && columns.size < COLUMN_LIMIT) columns.set(path, columns.size);
    const column = columns.get(path);
    if (column !== undefined) cells[column] = [cells[column], joinTexts(node)].filter(Boolean).join(BETWEEN_MEANINGS);
  }

  function addRecord(record: JsonNode): void {
    const cells: string[] = [];
    // Under `{"chat": {"sens": …}}`, the name is a column too.
    if (record.name !== '') fillCells(cells, { ...record, type: 'text', text: record.name }, '');
    fillCells(cells, record, '');
    rows.push({ line: record.line, cells: Array.from({ length: cells.length }, (_, at) => cells[at] ?? '') });
    // The record is freed, because the whole tree and all the rows would not fit in memory together.
    record.children = [];
  }

  function addRows({ type, children }: JsonNode): void {
    const groups = children.filter((child) => !isCell(child));
    const texts = children.length - groups.length;
    const fewTexts = groups.some((group) => group.type === 'list') ? 3 : 1;
    const cellsInGroups = groups.reduce((sum, group) => sum + countCells(group), 0);
    // A few texts beside larger groups, as in `{"name": …, "cards": […]}`, are titles rather than entries.
    const hasTitles = groups.length > 0 && (texts <= fewTexts || texts < cellsInGroups);
    const hasRecords = areRecords(groups);
    for (const child of children) {
      const { line, name } = child;
      if (type === 'list' && child.type === 'list' && isCell(child))
        rows.push({ line, cells: child.children.map(joinTexts) });
      else if (isCell(child) && hasTitles) titles.push({ line });
      else if (isCell(child)) rows.push({ line, cells: type === 'list' ? [child.text] : [name, joinTexts(child)] });
      else if (!hasTitles && type === 'object') skipped.push({ line, cause: 'notText' });
      else if (hasRecords && child.type === 'object') addRecord(child);
      else addRows(child);
    }
  }

  addRows(root);
  if (rows.length + skipped.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  if (rows.length > 0 && rows.every(({ cells }) => cells.length < 2)) return { kind: 'refused', cause: 'noJsonPairs' };
  return { kind: 'source', format: 'json', rows, names: [...columns.keys()], titles, skipped };
}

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
    fields.every((field) => isCell(field) || (countCells(field) <= 3 && field.type === 'object'))
  );
}
