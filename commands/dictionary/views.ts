// How dictionaries, entries and refusals are shown. Study, lists and the quiz use these pieces too.

import type { ModalBuilder } from '@discordjs/builders';
import type { ModalSubmitInteraction } from 'discord.js';
import { bold, escape, escapeCut, escapeWithin, gauge, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  form,
  formFieldValue,
  menu,
  refusal,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { clip, lengthOf, tidy, tidyLine } from '../../src/core/text.ts';
import type { Chapter } from '../../src/dictionary/chapters.ts';
import type { ChapterRefusal, DictionaryRefusal, ResizeResult } from '../../src/dictionary/dictionaries.ts';
import type { SaveRefusal } from '../../src/dictionary/entries.ts';
import { CHAPTER_NAME_LIMIT, KEY_LIMIT, NOTE_LIMIT, VALUE_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, isPublished, type Dictionary, type Entry, type StoredEntry } from '../../src/dictionary/rules.ts';
import type { FollowRefusal, PublicationRefusal } from '../../src/lists/service.ts';
import { starterWithId } from '../../src/lists/starters.ts';
import { listTexts } from '../lists/texts.ts';
import { chapterTexts, dicoTexts } from './texts.ts';

// A message holds 4,000 characters, and escaping can double a text, so each part has a limit in characters.
export const ENTRY_VALUE_ROOM = 3100;
const NOTE_ROOM = 1500;
export const LISTING_ROOM = 3600;
export const EXCERPT_ROOM = 80;

// Routes hold the dictionary's id, so that a button still acts on that dictionary after the member opens another.
export const pickEntryRoute = route('dico-pick', { dictionaryId: ID });
export const undoRoute = route('dico-undo', { dictionaryId: ID, revision: NUMBER });

// Dictionaries

/** Shows the name, if there is one. It also says if the dictionary is published, so that nobody adds a secret to it. */
export function nameLine(i18n: I18n, dictionary: Dictionary): Maybe<string> {
  const published = isPublished(dictionary) ? ` · ${listTexts[i18n.language].published(dictionary.followers)}` : '';
  return dictionary.name !== null && small(`📖 ${escape(listName(i18n, dictionary))}${published}`);
}

/** A starter list is named in its reader's language. */
export function listName({ language }: Pick<I18n, 'language'>, { id, name }: Dictionary): string {
  return starterWithId(id)?.name[language] ?? name ?? dicoTexts[language].firstName;
}

export function sizeLine({ language }: I18n, dictionary: Dictionary): string {
  const capacity = capacityOf(dictionary);
  return `${dicoTexts[language].occupancy(dictionary.size, capacity)} ${gauge(dictionary.size, capacity)}`;
}

/** Undoes the change that gave the dictionary its current revision. */
export function undoButton({ language }: I18n, { id, revision }: Dictionary): Button {
  return button(dicoTexts[language].undo, undoRoute.id({ dictionaryId: id, revision }));
}

/** Says what was just done to the dictionary, above « Annuler ». */
export function undoableView(i18n: I18n, dictionary: Dictionary, line: string): View {
  return card('good', text(nameLine(i18n, dictionary), line), row(undoButton(i18n, dictionary)));
}

// Entries

export function keyText(key: string): string {
  return bold(clip(tidyLine(key), KEY_LIMIT) || '…');
}

export function valueText(value: string, room = ENTRY_VALUE_ROOM): string {
  return escapeWithin(clip(tidy(value), VALUE_LIMIT), room);
}

/** Shows all of an entry. Its value and its note share `room`, and only the note is ever cut. */
export function entryLines(entry: Entry, room = ENTRY_VALUE_ROOM): Maybe<string>[] {
  const note = clip(tidy(entry.note ?? ''), NOTE_LIMIT);
  const reserved = note ? lengthOf(codeBlock(note)) : 0;
  const value = valueText(entry.value, Math.min(ENTRY_VALUE_ROOM, room - reserved));
  return [keyText(entry.key), value, noteText(note, room - lengthOf(value)), chapterLine(entry.chapter)];
}

/**
 * Quotes a note, to show under an answer, in at most `room` characters. One that does not fit once escaped goes in a
 * code block, or else is cut.
 */
export function noteText(note: string | undefined, room = NOTE_ROOM): Maybe<string> {
  if (!note) return undefined;
  const lines = note.split('\n').filter((line) => line.trim() !== '');
  const quoted = lines.map((line) => `> ${escape(line)}`).join('\n');
  return [quoted, codeBlock(note)].find((whole) => lengthOf(whole) <= room) ?? `> ${escapeCut(note, room - 2)}`;
}

/** With a room of 0, `escapeWithin` always falls back to a code block. */
function codeBlock(typed: string): string {
  return escapeWithin(typed, 0);
}

export function chapterLine(name = ''): Maybe<string> {
  const shown = clip(tidyLine(name), CHAPTER_NAME_LIMIT);
  return shown !== '' && small(`📑 ${escape(shown)}`);
}

/** A chapter's name, size and state, on one line. */
export function chapterHeading({ language }: I18n, { name, size, hidden, due_day }: Chapter): string {
  const { entries, noChapter } = dicoTexts[language];
  const t = chapterTexts[language];
  const parts = [bold(name || noChapter), entries(size), hidden && t.hidden, due_day && t.due(due_day)];
  return `${hidden ? '🙈' : '📑'} ${parts.filter(Boolean).join(' · ')}`;
}

/** Says when a chapter falls due, to someone who studies it. */
export function dueLine({ language }: Pick<I18n, 'language'>, { name, due_day }: Chapter): Maybe<string> {
  return due_day !== null && `📅 ${escape(name)} · ${chapterTexts[language].due(due_day)}`;
}

/** Escapes a value, and cuts it if it does not fit, for a message that shows two values. */
export function valueWithin(value: string, room: number): string {
  const whole = escape(value);
  return whole.length <= room ? whole : escapeCut(value, room);
}

/** One « key : value » line for each entry. Keys are never cut, and the values share the rest of `total`. */
export function listingLines(entries: readonly Entry[], total = LISTING_ROOM): string[] {
  const keysLength = entries.reduce((length, { key }) => length + bold(key).length + ' : \n'.length, 0);
  const room = Math.min(EXCERPT_ROOM, Math.floor((total - keysLength) / entries.length));
  return entries.map(({ key, value }) => `${bold(key)} : ${escapeCut(value, room)}`);
}

export function entryMenu({ language }: I18n, { id }: Dictionary, entries: readonly StoredEntry[]): Part {
  const options = entries.map((entry) => ({ label: entry.key, value: entry.id }));
  return menu(pickEntryRoute.id({ dictionaryId: id }), dicoTexts[language].pick, options);
}

export function entryForm(i18n: I18n, id: string, title: string, start: Partial<Entry>, hint?: string): ModalBuilder {
  const t = dicoTexts[i18n.language];
  const key = { id: 'cle', label: t.key, maxLength: KEY_LIMIT, value: start.key };
  const value = { id: 'valeur', label: t.value, maxLength: VALUE_LIMIT, value: start.value, hint, multiline: true };
  const note = { id: 'note', label: t.note, maxLength: NOTE_LIMIT, value: start.note, hint: t.noteHint };
  const chapter = { id: 'chapitre', label: t.chapter, maxLength: CHAPTER_NAME_LIMIT, value: start.chapter };
  return form(id, title, key, value, { ...note, multiline: true, optional: true }, { ...chapter, optional: true });
}

export function entryTypedIn(interaction: ModalSubmitInteraction): Entry {
  const typed = (id: string): string => formFieldValue(interaction, id);
  return { key: typed('cle'), value: typed('valeur'), note: typed('note'), chapter: typed('chapitre') };
}

// Refusals

type DicoRefusal =
  | SaveRefusal
  | DictionaryRefusal
  | ChapterRefusal
  | Exclude<ResizeResult, { kind: 'resized' }>
  | { readonly kind: 'nothingToUndo' | 'changedSince' | 'sessionOver' }
  | FollowRefusal
  | PublicationRefusal;

export function refuseDico(request: Request, refused: DicoRefusal, typed?: Entry): Promise<void> {
  return request.respond.privately(dicoRefusalView(request, refused, typed));
}

export function dicoRefusalView(i18n: I18n, refused: DicoRefusal, typed?: Entry): View {
  const name = 'dictionary' in refused && nameLine(i18n, refused.dictionary);
  return refusal(name, explainRefusal(i18n, refused), ...typedLines(i18n, typed));
}

/** Shows what was typed back to the member, since a refused form cannot be opened again. */
export function typedLines({ language }: I18n, typed?: Entry): Maybe<string>[] {
  const hasText = typed && (typed.value.trim() || typed.note?.trim());
  return hasText ? [small(dicoTexts[language].typed), ...entryLines(typed)] : [];
}

function explainRefusal({ language, link }: I18n, refused: DicoRefusal): string {
  const t = dicoTexts[language];
  switch (refused.kind) {
    case 'full': {
      const hint = refused.power === undefined ? t.atLargest(link) : t.enlarge(link, refused.power);
      return `${t.noRoom(refused.needed, capacityOf(refused.dictionary))}\n${hint}`;
    }
    case 'tooSmall':
      return t.tooSmall(link, refused.dictionary.size, refused.power);
    case 'invalid':
      return t.invalid[refused.fault];
    case 'keyTaken':
      return t.keyTaken(bold(refused.key));
    case 'nameTaken':
      return t.nameTaken(bold(refused.name));
    case 'chapterNameTaken':
      return chapterTexts[language].nameTaken(bold(refused.name));
    default:
      return { ...t.refusals, ...listTexts[language].refusals }[refused.kind](link);
  }
}
