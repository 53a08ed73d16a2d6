import { type FileRefusal, ROW_LIMIT } from '../../spreadsheet/outcomes.ts';
import { countLineEnds } from '../../spreadsheet/rows.ts';
import type { Candidate, Candidates } from './reading.ts';

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/y;
const LITERAL = /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const SPACE = /\s*/y;

export function isJson(text: string, filename: string): boolean {
  return (/\.json$/i.test(filename) ? /^\s*(?:[{[]|\/\/)/ : /^\s*(?:\{\s*["}]|\[\s*(?:[{[]\s*"|"[^"\n]*"\s*,))/).test(
    text,
  );
}

/**
 * Reads one object of key to value, pair by pair. `JSON.parse` alone would give no line numbers, drop a repeated
 * key in silence, move numeric keys to the front and turn `1.50` into `1.5`.
 */
export function readJson(text: string): Candidates | FileRefusal {
  const scan = new Scanner(text);
  const invalid = (): FileRefusal => ({ kind: 'refused', cause: 'invalidJson', line: scan.line() });
  if (scan.skip('[')) return { kind: 'refused', cause: 'notJsonObject' };
  if (!scan.skip('{')) return invalid();
  const lines: Candidate[] = [];
  for (let isClosed = scan.skip('}'); !isClosed;) {
    const line = scan.line();
    const key = scan.string();
    if (key === undefined || !scan.skip(':')) return invalid();
    const value = scan.string() ?? scan.literal();
    if (value === undefined && !scan.skipNested()) return invalid();
    lines.push(value === undefined ? { line, cause: 'notText' } : { line, key, value });
    if (lines.length > ROW_LIMIT) return { kind: 'refused', cause: 'tooManyRows' };
    const hasComma = scan.skip(',');
    isClosed = scan.skip('}');
    if (!hasComma && !isClosed) return invalid();
  }
  return scan.isAtEnd() ? { kind: 'candidates', lines, notices: () => [] } : invalid();
}

/** Always rests on the start of a token. */
class Scanner {
  readonly #text: string;
  #at = 0;
  #counted = { at: 0, line: 1 };

  constructor(text: string) {
    this.#text = text.trimEnd();
    this.#advance(0);
  }

  line(): number {
    const { at, line } = this.#counted;
    this.#counted = { at: this.#at, line: line + countLineEnds(this.#text.slice(at, this.#at)) };
    return this.#counted.line;
  }

  isAtEnd(): boolean {
    return this.#at === this.#text.length;
  }

  skip(sign: string): boolean {
    const isNext = this.#text[this.#at] === sign;
    if (isNext) this.#advance(1);
    return isNext;
  }

  string(): string | undefined {
    const token = this.#peek(STRING);
    const text = token === undefined ? undefined : unescaped(token);
    if (token !== undefined && text !== undefined) this.#advance(token.length);
    return text;
  }

  /** A number or a boolean as it is spelt; null is an empty value. */
  literal(): string | undefined {
    const token = this.#peek(LITERAL);
    this.#advance(token?.length ?? 0);
    return token === 'null' ? '' : token;
  }

  skipNested(): boolean {
    if (!this.skip('{') && !this.skip('[')) return false;
    for (let depth = 1, at = this.#at, isInString = false; at < this.#text.length; at++) {
      const sign = this.#text[at];
      if (sign === '"') isInString = !isInString;
      else if (isInString) at += sign === '\\' ? 1 : 0;
      else if (sign === '{' || sign === '[') depth++;
      else if ((sign === '}' || sign === ']') && --depth === 0) {
        this.#advance(at + 1 - this.#at);
        return true;
      }
    }
    return false;
  }

  #peek(token: RegExp): string | undefined {
    token.lastIndex = this.#at;
    return token.exec(this.#text)?.[0];
  }

  #advance(length: number): void {
    this.#at += length;
    this.#at += this.#peek(SPACE)?.length ?? 0;
  }
}

function unescaped(token: string): string | undefined {
  try {
    return String(JSON.parse(token));
  } catch {
    return undefined;
  }
}
