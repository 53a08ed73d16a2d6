import { capacityOf, type Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { bold, escape, escapeCut, escapeWithin, gauge, small } from '../../src/discord/markdown.ts';
import type { Maybe } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { KEY_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { starterWithId } from '../../src/lists/starter-service.ts';
import { clip, tidy, tidyLine } from '../../src/text/normalise.ts';

// A message holds 4,000 characters, and escaping can double a text.
export const VALUE_ROOM = 3100;
const LISTING_ROOM = 3600;
const EXCERPT_ROOM = 80;

/** Nothing for a member who never named a dictionary. A published one says so, lest its author note a secret there. */
export function nameLine(i18n: I18n, dictionary: Dictionary): Maybe<string> {
  const { name, followers } = dictionary;
  const published = typeof followers === 'number' ? ` · ${i18n.t.lists.published(followers)}` : '';
  return name !== null && small(`📖 ${escape(listName(i18n, dictionary))}${published}`);
}

/** A starter list is named in its reader's language. */
export function listName({ t, language }: Pick<I18n, 't' | 'language'>, { id, name }: Dictionary): string {
  return starterWithId(id)?.name[language] ?? name ?? t.dico.firstName;
}

export function sizeLine({ t }: I18n, dictionary: Dictionary): string {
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

/** Cut if it must be, where two values share a message. */
export function valueWithin(value: string, room: number): string {
  const whole = escape(value);
  return whole.length <= room ? whole : escapeCut(value, room);
}

/** One « key : value » line for each entry. Keys stay whole, and values share the room that they leave. */
export function listingLines(entries: readonly Entry[], total = LISTING_ROOM): string[] {
  const keysLength = entries.reduce((length, { key }) => length + bold(key).length + ' : \n'.length, 0);
  const room = Math.min(EXCERPT_ROOM, Math.floor((total - keysLength) / entries.length));
  return entries.map(({ key, value }) => `${bold(key)} : ${escapeCut(value, room)}`);
}
