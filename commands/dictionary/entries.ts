// The commands on one entry: /dico ajouter, voir and supprimer, and « Ajouter au dico » on a message.
// Each change is one call to src/dictionary/entries.ts, which checks and writes it in a transaction.

import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType, ComponentType, type Message } from 'discord.js';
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
import { small } from '../../src/core/discord/markdown.ts';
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
import { findPublicText, savePublicText } from '../../src/core/saved-text.ts';
import { clip, tidy, tidyLine } from '../../src/core/text.ts';
import { copyEntry, editEntry, putEntry, removeEntry, type Saved } from '../../src/dictionary/entries.ts';
import { VALUE_LIMIT } from '../../src/dictionary/limits.ts';
import {
  checkRoom,
  findEntryFault,
  type Dictionary,
  type Entry,
  type StoredEntry,
} from '../../src/dictionary/rules.ts';
import { nearestEntries } from '../../src/dictionary/search.ts';
import { findEntry, findEntryById } from '../../src/dictionary/store.ts';
import { bringBack, isSetAside } from '../../src/study/cards.ts';
import {
  completeKeys,
  currentDictionary,
  destinationLine,
  keyOption,
  onDictionaryClick,
  targetOf,
  unpublishedTargetOf,
  withDictionary,
  withReadableList,
} from './access.ts';
import { dicoTexts } from './texts.ts';
import {
  entryForm,
  entryLines,
  entryMenu,
  entryTypedIn,
  keyText,
  nameLine,
  pickEntryRoute,
  refuseDico,
  undoableView,
  undoButton,
  valueWithin,
} from './views.ts';

const addRoute = route('dico-add', { dictionaryId: ID });
const addMessageRoute = route('dico-add-message', { dictionaryId: ID });
const editRoute = route('dico-edit', { dictionaryId: ID, entryId: ID });
const saveRoute = route('dico-save', { dictionaryId: ID, entryId: ID });
const bringBackRoute = route('dico-bring-back', { dictionaryId: ID, entryId: ID });
const copyRoute = route('dico-copy', { textId: ID });
/** `shown` is a digest of the entry as the card showed it. */
const removeRoute = route('dico-remove', { dictionaryId: ID, entryId: ID, shown: ID });

// /dico ajouter

export const addCommand: Subcommand = {
  definition: subcommand(['ajouter', 'Ajoute un mot, ou change sa valeur'], ['add', 'Add a word, or change its value'])
    .addStringOption(keyOption)
    .addStringOption((option) =>
      named(
        option,
        ['valeur', "Sa définition ou sa traduction ; sans elle, un formulaire s'ouvre"],
        ['value', 'Its definition or translation; without it, a form opens'],
      ).setMaxLength(VALUE_LIMIT),
    ),
  complete: async (request) => typedFirst(request.interaction.options.getFocused(), await completeKeys(request)),
  run(request) {
    const key = request.interaction.options.getString('cle', true);
    const value = request.interaction.options.getString('valeur');
    return value === null ? askForValue(request, tidyLine(key)) : addEntry(request, { key, value });
  },
  actions: [
    addRoute.onSubmit((request, ids) => addEntry(request, entryTypedIn(request.interaction), ids.dictionaryId)),
    addMessageRoute.onSubmit(async (request, { dictionaryId }) => {
      const typed = entryTypedIn(request.interaction);
      const result = await putEntry(request.context, unpublishedTargetOf(request, dictionaryId), typed);
      if (!('entry' in result)) return refuseDico(request, result, typed);
      return request.respond.privately(await pickedUpView(request, result));
    }),
  ],
};

async function addEntry(request: Request, entry: Entry, dictionaryId?: string): Promise<void> {
  const result = await putEntry(request.context, targetOf(request, dictionaryId), entry);
  return 'entry' in result ? request.respond.privately(savedView(request, result)) : refuseDico(request, result, entry);
}

/** Checks the key and the room before it opens the form, so that nobody writes a long value for nothing. */
function askForValue(request: Request, key: string): Promise<void> {
  const fault = findEntryFault({ key, value: '' });
  if (fault && fault !== 'emptyValue') return refuseDico(request, { kind: 'invalid', fault });
  return withDictionary(request, async ({ db, dictionaries, dictionary }) => {
    const known = await findEntry(db, dictionary, key);
    const lack = known ? undefined : checkRoom(dictionaries, dictionary, { entries: 1, characters: key.length });
    if (lack) return refuseDico(request, lack);
    const id = addRoute.id({ dictionaryId: dictionary.id });
    return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].addTitle, known ?? { key }));
  });
}

function savedView(i18n: I18n, saved: Saved): View {
  const { kind, dictionary, entry } = saved;
  const buttons = row(...entryButtons(i18n, dictionary, entry), kind === 'replaced' && undoButton(i18n, dictionary));
  return card('good', savedText(i18n, nameLine(i18n, dictionary), saved), buttons);
}

/** For an entry that the member picked up from a message, without choosing its dictionary. */
async function pickedUpView(request: Request, saved: Saved): Promise<View> {
  const { kind, dictionary, entry } = saved;
  const [edit] = entryButtons(request, dictionary, entry);
  const said = savedText(request, await destinationLine(request, dictionary), saved);
  return card('good', said, row(edit, kind !== 'unchanged' && undoButton(request, dictionary)));
}

/** How many characters of a message the new entry and the one that it replaced may take together. */
const SAVED_ROOM = 3600;

