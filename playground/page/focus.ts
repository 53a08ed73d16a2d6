const FOCUSABLE = 'button, select, summary, a[href]';
const COMPONENTS = '[data-custom-id]';

/** What had the focus when the open form took it. */
let formOpener: Element | null = null;

/** A label, with the first line of the row that it stands beside: a shop has many « Acheter ». */
function nameOf(control: HTMLElement): string {
  const beside = control.closest('.section')?.querySelector('.text')?.textContent?.split('\n')[0];
  return `${control.ariaLabel ?? control.textContent} ${beside ?? ''}`;
}

/** The same control in the redrawn message. Its id or its label may have changed, since both can carry a state. */
function counterpart(control: HTMLElement, old: HTMLElement, view: HTMLElement): HTMLElement | undefined {
  const { customId } = control.dataset;
  const selector = customId === undefined ? FOCUSABLE : COMPONENTS;
  const before = [...old.querySelectorAll<HTMLElement>(selector)];
  const after = [...view.querySelectorAll<HTMLElement>(selector)];
  const inPlace = after.length === before.length ? after[before.indexOf(control)] : undefined;
  const namesakes = after.filter((other) => nameOf(other) === nameOf(control));
  return (
    after.find((other) => customId !== undefined && other.dataset.customId === customId) ??
    namesakes.find((other) => other === inPlace) ??
    namesakes[0] ??
    (inPlace?.className === control.className ? inPlace : undefined)
  );
}

/** A disabled button cannot have the focus, so this one only says that it is, and does nothing. */
function makeFocusable(control: HTMLElement): void {
  if (control instanceof HTMLButtonElement && control.disabled)
    Object.assign(control, { disabled: false, ariaDisabled: 'true', onclick: null });
}

/** Swaps a message for its edit. If the focused control is gone, the message takes the focus, and Enter does nothing. */
export function replaceKeepingFocus(old: HTMLElement, view: HTMLElement): void {
  const focused = formOpener ?? document.activeElement;
  const hadFocus = focused instanceof HTMLElement && old.contains(focused);
  const byKeyboard = focused?.matches(':focus-visible');
  old.replaceWith(view);
  if (!hadFocus) return;
  const control = counterpart(focused, old, view);
  if (control && byKeyboard) makeFocusable(control);
  const heir = control && !control.matches(':disabled') ? control : view;
  if (formOpener) formOpener = heir;
  else heir.focus({ preventScroll: true });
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
