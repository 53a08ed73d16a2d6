import type { Person } from '../site/wire.ts';
import { element } from './dom.ts';
import { session } from './session.ts';

export function drawAvatar(person: Person | undefined): HTMLElement {
  if (person?.id === session.scene.bot.id)
    return element('img', { className: 'avatar', src: '/static/icon.svg', alt: '' });
  const rank = session.scene.members.findIndex(({ id }) => id === person?.id);
  return element('span', { className: `avatar tint-${rank}`, ariaHidden: 'true' }, person?.name[0]);
}
