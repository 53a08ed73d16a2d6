import type { Offer, Parameter, SlashCommand } from '../site/wire.ts';
import { fold, offerNamed, type Argument, type Line } from './line.ts';

/** A row of the picker. An option's `from` is where its name goes in the line. */
export type Hint =
  | { kind: 'command'; command: SlashCommand }
  | { kind: 'option'; parameter: Parameter; from: number }
  | { kind: 'value'; argument: Argument; offer: Offer }
  | { kind: 'file'; argument: Argument };

/** Commands whose name starts with the text, then those that hold all its words. */
export function commandHints(text: string, commands: SlashCommand[]): Hint[] {
  const typed = fold(text.slice(1));
  const starts = ({ label }: SlashCommand): number => Number(fold(label).startsWith(typed));
  return commands
    .filter(({ label, name }) => typed.split(/\s+/).every((word) => fold(`${label} ${name}`).includes(word)))
    .sort((one, other) => starts(other) - starts(one))
    .map((command) => ({ kind: 'command', command }));
}

export function valueHints(argument: Argument, completions: Offer[]): Hint[] {
  const { parameter, text } = argument;
  if (parameter.kind === 'file') return [{ kind: 'file', argument }];
  if (offerNamed(argument)) return [];
  const offers = parameter.autocomplete
    ? completions
    : parameter.offers.filter(({ label }) => fold(label).includes(fold(text)));
  return offers.map((offer) => ({ kind: 'value', argument, offer }));
}

/** The options not given yet or, if the line ends with the beginning of some, those. */
export function optionHints(text: string, { command, nameEnd, given }: Line): Hint[] {
  const from = text.search(/\S*$/);
  const word = from > nameEnd ? fold(text.slice(from)) : '';
  const named = given.filter(({ start, valueStart }) => start < (word ? valueStart : Infinity));
  const left = command.parameters.filter((parameter) => !named.some((argument) => argument.parameter === parameter));
  const begun = word ? left.filter(({ label }) => fold(label).startsWith(word)) : [];
  if (begun.length > 0) return begun.map((parameter) => ({ kind: 'option', parameter, from }));
  return left
    .filter((parameter) => !given.some((argument) => argument.parameter === parameter))
    .map((parameter) => ({ kind: 'option', parameter, from: text.length }));
}
