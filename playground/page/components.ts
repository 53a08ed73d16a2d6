import type { Button, Component, Picture, Post, Select } from '../site/protocol.ts';
import { actFrom } from './act.ts';
import { button, div, element, externalLink, span } from './dom.ts';
import { drawMenu } from './form.ts';
import { asOnAPhone, drawText } from './markdown.ts';
import { locale } from './session.ts';

const BUTTON_STYLES = ['primary', 'secondary', 'success', 'danger', 'link'];

function use(control: HTMLElement, post: Post, customId: string, values?: string[]): Promise<void> {
  return actFrom(control, { kind: 'use', message: post.id, customId, values });
}

function drawButton({ style, label, emoji, url, custom_id = '', disabled = false }: Button, post: Post): HTMLElement {
  const className = `button ${BUTTON_STYLES[style - 1]}`;
  const face = [emoji && span('emoji', emoji.name), label && span('label', asOnAPhone(label))];
  if (url) return externalLink(className, url, ...face);
  const control: HTMLButtonElement = button(className, () => use(control, post, custom_id), ...face);
  control.dataset.customId = custom_id;
  return Object.assign(control, { disabled });
}

function drawSelect(select: Select, post: Post): HTMLElement {
  const menu = drawMenu(select);
  menu.dataset.customId = select.custom_id;
  const submit = (): void => {
    const values = [...menu.selectedOptions].map(({ value }) => value);
    const fits = values.length >= (select.min_values ?? 1) && values.length <= (select.max_values ?? 1);
    if (fits) void use(menu, post, select.custom_id, values);
  };
  // As in Discord, several choices go together, when the member leaves the menu.
  menu.onchange = menu.multiple ? () => menu.addEventListener('blur', submit, { once: true }) : submit;
  return menu;
}

function attached(url: string, post: Post): Post['files'][number] | undefined {
  return post.files.find(({ name }) => url === `attachment://${name}`);
}

/** A picture hosted elsewhere is only a link: the page fetches nothing from outside. */
function drawPicture({ media, description }: Picture, post: Post): HTMLElement {
  const file = attached(media.url, post);
  if (!file) return externalLink('', media.url, description ?? media.url);
  return element(
    'a',
    { href: file.url, target: '_blank' },
    element('img', { src: file.url, alt: description ?? file.name }),
  );
}

function drawFile(url: string, post: Post): HTMLElement {
  const { name = '', size = 0, url: href } = attached(url, post) ?? {};
  const kilobytes = Math.max(0.1, size / 1000);
  const weight = kilobytes.toLocaleString(locale(), { style: 'unit', unit: 'kilobyte', maximumFractionDigits: 1 });
  return element('a', { className: 'file', href, download: name }, span('name', name), span('size', weight));
}

export function drawComponent(component: Component, post: Post): HTMLElement {
  const children = 'components' in component ? component.components.map((child) => drawComponent(child, post)) : [];
  switch (component.type) {
    case 1:
      return div('row', ...children);
    case 2:
      return drawButton(component, post);
    case 3:
      return drawSelect(component, post);
    case 9:
      return div('section', div('stack', ...children), drawComponent(component.accessory, post));
    case 10:
      return drawText(component.content, post.markdown);
    case 11:
      return div('thumbnail', drawPicture(component, post));
    case 12:
      return div('gallery', ...component.items.map((item) => drawPicture(item, post)));
    case 13:
      return drawFile(component.file.url, post);
    case 14:
      return div(`separator spacing-${component.spacing ?? 1} ${component.divider === false ? '' : 'divider'}`);
    case 17: {
      const container = div('container stack', ...children);
      const accent = component.accent_color?.toString(16).padStart(6, '0');
      if (accent) container.style.setProperty('--stripe', `#${accent}`);
      return container;
    }
  }
}
