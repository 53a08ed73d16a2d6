import type { Luck } from './luck.ts';

const MARKS = ['*', '_', '~~', '||', '`', '```', '\\', '[a](https://example.org)', '<', '\n# ', '\n> ', '\n1. ', '\n-'];
const MENTIONS = ['@everyone', '@here', '<@100000000000000001>', '<@&1>', '<t:1:R>', '<:a:1>', ':smile:'];
const UNICODE = [
  '😀',
  '👨‍👩‍👧‍👦',
  '🇫🇷',
  'e\u0301',
  '\u200b',
  '\u202e',
  '\u00a0',
  '\u3164',
  '\ufe0f',
  '﷽',
  'İ',
  '\ufb2c',
  '\0',
];
const WORDS = [
  'a',
  'chat',
  'épée',
  'potion',
  '1',
  '6,5',
  '-',
  '%',
  "'",
  '"',
  ';',
  '\t',
  ' ',
  '__proto__',
  'Attaque +3',
];
const PIECES = [...MARKS, ...MENTIONS, ...UNICODE, ...WORDS];

const cut = (text: string, limit: number) => Array.from(text).slice(0, limit).join('');

/** What an awkward member types. With a `filler`, every new text is as long as allowed and made of it. */
export class Writer {
  readonly #luck: Luck;
  readonly #filler: string | undefined;
  readonly #written: string[] = [];

  constructor(luck: Luck, filler?: string) {
    this.#luck = luck;
    this.#filler = filler;
  }

  /** No two are the same. */
  longest(limit: number) {
    const filler = this.#filler ?? this.#luck.pick(PIECES) + this.#luck.pick(PIECES);
    const text = cut(String.fromCodePoint(0x4e00 + this.#written.length) + filler.repeat(limit), limit);
    this.#written.push(text);
    return text;
  }

  /** Often one written before, so that commands find what others have stored. */
  text(limit: number) {
    const luck = this.#luck;
    if (luck.percent(25)) return cut(luck.pick(this.#written), limit);
    if (luck.percent(this.#filler ? 80 : 25)) return this.longest(limit);
    if (luck.percent(20)) return cut(luck.pick(PIECES).repeat(limit), limit);
    return cut(Array.from({ length: 1 + luck.below(3) }, () => luck.pick(PIECES)).join(''), limit);
  }

  entries(count: number) {
    return JSON.stringify(
      Object.fromEntries(Array.from({ length: count }, () => [this.longest(100), this.longest(2000)])),
    );
  }

  catalogue(count: number) {
    const effects = ['Attaque +3', 'Points de vie +5', 'Esquive 25%', 'Mana x 2', 'Initiative'];
    const item = () => [
      this.longest(60),
      this.#luck.pick(['0', '1', '100000']),
      '0,001',
      this.#luck.percent(30) ? this.#luck.pick(effects) : this.longest(100),
    ];
    return csv([['Nom', 'Prix', 'Poids', 'Effet'], ...Array.from({ length: count }, item)]);
  }

  file(): [name: string, content: string | Uint8Array, declaredSize?: number] {
    const luck = this.#luck;
    const row = () => Array.from({ length: 1 + luck.below(5) }, () => this.text(luck.pick([5, 100, 2500])));
    const noise = () => Uint8Array.from({ length: 200 }, () => luck.below(256));
    const content = luck.pick([
      () => this.entries(3),
      () => this.entries(3).slice(0, -5),
      () => this.catalogue(12),
      () => csv(Array.from({ length: 40 }, row)),
      () => this.text(4000),
      () => Buffer.from(`\ufeff${this.catalogue(2)}`, 'utf16le'),
      () => Buffer.concat([Buffer.from('PK\u0003\u0004'), noise()]),
      noise,
      () => '',
    ])();
    const name = this.text(100) + luck.pick(['.csv', '.json', '.txt', '.xlsx', '.pdf', '']);
    return [name, content, luck.percent(5) ? 2 ** 30 : undefined];
  }
}

function csv(rows: string[][]) {
  return rows.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(';')).join('\n');
}
