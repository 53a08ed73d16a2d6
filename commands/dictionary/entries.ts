// The commands on one entry: /dico ajouter, voir and supprimer, and « Ajouter au dico » on a message.
// Each change is one call to src/dictionary/entries.ts, which checks and writes it in a transaction.

import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType } from 'discord.js';
import {
  inEnglish,
  named,
  REACH,
  subcommand,
  typedFirst,
  type MenuCommand,
  type Subcommand,
} from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { escape, small } from '../../src/core/discord/markdown.ts';
import { messageAsRead } from '../../src/core/discord/message-text.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { digestOf, ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  row,
  selectedValue,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findPrivateText, findPublicText, savePublicText } from '../../src/core/saved-text.ts';
import { clip, lengthOf, tidy } from '../../src/core/text.ts';
import { checkChapterRoom } from '../../src/dictionary/chapters.ts';
import {
  copyEntry,
  editEntry,
  putEntry,
  removeEntry,
  type MayClear,
  type Saved,
} from '../../src/dictionary/entries.ts';
import { NOTE_LIMIT, VALUE_LIMIT } from '../../src/dictionary/limits.ts';
import {
  checkRoom,
  findDetailFault,
  findEntryFault,
  growthOf,
  tidyEntry,
  withStoredDetails,
  type Detail,
  type Dictionary,
  type Entry,
  type StoredEntry,
} from '../../src/dictionary/rules.ts';
import { nearestEntries } from '../../src/dictionary/search.ts';
import { findEntry, findEntryAmong, findEntryById } from '../../src/dictionary/store.ts';
import { bringBack, sidesSetAside } from '../../src/study/cards.ts';
import { checkMembership } from '../lists/membership.ts';
import { completeOwn, ownListOption, ownNamedSoFar, withOwnNamed } from '../lists/picker.ts';
import {
  completeKeys,
  currentDictionary,
  destinationLine,
  keyChoices,
  keyOption,
  onDictionaryClick,
  targetOf,
  unpublishedTargetOf,
  withDictionary,
  withReadableList,
  type FoundDictionary,
} from './access.ts';
import { chapterChoices, chapterOption } from './chapters.ts';
import { addWordRoute, elsewhereLine, missingWordButtons, otherLists } from './lookup.ts';
import { dicoTexts } from './texts.ts';
import {
  chapterLine,
  entryForm,
  entryLines,
  entryMenu,
  entryTypedIn,
  keyText,
  listName,
  nameLine,
  noteText,
  pickEntryRoute,
  refuseDico,
  undoableView,
  undoButton,
  valueWithin,
} from './views.ts';

/** `note` and `chapter` are digests of what the form showed in those fields. */
const addRoute = route('dico-add', { dictionaryId: ID, note: ID, chapter: ID });
/** The form that a message or a missing word opens. It never writes to a published dictionary. */
const addMessageRoute = route('dico-add-message', { dictionaryId: ID });
const editRoute = route('dico-edit', { dictionaryId: ID, entryId: ID });
const saveRoute = route('dico-save', { dictionaryId: ID, entryId: ID });
const bringBackRoute = route('dico-bring-back', { dictionaryId: ID, entryId: ID });
const copyRoute = route('dico-copy', { textId: ID });
/** `shown` is a digest of the entry as the card showed it. */
const removeRoute = route('dico-remove', { dictionaryId: ID, entryId: ID, shown: ID });

// /dico ajouter

