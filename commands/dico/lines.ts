import { KEY_LIMIT, VALUE_LIMIT, type Entry } from '../../src/dictionary/entry.ts';
import { capacityOf, type Dictionary } from '../../src/dictionary/shelf.ts';
import { bold, escape, escapeCut, escapeWithin, gauge, small } from '../../src/discord/markdown.ts';
import type { Maybe } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { clip, tidy, tidyLine } from '../../src/text/normalise.ts';

// A message holds 4,000 characters, and escaping can double a text.
const VALUE_ROOM = 3100;
const LISTING_ROOM = 3600;
const EXCERPT_ROOM = 80;

/** Nothing for a member who never named a dictionary. */
export function nameLine({ name }: Dictionary): Maybe<string> {
  return name !== null && small(`📖 ${escape(name)}`);
}

export function sizeLine({ t }: Voice, dictionary: Dictionary): string {
  const capacity = capacityOf(dictionary);
  return `${t.dico.occupancy(dictionary.size, capacity)} ${gauge(dictionary.size, capacity)}`;
}

export function keyText(key: string): string {
  return bold(clip(tidyLine(key), KEY_LIMIT) || '…');
}

export function valueText(value: string): string {
  return escapeWithin(clip(tidy(value), VALUE_LIMIT), VALUE_ROOM);
}

export function entryLines({ key, value }: Entry): string[] {
  return [keyText(key), valueText(value)];
}

/** One « key : value » line for each entry. Keys stay whole, and values share the room that they leave. */
export function listingLines(entries: readonly Entry[]): string[] {
  const keysLength = entries.reduce((total, { key }) => total + bold(key).length + ' : \n'.length, 0);
  const room = Math.min(EXCERPT_ROOM, Math.floor((LISTING_ROOM - keysLength) / entries.length));
  return entries.map(({ key, value }) => `${bold(key)} : ${escapeCut(value, room)}`);
}
