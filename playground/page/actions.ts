// Sends what the member does to the server, and shows what comes back to them alone: a problem, or a form to fill in.
import type { Action, ActionResult, Field, Form, Markdown, Select } from '../site/protocol.ts';
import { button, div, element, showKeepingFocus, span } from './dom.ts';
import { drawText } from './markdown.ts';
import { clearNotice, locale, me, send, session, texts, upload, warn } from './session.ts';

/** Does something as the current member, and says whether it worked. The bot's messages come separately, as updates. */
export async function act(action: Action): Promise<boolean> {
  const actor = me()?.id;
  clearNotice();
  const outcome = await send(action);
  // A form or a notice is for the member who acted, and the tab may have switched to another.
  if (me()?.id !== actor) return true;
  if (outcome?.kind === 'form') openForm(outcome.form, outcome.markdown);
  if (outcome?.kind === 'objection') warn(explain(outcome, action));
  if (outcome?.kind === 'gone' || outcome?.kind === 'unanswered' || outcome?.kind === 'noQuiz')
    warn(texts()[outcome.kind]);
  return outcome?.kind === 'done' || outcome?.kind === 'form';
}

/** Acts from a button or a menu, which pulses until the bot has acknowledged the press. */
export async function actFrom(control: HTMLElement, action: Action): Promise<void> {
  control.classList.add('pressed');
  await act(action);
  control.classList.remove('pressed');
}

function explain({ option, objection }: Extract<ActionResult, { kind: 'objection' }>, action: Action): string {
  const command = session.pageState.commands.find(({ name }) => 'command' in action && name === action.command);
  const parameter = command?.parameters.find(({ name }) => name === option);
  const detail =
    'limit' in objection ? objection.limit.toLocaleString(locale()) : texts().kinds[parameter?.kind ?? 'text'];
  const kind = objection.kind === 'wrongType' && parameter?.offers.length ? 'notAChoice' : objection.kind;
  return texts().objections[kind](parameter?.label ?? 'message', detail);
}

// Forms

type Value = string | boolean | string[];

interface Control {
  view: HTMLElement;
  /** Undefined when a file could not be sent. */
  read: () => Value | Promise<Value | undefined>;
}

/** Shows a form, unless one is open. It stays open, with what was typed, until the bot has taken it. */
function openForm(opened: Form, markdown: Markdown): void {
  if (document.querySelector('dialog')) return;
  const { modal } = opened;
  const controls = new Map<string, Control>();
  const parts = modal.components.map((part) => {
    if (part.type === 10) return drawText(part.content, markdown);
    const control = controlFor(part.component);
    controls.set(part.component.custom_id, control);
    const tag = control.view instanceof HTMLDivElement ? 'fieldset' : 'label';
    return element(
      tag,
      { className: 'field' },
      span('name', part.label),
      part.description && span('help', part.description),
      control.view,
    );
  });

  const problem = element('p', { className: 'problem', role: 'alert' });
  const confirm = element('button', { className: 'button primary' }, texts().send);
  const actions = div(
    'row',
    button('button secondary', () => dialog.close(), texts().cancel),
    confirm,
  );
  const form = element('form', { oninput: clearNotice }, element('h2', {}, modal.title), ...parts, problem, actions);
  const dialog: HTMLDialogElement = element('dialog', { ariaLabel: modal.title, onclose: () => dialog.remove() }, form);

  async function deliver(): Promise<boolean> {
    const values: Record<string, Value> = {};
    for (const [name, control] of controls) {
      const value = await control.read();
      if (value === undefined) return false;
      values[name] = value;
    }
    return act({ kind: 'submit', form: opened, values });
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    if (await deliver()) dialog.close();
    confirm.disabled = false;
  };
  document.body.append(dialog);
  showKeepingFocus(dialog);
}

function controlFor(field: Field): Control {
  const required = field.required ?? true;
  switch (field.type) {
    case 3: {
      const view = Object.assign(drawMenu(field), { required, ariaLabel: null });
      return { view, read: () => [...view.selectedOptions].flatMap(({ value }) => value || []) };
    }
    case 4: {
      const { value = '', placeholder = '', min_length: minLength = 0, max_length: maxLength = 4000 } = field;
      const settings = { required, placeholder, minLength, maxLength };
      const view = field.style === 1 ? element('input', settings) : element('textarea', { ...settings, rows: 6 });
      view.value = value;
      return { view, read: () => view.value };
    }
    case 19: {
      const view = element('input', {
        type: 'file',
        required,
        multiple: (field.max_values ?? 1) > 1,
        accept: field.file_types?.join() ?? '',
      });
      const read = async (): Promise<string[] | undefined> => {
        const ids = await Promise.all([...(view.files ?? [])].map(upload));
        return ids.every((id) => id !== undefined) ? ids : undefined;
      };
      return { view, read };
    }
    case 21:
    case 22: {
      const settings = field.type === 21 ? { type: 'radio', required } : { type: 'checkbox' };
      const boxes = field.options.map(({ value, default: checked = false }) =>
        element('input', { ...settings, name: field.custom_id, value, checked }),
      );
      const view = div(
        'stack',
        ...boxes.map((box, index) => element('label', {}, box, ' ', field.options[index]?.label)),
      );
      return { view, read: () => boxes.filter(({ checked }) => checked).map(({ value }) => value) };
    }
    case 23: {
      const view = element('input', { type: 'checkbox', checked: field.default ?? false });
      return { view, read: () => view.checked };
    }
  }
}

export function drawMenu({
  options,
  placeholder = texts().choose,
  max_values = 1,
  disabled = false,
}: Select): HTMLSelectElement {
  const multiple = max_values > 1;
  const prompt = !multiple && element('option', { value: '', hidden: true }, placeholder);
  const items = options.map(({ value, label, description, emoji, default: defaultSelected = false }) =>
    element('option', { value, defaultSelected }, emoji && `${emoji.name} `, label, description && ` — ${description}`),
  );
  return element('select', { multiple, disabled, ariaLabel: placeholder }, prompt, ...items);
}
