import type { Post } from '../site/protocol.ts';
import { actFrom } from './act.ts';
import { drawAvatar } from './avatar.ts';
import { drawComponent } from './components.ts';
import { button, div, element, span, type Child } from './dom.ts';
import { commandMention } from './markdown.ts';
import { personOf, session } from './session.ts';
import { texts } from './texts.ts';
import { drawSentAt } from './time.ts';

function drawCause({ userId, command }: NonNullable<Post['cause']>): HTMLElement {
  const user = personOf(userId);
  const name = command.startsWith('/')
    ? commandMention(command.slice(1))
    : span('mention', session.pageState.messageCommands.find(({ value }) => value === command)?.label ?? command);
  return div('cause', drawAvatar(user), element('b', {}, user?.name), ` ${texts().used} `, name);
}

function drawApps(post: Post): Child {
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

export function drawPost(post: Post): HTMLElement {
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
    { className: `post${post.private ? ' private' : ''}${post.direct ? ' direct' : ''}`, tabIndex: -1 },
    post.direct && div('where', texts().direct(session.pageState.bot.name)),
    post.cause && drawCause(post.cause),
    drawAvatar(author),
    element('header', {}, element('b', {}, author?.name), badge, drawSentAt(new Date(post.sentAt)), drawApps(post)),
    div('body stack', ...body),
    post.private && element('footer', {}, `${texts().onlyYou} · `, dismiss),
  );
}
