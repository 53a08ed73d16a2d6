import type { Offer, Parameter, SlashCommand } from '../site/protocol.ts';
import { pickedValue, type Argument, type Line } from './line.ts';
import { fold, offerNamed } from './names.ts';

/** A row of the picker. An option's `from` is where its name goes in the line. */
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

/** The options whose name the line's last word begins. */
function begunOptions(text: string, line: Line): Hint[] {
  const from = text.search(/\S*$/);
  const word = from > line.nameEnd ? fold(text.slice(from)) : '';
  return word ? optionsLeft(line, from).filter(({ parameter }) => fold(parameter.label).startsWith(word)) : [];
}

/** Whether a suggestion carries on from all that was typed, as `ordre public` does from `ordre p`. */
function carriesOn(hint: Hint): boolean {
  if (hint.kind !== 'value' || hint.argument.picked) return false;
  const typed = fold(hint.argument.text);
  return fold(hint.offer.label).includes(typed) && fold(hint.offer.value) !== typed;
}

/** What may come next in a line, the likeliest first. `closed` if the value must be one of those listed. */
export function lineHints(
  text: string,
  line: Line,
  argument: Argument | undefined,
  completions: Offer[],
): { hints: Hint[]; closed: boolean } {
  const values = argument ? valueHints(argument, completions) : [];
  const closed = values.length > 0 && !argument?.parameter.autocomplete;
  if (argument?.text === '') return { hints: values, closed };
  const begun = begunOptions(text, line);
  if (begun.length === 0) return { hints: [...values, ...optionsLeft(line, text.length)], closed };
  const leads = (hint: Hint): boolean => closed || carriesOn(hint);
  return { hints: [...values.filter(leads), ...begun, ...values.filter((hint) => !leads(hint))], closed };
}