export const addCommand: Subcommand = {
  definition: subcommand(
    ['ajouter', 'Ajoute un mot, ou change sa traduction'],
    ['add', 'Add a word, or change its translation'],
  )
    .addStringOption(keyOption)
    .addStringOption((option) =>
      named(
        option,
        ['valeur', "Sa définition ou sa traduction ; sans elle, un formulaire s'ouvre"],
        ['value', 'Its definition or translation; without it, a form opens'],
      ).setMaxLength(VALUE_LIMIT),
    )
    .addStringOption((option) =>
      named(
        option,
        ['note', 'Un exemple ou une remarque, à montrer avec la réponse'],
        ['note', 'An example or a remark, to show with the answer'],
      ).setMaxLength(NOTE_LIMIT),
    )
    .addStringOption(chapterOption('Son chapitre, existant ou nouveau', 'Its chapter, existing or new'))
    .addStringOption(ownListOption),
  async complete(request) {
    const { name, value } = request.interaction.options.getFocused(true);
    if (name === 'dico') return completeOwn(request);
    const dictionary = await ownNamedSoFar(request);
    if (name === 'chapitre') return chapterChoices(request, dictionary, { mayBeNew: true });
    return typedFirst(value, await keyChoices(request, dictionary));
  },
  run(request) {
    const given = (name: string): string | undefined => request.interaction.options.getString(name) ?? undefined;
    const value = given('valeur');
    const typed = { key: given('cle') ?? '', value: value ?? '', note: given('note'), chapter: given('chapitre') };
    const add = value === undefined ? askForValue : addEntry;
    // Without the option, the transaction finds the open dictionary, which saves a query on the commonest command.
    return given('dico') ? withOwnNamed(request, ({ id }) => add(request, typed, id), typed) : add(request, typed);
  },
  actions: [
    addRoute.onSubmit((request, { dictionaryId, ...shown }) => {
      // The member may have typed another key, whose note and chapter they never saw.
      const wasShown: MayClear = (stored, detail) => detailDigest(stored, detail) === shown[detail];
      return addEntry(request, entryTypedIn(request.interaction), dictionaryId, wasShown);
    }),
    addWordRoute.onClick(async (request, { dictionaryId, textId }) => {
      const { context, memberId, respond, language, link } = request;
      const key = await findPrivateText(context, memberId, textId);
      if (key === undefined) return respond.refuse(dicoTexts[language].wordGone(link));
      const id = addMessageRoute.id({ dictionaryId });
      return respond.openForm(entryForm(request, id, dicoTexts[language].addTitle, { key }));
    }),
    addMessageRoute.onSubmit(async (request, { dictionaryId }) => {
      const typed = entryTypedIn(request.interaction);
      const result = await putEntry(request.context, unpublishedTargetOf(request, dictionaryId), typed, () => false);
      if (!('entry' in result)) return refuseDico(request, result, typed);
      return request.respond.privately(await pickedUpView(request, result));
    }),
  ],
};

async function addEntry(request: Request, entry: Entry, dictionaryId?: string, mayClear?: MayClear): Promise<void> {
  const result = await putEntry(request.context, targetOf(request, dictionaryId), entry, mayClear);
  return 'entry' in result ? request.respond.privately(savedView(request, result)) : refuseDico(request, result, entry);
}

/** Checks what was typed and the room before it opens the form, so that nobody writes a long value for nothing. */
function askForValue(request: Request, typed: Entry, dictionaryId?: string): Promise<void> {
  const entry = tidyEntry(typed);
  const fault = findDetailFault(entry) ?? findEntryFault(entry);
  if (fault && fault !== 'emptyValue') return refuseDico(request, { kind: 'invalid', fault }, typed);
  async function openForm({ db, dictionaries, dictionary }: FoundDictionary): Promise<void> {
    const known = await findEntry(db, dictionary, entry.key);
    const start = known ? { ...withStoredDetails(entry, known), key: known.key, value: known.value } : entry;
    const lack =
      (known ? undefined : checkRoom(dictionaries, dictionary, growthOf([], [entry]))) ??
      (await checkChapterRoom(db, dictionary, { out: known ? [known] : [], in: [start] }));
    if (lack) return refuseDico(request, lack, typed);
    const shown = { note: detailDigest(start, 'note'), chapter: detailDigest(start, 'chapter') };
    const id = addRoute.id({ dictionaryId: dictionary.id, ...shown });
    return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].addTitle, start));
  }
  return withDictionary(request, openForm, dictionaryId);
}

function detailDigest(entry: Entry, detail: Detail): string {
  return digestOf([entry.key, entry[detail] ?? '']);
}

function savedView(i18n: I18n, saved: Saved): View {
  const { kind, dictionary, entry } = saved;
  const buttons = row(...entryButtons(i18n, dictionary, entry), kind === 'replaced' && undoButton(i18n, dictionary));
  return card('good', savedText(i18n, nameLine(i18n, dictionary), saved), buttons);
}

