import type { Collected } from './collector.ts';
import { columnName } from './column-names.ts';
import { mostly } from './column-profile.ts';
import type { ReadOptions } from './options.ts';
import type { Doubt, EntryAtLine } from './reading.ts';
import type { Source } from './source.ts';

const TAG = /<\/[a-z]\w*>|<(?:br|hr)\s?\/?>|<img\s|&(?:nbsp|amp|quot|lt|gt|#\d+);|\[sound:/i;
const SEPARATOR = /[;|]|\s[:=→–-]\s/;

/** Each doubt, from the most telling, with the option by which a member settles it. */
const SETTLED_BY: readonly (readonly [Doubt['cause'], (keyof ReadOptions)?])[] = [
  ['otherSeparator', 'separator'],
  ['wholeLines', 'separator'],
  ['fewKeys', 'keyColumn'],
  ['manySkipped'],
  ['otherColumns', 'keyColumn'],
  ['separatorLeft', 'separator'],
  ['tagsLeft', 'html'],
  ['maybeEntry', 'header'],
  ['maybeHeader', 'header'],
];

/** What starts each line of a card: `Q`, `R`, `Verso`. */
function isLabel({ key }: EntryAtLine): boolean {
  return /^[a-z]$/i.test(key) || columnName(key) !== undefined;
}

/** What looks wrong in the entries themselves. */
export function doubtsOn({ entries, joined, skipped }: Collected, source: Source, hasHeader: boolean): Doubt[] {
  const doubts: Doubt[] = [];
  const doubt = (cause: Doubt['cause'], at?: { line: number }): void => {
    if (at) doubts.push({ cause, line: at.line });
  };
  const common = (holds: (entry: EntryAtLine) => boolean, share: number): EntryAtLine | undefined =>
    mostly(entries, holds, share) ? entries.find(holds) : undefined;
  const { separator, html } = source;
  const lines = entries.length + joined + skipped.length;
  if (skipped.length >= lines / (skipped.length > 1 ? 10 : 2)) doubt('manySkipped', skipped[0]);
  const areLabels = entries.length > 1 && joined >= entries.length && entries.every(isLabel);
  if (areLabels || (joined > 4 && entries.length <= joined / 4)) doubt('fewKeys', entries[0]);
  if (html === undefined)
    doubt(
      'tagsLeft',
      entries.find(({ key, value }) => TAG.test(key) || TAG.test(value)),
    );
  // A tab or a header leaves no doubt on where a line is cut.
  if (separator !== undefined && separator !== '\t' && !hasHeader && source.format !== 'ankiText') {
    doubt(
      'wholeLines',
      common(({ key }) => SEPARATOR.test(key), 0.25),
    );
    doubt(
      'separatorLeft',
      common(({ value }) => value.includes('\t') || (separator.length > 1 && value.includes(separator)), 0.5),
    );
  }
  return doubts;
}

/** Those on which the member has not had their say, in order. */
export function openDoubts(doubts: readonly (Doubt | undefined)[], options: ReadOptions): Doubt[] {
  return SETTLED_BY.flatMap(([cause, option]) =>
    option && options[option] !== undefined ? [] : (doubts.find((doubt) => doubt?.cause === cause) ?? []),
  );
}
