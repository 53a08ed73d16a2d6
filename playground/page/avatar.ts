import type { Person } from '../site/protocol.ts';
import { element } from './dom.ts';
import { session } from './session.ts';

export function drawAvatar(person: Person | undefined): HTMLElement {
  if (person?.id === session.pageState.bot.id)
    return element('img', { className: 'avatar', src: '/static/icon.svg', alt: '' });
  const rank = session.pageState.members.findIndex(({ id }) => id === person?.id);
  return element('span', { className: `avatar tint-${rank}`, ariaHidden: 'true' }, person?.name[0]);
}
