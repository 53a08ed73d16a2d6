// Draws the chat: the list of messages, each message, and its components.
import type { Button, Component, Person, Picture, Post, Select } from '../site/protocol.ts';
import { actFrom, drawMenu } from './actions.ts';
import { button, byId, div, element, replaceKeepingFocus, span, type Child } from './dom.ts';
import { asOnAPhone, commandMention, drawLink, drawSentAt, drawText } from './markdown.ts';
import { locale, me, personOf, session, texts } from './session.ts';

interface Entry {
  post: Post;
  view: HTMLElement;
}

const shown = new Map<string, Entry>();

/** Redraws the whole chat, from these posts or else from those already shown. */
export function showHistory(posts = [...shown.values()].map(({ post }) => post)): void {
  shown.clear();
  byId('log').replaceChildren();
  for (const post of posts) appendPost(post);
}

export function showPost(post: Post): void {
  const entry = shown.get(post.id);
  if (entry) return void redrawPost(entry, post);
  appendPost(post);
  // The scroller is laid out in reverse, which keeps it at its end as messages grow: 0 is the bottom.
  if (post.private || post.direct || post.cause?.userId === me()?.id || post.authorId === me()?.id)
    byId('scroller').scrollTop = 0;
}

export function removePost(id: string): void {
  shown.get(id)?.view.remove();
  shown.delete(id);
}

function appendPost(post: Post): void {
  const view = drawPost(post);
  shown.set(post.id, { post, view });
  byId('log').append(view);
}

async function redrawPost(entry: Entry, post: Post): Promise<void> {
  const view = drawPost(post);
  entry.post = post;
  // Waiting for its pictures keeps an edit from making the chat jump.
  await Promise.allSettled([...view.querySelectorAll('img')].map((picture) => picture.decode()));
  if (entry.post !== post) return;
  view.classList.toggle('linked', entry.view.classList.contains('linked'));
  replaceKeepingFocus(entry.view, view);
  entry.view = view;
}

// One message

function drawPost(post: Post): HTMLElement {
  const author = personOf(post.authorId);
  const badge = author === session.pageState.bot && span('badge', 'APP');
  const body = post.loading
    ? [div('thinking', texts().thinking(session.pageState.bot.name))]
    : post.components.map((component) => drawComponent(component, post));
  const dismiss: HTMLElement = button(
    'plain',
    () => actFrom(dismiss, { kind: 'dismiss', message: post.id }),
    texts().dismiss,
  );
  return element(
    'article',
    {
      id: `post-${post.id}`,
      className: `post${post.private ? ' private' : ''}${post.direct ? ' direct' : ''}`,
      tabIndex: -1,
    },
    post.direct && div('where', texts().direct(session.pageState.bot.name)),
    post.cause && drawCause(post.cause),
    drawAvatar(author),
    element('header', {}, element('b', {}, author?.name), badge, drawSentAt(new Date(post.sentAt)), drawAppsMenu(post)),
    div('body stack', ...body),
    post.private && element('footer', {}, `${texts().onlyYou} · `, dismiss),
  );
}

function drawCause({ userId, command }: NonNullable<Post['cause']>): HTMLElement {
  const user = personOf(userId);
  const name = command.startsWith('/')
    ? commandMention(command.slice(1))
    : span('mention', session.pageState.messageCommands.find(({ value }) => value === command)?.label ?? command);
  return div('cause', drawAvatar(user), element('b', {}, user?.name), ` ${texts().used} `, name);
}

function drawAppsMenu(post: Post): Child {
  const items = session.pageState.messageCommands.map(({ label, value }) => {
    const run = (): Promise<void> => {
      menu.open = false;
      return actFrom(menu, { kind: 'runOnMessage', command: value, message: post.id });
    };
    return button('', run, label);
  });
  const summary = element('summary', { ariaLabel: texts().apps, title: texts().apps }, '⋯');
  const menu = element('details', { className: 'apps', name: 'apps' }, summary, div('menu', ...items));
  return items.length > 0 && menu;
}

export function drawAvatar(person: Person | undefined): HTMLElement {
  if (person?.id === session.pageState.bot.id)
    return element('img', { className: 'avatar', src: '/static/icon.svg', alt: '' });
  const rank = session.pageState.members.findIndex(({ id }) => id === person?.id);
  return element('span', { className: `avatar tint-${rank}`, ariaHidden: 'true' }, person?.name[0]);
}

// Components

const BUTTON_STYLES = ['primary', 'secondary', 'success', 'danger', 'link'];

function drawComponent(component: Component, post: Post): HTMLElement {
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

function drawButton({ style, label, emoji, url, custom_id = '', disabled = false }: Button, post: Post): HTMLElement {
  const className = `button ${BUTTON_STYLES[style - 1]}`;
  const content = [emoji && span('emoji', emoji.name), label && span('label', asOnAPhone(label))];
  if (url) return drawLink(className, url, ...content);
  const control: HTMLButtonElement = button(className, () => useControl(control, post, custom_id), ...content);
  control.dataset.customId = custom_id;
  return Object.assign(control, { disabled });
}

function drawSelect(select: Select, post: Post): HTMLElement {
  const menu = drawMenu(select);
  menu.dataset.customId = select.custom_id;
  const submit = (): void => {
    const values = [...menu.selectedOptions].map(({ value }) => value);
    const fits = values.length >= (select.min_values ?? 1) && values.length <= (select.max_values ?? 1);
    if (fits) void useControl(menu, post, select.custom_id, values);
  };
  // As in Discord, a menu of several choices is sent when the member leaves it.
  menu.onchange = menu.multiple ? () => menu.addEventListener('blur', submit, { once: true }) : submit;
  return menu;
}

function useControl(control: HTMLElement, post: Post, customId: string, values?: string[]): Promise<void> {
  return actFrom(control, { kind: 'use', message: post.id, customId, values });
}

/** A picture hosted elsewhere is only a link: the page fetches nothing from outside. */
function drawPicture({ media, description }: Picture, post: Post): HTMLElement {
  const file = findFile(media.url, post);
  if (!file) return drawLink('', media.url, description ?? media.url);
  return element(
    'a',
    { href: file.url, target: '_blank' },
    element('img', { src: file.url, alt: description ?? file.name }),
  );
}

function drawFile(url: string, post: Post): HTMLElement {
  const { name = '', size = 0, url: href } = findFile(url, post) ?? {};
  const kilobytes = Math.max(0.1, size / 1000);
  const weight = kilobytes.toLocaleString(locale(), { style: 'unit', unit: 'kilobyte', maximumFractionDigits: 1 });
  return element('a', { className: 'file', href, download: name }, span('name', name), span('size', weight));
}

function findFile(url: string, post: Post): Post['files'][number] | undefined {
  return post.files.find(({ name }) => url === `attachment://${name}`);
}
