// Reads a typed line such as `/donner @Bruno or:10`: which command it names, which option each word belongs to, and
// what may be typed next. It touches no DOM.
import type { Offer, Parameter, SlashCommand } from '../site/protocol.ts';

export interface Line {
  command: SlashCommand;
  /** Where the command's name ends. */
  nameEnd: number;
  given: Argument[];
  /** Words that no option takes. */
  stray: string[];
}

/** One `name:value` of a line, with where it starts, where its value starts and where it ends. */
export interface Argument {
  parameter: Parameter;
  text: string;
  start: number;
  valueStart: number;
  end: number;
  /** What was taken from a list, if the text still starts with its label. */
  picked?: Offer;
}

/** What was last taken from an autocomplete or a file dialog, by option's name. */
type Picks = ReadonlyMap<string, Offer>;

/** Reads `/command sub name:value name:value`, with translated or default names. */
export function readLine(text: string, commands: SlashCommand[], picks: Picks = new Map()): Line | undefined {
  const rest = afterSlash(text) ?? '';
  for (const pattern of [/^\S+\s+\S+\s+\S+/, /^\S+\s+\S+/, /^\S+/]) {
    const typed = pattern.exec(rest)?.[0];
    const command = typed && commands.find((candidate) => hasName(candidate, typed));
    if (command) return readArguments(text, command, text.length - rest.length + typed.length, picks);
  }
  return undefined;
}

/** What follows the slash, if the text is meant as a command. A paste often brings blank or invisible characters. */
export function afterSlash(text: string): string | undefined {
  return /^[\s\p{Cf}]*\/\s*(.*)/su.exec(text)?.[1];
}

export function valuesOf({ given }: Line): Record<string, string> {
  return Object.fromEntries(
    given.map((argument) => [
      argument.parameter.name,
      pickedValue(argument) ?? offerNamed(argument)?.value ?? argument.text,
    ]),
  );
}

/** The value behind a label that was picked, and has not been changed since. */
export function pickedValue({ picked, text }: Argument): string | undefined {
  return picked?.label === text ? picked.value : undefined;
}

/** The same line, as the member would write it in their language. */
export function translateLine({ command, given }: Line): string {
  const parts = given.map((argument) => `${argument.parameter.label}:${offerNamed(argument)?.label ?? argument.text}`);
  return [`/${command.label}`, ...parts].join(' ');
}

function readArguments(text: string, command: SlashCommand, nameEnd: number, picks: Picks): Line {
  const line: Line = { command, nameEnd, given: [], stray: [] };
  const namedOptions = findNamedOptions(text, command.parameters, picks);
  let unused = command.parameters.filter((parameter) => !namedOptions.some((named) => named.parameter === parameter));
  const wordsBetween = (from: number, to: number): [words: string, start: number] => {
    const padded = text.slice(from, to);
    return [padded.trim(), to - padded.trimStart().length];
  };

  function readUnnamed(from: number, to: number): void {
    const [words, start] = wordsBetween(from, to);
    if (!words) return;
    const match = matchOption(words, unused);
    if (!match) return void line.stray.push(words);
    const { parameter, length, nameLength = 0 } = match;
    const value = nameLength === length ? 'true' : words.slice(nameLength, length);
    unused = unused.filter((other) => other !== parameter);
    line.given.push({ parameter, text: value, start, valueStart: start + nameLength, end: start + length });
    readUnnamed(start + length, to);
  }

  const before = (named: NamedOption | undefined): number => (named ? named.start - 1 : text.length);
  readUnnamed(nameEnd, before(namedOptions[0]));
  for (const [rank, named] of namedOptions.entries()) {
    const limit = before(namedOptions[rank + 1]);
    const [words, start] = wordsBetween(named.valueStart, limit);
    const length = (!named.picked && valueLength(named.parameter, words)) || words.length;
    line.given.push({ ...named, text: words.slice(0, length), end: start + length });
    readUnnamed(start + length, limit);
  }
  return line;
}

type NamedOption = Omit<Argument, 'text' | 'end'>;

