import type { Offer, Parameter, SlashCommand } from '../site/protocol.ts';
import { isCalled, offerNamed } from './names.ts';
import { claimOn, valueLength } from './unnamed.ts';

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

export interface Line {
  command: SlashCommand;
  /** Where the command's name ends. */
  nameEnd: number;
  given: Argument[];
  /** Words that no option takes. */
  stray: string[];
}

/** What was last taken from an autocomplete or a file dialog, by option's name. */
export type Picks = ReadonlyMap<string, Offer>;

type Mark = Omit<Argument, 'text' | 'end'>;

/** Each option's first `name:`, except inside a picked label, which is only ever a value. */
function findMarks(text: string, parameters: Parameter[], picks: Picks): Mark[] {
  const marks: Mark[] = [];
  let labelEnd = 0;
  for (const { index: start, 0: name } of text.matchAll(/(?<=\s)[^\s:]+:/g)) {
    const parameter = parameters.find((candidate) => isCalled(candidate, name.slice(0, -1)));
    if (!parameter || start < labelEnd || marks.some((mark) => mark.parameter === parameter)) continue;
    const valueStart = start + name.length;
    const pick = picks.get(parameter.name);
    const picked = pick && text.startsWith(pick.label, valueStart) ? pick : undefined;
    labelEnd = valueStart + (picked?.label.length ?? 0);
    marks.push({ parameter, start, valueStart, picked });
  }
  return marks;
}

function readArguments(text: string, command: SlashCommand, nameEnd: number, picks: Picks): Line {
  const line: Line = { command, nameEnd, given: [], stray: [] };
  const marks = findMarks(text, command.parameters, picks);
  let unused = command.parameters.filter((parameter) => !marks.some((mark) => mark.parameter === parameter));
  const wordsBetween = (from: number, to: number): [words: string, start: number] => {
    const padded = text.slice(from, to);
    return [padded.trim(), to - padded.trimStart().length];
  };

  function readUnnamed(from: number, to: number): void {
    const [words, start] = wordsBetween(from, to);
    if (!words) return;
    const claim = claimOn(words, unused);
    if (!claim) return void line.stray.push(words);
    const { parameter, length, nameLength = 0 } = claim;
    const value = nameLength === length ? 'true' : words.slice(nameLength, length);
    unused = unused.filter((other) => other !== parameter);
    line.given.push({ parameter, text: value, start, valueStart: start + nameLength, end: start + length });
    readUnnamed(start + length, to);
  }

  const before = (mark: Mark | undefined): number => (mark ? mark.start - 1 : text.length);
  readUnnamed(nameEnd, before(marks[0]));
  for (const [rank, mark] of marks.entries()) {
    const limit = before(marks[rank + 1]);
    const [words, start] = wordsBetween(mark.valueStart, limit);
    const length = (!mark.picked && valueLength(mark.parameter, words)) || words.length;
    line.given.push({ ...mark, text: words.slice(0, length), end: start + length });
    readUnnamed(start + length, limit);
  }
  return line;
}

/** What follows the slash, if the text is meant as a command. A paste often brings blank or invisible characters. */
export function afterSlash(text: string): string | undefined {
  return /^[\s\p{Cf}]*\/\s*(.*)/su.exec(text)?.[1];
}

/** Reads `/command sub name:value name:value`, with translated or default names. */
export function readLine(text: string, commands: SlashCommand[], picks: Picks = new Map()): Line | undefined {
  const rest = afterSlash(text) ?? '';
  for (const pattern of [/^\S+\s+\S+\s+\S+/, /^\S+\s+\S+/, /^\S+/]) {
    const typed = pattern.exec(rest)?.[0];
    const command = typed && commands.find((candidate) => isCalled(candidate, typed));
    if (command) return readArguments(text, command, text.length - rest.length + typed.length, picks);
  }
  return undefined;
}

/** The value behind a label that was picked, and has not been changed since. */
export function pickedValue({ picked, text }: Argument): string | undefined {
  return picked?.label === text ? picked.value : undefined;
}

export function valuesOf({ given }: Line): Record<string, string> {
  return Object.fromEntries(
    given.map((argument) => [
      argument.parameter.name,
      pickedValue(argument) ?? offerNamed(argument)?.value ?? argument.text,
    ]),
  );
}

/** The same line, as the member would write it in their language. */
export function translateLine({ command, given }: Line): string {
  const parts = given.map((argument) => `${argument.parameter.label}:${offerNamed(argument)?.label ?? argument.text}`);
  return [`/${command.label}`, ...parts].join(' ');
}