/** For an entry that the member picked up from a message or a search, without choosing its dictionary. */
async function pickedUpView(request: Request, saved: Saved): Promise<View> {
  const { kind, dictionary, entry } = saved;
  const [edit] = entryButtons(request, dictionary, entry);
  const said = savedText(request, await destinationLine(request, dictionary), saved);
  return card('good', said, row(edit, kind !== 'unchanged' && undoButton(request, dictionary)));
}

/** How many characters the message may take, with the new entry and what it replaced. */
const SAVED_ROOM = 3950;

function savedText(i18n: I18n, heading: Maybe<string>, { kind, entry, before }: Saved): Part {
  const t = dicoTexts[i18n.language];
  const lines = [heading, t.saved[kind], ...entryLines(entry)];
  if (!before) return text(...lines);
  lines.push(small(t.formerly), before.key !== entry.key && keyText(before.key));
  const chapter = before.chapter !== entry.chapter && (chapterLine(before.chapter) || small(t.noChapter));
  const room = SAVED_ROOM - lengthOf(text(...lines, chapter).content);
  const hasNewValue = before.value !== entry.value;
  const note =
    before.note !== entry.note && (noteText(before.note, hasNewValue ? Math.floor(room / 2) : room) || small(t.noNote));
  return text(...lines, hasNewValue && valueWithin(before.value, room - lengthOf(note || '')), note, chapter);
}

function entryDigest({ key, value, note, chapter }: StoredEntry): string {
  return digestOf([key, value, note, chapter]);
}

function entryButtons({ language }: I18n, dictionary: Dictionary, entry: StoredEntry): Button[] {
  const ids = { dictionaryId: dictionary.id, entryId: entry.id };
  return [
    button(dicoTexts[language].edit, editRoute.id(ids)),
    button(dicoTexts[language].remove, removeRoute.id({ ...ids, shown: entryDigest(entry) })),
  ];
}

// « Ajouter au dico », in the menu of a message

export const addFromMessage: MenuCommand = {
  definition: new ContextMenuCommandBuilder()
    .setType(ApplicationCommandType.Message)
    .setName('Ajouter au dico')
    .setNameLocalizations(inEnglish('Add to dictionary'))
    .setContexts(REACH.anywhere.contexts)
    .setIntegrationTypes(REACH.anywhere.installs),
  async runOnMessage(request) {
    const t = dicoTexts[request.language];
    const whole = tidy(messageAsRead(request, t.unnamed));
    if (whole === '') return request.respond.refuse(t.messageWithoutText);
    const value = clip(whole, VALUE_LIMIT);
    const hint = value === whole ? undefined : t.messageCut;
    const id = addMessageRoute.id({ dictionaryId: (await currentDictionary(request)).id });
    return request.respond.openForm(entryForm(request, id, t.addTitle, { value }, hint));
  },
};

// /dico voir

/** The member already has the key of a shared entry, with another value. */
type Conflict = { readonly dictionary: Dictionary; readonly own: Entry; readonly shared: Entry };

/** How many characters a value and its note may take, in a message that shows nothing else. */
const VIEW_ROOM = 3450;

/** How many characters each of the two values in a conflict may take. */
const CONFLICT_ROOM = 1650;

const confirmCopy = confirmable({
  route: route('dico-copy-over', { dictionaryId: ID, textId: ID }),
  question(request, { dictionary, own, shared }: Conflict) {
    const t = dicoTexts[request.language].copying;
    const mine = [small(t.mine), valueWithin(own.value, CONFLICT_ROOM)];
    const theirs = [small(t.theirs), valueWithin(shared.value, CONFLICT_ROOM)];
    const lines = [nameLine(request, dictionary), keyText(own.key), ...mine, ...theirs, `\n${t.replace}`];
    return { lines, facts: [own.value] };
  },
  async run(request, { dictionaryId, textId }, { isConfirmed, askAgain }) {
    const { context, respond, language } = request;
    const shared = await findPublicText(context, textId);
    if (!shared) return respond.refuse(dicoTexts[language].shareGone);
    const result = await copyEntry(context, unpublishedTargetOf(request, dictionaryId), shared, (own, dictionary) =>
      isConfirmed({ dictionary, own, shared }),
    );
    if (!('entry' in result)) return refuseDico(request, result, shared);
    const { dictionary, entry } = result;
    if (result.kind === 'spared') return askAgain({ dictionary, own: entry, shared });
    const view = await pickedUpView(request, result);
    // A second press of « Confirmer » is answered in a new message, so that « Annuler » stays on the first.
    return result.kind === 'unchanged' ? respond.privately(view) : respond.inPlace(view);
  },
});

