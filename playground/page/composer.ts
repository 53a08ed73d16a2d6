// The message box: it colours a command as it is typed, lists what may come next, fills in what is picked, and sends.
import type { Offer, Parameter } from '../site/protocol.ts';
import { act } from './actions.ts';
import { byId, div, element, fill, span, type Child } from './dom.ts';
import {
  afterSlash,
  commandHints,
  lineHints,
  pickedValue,
  readLine,
  valuesOf,
  type Argument,
  type Hint,
  type Line,
} from './line.ts';
import { clearNotice, send, session, texts, upload, warn } from './session.ts';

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
const picks = new Map<string, Offer>();

export function startComposer(): void {
  // A click on the list must leave the focus in the box.
  byId('picker').onmousedown = (event) => event.preventDefault();
  box.onkeydown = onKey;
  box.onblur = closePicker;
  box.onclick = refresh;
  box.oninput = () => {
    if (box.value === '') picks.clear();
    clearNotice();
    refresh();
  };
  byId('send').onclick = submit;
  byId('slash').onclick = () => {
    clearNotice();
    writeLine('/');
  };
  // Sent by a click on a command's mention, in markdown.ts.
  addEventListener('command', (event) => {
    const command = session.pageState.commands.find(
      ({ name }) => event instanceof CustomEvent && name === event.detail,
    );
    if (command) pick({ kind: 'command', command });
  });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === box || document.querySelector('dialog')) return;
    event.preventDefault();
    writeLine(box.value || '/');
  });
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return;
  const { active, first } = picker;
  if (event.key === 'Escape') closePicker();
  else if (event.key === 'Enter' && active) pick(active);
  else if (event.key === 'Enter') void submit();
  else if (event.key === 'Tab' && active) pick(active);
  else if (event.key === 'Tab' && (first || completing)) void firstHint().then((hint) => hint && pick(hint));
  else if (event.key === 'ArrowDown' && first) picker.move(1);
  else if (event.key === 'ArrowUp' && first) picker.move(-1);
  else return;
  event.preventDefault();
}

// Sending

export function runLine(text: string): Promise<void> {
  box.value = text;
  return submit();
}

async function submit(): Promise<void> {
  const text = box.value;
  const line = currentLine();
  if (!text.trim()) return;
  if (!line && afterSlash(text) !== undefined) return warn(texts().noCommand);
  if (line && line.stray.length > 0) return warn(explainStray(line));
  if (firstMissing(line)) return writeAndAskNext(text);
  const sending = act(
    line ? { kind: 'run', command: line.command.name, values: valuesOf(line) } : { kind: 'say', content: text.trim() },
  );
  box.value = '';
  refresh();
  const sent = await sending;
  if (box.value !== '') return;
  if (sent) picks.clear();
  else writeLine(text);
}

function explainStray({ command, given, stray }: Line): string {
  const left = command.parameters.filter((parameter) => !given.some((argument) => argument.parameter === parameter));
  const names = left.map(({ label }) => `${label}:…`).join(', ');
  return names ? texts().stray(stray.join(' '), names) : texts().extra(stray.join(' '));
}

function currentLine(): Line | undefined {
  return readLine(box.value, session.pageState.commands, picks);
}

// Filling in the line

function pick(hint: Hint): void {
  clearNotice();
  if (hint.kind === 'command') writeAndAskNext(`/${hint.command.label}`);
  else if (hint.kind === 'option') writeLine(`${box.value.slice(0, hint.from).trimEnd()} ${hint.parameter.label}:`);
  else if (hint.kind === 'value') fillIn(hint.argument, hint.offer);
  else askForFile(hint.argument);
}

function fillIn(argument: Argument, { label, value }: Offer): void {
  picks.set(argument.parameter.name, { label: label.trim(), value });
  writeAndAskNext(
    `${box.value.slice(0, argument.start)}${argument.parameter.label}:${label.trim()}${box.value.slice(argument.end)}`,
  );
}

function askForFile(argument: Argument): void {
  const chooser = element('input', { type: 'file', accept: argument.parameter.fileTypes.join() });
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    const id = file && (await upload(file));
    if (id) fillIn(argument, { label: file.name, value: id });
  };
  chooser.click();
}

/** Writes a line in the box, followed by the name of the next required option, if one is missing. */
function writeAndAskNext(text: string): void {
  box.value = text;
  const missing = firstMissing(currentLine());
  writeLine(`${text.trimEnd()} ${missing ? `${missing}:` : ''}`);
}

function firstMissing(line: Line | undefined): string | undefined {
  return line?.command.parameters.find(
    (wanted) => wanted.required && !line.given.some(({ parameter }) => parameter === wanted),
  )?.label;
}

