import type { Action } from '../site/protocol.ts';
import { actFrom } from './act.ts';
import { button, byId, div, element, fill } from './dom.ts';
import { texts } from './texts.ts';
import { drawClock } from './time.ts';

function tool(id: string, label: string, action: Action): HTMLElement {
  return Object.assign(
    button('', () => actFrom(byId('tools'), action), label),
    { id },
  );
}

/** What only a playground can do. On a phone it is behind a button. */
export function drawTools(): void {
  const words = texts().tools;
  byId('tools-toggle').ariaLabel = words.title;
  fill(
    byId('tools'),
    element('h2', {}, words.clock),
    drawClock(),
    div(
      'choices',
      tool('pass-hour', words.hour, { kind: 'passTime', hours: 1 }),
      tool('pass-day', words.day, { kind: 'passTime', hours: 24 }),
    ),
    element('h2', {}, words.players),
    div('choices', tool('fill-quiz', words.fillQuiz, { kind: 'fillQuiz' })),
  );
}