function savedText(i18n: I18n, heading: Maybe<string>, { kind, entry, before }: Saved): Part {
  const t = dicoTexts[i18n.language];
  const lines = entryLines(entry);
  const formerKey = before && before.key !== entry.key && keyText(before.key);
  const room = SAVED_ROOM - [...lines, formerKey].join('').length;
  const former = before
    ? [small(t.formerly), formerKey, before.value !== entry.value && valueWithin(before.value, room)]
    : [];
  return text(heading, t.saved[kind](entry.slot), ...lines, ...former);
}

function entryButtons({ language }: I18n, dictionary: Dictionary, entry: StoredEntry): Button[] {
  const ids = { dictionaryId: dictionary.id, entryId: entry.id };
  return [
    button(dicoTexts[language].edit, editRoute.id(ids)),
    button(dicoTexts[language].remove, removeRoute.id({ ...ids, shown: digestOf([entry.key, entry.value]) })),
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
    const whole = tidy(messageText(request.interaction.targetMessage));
    if (whole === '') return request.respond.refuse(t.messageWithoutText);
    const value = clip(whole, VALUE_LIMIT);
    const hint = value === whole ? undefined : t.messageCut;
    const id = addMessageRoute.id({ dictionaryId: (await currentDictionary(request)).id });
    return request.respond.openForm(entryForm(request, id, t.addTitle, { value }, hint));
  },
};

/** A message may have no content: bots often write in components or embeds, and a forwarded message is a snapshot. */
function messageText({ content, components, embeds, messageSnapshots, poll }: Message): string {
  const elsewhere = [
    ...components.flatMap(componentTexts),
    ...embeds.flatMap(({ title, description }) => [title, description]),
    ...messageSnapshots.map((forwarded) => forwarded.content),
  ];
  const pollLines = poll ? [poll.question.text, ...poll.answers.map(({ text }) => text && `- ${text}`)] : [];
  return [...(content ? [content] : elsewhere), ...pollLines].filter(Boolean).join('\n');
}

type AnyComponent = { type: ComponentType; content?: string; components?: readonly AnyComponent[] };

function componentTexts({ type, content, components = [] }: AnyComponent): string[] {
  return type === ComponentType.TextDisplay && content ? [content] : components.flatMap(componentTexts);
}

// /dico voir

/** The member already has the key of a shared entry, with another value. */
type Conflict = { readonly dictionary: Dictionary; readonly own: Entry; readonly shared: Entry };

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
  definition: subcommand(['voir', "Affiche la valeur d'une clé"], ['view', "Show a key's value"])
    .addStringOption(keyOption)
    .addBooleanOption((option) =>
      named(option, ['public', 'La montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  complete: completeKeys,
  async run(request) {
    const { interaction, context, memberId, respond, language } = request;
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    const key = interaction.options.getString('cle', true);
    const dictionary = await currentDictionary(request);
    const entry = await findEntry(context.db, dictionary, key);
    if (!entry) return suggestNearest(request, dictionary, key);
    if (!announce) return showEntry(request, dictionary, entry);
    // The channel sees the entry alone, because the name of its dictionary is private.
    const copyId = copyRoute.id({ textId: await savePublicText(context, memberId, entry) });
    await announce(card('plain', text(...entryLines(entry)), row(button(dicoTexts[language].copy, copyId))));
  },
  actions: [
    pickEntryRoute.onClick((request, { dictionaryId }) =>
      withReadableList(request, dictionaryId, async ({ dictionary }) => {
        const entry = await findEntryById(request.context.db, dictionary, selectedValue(request.interaction));
        if (!entry) return refuseDico(request, { kind: 'entryGone' });
        if (dictionary.owner_id === request.memberId) return showEntry(request, dictionary, entry);
        return request.respond.privately(card('plain', text(nameLine(request, dictionary), ...entryLines(entry))));
      }),
    ),
    bringBackRoute.onClick(async (request, { dictionaryId, entryId }) => {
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

async function showEntry(request: Request, dictionary: Dictionary, entry: StoredEntry): Promise<void> {
  const isAside = await isSetAside(request.context.db, { learnerId: request.memberId, entryId: entry.id });
  return request.respond.privately(entryView(request, dictionary, entry, isAside ? 'setAside' : undefined));
}

function entryView(i18n: I18n, dictionary: Dictionary, entry: StoredEntry, note?: 'setAside' | 'broughtBack'): View {
  const t = dicoTexts[i18n.language];
  const backId = bringBackRoute.id({ dictionaryId: dictionary.id, entryId: entry.id });
  return card(
    'plain',
    text(nameLine(i18n, dictionary), ...entryLines(entry), note && small(t[note])),
    row(note === 'setAside' && button(t.bringBack, backId)),
    row(...entryButtons(i18n, dictionary, entry)),
  );
}

/** Says that the key is not in the dictionary, and offers those that look like it. */
async function suggestNearest(request: Request, dictionary: Dictionary, key: string): Promise<void> {
  const t = dicoTexts[request.language];
  const nearest = await nearestEntries(request.context.db, dictionary, key);
  const keys = nearest.map((entry) => keyText(entry.key)).join(', ');
  const hint = nearest.length > 0 ? t.nearest(keys) : t.addHint(request.link);
  const said = text(nameLine(request, dictionary), t.absent(keyText(key)), hint);
  return request.respond.privately(card('bad', said, entryMenu(request, dictionary, nearest)));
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
  definition: subcommand(
    ['supprimer', 'Supprime une clé et libère sa case'],
    ['delete', 'Delete a key and free its slot'],
  ).addStringOption(keyOption),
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
      const isAsShown = ({ key, value }: Entry): boolean => digestOf([key, value]) === shown;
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
