import type { Offer } from '../site/protocol.ts';
import { byId, element, fill, span, type Child } from './dom.ts';
import { readLine, type Line } from './line.ts';
import { session } from './session.ts';

/** The message box: a plain textarea, laid over a copy of its text in which a command is coloured. */
export const box = element('textarea', {
  rows: 1,
  role: 'combobox',
  ariaExpanded: 'false',
  ariaAutoComplete: 'list',
  spellcheck: false,
  enterKeyHint: 'send',
});
box.setAttribute('aria-controls', 'hints');
box.setAttribute('autocapitalize', 'none');
byId('mirror').after(box);

/** What was taken from a list for the line in the box, by option's name. */
export const picks = new Map<string, Offer>();

export function currentLine(): Line | undefined {
  return readLine(box.value, session.pageState.commands, picks);
}

export function colour(line: Line | undefined): void {
  const text = box.value;
  const parts: Child[] = [line && span('name', text.slice(0, line.nameEnd))];
  let done = line?.nameEnd ?? 0;
  for (const { start, valueStart } of line?.given ?? []) {
    parts.push(text.slice(done, start), start < valueStart && span('option', text.slice(start, valueStart)));
    done = valueStart;
  }
  // The last space gives a final empty line its height.
  fill(byId('mirror'), ...parts, text.slice(done), ' ');
}