export const viewCommand: Subcommand = {
  definition: subcommand(['voir', "Affiche la traduction d'un mot"], ['view', "Show a word's translation"])
    .addStringOption(keyOption)
    .addBooleanOption((option) =>
      named(option, ['public', 'Le montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  complete: completeKeys,
  async run(request) {
    const { interaction, context, memberId, respond, language } = request;
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    const key = interaction.options.getString('cle', true);
    const dictionary = await currentDictionary(request);
    const entry = await findEntry(context.db, dictionary, key);
    if (!announce) return entry ? showEntry(request, dictionary, entry) : lookElsewhere(request, dictionary, key);
    if (!entry) return suggestNearest(request, dictionary, key);
    // The channel sees only the key and the value: the note, the chapter and the dictionary's name are private.
    const shared = { key: entry.key, value: entry.value };
    const copyId = copyRoute.id({ textId: await savePublicText(context, memberId, shared) });
    await announce(card('plain', text(...entryLines(shared)), row(button(dicoTexts[language].copy, copyId))));
  },
  actions: [
    pickEntryRoute.onClick((request, { dictionaryId }) =>
      withReadableList(request, dictionaryId, async ({ dictionary, following }) => {
        const entry = await findEntryById(request.context.db, dictionary, selectedValue(request.interaction));
        if (!entry) return refuseDico(request, { kind: 'entryGone' });
        if (following || dictionary.owner_id === request.memberId) return showEntry(request, dictionary, entry);
        return request.respond.privately(entryView(request, dictionary, entry));
      }),
    ),
    bringBackRoute.onClick(async (request, { dictionaryId, entryId }) => {
      await checkMembership(request);
      const result = await bringBack(request.context, { learnerId: request.memberId, dictionaryId }, entryId);
      if (result.kind !== 'broughtBack') return refuseDico(request, result);
      return request.respond.inPlace(entryView(request, result.dictionary, result.entry, result.kind));
    }),
    onDictionaryClick(editRoute, async (request, dictionary, ids) => {
      const entry = await findEntryById(request.context.db, dictionary, ids.entryId);
      if (!entry) return refuseDico(request, { kind: 'entryGone' });
      const title = dicoTexts[request.language].editTitle;
      return request.respond.openForm(entryForm(request, saveRoute.id(ids), title, entry));
    }),
    saveRoute.onSubmit(async (request, { dictionaryId, entryId }) => {
      const typed = entryTypedIn(request.interaction);
      const result = await editEntry(request.context, targetOf(request, dictionaryId), entryId, typed);
      return 'entry' in result
        ? request.respond.inPlace(savedView(request, result))
        : refuseDico(request, result, typed);
    }),
    copyRoute.onClick(copySharedEntry),
    confirmCopy.action,
  ],
};

async function showEntry(
  request: Request,
  dictionary: Dictionary,
  entry: StoredEntry,
  heading?: string,
): Promise<void> {
  const sides = await sidesSetAside(request.context.db, { learnerId: request.memberId, entryId: entry.id });
  const state = sides.length === 0 ? undefined : sides.length === 1 ? 'setAsideOneWay' : 'setAside';
  return request.respond.privately(entryView(request, dictionary, entry, state, heading));
}

function entryView(
  request: Request,
  dictionary: Dictionary,
  entry: StoredEntry,
  state?: 'setAside' | 'setAsideOneWay' | 'broughtBack',
  heading?: string,
): View {
  const t = dicoTexts[request.language];
  const backId = bringBackRoute.id({ dictionaryId: dictionary.id, entryId: entry.id });
  return card(
    'plain',
    text(heading, nameLine(request, dictionary), ...entryLines(entry, VIEW_ROOM), state && small(t[state])),
    row(state && state !== 'broughtBack' && button(t.bringBack, backId)),
    dictionary.owner_id === request.memberId && row(...entryButtons(request, dictionary, entry)),
  );
}

/** For a word that the open dictionary lacks: shows it from another list, or else the nearest words of any list. */
async function lookElsewhere(request: Request, open: Dictionary, key: string): Promise<void> {
  const { context, respond, language } = request;
  const t = dicoTexts[language];
  const others = await otherLists(request, open);
  const found = await findEntryAmong(context.db, others, key);
  if (found) return showEntry(request, found.dictionary, found.entry, elsewhereLine(request));
  const { dictionary, entries } = await nearestEntries(context.db, open, key, others);
  const where = dictionary === open ? undefined : escape(listName(request, dictionary));
  const said = text(
    nameLine(request, open),
    t.absent(keyText(key), others.length > 0),
    entries.length > 0 && t.nearest(keysText(entries), where),
  );
  const buttons = await missingWordButtons(request, open, key);
  return respond.privately(card('quiet', said, entryMenu(request, dictionary, entries), buttons));
}

function keysText(entries: readonly Entry[]): string {
  return entries.map(({ key }) => keyText(key)).join(', ');
}

/** Says that the key is not in this one dictionary, and offers those that look like it. */
async function suggestNearest(request: Request, dictionary: Dictionary, key: string): Promise<void> {
  const t = dicoTexts[request.language];
  const { entries } = await nearestEntries(request.context.db, dictionary, key);
  const hint = entries.length > 0 ? t.nearest(keysText(entries)) : t.addHint(request.link);
  const said = text(nameLine(request, dictionary), t.absent(keyText(key)), hint);
  return request.respond.privately(card('bad', said, entryMenu(request, dictionary, entries)));
}

/** « Copier dans mon dico », under an entry shown to the channel. It asks before replacing a value. */
async function copySharedEntry(request: Request, { textId }: { textId: string }): Promise<void> {
  const { context, respond, language } = request;
  const shared = await findPublicText(context, textId);
  if (!shared) return respond.refuse(dicoTexts[language].shareGone);
  const result = await copyEntry(context, unpublishedTargetOf(request), shared, () => false);
  if (!('entry' in result)) return refuseDico(request, result, shared);
  const { dictionary, entry } = result;
  if (result.kind === 'spared')
    return confirmCopy.ask(request, { dictionaryId: dictionary.id, textId }, { dictionary, own: entry, shared });
  return respond.privately(await pickedUpView(request, result));
}

// /dico supprimer

export const removeCommand: Subcommand = {
  definition: subcommand(['supprimer', 'Supprime un mot'], ['delete', 'Delete a word']).addStringOption(keyOption),
  complete: completeKeys,
  async run(request) {
    const key = request.interaction.options.getString('cle', true);
    const result = await removeEntry(request.context, targetOf(request), { key });
    if (!('dictionary' in result)) return refuseDico(request, result);
    if (result.kind !== 'removed') return suggestNearest(request, result.dictionary, key);
    return request.respond.privately(removedView(request, result.dictionary, result.entry));
  },
  actions: [
    removeRoute.onClick(async (request, { dictionaryId, entryId, shown }) => {
      const isAsShown = (entry: StoredEntry): boolean => entryDigest(entry) === shown;
      const result = await removeEntry(request.context, targetOf(request, dictionaryId), { id: entryId, isAsShown });
      if (!('entry' in result)) return refuseDico(request, result.kind === 'absent' ? { kind: 'entryGone' } : result);
      const view = result.kind === 'removed' ? removedView : changedEntryView;
      return request.respond.inPlace(view(request, result.dictionary, result.entry));
    }),
  ],
};

function removedView(i18n: I18n, dictionary: Dictionary, { key }: Entry): View {
  return undoableView(i18n, dictionary, dicoTexts[i18n.language].removed(keyText(key)));
}

/** Replaces a card whose entry changed before « Supprimer » was pressed. */
function changedEntryView(i18n: I18n, dictionary: Dictionary, entry: StoredEntry): View {
  const said = text(nameLine(i18n, dictionary), ...entryLines(entry), dicoTexts[i18n.language].entryChanged);
  return card('bad', said, row(...entryButtons(i18n, dictionary, entry)));
}
