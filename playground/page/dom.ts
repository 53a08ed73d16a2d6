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

export function externalLink(className: string, href: string, ...children: Child[]): HTMLElement {
  if (!/^https?:\/\//.test(href)) return span(className, ...children);
  return element('a', { className, href, title: href, target: '_blank', rel: 'noreferrer' }, ...children);
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}