function writeLine(text: string): void {
  box.value = text;
  box.focus();
  refresh();
}

// Listing what may come next

/** Counts changes to the line, so that an autocomplete answer for an older line can be ignored. */
let revision = 0;
/** Settles once the list shows the bot's suggestions. Undefined when none are awaited. */
let completing: Promise<void> | undefined;

/** Colours the line, and lists what may come next. */
function refresh(): void {
  revision += 1;
  completing = undefined;
  const line = currentLine();
  const typed = afterSlash(box.value);
  colourLine(line);
  if (typed === undefined) return picker.close();
  if (!line) {
    const hints = commandHints(typed, session.pageState.commands);
    return picker.show([hints.length > 0 ? texts().commands : texts().noCommand], hints, true);
  }
  const argument = line.given.findLast(({ valueStart }) => valueStart <= box.selectionStart);
  showHints(line, argument, []);
  if (argument?.parameter.autocomplete && pickedValue(argument) === undefined) completing = complete(line, argument);
}

function colourLine(line: Line | undefined): void {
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

function showHints(line: Line, argument: Argument | undefined, completions: Offer[]): void {
  const { hints, closed } = lineHints(box.value, line, argument, completions);
  const { label, description } = argument?.parameter ?? { ...line.command, label: `/${line.command.label}` };
  // Enter sends free text as typed, so a row is preselected only when the value must come from the list.
  picker.show([label, description], hints, closed);
}

async function complete(line: Line, argument: Argument): Promise<void> {
  const askedRevision = revision;
  const focus = argument.parameter.name;
  const outcome = await send({ kind: 'complete', command: line.command.name, focus, values: valuesOf(line) });
  if (askedRevision !== revision) return;
  completing = undefined;
  if (outcome?.kind === 'offers') showHints(line, argument, outcome.offers);
}

function closePicker(): void {
  revision += 1;
  completing = undefined;
  picker.close();
}

/** Waits for the bot's suggestions and returns the first row, unless the line has changed by then. */
async function firstHint(): Promise<Hint | undefined> {
  const askedRevision = revision;
  await completing;
  return askedRevision === revision ? picker.first : undefined;
}

/** The list above the message box. The box keeps the focus, and points at the active row. */
class Picker {
  #hints: Hint[] = [];
  #active = -1;

  get active(): Hint | undefined {
    return this.#hints[this.#active];
  }

  get first(): Hint | undefined {
    return this.#hints[0];
  }

  show(heading: [name: string, about?: string], hints: Hint[], preselect: boolean): void {
    const rows = hints.map((hint, rank) =>
      element('li', { id: `hint-${rank}`, role: 'option', onclick: () => pick(hint) }, ...drawHint(hint)),
    );
    fill(byId('heading'), element('b', {}, heading[0]), span('about', heading[1]), span('keys', texts().keys));
    fill(byId('hints'), ...rows);
    this.#hints = hints;
    this.#setOpen(true);
    this.#activate(preselect && hints.length > 0 ? 0 : -1);
  }

  close(): void {
    this.#hints = [];
    this.#activate(-1);
    this.#setOpen(false);
  }

  move(step: 1 | -1): void {
    const count = this.#hints.length;
    this.#activate(this.#active < 0 && step < 0 ? count - 1 : (this.#active + step + count) % count);
  }

  #setOpen(open: boolean): void {
    byId('picker').hidden = !open;
    box.ariaExpanded = String(open);
  }

  #activate(active: number): void {
    this.#active = active;
    const rows = [...byId('hints').children];
    for (const [rank, row] of rows.entries()) row.ariaSelected = String(rank === active);
    rows[active]?.scrollIntoView({ block: 'nearest' });
    box.setAttribute('aria-activedescendant', rows[active]?.id ?? '');
  }
}

const picker = new Picker();

function drawHint(hint: Hint): Child[] {
  switch (hint.kind) {
    case 'command':
      return [
        div('title', element('b', {}, `/${hint.command.label}`), ...hint.command.parameters.map(drawChip)),
        div('about', hint.command.description),
      ];
    case 'option': {
      const { kind, required, description } = hint.parameter;
      const kindLabel = required ? `${texts().kinds[kind]} · ${texts().required}` : texts().kinds[kind];
      return [div('title', drawChip(hint.parameter), span('about', description), span('nature', kindLabel))];
    }
    case 'value':
      return [hint.offer.label];
    case 'file':
      return [texts().chooseFile];
  }
}

function drawChip({ label, required }: Parameter): HTMLElement {
  return span(required ? 'chip' : 'chip optional', label);
}
