import type { Offer } from '../site/protocol.ts';
import { box, colour, currentLine } from './box.ts';
import { commandHints, lineHints, type Hint } from './hints.ts';
import { afterSlash, pickedValue, valuesOf, type Argument, type Line } from './line.ts';
import { Picker } from './picker.ts';
import { send } from './server.ts';
import { session } from './session.ts';
import { texts } from './texts.ts';

export const picker = new Picker(box);
/** Rises with every change, so that a late autocomplete answer is known to be stale. */
let revision = 0;
/** Settles once the list shows the bot's suggestions. Undefined when none are awaited. */
let completing: Promise<void> | undefined;

function showHints(line: Line, argument: Argument | undefined, completions: Offer[]): void {
  const { hints, closed } = lineHints(box.value, line, argument, completions);
  const { label, description } = argument?.parameter ?? { ...line.command, label: `/${line.command.label}` };
  // Enter sends free text as typed, so only a closed list starts with an active row.
  picker.show([label, description], hints, closed);
}

async function complete(line: Line, argument: Argument): Promise<void> {
  const mine = revision;
  const focus = argument.parameter.name;
  const outcome = await send({ kind: 'complete', command: line.command.name, focus, values: valuesOf(line) });
  if (mine !== revision) return;
  completing = undefined;
  if (outcome?.kind === 'offers') showHints(line, argument, outcome.offers);
}

/** Colours the line, and lists what may come next. */
export function refresh(): void {
  revision += 1;
  completing = undefined;
  const line = currentLine();
  const typed = afterSlash(box.value);
  colour(line);
  if (typed === undefined) return picker.close();
  if (!line) {
    const hints = commandHints(typed, session.pageState.commands);
    return picker.show([hints.length > 0 ? texts().commands : texts().noCommand], hints, true);
  }
  const argument = line.given.findLast(({ valueStart }) => valueStart <= box.selectionStart);
  showHints(line, argument, []);
  if (argument?.parameter.autocomplete && pickedValue(argument) === undefined) completing = complete(line, argument);
}

export function closePicker(): void {
  revision += 1;
  completing = undefined;
  picker.close();
}

export function isCompleting(): boolean {
  return completing !== undefined;
}

/** The first row once the awaited suggestions are in, unless the line has changed by then. */
export async function firstHint(): Promise<Hint | undefined> {
  const mine = revision;
  await completing;
  return mine === revision ? picker.first : undefined;
}