/** Finds the first `name:` of each option. One inside a picked label is part of that value, and is skipped. */
function findNamedOptions(text: string, parameters: Parameter[], picks: Picks): NamedOption[] {
  const namedOptions: NamedOption[] = [];
  let labelEnd = 0;
  for (const { index: start, 0: name } of text.matchAll(/(?<=\s)[^\s:]+:/g)) {
    const parameter = parameters.find((candidate) => hasName(candidate, name.slice(0, -1)));
    if (!parameter || start < labelEnd || namedOptions.some((named) => named.parameter === parameter)) continue;
    const valueStart = start + name.length;
    const pick = picks.get(parameter.name);
    const picked = pick && text.startsWith(pick.label, valueStart) ? pick : undefined;
    labelEnd = valueStart + (picked?.label.length ?? 0);
    namedOptions.push({ parameter, start, valueStart, picked });
  }
  return namedOptions;
}

// Values typed without `name:`, as in `/donner @Bruno 10`

/**
 * The option that the next `length` characters belong to. The first `nameLength` of them are its name, if it was typed.
 */
interface Match {
  parameter: Parameter;
  length: number;
  nameLength?: number;
}

/** Finds the option that the start of this trimmed text belongs to, or undefined if that would be a guess. */
function matchOption(text: string, unused: Parameter[]): Match | undefined {
  const [first] = unused;
  if (first && isFreeText(first)) return { parameter: first, length: text.length };
  const name = /^\S+\s*/.exec(text)?.[0] ?? '';
  const named = unused.find((parameter) => hasName(parameter, name));
  if (named) return matchByName(named, name, text.slice(name.length));
  const likeliest =
    unused.find(({ kind }) => kind === 'member' && text.startsWith('@')) ??
    unused.find(({ required }) => required) ??
    unused.find(isFreeText);
  return matchByValue(text, unused) ?? (likeliest && { parameter: likeliest, length: text.length });
}

/** Matches an option's name typed without its colon: `mise 5`, or `public`, which alone means yes. */
function matchByName(parameter: Parameter, name: string, rest: string): Match | undefined {
  const length = valueLength(parameter, rest);
  if (parameter.kind === 'boolean' && length === 0)
    return { parameter, nameLength: name.trimEnd().length, length: name.trimEnd().length };
  return rest ? { parameter, nameLength: name.length, length: name.length + (length || rest.length) } : undefined;
}

function matchByValue(text: string, unused: Parameter[]): Match | undefined {
  // A bare « oui » does not say which option it answers.
  const matches = unused
    .filter(({ kind }) => kind !== 'boolean')
    .map((parameter) => ({ parameter, length: valueLength(parameter, text) }))
    .filter(({ length }) => length > 0);
  // `3 potions` is more likely one text than a number and a text.
  const splitsText = ({ parameter, length }: Match): boolean =>
    parameter.offers.length === 0 && unused.some(isFreeText) && /^\s+[^@\s]/.test(text.slice(length));
  // A complete value wins: `5` is the number 5 rather than the start of « 52 cartes ».
  const isWhole = ({ parameter, length }: Match): boolean =>
    parameter.offers.length === 0 || parameter.offers.flatMap(spellingsOf).includes(fold(text.slice(0, length)));
  const fitting = matches.filter((match) => !splitsText(match));
  return fitting.find(isWhole) ?? fitting[0];
}

const NUMBER = /^[-−+]?\d[\d,.'’]*(?:\s\d[\d,.'’]*)*(?!\S)/;

/** The length of the number or the offer, whole or begun, that the text starts with. 0 if there is none. */
function valueLength(parameter: Parameter, text: string): number {
  if (parameter.kind === 'integer' || parameter.kind === 'number') return NUMBER.exec(text)?.[0].length ?? 0;
  if (beginsAnOffer(parameter, text)) return text.length;
  const spellings = parameter.offers.flatMap(spellingsOf);
  const wordEnds = [...text.matchAll(/(?<=\S)\s/g)].map(({ index }) => index);
  return wordEnds.findLast((end) => spellings.includes(fold(text.slice(0, end)))) ?? 0;
}

function beginsAnOffer({ offers }: Parameter, text: string): boolean {
  return offers.flatMap(spellingsOf).some((spelling) => spelling.startsWith(fold(text)));
}

