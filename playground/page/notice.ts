import { byId } from './dom.ts';

/** Shows a problem in the open form, which takes it away as it closes, or else above the message box. */
export function warn(text: string): void {
  (document.querySelector('dialog[open] .problem') ?? byId('notice')).textContent = text;
}

/** To call whenever what a notice was about may have changed. */
export function clearNotice(): void {
  for (const notice of document.querySelectorAll('.problem')) notice.textContent = '';
}
