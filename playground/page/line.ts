import type { Offer, Parameter, SlashCommand } from '../site/wire.ts';

/** One `name:value` of a line, with where it starts, where its value starts and where it ends. */
export interface Argument {
  parameter: Parameter;
  text: string;
  start: number;
  valueStart: number;
  end: number;
}

export interface Line {
  command: SlashCommand;
  /** Where the command's name ends. */
  nameEnd: number;
  given: Argument[];
}

/** Forgets what nobody wants to type exactly: case and accents. */
export function fold(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
}

function isCalled({ name, label }: Parameter | SlashCommand, typed: string): boolean {
  return fold(label) === fold(typed) || fold(name) === fold(typed);
}

function readArguments(text: string, nameEnd: number, parameters: Parameter[]): Argument[] {
  const unused = new Set(parameters);
  const marks: Omit<Argument, 'text' | 'end'>[] = [];
  for (const { index, 0: mark } of text.matchAll(/(?<=\s)[^\s:]+:/g)) {
    const parameter = [...unused].find((candidate) => isCalled(candidate, mark.slice(0, -1)));
    if (!parameter) continue;
    unused.delete(parameter);
    marks.push({ parameter, start: index, valueStart: index + mark.length });
  }
  // Text before the first name is the value of the first option left, as in `/define cat`.
  const [unnamed] = unused;
  if (unnamed && text.slice(nameEnd, marks[0]?.start).trim())
    marks.unshift({ parameter: unnamed, start: nameEnd + 1, valueStart: nameEnd + 1 });
  return marks.map((mark, rank) => {
    const end = (marks[rank + 1]?.start ?? text.length + 1) - 1;
    return { ...mark, end, text: text.slice(mark.valueStart, end).trim() };
  });
}

/** Reads `/command sub name:value name:value`, with translated or default names. */
export function readLine(text: string, commands: SlashCommand[]): Line | undefined {
  for (const pattern of [/^\/\S+ +\S+ +\S+/, /^\/\S+ +\S+/, /^\/\S+/]) {
    const typed = pattern.exec(text)?.[0];
    const command = typed && commands.find((candidate) => isCalled(candidate, typed.slice(1).replace(/ +/g, ' ')));
    if (command)
      return { command, nameEnd: typed.length, given: readArguments(text, typed.length, command.parameters) };
  }
  return undefined;
}

/** The one of its offers that an argument names, by label or by value. A member's `@` may be left out. */
export function offerNamed({ parameter, text }: Argument): Offer | undefined {
  const typed = fold(text);
  return (
    parameter.offers.find(({ label }) => fold(label) === typed || fold(label) === `@${typed}`) ??
    parameter.offers.find(({ value }) => fold(value) === typed)
  );
}

/** The same line, as the member would write it in their language. */
export function translateLine({ command, given }: Line): string {
  const parts = given.map((argument) => `${argument.parameter.label}:${offerNamed(argument)?.label ?? argument.text}`);
  return [`/${command.label}`, ...parts].join(' ');
}
