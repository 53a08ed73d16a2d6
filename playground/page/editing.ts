import type { Offer } from '../site/protocol.ts';
import { box, currentLine, picks } from './box.ts';
import { refresh } from './completion.ts';
import { element } from './dom.ts';
import type { Hint } from './hints.ts';
import type { Argument, Line } from './line.ts';
import { clearNotice } from './notice.ts';
import { upload } from './server.ts';

export function write(text: string): void {
  box.value = text;
  box.focus();
  refresh();
}

export function firstMissing(line: Line | undefined): string | undefined {
  return line?.command.parameters.find(
    (wanted) => wanted.required && !line.given.some(({ parameter }) => parameter === wanted),
  )?.label;
}

/** Writes a line and moves on to the next option that it needs. */
export function advance(text: string): void {
  box.value = text;
  const missing = firstMissing(currentLine());
  write(`${text.trimEnd()} ${missing ? `${missing}:` : ''}`);
}

function fillIn(argument: Argument, { label, value }: Offer): void {
  picks.set(argument.parameter.name, { label: label.trim(), value });
  advance(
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

export function pick(hint: Hint): void {
  clearNotice();
  if (hint.kind === 'command') advance(`/${hint.command.label}`);
  else if (hint.kind === 'option') write(`${box.value.slice(0, hint.from).trimEnd()} ${hint.parameter.label}:`);
  else if (hint.kind === 'value') fillIn(hint.argument, hint.offer);
  else askForFile(hint.argument);
}
