import { visit } from 'jsonc-parser';
import type { FileRefusal } from '../../spreadsheet/refusal.ts';

export interface JsonNode {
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
export function parseJson(json: string): JsonNode | FileRefusal {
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
