import type { ModalBuilder } from '@discordjs/builders';
import type { ModalSubmitInteraction } from 'discord.js';
import { z } from 'zod';
import { bold, escape, escapeCut, escapeWithin, gauge, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { digestOf, ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  form,
  menu,
  refusal,
  row,
  text,
  typedIn,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { clip, tidy, tidyLine } from '../../src/core/text.ts';
import type { DictionaryRefusal, Resizing } from '../../src/dictionary/dictionaries.ts';
import type { Saved, SaveRefusal, Spared } from '../../src/dictionary/entries.ts';
import { KEY_LIMIT, VALUE_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, type Dictionary, type Entry, type StoredEntry } from '../../src/dictionary/rules.ts';
import { SORTS } from '../../src/dictionary/search.ts';
import type { FollowRefusal, PublicationRefusal } from '../../src/lists/service.ts';
import { starterWithId } from '../../src/lists/starters.ts';
import { listTexts } from '../lists/texts.ts';
import { dicoTexts } from './texts.ts';

// Each names its dictionary, so a button acts on the one that it was drawn for, whichever is open now.

export const routes = {
  add: route('dico-add', { dictionaryId: ID }),
  pick: route('dico-pick', { dictionaryId: ID }),
  edit: route('dico-edit', { dictionaryId: ID, entryId: ID }),
  save: route('dico-save', { dictionaryId: ID, entryId: ID }),
  /** `shown` is the digest of the entry that the card showed. */
  remove: route('dico-remove', { dictionaryId: ID, entryId: ID, shown: ID }),
  bringBack: route('dico-bring-back', { dictionaryId: ID, entryId: ID }),
  copy: route('dico-copy', { textId: ID }),
  copyOver: route('dico-copy-over', { dictionaryId: ID, textId: ID }),
  list: route('dico-list', { dictionaryId: ID, sort: z.enum(SORTS), page: NUMBER }),
  search: route('dico-search', { dictionaryId: ID, textId: ID, page: NUMBER }),
  empty: route('dico-empty', { dictionaryId: ID }),
  undo: route('dico-undo', { dictionaryId: ID, revision: NUMBER }),
  confirmUndo: route('dico-undo-confirm', { dictionaryId: ID, revision: NUMBER }),
  history: route('dico-history', { dictionaryId: ID }),
  paste: route('dico-paste', { dictionaryId: ID, existing: z.enum(['keep', 'replace']) }),
  inspect: route('dico-inspect', {}),
  open: route('dico-open', { dictionaryId: ID }),
  askName: route('dico-ask-name', { dictionaryId: ID }),
  rename: route('dico-rename', { dictionaryId: ID }),
  askDeletion: route('dico-ask-deletion', { dictionaryId: ID }),
  delete: route('dico-delete', { dictionaryId: ID }),
  deleteAgain: route('dico-delete-again', { dictionaryId: ID, revision: NUMBER }),
};

// A message holds 4,000 characters, and escaping can double a text.
export const VALUE_ROOM = 3100;
const LISTING_ROOM = 3600;
const EXCERPT_ROOM = 80;

/** Nothing for a member who never named a dictionary. A published one says so, lest its author note a secret there. */
export function nameLine(i18n: I18n, dictionary: Dictionary): Maybe<string> {
  const { name, followers } = dictionary;
  const published = typeof followers === 'number' ? ` · ${listTexts[i18n.language].published(followers)}` : '';
  return name !== null && small(`📖 ${escape(listName(i18n, dictionary))}${published}`);
}

/** A starter list is named in its reader's language. */
export function listName({ language }: Pick<I18n, 'language'>, { id, name }: Dictionary): string {
  return starterWithId(id)?.name[language] ?? name ?? dicoTexts[language].firstName;
}

export function sizeLine({ language }: I18n, dictionary: Dictionary): string {
  const capacity = capacityOf(dictionary);
  return `${dicoTexts[language].occupancy(dictionary.size, capacity)} ${gauge(dictionary.size, capacity)}`;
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

type Refusal =
  | SaveRefusal
  | DictionaryRefusal
  | Exclude<Resizing, { kind: 'resized' }>
  | { readonly kind: 'nothingToUndo' | 'changedSince' | 'sessionOver' }
  | FollowRefusal
  | PublicationRefusal;

function causeOf({ language, link }: I18n, refused: Refusal): string {
  const dico = dicoTexts[language];
  const lists = listTexts[language];
  switch (refused.kind) {
    case 'full': {
      const wayOut = refused.power === undefined ? dico.atLargest(link) : dico.enlarge(link, refused.power);
      return `${dico.noRoom(refused.needed, capacityOf(refused.dictionary))}\n${wayOut}`;
    }
    case 'tooSmall':
      return dico.tooSmall(link, refused.dictionary.size, refused.power);
    case 'invalid':
      return dico.invalid[refused.fault];
    case 'keyTaken':
      return dico.keyTaken(bold(refused.key));
    case 'nameTaken':
      return dico.nameTaken(bold(refused.name));
    default:
      return { ...dico.refusals, ...lists.refusals }[refused.kind](link);
  }
}

/** `typed` is shown back, since a refused form cannot be opened again. */
export function refusalView(i18n: I18n, refused: Refusal, typed?: Entry): View {
  const echo = typed?.value.trim() ? [small(dicoTexts[i18n.language].typed), ...entryLines(typed)] : [];
  return refusal('dictionary' in refused && nameLine(i18n, refused.dictionary), causeOf(i18n, refused), ...echo);
}

export function refuse(request: Request, refused: Refusal, typed?: Entry): Promise<void> {
  return request.respond.privately(refusalView(request, refused, typed));
}

export function undoButton({ language }: I18n, { id, revision }: Pick<Dictionary, 'id' | 'revision'>): Button {
  return button(dicoTexts[language].undo, routes.undo.id({ dictionaryId: id, revision }));
}

/** For an entry and the one that it replaced. */
const ENTRIES_ROOM = 3750;

export function digestOfEntry({ key, value }: Entry): string {
  return digestOf([key, value]);
}

function entryButtons({ language }: I18n, dictionary: Dictionary, entry: StoredEntry): Button[] {
  const ids = { dictionaryId: dictionary.id, entryId: entry.id };
  return [
    button(dicoTexts[language].edit, routes.edit.id(ids)),
    button(dicoTexts[language].remove, routes.remove.id({ ...ids, shown: digestOfEntry(entry) })),
  ];
}

export function entryView(
  i18n: I18n,
  dictionary: Dictionary,
  entry: StoredEntry,
  aside?: 'setAside' | 'broughtBack',
): View {
  const dico = dicoTexts[i18n.language];
  const backId = routes.bringBack.id({ dictionaryId: dictionary.id, entryId: entry.id });
  return card(
    'plain',
    text(nameLine(i18n, dictionary), ...entryLines(entry), aside && small(dico[aside])),
    row(aside === 'setAside' && button(dico.bringBack, backId)),
    row(...entryButtons(i18n, dictionary, entry)),
  );
}

/** Replaces a card whose entry changed before « Supprimer » was pressed. */
export function changedEntryView(i18n: I18n, { dictionary, entry }: Spared): View {
  return card(
    'bad',
    text(nameLine(i18n, dictionary), ...entryLines(entry), dicoTexts[i18n.language].entryChanged),
    row(...entryButtons(i18n, dictionary, entry)),
  );
}

export function savedLines(i18n: I18n, { kind, dictionary, entry, before }: Saved): Maybe<string>[] {
  const { language } = i18n;
  const lines = entryLines(entry);
  const formerKey = before && before.key !== entry.key && keyText(before.key);
  const room = ENTRIES_ROOM - [...lines, formerKey].join('').length;
  const formerValue = before && before.value !== entry.value && valueWithin(before.value, room);
  return [
    nameLine(i18n, dictionary),
    dicoTexts[language].saved[kind](entry.slot),
    ...lines,
    before && small(dicoTexts[language].formerly),
    formerKey,
    formerValue,
  ];
}

export function savedView(i18n: I18n, saved: Saved): View {
  const { kind, dictionary, entry } = saved;
  return card(
    'good',
    text(...savedLines(i18n, saved)),
    row(...entryButtons(i18n, dictionary, entry), kind === 'replaced' && undoButton(i18n, dictionary)),
  );
}

export function removedView(i18n: I18n, dictionary: Dictionary, entry: StoredEntry): View {
  const said = text(nameLine(i18n, dictionary), dicoTexts[i18n.language].removed(keyText(entry.key)));
  return card('good', said, row(undoButton(i18n, dictionary)));
}

export function entryMenu({ language }: I18n, { id }: Dictionary, entries: readonly StoredEntry[]): Part {
  const options = entries.map((entry) => ({ label: entry.key, value: entry.id }));
  return menu(routes.pick.id({ dictionaryId: id }), dicoTexts[language].pick, options);
}

export function absentView(i18n: I18n, dictionary: Dictionary, key: string, nearest: readonly StoredEntry[]): View {
  const { language, link } = i18n;
  const lines = [nameLine(i18n, dictionary), dicoTexts[language].absent(keyText(key))];
  if (nearest.length === 0) return refusal(...lines, dicoTexts[language].addHint(link));
  const keys = nearest.map((entry) => keyText(entry.key)).join(', ');
  return card('bad', text(...lines, dicoTexts[language].nearest(keys)), entryMenu(i18n, dictionary, nearest));
}

export function entryForm(
  { language }: I18n,
  id: string,
  title: string,
  start: Partial<Entry>,
  hint?: string,
): ModalBuilder {
  return form(
    id,
    title,
    { id: 'cle', label: dicoTexts[language].key, maxLength: KEY_LIMIT, value: start.key },
    {
      id: 'valeur',
      label: dicoTexts[language].value,
      maxLength: VALUE_LIMIT,
      value: start.value,
      hint,
      multiline: true,
    },
  );
}

export function entryTypedIn(interaction: ModalSubmitInteraction): Entry {
  return { key: typedIn(interaction, 'cle'), value: typedIn(interaction, 'valeur') };
}
