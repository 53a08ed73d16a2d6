import type { Field, Form, Select } from '../site/protocol.ts';
import { button, div, element, span } from './dom.ts';
import { showKeepingFocus } from './focus.ts';
import { drawText } from './markdown.ts';
import { clearNotice } from './notice.ts';
import { upload } from './server.ts';
import { texts } from './texts.ts';

type Value = string | boolean | string[];

interface Control {
  view: HTMLElement;
  /** Undefined when a file could not be sent. */
  read: () => Value | Promise<Value | undefined>;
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

/** Shows a modal. It stays open, with what was typed, until `submit` says that it went through. One at a time. */
export function openForm({ modal, markdown }: Form, submit: (values: Record<string, Value>) => Promise<boolean>): void {
  if (document.querySelector('dialog')) return;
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
    return submit(values);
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
