// A text as a row of slots, each with the options that may fill it: « colo(u)r » is colo, u or nothing, and r.

type Slots = readonly (readonly string[])[];

const COMBINATIONS_LIMIT = 32;

/** Each match of the global `pattern` is a slot. So is the text between two matches, with itself as the only option. */
export function slotsOf(text: string, pattern: RegExp, optionsOf: (match: RegExpExecArray) => string[]): Slots {
  if (text.search(pattern) < 0) return [[text]];
  const slots: string[][] = [];
  let start = 0;
  for (const match of text.matchAll(pattern)) {
    slots.push([text.slice(start, match.index)], optionsOf(match));
    start = match.index + match[0].length;
  }
  return [...slots, [text.slice(start)]];
}

/** The text with every slot's first option, then with every second, and so on. A slot that runs out keeps its last. */
export function agreeing(slots: Slots): string[] {
  const length = Math.min(COMBINATIONS_LIMIT, Math.max(...slots.map((options) => options.length)));
  return Array.from({ length }, (_, index) => slots.map((options) => options[index] ?? options.at(-1)).join(''));
}

/** Every way to fill the slots or, if there are too many, only those that agree. */
export function combinations(slots: Slots): string[] {
  if (slots.reduce((count, options) => count * options.length, 1) > COMBINATIONS_LIMIT) return agreeing(slots);
  return slots.reduce<string[]>((texts, options) => texts.flatMap((text) => options.map((each) => text + each)), ['']);
}

/** How many items two sequences have in common at their start. */
export function sharedStart(a: ArrayLike<string>, b: ArrayLike<string>): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
