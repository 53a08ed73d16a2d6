import type { Parameter } from '../site/protocol.ts';
import { byId, div, element, fill, span, type Child } from './dom.ts';
import type { Hint } from './hints.ts';
import { texts } from './texts.ts';

function chip({ label, required }: Parameter): HTMLElement {
  return span(required ? 'chip' : 'chip optional', label);
}

function face(hint: Hint): Child[] {
  switch (hint.kind) {
    case 'command':
      return [
        div('title', element('b', {}, `/${hint.command.label}`), ...hint.command.parameters.map(chip)),
        div('about', hint.command.description),
      ];
    case 'option': {
      const { kind, required, description } = hint.parameter;
      const nature = required ? `${texts().kinds[kind]} · ${texts().required}` : texts().kinds[kind];
      return [div('title', chip(hint.parameter), span('about', description), span('nature', nature))];
    }
    case 'value':
      return [hint.offer.label];
    case 'file':
      return [texts().chooseFile];
  }
}

/** The list above the message box. The box keeps the focus, and points at the active row. */
export class Picker {
  onPick: (hint: Hint) => void = () => {};
  #hints: Hint[] = [];
  #active = -1;
  readonly #box: HTMLElement;

  constructor(box: HTMLElement) {
    this.#box = box;
    byId('picker').onmousedown = (event) => event.preventDefault();
  }

  get active(): Hint | undefined {
    return this.#hints[this.#active];
  }

  get first(): Hint | undefined {
    return this.#hints[0];
  }

  show(heading: [name: string, about?: string], hints: Hint[], preselect: boolean): void {
    const rows = hints.map((hint, rank) =>
      element('li', { id: `hint-${rank}`, role: 'option', onclick: () => this.onPick(hint) }, ...face(hint)),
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
    this.#box.ariaExpanded = String(open);
  }

  #activate(active: number): void {
    this.#active = active;
    const rows = [...byId('hints').children];
    for (const [rank, row] of rows.entries()) row.ariaSelected = String(rank === active);
    rows[active]?.scrollIntoView({ block: 'nearest' });
    this.#box.setAttribute('aria-activedescendant', rows[active]?.id ?? '');
  }
}