function isFreeText({ kind }: Parameter): boolean {
  return kind === 'text';
}

// What may be typed next

/** A row of the list above the message box. For an option, `from` is where its name goes in the line. */
export type Hint =
  | { kind: 'command'; command: SlashCommand }
  | { kind: 'option'; parameter: Parameter; from: number }
  | { kind: 'value'; argument: Argument; offer: Offer }
  | { kind: 'file'; argument: Argument };

/** Commands whose name starts with the text, then those that hold all its words. */
export function commandHints(text: string, commands: SlashCommand[]): Hint[] {
  const typed = fold(text);
  const starts = ({ label }: SlashCommand): number => Number(fold(label).startsWith(typed));
  return commands
    .filter(({ label, name }) => typed.split(' ').every((word) => fold(`${label} ${name}`).includes(word)))
    .sort((one, other) => starts(other) - starts(one))
    .map((command) => ({ kind: 'command', command }));
}

/** What may come next in a line, the likeliest first. `closed` is true if the value must be one of those listed. */
export function lineHints(
  text: string,
  line: Line,
  argument: Argument | undefined,
  completions: Offer[],
): { hints: Hint[]; closed: boolean } {
  const values = argument ? valueHints(argument, completions) : [];
  const closed = values.length > 0 && !argument?.parameter.autocomplete;
  if (argument?.text === '') return { hints: values, closed };
  const begun = optionsBeingTyped(text, line);
  if (begun.length === 0) return { hints: [...values, ...optionsLeft(line, text.length)], closed };
  const comesFirst = (hint: Hint): boolean => closed || continuesTyped(hint);
  return { hints: [...values.filter(comesFirst), ...begun, ...values.filter((hint) => !comesFirst(hint))], closed };
}

function valueHints(argument: Argument, completions: Offer[]): Hint[] {
  const { parameter, text } = argument;
  if (pickedValue(argument) !== undefined || offerNamed(argument)) return [];
  if (parameter.kind === 'file') return [{ kind: 'file', argument }];
  const offers = parameter.autocomplete
    ? completions
    : parameter.offers.filter(({ label }) => fold(label).includes(fold(text)));
  return offers.map((offer) => ({ kind: 'value', argument, offer }));
}

/** The options that the line has not given before this point. */
function optionsLeft({ command, given }: Line, from: number): Extract<Hint, { kind: 'option' }>[] {
  return command.parameters
    .filter((parameter) => !given.some((argument) => argument.parameter === parameter && argument.start < from))
    .map((parameter) => ({ kind: 'option', parameter, from }));
}

/** The options whose name starts with the line's last word. */
function optionsBeingTyped(text: string, line: Line): Hint[] {
  const from = text.search(/\S*$/);
  const word = from > line.nameEnd ? fold(text.slice(from)) : '';
  return word ? optionsLeft(line, from).filter(({ parameter }) => fold(parameter.label).startsWith(word)) : [];
}

/** Whether a suggested value continues all that was typed, as `ordre public` continues `ordre p`. */
function continuesTyped(hint: Hint): boolean {
  if (hint.kind !== 'value' || hint.argument.picked) return false;
  const typed = fold(hint.argument.text);
  return fold(hint.offer.label).includes(typed) && fold(hint.offer.value) !== typed;
}

// Comparing names

/** Folds text for comparing: ignores case, accents and spacing. */
function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').replace(/\s+/g, ' ').toLowerCase().trim();
}

function hasName({ name, label }: Parameter | SlashCommand, typed: string): boolean {
  return fold(label) === fold(typed) || fold(name) === fold(typed);
}

/** The ways to type an offer: an `@` or a `#` may be left out. */
function spellingsOf({ label }: Offer): string[] {
  return [fold(label), fold(label).replace(/^[@#]/, '')];
}

/** The option's offer that this text names, by its label or its value. */
function offerNamed({ parameter, text }: { parameter: Parameter; text: string }): Offer | undefined {
  const typed = fold(text);
  return (
    parameter.offers.find((offer) => spellingsOf(offer).includes(typed)) ??
    parameter.offers.find(({ value }) => fold(value) === typed)
  );
}
