// Helpers for the DOM: building elements, and keeping the keyboard's focus in place when a message is redrawn.

export type Child = Node | string | false | undefined;

/** Builds an element. Strings become text nodes and nothing here parses HTML, so members' text stays text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return element('div', { className }, ...children);
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return element('span', { className }, ...children);
}

export function button(className: string, onclick: () => unknown, ...children: Child[]): HTMLButtonElement {
  return element('button', { type: 'button', className, onclick: () => void onclick() }, ...children);
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

// Keeping the focus

const FOCUSABLE = 'button, select, summary, a[href]';
const COMPONENTS = '[data-custom-id]';

/** What had the focus when the open form took it. */
let formOpener: Element | null = null;

/**
 * Replaces a message with its new version. If the focused control is gone, the message itself takes the focus, so that
 * Enter presses nothing.
 */
export function replaceKeepingFocus(old: HTMLElement, view: HTMLElement): void {
  const focused = formOpener ?? document.activeElement;
  const hadFocus = focused instanceof HTMLElement && old.contains(focused);
  const byKeyboard = focused?.matches(':focus-visible');
  old.replaceWith(view);
  if (!hadFocus) return;
  const control = findSameControl(focused, old, view);
  if (control && byKeyboard) makeFocusable(control);
  const target = control && !control.matches(':disabled') ? control : view;
  if (formOpener) formOpener = target;
  else target.focus({ preventScroll: true });
}

/** Shows a form. When it closes, the focus goes back to its button, even if the message was redrawn meanwhile. */
export function showKeepingFocus(dialog: HTMLDialogElement): void {
  formOpener = document.activeElement;
  dialog.addEventListener('close', () => {
    if (formOpener instanceof HTMLElement) formOpener.focus({ preventScroll: true });
    formOpener = null;
  });
  dialog.showModal();
}

/** Finds the same control in the redrawn message, even if its custom id or its label has changed. */
function findSameControl(control: HTMLElement, old: HTMLElement, view: HTMLElement): HTMLElement | undefined {
  const { customId } = control.dataset;
  const selector = customId === undefined ? FOCUSABLE : COMPONENTS;
  const before = [...old.querySelectorAll<HTMLElement>(selector)];
  const after = [...view.querySelectorAll<HTMLElement>(selector)];
  const inPlace = after.length === before.length ? after[before.indexOf(control)] : undefined;
  const sameNamed = after.filter((other) => nameOf(other) === nameOf(control));
  return (
    after.find((other) => customId !== undefined && other.dataset.customId === customId) ??
    sameNamed.find((other) => other === inPlace) ??
    sameNamed[0] ??
    (inPlace?.className === control.className ? inPlace : undefined)
  );
}

/** A control's label plus the first line of text beside it, since a bag has many « Vendre » buttons. */
function nameOf(control: HTMLElement): string {
  const beside = control.closest('.section')?.querySelector('.text')?.textContent?.split('\n')[0];
  return `${control.ariaLabel ?? control.textContent} ${beside ?? ''}`;
}

/**
 * A disabled button cannot take the focus, so this swaps `disabled` for `aria-disabled` and drops the click handler.
 */
function makeFocusable(control: HTMLElement): void {
  if (control instanceof HTMLButtonElement && control.disabled)
    Object.assign(control, { disabled: false, ariaDisabled: 'true', onclick: null });
}
