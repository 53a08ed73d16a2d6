import type { Offer } from '../site/wire.ts';
import { act } from './act.ts';
import { box, colour, currentLine, forgetPicks, pickedValue, remember, valuesOf } from './box.ts';
import { byId, element } from './dom.ts';
import { commandHints, optionHints, valueHints, type Hint } from './hints.ts';
import type { Argument, Line } from './line.ts';
import { Picker } from './picker.ts';
import { send, upload, warn } from './server.ts';
import { session } from './session.ts';
import { texts } from './texts.ts';

const picker = new Picker(box, pick);
/** Rises with every change, so that a late autocomplete answer is known to be stale. */
let revision = 0;

function showHints(line: Line, argument: Argument | undefined, completions: Offer[]): void {
  const open = argument && pickedValue(argument) === undefined;
  const values = open ? valueHints(argument, completions) : [];
  const options = argument?.text === '' ? [] : optionHints(box.value, line);
  const begun = options.some((hint) => hint.kind === 'option' && hint.from < box.value.length);
  const { label, description } = argument?.parameter ?? { ...line.command, label: `/${line.command.label}` };
  // Enter sends free text as typed, so only a closed list starts with an active row.
  const closed = values.length > 0 && !argument?.parameter.autocomplete;
  picker.show([label, description], begun && !closed ? [...options, ...values] : [...values, ...options], closed);
}

async function refresh(): Promise<void> {
  const mine = ++revision;
  const line = currentLine();
  colour(line);
  if (!box.value.startsWith('/')) return picker.close();
  if (!line) {
    const hints = commandHints(box.value, session.scene.commands);
    return picker.show([hints.length > 0 ? texts().commands : texts().noCommand], hints, true);
  }
  const argument = line.given.findLast(({ valueStart }) => valueStart <= box.selectionStart);
  showHints(line, argument, []);
  if (!argument?.parameter.autocomplete || pickedValue(argument) !== undefined) return;
  const outcome = await send({
    kind: 'complete',
    command: line.command.name,
    focus: argument.parameter.name,
    values: valuesOf(line),
  });
  if (mine === revision && outcome?.kind === 'offers') showHints(line, argument, outcome.offers);
}

function closePicker(): void {
  revision += 1;
  picker.close();
}

function write(text: string): void {
  box.value = text;
  box.focus();
  void refresh();
}

function firstMissing(line: Line | undefined): string | undefined {
  return line?.command.parameters.find(
    (wanted) => wanted.required && !line.given.some(({ parameter }) => parameter === wanted),
  )?.label;
}

/** Writes a line and moves on to the next option that it needs. */
function advance(text: string): void {
  box.value = text;
  const missing = firstMissing(currentLine());
  write(`${text.trimEnd()} ${missing ? `${missing}:` : ''}`);
}

function fillIn(argument: Argument, { label, value }: Offer): void {
  remember(argument, label, value);
  advance(`${box.value.slice(0, argument.start)}${argument.parameter.label}:${label}${box.value.slice(argument.end)}`);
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

function pick(hint: Hint): void {
  if (hint.kind === 'command') advance(`/${hint.command.label}`);
  else if (hint.kind === 'option') write(`${box.value.slice(0, hint.from).trimEnd()} ${hint.parameter.label}:`);
  else if (hint.kind === 'value') fillIn(hint.argument, hint.offer);
  else askForFile(hint.argument);
}

async function submit(): Promise<void> {
  const text = box.value;
  const line = currentLine();
  if (!text.trim()) return;
  if (!line && text.startsWith('/')) return warn(texts().noCommand);
  if (firstMissing(line)) return advance(text);
  const sending = act(
    line ? { kind: 'run', command: line.command.name, values: valuesOf(line) } : { kind: 'say', content: text.trim() },
  );
  box.value = '';
  void refresh();
  const sent = await sending;
  if (box.value !== '') return;
  if (sent) forgetPicks();
  else write(text);
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return;
  const { active, first } = picker;
  if (event.key === 'Escape') closePicker();
  else if (event.key === 'Enter' && active) pick(active);
  else if (event.key === 'Enter') void submit();
  else if (event.key === 'Tab' && first) pick(active ?? first);
  else if (event.key === 'ArrowDown' && first) picker.move(1);
  else if (event.key === 'ArrowUp' && first) picker.move(-1);
  else return;
  event.preventDefault();
}

export function runLine(text: string): Promise<void> {
  box.value = text;
  return submit();
}

export function startComposer(): void {
  box.onkeydown = onKey;
  box.onblur = closePicker;
  box.onclick = refresh;
  box.oninput = () => {
    warn();
    void refresh();
  };
  byId('send').onclick = submit;
  byId('slash').onclick = () => write('/');
  addEventListener('command', (event) => {
    const command = session.scene.commands.find(({ name }) => event instanceof CustomEvent && name === event.detail);
    if (command) pick({ kind: 'command', command });
  });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === box || document.querySelector('dialog')) return;
    event.preventDefault();
    write(box.value || '/');
  });
}
