import { element } from './dom.ts';
import { locale, session } from './session.ts';

const STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
};

function now(): Date {
  return new Date(Date.now() + session.pageState.aheadMs);
}

function fromNow(date: Date): string {
  const seconds = (date.getTime() - now().getTime()) / 1000;
  const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / length), unit);
}

/** A moment in one of Discord's styles, of which `R` is relative. */
export function drawTime(date: Date, style = 'f'): HTMLElement {
  if (Number.isNaN(date.getTime())) return element('span', {}, '?');
  const text = style === 'R' ? fromNow(date) : date.toLocaleString(locale(), STYLES[style]);
  const title = date.toLocaleString(locale(), STYLES.F);
  return element('time', { dateTime: date.toISOString(), title, className: style === 'R' ? 'relative' : '' }, text);
}

/** When a message was sent: with its day, unless that is today. */
export function drawSentAt(date: Date): HTMLElement {
  const time = drawTime(date, 't');
  if (date.toDateString() !== now().toDateString()) time.textContent = date.toLocaleString(locale(), DAY_AND_TIME);
  return time;
}

export function drawClock(): HTMLElement {
  return element('p', { id: 'clock' }, now().toLocaleString(locale(), DAY_AND_TIME));
}

export function refreshTimes(): void {
  document.getElementById('clock')?.replaceWith(drawClock());
  for (const time of document.querySelectorAll<HTMLTimeElement>('time.relative')) {
    const text = fromNow(new Date(time.dateTime));
    if (text !== time.textContent) time.textContent = text;
  }
}
