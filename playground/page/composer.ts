import { act } from './act.ts';
import { box, currentLine, picks } from './box.ts';
import { closePicker, firstHint, isCompleting, picker, refresh } from './completion.ts';
import { byId } from './dom.ts';
import { advance, firstMissing, pick, write } from './editing.ts';
import { afterSlash, valuesOf, type Line } from './line.ts';
import { clearNotice, warn } from './notice.ts';
import { session } from './session.ts';
import { texts } from './texts.ts';

function explainStray({ command, given, stray }: Line): string {
  const left = command.parameters.filter((parameter) => !given.some((argument) => argument.parameter === parameter));
  const names = left.map(({ label }) => `${label}:…`).join(', ');
  return names ? texts().stray(stray.join(' '), names) : texts().extra(stray.join(' '));
}

async function submit(): Promise<void> {
  const text = box.value;
  const line = currentLine();
  if (!text.trim()) return;
  if (!line && afterSlash(text) !== undefined) return warn(texts().noCommand);
  if (line && line.stray.length > 0) return warn(explainStray(line));
  if (firstMissing(line)) return advance(text);
  const sending = act(
    line ? { kind: 'run', command: line.command.name, values: valuesOf(line) } : { kind: 'say', content: text.trim() },
  );
  box.value = '';
  refresh();
  const sent = await sending;
  if (box.value !== '') return;
  if (sent) picks.clear();
  else write(text);
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return;
  const { active, first } = picker;
  if (event.key === 'Escape') closePicker();
  else if (event.key === 'Enter' && active) pick(active);
  else if (event.key === 'Enter') void submit();
  else if (event.key === 'Tab' && active) pick(active);
  else if (event.key === 'Tab' && (first || isCompleting())) void firstHint().then((hint) => hint && pick(hint));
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
  picker.onPick = pick;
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
    write('/');
  };
  addEventListener('command', (event) => {
    const command = session.pageState.commands.find(
      ({ name }) => event instanceof CustomEvent && name === event.detail,
    );
    if (command) pick({ kind: 'command', command });
  });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === box || document.querySelector('dialog')) return;
    event.preventDefault();
    write(box.value || '/');
  });
}
