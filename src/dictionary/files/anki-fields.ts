import { Parser } from 'htmlparser2';
import type { State } from 'ts-fsrs';
import { DAY_MS } from '../../core/time.ts';
import type { Entry } from '../rules.ts';
import type { AnkiCard, Schedule, Schedules } from './reading.ts';

const BLOCK = /^(?:div|p|li|tr|h[1-6]|hr|blockquote|pre)$/;
const MEDIA = /^(?:img|audio|video|object|embed)$/;
const HIDDEN = /^(?:style|script)$/;
const SOUND = /\[sound:[^[\]]*\]/g;
/** In an export of cards, the question comes again above it. */
export const ANSWER_RULE = /<hr id="{0,2}answer\b[^<>]*>/i;

/** The text that Anki shows for a field, and whether a picture or a sound was left out of it. */
export function readField(html: string): { text: string; hasMedia: boolean } {
  if (!/[<&[]/.test(html)) return { text: html, hasMedia: false };
  const silent = html.replace(SOUND, '');
  const pieces: string[] = [];
  let hasMedia = silent !== html;
  let isHidden = false;
  function endLine(): void {
    if (!pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  }
  const parser = new Parser({
    onopentagname(name): void {
      if (name === 'br') pieces.push('\n');
      if (BLOCK.test(name)) endLine();
      hasMedia ||= MEDIA.test(name);
      isHidden = HIDDEN.test(name);
    },
    onclosetag(name): void {
      if (BLOCK.test(name)) endLine();
      if (name === 'td' || name === 'th') pieces.push(' ');
      isHidden = false;
    },
    ontext(text): void {
      if (!isHidden) pieces.push(text);
    },
  });
  // Anki's editor writes &nbsp; where a plain space was typed.
  parser.end(silent.replaceAll('&nbsp;', ' '));
  return { text: pieces.join(''), hasMedia };
}

/** HTML that Anki shows as this very text, with no character left that would need quotes in its file. */
export function writeField(text: string): string {
  return text
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('"', '&quot;')
    .replace(/\t|^#|\[(?=sound:)|\{(?=\{c\d)/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replaceAll('\n', '<br>');
}

const OPENING = /\{\{c(\d{1,3})::/g;
/** A deletion with no other inside it. */
const INNERMOST = /\{\{c(\d{1,3})::((?:(?!\{\{c\d|\}\}).)*)\}\}/gs;
const NESTING_LIMIT = 3;

export function hasCloze(field: string): boolean {
  return field.includes('{{c') && field.search(OPENING) !== -1;
}

/** Deletions that share a number are one card. */
export function clozeNumbers(field: string): number[] {
  return [...new Set(Array.from(field.matchAll(OPENING), ([, number]) => Number(number)))];
}

/** The card of this number: its deletions hidden, and the others shown. */
export function clozeEntry(field: string, number: number): Entry {
  const hidden: string[] = [];
  let key = field;
  for (let depth = 0; depth < NESTING_LIMIT; depth++) {
    key = key.replace(INNERMOST, (_, own: string, content: string) => {
      const [text = '', hint] = content.split('::');
      if (Number(own) !== number) return text;
      hidden.push(text);
      return `[${hint || '…'}]`;
    });
  }
  return { key, value: [...new Set(hidden)].join(', ') };
}

/** A row of Anki's `cards`, with what its `data` holds: 0 where it holds nothing. */
export type CardRow = Readonly<
  Record<
    'type' | 'queue' | 'due' | 'interval' | 'ease' | 'reps' | 'lapses' | 'stability' | 'difficulty' | 'reviewed',
    number
  >
>;

const SUSPENDED = -1;
/** Anki numbers learning, review and relearning as FSRS does. */
const STATES: readonly State[] = [1, 2, 3];
/** Past this, a due date is in seconds since 1970, and not in days since the collection began. */
const SECONDS_FROM = 1e9;
const DAYS_LIMIT = 36_500;
const LAST_DATE = Date.UTC(2200, 0);

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Undefined for a new card. `createdAt` is when the collection's first day began, in seconds. */
export function scheduleOf(card: CardRow, createdAt: number): Schedule | undefined {
  const suspended = card.queue === SUSPENDED;
  const state = STATES[card.type - 1];
  if (state === undefined) return suspended ? { suspended } : undefined;
  const due = within(card.due > SECONDS_FROM ? card.due * 1000 : createdAt * 1000 + card.due * DAY_MS, 0, LAST_DATE);
  const days = within(card.interval, 0, DAYS_LIMIT);
  const memory = {
    due,
    last_review: within(card.reviewed || due - days * DAY_MS, 0, LAST_DATE),
    // Stability is the interval at which 9 answers in 10 are right, which is what Anki's older scheduler aims at.
    stability: within(card.stability || days, 0.1, DAYS_LIMIT),
    // The lowest ease, 130%, is the hardest card, and the starting one, 250%, is average.
    difficulty: within(card.difficulty || 5 + (2500 - (card.ease || 2500)) / 240, 1, 10),
    scheduled_days: days,
    learning_steps: 0,
    reps: within(card.reps, 1, 1e6),
    lapses: within(card.lapses, 0, 1e6),
    state,
  };
  return { memory, suspended };
}

/** A first card that shows neither field, as when it plays a sound, stands for the key's. */
export function schedulesOf(cards: readonly AnkiCard[], key: number, value: number): Schedules | undefined {
  const showingValue = cards.filter(({ shows }) => shows.includes(value) && !shows.includes(key));
  const forward =
    cards.find(({ shows }) => shows.includes(key)) ??
    cards.find((card) => card.ordinal === 0 && !showingValue.includes(card));
  return bothSides(forward?.schedule, showingValue[0]?.schedule, cards[0]?.suspendsNote);
}

/** Here every entry can be asked both ways, so a word that is suspended is set aside on a side that had no card too. */
export function bothSides(key?: Schedule, value?: Schedule, isSuspended = false): Schedules | undefined {
  const aside = { suspended: true };
  if (isSuspended) return { key: key ?? aside, value: value ?? aside };
  return key || value ? { ...(key && { key }), ...(value && { value }) } : undefined;
}

/** For two notes that make one entry: of each side's cards, the one that comes up first, and a suspended one last. */
export function merged(left: Schedules = {}, right: Schedules = {}): Schedules | undefined {
  const dueOf = (card?: Schedule): number => (card?.suspended ? Infinity : (card?.memory?.due ?? LAST_DATE + 1));
  const [key, value] = (['key', 'value'] as const).map(
    (side) => (dueOf(right[side]) < dueOf(left[side]) ? right : left)[side],
  );
  return bothSides(key, value);
}
