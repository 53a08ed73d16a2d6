import { byId, element, fill, span, type Child } from './dom.ts';
import { offerNamed, readLine, type Argument, type Line } from './line.ts';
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

/** The value behind each label taken from an autocomplete or a file dialog, by option and label. */
const picked = new Map<string, string>();

export function remember({ parameter }: Argument, label: string, value: string): void {
  picked.set(`${parameter.name}:${label.trim()}`, value);
}

export function pickedValue({ parameter, text }: Argument): string | undefined {
  return picked.get(`${parameter.name}:${text}`);
}

export function forgetPicks(): void {
  picked.clear();
}

export function currentLine(): Line | undefined {
  return readLine(box.value, session.scene.commands);
}

export function valuesOf({ given }: Line): Record<string, string> {
  return Object.fromEntries(
    given.map((argument) => [
      argument.parameter.name,
      pickedValue(argument) ?? offerNamed(argument)?.value ?? argument.text,
    ]),
  );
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
