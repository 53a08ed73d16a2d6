// Reads entries from JSON of any usual shape: an object of keys to values, a list of pairs, a list of records such as
// `{"word": …, "meaning": …}`, or groups of any of these.

import { visit } from 'jsonc-parser';
import { COLUMN_LIMIT, countLineEnds, mostly, ROW_LIMIT, type FileRefusal, type GridRow } from '../../files/grid.ts';
import { unusedTitles, withGroups, type GroupPath } from './groups.ts';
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

/** The comments above the JSON. A `#` line that is one of Anki's settings is none. */
const TOP_COMMENTS = /^(?:\s*(?:\/\/.*|#(?!separator:|html:).*|\/\*[^]*?\*\/))*/;
const INNER_COMMENT = /(?<=[\s{[])(?:\/\/.*|\/\*[^*]*\*\/)/g;
const LENGTH_LOOKED_AT = 4000;

export function isJson(text: string, filename: string): boolean {
  const start = text.replace(TOP_COMMENTS, '').trimStart().slice(0, LENGTH_LOOKED_AT).replace(INNER_COMMENT, '');
  if (/\.json$/i.test(filename)) return /^[{[]/.test(start);
  return /^(?:\{\s*["}]|\[\s*(?:[{[]\s*"|"[^"\n]*"\s*,))/.test(start);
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

/** A list of texts, whose further items may be lists too: `["chat", "cat", ["un exemple", "un autre"]]`. */
const isRow = ({ type, children }: JsonNode): boolean =>
  type === 'list' && children.every(isCell) && children.slice(0, children.length > 2 ? 2 : 1).every(isText);

/** A property that only holds the entries, and says nothing about them. */
const WRAPPER =
  /^(?:data|items|entries|results?|records|rows|list|liste|contents?|children|words|mots|terms|(?:flash)?cards|cartes|notes|vocab(?:ulary|ulaire)?|(?:sub)?decks|lessons|chapters|chapitres|categories|sections|groups|units)$/i;
/** The properties that name their group, the likeliest first. */
const LABELS = [
  /^(?:name|nom|title|titre|label)|(?:name|title)$/i,
  /^(?:chap|le[cç]on|lesson|lektion|unit|th[eè]m|topic|[ck]at[eé]gor|section|group|deck|level|niveau)/i,
];
/** An object that describes the file. */
const ABOUT = /^_?(?:meta(?:data)?|info|settings|config|header|deck)$/i;
/** A list that belongs to one entry, although its items may look like entries themselves. */
const DETAILS = /ex[ae]mpl|ejemplo|beispiel|sentence|phrase|例文|例句|conjug|forms|synonym/i;

export function readJson(text: string): Source | FileRefusal {
  const root = parseJson(text.replace(TOP_COMMENTS, (comments) => '\n'.repeat(countLineEnds(comments))));
  if ('kind' in root) return root;
  const isOwnExport = root.type === 'object' && root.children.every(isText);
  const repeatedNames = isOwnExport ? new Set() : findRepeatedNames(root);
  const rows: GridRow[] = [];
  const paths: GroupPath[] = [];
  const titles: { line: number; name: string }[] = [];
  const skipped: SkippedLine[] = [];
  const columns = new Map<string, number>();
  const usualNames = new Map<'key' | 'value', string>();

  /** In `"exemples": {"Il pleut.": "It rains."}`, the names are text to keep, and no names of columns. */
  const hasTextsAsNames = ({ type, children }: JsonNode): boolean =>
    type === 'object' &&
    children.every(isCell) &&
    mostly(children, ({ name }) => !repeatedNames.has(name) && !columnName(name)?.isSure, 0.5);

  /** Each path of property names within a record, such as `translation fr`, is a column. */
  function fillCells(cells: string[], node: JsonNode, path: string): void {
    const isPairs = path !== '' && hasTextsAsNames(node);
    if (!isCell(node) && !isPairs)
      return node.children.forEach((child) => fillCells(cells, child, `${path} ${child.name}`.trim()));
    const texts = isPairs ? node.children.map((child) => `${child.name} : ${joinTexts(child)}`) : [joinTexts(node)];
    if (!columns.has(path) && columns.size < COLUMN_LIMIT) columns.set(path, columns.size);
    const column = columns.get(path);
    if (column !== undefined) cells[column] = [cells[column], ...texts].filter(Boolean).join(BETWEEN_MEANINGS);
  }

  /** Records that say `meaning` where the first ones said `translation` fill the same column. */
  function underUsualName(field: JsonNode, record: JsonNode): JsonNode {
    if (columns.has(field.name) || columns.size === COLUMN_LIMIT || !isCell(field)) return field;
    const { role, language } = columnName(field.name) ?? {};
    if ((role !== 'key' && role !== 'value') || language) return field;
    const name = usualNames.get(role) ?? field.name;
    usualNames.set(role, name);
    return record.children.some((other) => other.name === name) ? field : { ...field, name };
  }

  function cellsOfRecord(record: JsonNode): string[] {
    const cells: string[] = [];
    // Under `{"chat": {"sens": …}}`, the name is a column too.
    if (record.name !== '') fillCells(cells, { ...record, type: 'text', text: record.name }, '');
    const children = record.children.map((field) => underUsualName(field, record));
    fillCells(cells, { ...record, children }, '');
    // The record is freed, because the whole tree and all the rows would not fit in memory together.
    record.children = [];
    return Array.from({ length: cells.length }, (_, at) => cells[at] ?? '');
  }

  function addRows({ name: ownName, type, children }: JsonNode, outer: GroupPath): void {
    const groups = children.filter((child) => !isCell(child));
    const texts = children.length - groups.length;
    const hasLists = groups.some((group) => group.type === 'list');
    const cellsInGroups = groups.reduce((sum, group) => sum + countCells(group), 0);
    // A few texts beside larger groups, as in `{"name": …, "cards": […]}`, are titles rather than entries.
    const hasTitles = groups.length > 0 && (texts <= (hasLists ? 3 : 1) || texts < cellsInGroups);
    const hasRecords = areRecords(groups);
    const label = hasTitles ? findLabel(children) : undefined;
    const groupName = label ? labelText(label) : WRAPPER.test(ownName) ? '' : ownName.trim();
    const path = groupName === '' ? outer : [...outer, groupName];
    const addRow = (line: number, cells: string[]): void => {
      rows.push({ line, cells });
      paths.push(path);
    };
    for (const child of children) {
      const { line, name } = child;
      const isAbout = hasLists && child.type === 'object' && ABOUT.test(name) && child.children.every(isCell);
      if (type === 'list' && isRow(child)) addRow(line, child.children.map(joinTexts));
      else if (hasTitles && (isCell(child) || isAbout)) titles.push({ line, name: child === label ? groupName : '' });
      else if (isCell(child)) addRow(line, type === 'list' ? [child.text] : [name, joinTexts(child)]);
      else if (!hasTitles && type === 'object') skipped.push({ line, cause: 'notText' });
      else if (child.type === 'object' ? hasRecords : areMeanings(child)) addRow(line, cellsOfRecord(child));
      // Beside its group's name, the only list is a wrapper whatever it is called.
      else addRows(label && groups.length === 1 ? { ...child, name: '' } : child, path);
    }
  }

  addRows(root, []);
  if (rows.length + skipped.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
  if (rows.length > 0 && rows.every(({ cells }) => cells.length < 2)) return { kind: 'refused', cause: 'noJsonPairs' };
  const grouped = withGroups(rows, (_, at) => paths[at]);
  const names = [...columns.keys()];
  return {
    kind: 'source',
    format: 'json',
    rows: grouped,
    names,
    titles: unusedTitles(titles, grouped),
    skipped,
    isOwnExport,
  };
}

function findRepeatedNames(root: JsonNode): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  function count({ name, children }: JsonNode): void {
    (seen.has(name) ? repeated : seen).add(name);
    children.forEach(count);
  }
  count(root);
  return repeated;
}

function findLabel(properties: readonly JsonNode[]): JsonNode | undefined {
  const texts = properties.filter(({ text }) => text.trim() !== '');
  return LABELS.map((label) => texts.find(({ name }) => label.test(name))).find(Boolean);
}

/** `"leçon": 3` gives « leçon 3 ». */
function labelText({ name, text }: JsonNode): string {
  return /^\d+$/.test(text) && !LABELS[0]?.test(name) ? `${name} ${text}` : text.trim();
}

/** Whether this is `"chat": [{"sens": …, "exemple": …}]`, where the list's name is the only possible key. */
function areMeanings({ name, children: [first] }: JsonNode): boolean {
  const roles = first?.children.slice(0, COLUMN_LIMIT).map((field) => columnName(field.name)?.role) ?? [];
  const main = roles.filter((role) => role !== 'aside' && role !== 'note' && role !== 'id');
  return name !== '' && !WRAPPER.test(name) && main.length === 1 && main[0] === 'value';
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
  const hasTwoSides =
    names.filter((name) => !columnName(name)?.role && !LABELS.some((label) => label.test(name))).length > 1;
  const isDetail = (field: JsonNode): boolean =>
    (hasTwoSides && DETAILS.test(field.name)) || (countCells(field) <= 3 && field.type === 'object');
  return shared.length >= fields.length / 2 && fields.every((field) => isCell(field) || isDetail(field));
}
