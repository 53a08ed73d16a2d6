import { filledLines, HEADING_ROWS, take } from './grid.ts';

/** A sign that a line is cut at `separator`, and how telling that sign is. */
export interface Mark {
  readonly separator: string;
  readonly pattern: RegExp;
  readonly weight: number;
}

/** Before ` : `, tabs only line the values up. */
const TAB: Mark = { separator: '\t', pattern: /\t(?!\s{0,40}[:=]\s)/, weight: 50 };
const BARE_SEMICOLON: Mark = { separator: ';', pattern: /;\S/, weight: 45 };
const BARE_COMMA: Mark = { separator: ',', pattern: /(?<!\d),\S|,[^\s\d]/, weight: 42 };

/** Prose puts a space after its punctuation and a comma between digits; programs do neither. */
export const COLUMN_MARKS: readonly Mark[] = [
  TAB,
  BARE_SEMICOLON,
  BARE_COMMA,
  { separator: '|', pattern: /\S\|\S/, weight: 40 },
  { separator: ';', pattern: /;/, weight: 25 },
  { separator: '|', pattern: /\|/, weight: 15 },
  { separator: ',', pattern: /,\s/, weight: 5 },
  { separator: ',', pattern: /,/, weight: 2 },
];

/** From this weight on, a mark makes those further along the line look like part of the value. */
const TELLING = 20;
const SAMPLE_LINES = 200;
const SAMPLE_LENGTH = 32_000;
const QUOTED_CELL = /(?<=^|[\n\t;,|]) {0,4}"(?:[^"]|"")*" {0,4}(?=[\n\t;,|]|$)/g;

/** The first lines, each quoted cell reduced to a sign that is neither a letter nor a separator. */
export function sampleOf(text: string): string[] {
  const start = text.trimStart().slice(0, SAMPLE_LENGTH).replace(QUOTED_CELL, '§');
  return take(filledLines(start), SAMPLE_LINES).map((line) => line.text.trim());
}

/** The separator under which one of the first lines is a header. */
export function headerSeparator(sample: readonly string[], isHeader: (cells: string[]) => boolean): string | undefined {
  for (const line of sample.slice(0, HEADING_ROWS)) {
    const found = COLUMN_MARKS.find(({ separator }) => isHeader(line.split(separator)));
    if (found) return found.separator;
  }
  return undefined;
}

/** In `a:b;c`, the colon that every line has outranks the semicolon that only some have. */
function withoutRare(sample: readonly string[], marks: readonly Mark[]): readonly Mark[] {
  const shareOf = (holds: (line: string) => boolean): number => sample.filter(holds).length / sample.length;
  const isEverywhere = ({ pattern, weight }: Mark): boolean =>
    weight > 5 && shareOf((line) => pattern.test(line)) >= 0.95;
  if (sample.length < 5 || !marks.some(isEverywhere)) return marks;
  return marks.filter(
    (mark) => mark === TAB || isEverywhere(mark) || shareOf((line) => line.includes(mark.separator.trim())) > 0.6,
  );
}

/** The separator that the lines vote for. */
export function likeliestSeparator(sample: readonly string[], marks: readonly Mark[]): string | undefined {
  const scores = new Map<string, number>();
  const contenders = withoutRare(sample, marks);
  for (const line of sample) {
    const found = contenders.map((mark) => ({ ...mark, at: line.search(mark.pattern) })).filter(({ at }) => at !== -1);
    const firstTelling = Math.min(...found.filter(({ weight }) => weight >= TELLING).map(({ at }) => at));
    const votes = new Map<string, number>();
    for (const { separator, weight, at } of found) {
      const vote = at > firstTelling && separator !== TAB.separator ? weight * 0.45 : weight;
      votes.set(separator, Math.max(vote, votes.get(separator) ?? 0));
    }
    for (const [separator, vote] of votes) scores.set(separator, vote + (scores.get(separator) ?? 0));
  }
  return [...scores].toSorted((left, right) => right[1] - left[1])[0]?.[0];
}

/** French Excel leaves commas unquoted and Google Sheets semicolons, so `chat,chatte;cat` may come from either. */
export function couldBeSemicolons(sample: readonly string[]): boolean {
  return sample.every((line) => line.includes(';')) && sample.some((line) => BARE_SEMICOLON.pattern.test(line));
}
