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
import type { Action } from '../../src/core/discord/route.ts';
import { button, card, chosenIn, row, text, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findSharedEntry, shareEntry } from '../../src/core/saved-text.ts';
import { clip, tidy } from '../../src/core/text.ts';
import { copyEntry, editEntry, putEntry, removeEntry, type OpenedDictionary } from '../../src/dictionary/entries.ts';
import { VALUE_LIMIT } from '../../src/dictionary/limits.ts';
import {
  faultOf,
  lackOfRoom,
  tidyEntry,
  type Dictionary,
  type Entry,
  type StoredEntry,
} from '../../src/dictionary/rules.ts';
import { nearestEntries } from '../../src/dictionary/search.ts';
import { findEntry, findEntryById } from '../../src/dictionary/store.ts';
import { isSetAside } from '../../src/study/cards.ts';
import { bringBack } from '../../src/study/session.ts';
import { completeKeys, keyIn, keyOption, targetOf, withDictionary, withReadable } from './access.ts';
import { dicoTexts } from './texts.ts';
import {
  absentView,
  changedEntryView,
  digestOfEntry,
  entryForm,
  entryLines,
  entryTypedIn,
  entryView,
  keyText,
  nameLine,
  refuse,
  removedView,
  routes,
  savedLines,
  savedView,
  undoButton,
  valueWithin,
} from './views.ts';

interface Block {
  readonly type: ComponentType;
  readonly content?: string;
  readonly components?: readonly Block[];
}

function textsIn({ type, content, components = [] }: Block): string[] {
  return type === ComponentType.TextDisplay && content ? [content] : components.flatMap(textsIn);
}

function pollLines({ question, answers }: NonNullable<Message['poll']>): (string | null)[] {
  return [question.text, ...answers.map(({ text }) => text && `- ${text}`)];
}

/** What a message says. Bots often write in components or embeds, and a forwarded message is a snapshot. */
function textOf({ content, components, embeds, messageSnapshots, poll }: Message): string {
  const said = content
    ? [content]
    : [
        ...components.flatMap(textsIn),
        ...embeds.flatMap(({ title, description }) => [title, description]),
        ...messageSnapshots.map((forwarded) => forwarded.content),
      ];
  return [...said, ...(poll ? pollLines(poll) : [])].filter(Boolean).join('\n');
}

async function addEntry(request: Request, entry: Entry, dictionaryId?: string): Promise<void> {
  const result = await putEntry(request.context, targetOf(request, dictionaryId), entry);
  return 'entry' in result ? request.respond.privately(savedView(request, result)) : refuse(request, result, entry);
}

/** Refuses what it can beforehand, so that nobody writes a long value for nothing. */
function askForValue(request: Request, typedKey: string): Promise<void> {
  const { key } = tidyEntry({ key: typedKey, value: '' });
  const fault = faultOf({ key, value: '' });
  if (fault && fault !== 'emptyValue') return refuse(request, { kind: 'invalid', fault });
  return withDictionary(request, async ({ db, dictionaries, dictionary }) => {
    const known = await findEntry(db, dictionary, key);
    const lack = known ? undefined : lackOfRoom(dictionaries, dictionary, { entries: 1, characters: key.length });
    if (lack) return refuse(request, lack);
    const id = routes.add.id({ dictionaryId: dictionary.id });
    return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].addTitle, known ?? { key }));
  });
}

export const add: Subcommand = {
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
    const key = keyIn(request);
    const value = request.interaction.options.getString('valeur');
    return value === null ? askForValue(request, key) : addEntry(request, { key, value });
  },
  actions: [
    routes.add.onSubmit((request, { dictionaryId }) =>
      addEntry(request, entryTypedIn(request.interaction), dictionaryId),
    ),
  ],
};

export const capture: MenuCommand = {
  definition: new ContextMenuCommandBuilder()
    .setType(ApplicationCommandType.Message)
    .setName('Ajouter au dico')
    .setNameLocalizations(inEnglish('Add to dictionary'))
    .setContexts(REACH.anywhere.contexts)
    .setIntegrationTypes(REACH.anywhere.installs),
  runOnMessage(request) {
    const { interaction, respond, language } = request;
    const whole = tidy(textOf(interaction.targetMessage));
    if (whole === '') return respond.refuse(dicoTexts[language].messageWithoutText);
    const value = clip(whole, VALUE_LIMIT);
    const hint = value === whole ? undefined : dicoTexts[language].messageCut;
    return withDictionary(request, ({ dictionary }) => {
      const id = routes.add.id({ dictionaryId: dictionary.id });
      return respond.openForm(entryForm(request, id, dicoTexts[language].addTitle, { value }, hint));
    });
  },
};

const editActions: readonly Action[] = [
  routes.edit.onClick((request, ids) =>
    withDictionary(
      request,
      async ({ db, dictionary }) => {
        const entry = await findEntryById(db, dictionary, ids.entryId);
        if (!entry) return refuse(request, { kind: 'entryGone' });
        return request.respond.openForm(
          entryForm(request, routes.save.id(ids), dicoTexts[request.language].editTitle, entry),
        );
      },
      ids.dictionaryId,
    ),
  ),
  routes.save.onSubmit(async (request, { dictionaryId, entryId }) => {
    const typed = entryTypedIn(request.interaction);
    const result = await editEntry(request.context, targetOf(request, dictionaryId), entryId, typed);
    return 'entry' in result ? request.respond.inPlace(savedView(request, result)) : refuse(request, result, typed);
  }),
];

/** For each of the two values. */
const VALUE_ROOM = 1650;

/** The member already has the shared entry's key, with another value. */
interface Conflict {
  readonly dictionary: Dictionary;
  readonly own: Entry;
  readonly shared: Entry;
}

const overwrite = confirmable({
  route: routes.copyOver,
  question(request, { dictionary, own, shared }: Conflict) {
    const { mine, theirs, replace } = dicoTexts[request.language].copying;
    return {
      lines: [
        nameLine(request, dictionary),
        keyText(own.key),
        small(mine),
        valueWithin(own.value, VALUE_ROOM),
        small(theirs),
        valueWithin(shared.value, VALUE_ROOM),
        `\n${replace}`,
      ],
      facts: [own.value],
    };
  },
  async run(request, { dictionaryId, textId }, { isConfirmed, askAgain }) {
    const { context, respond, language } = request;
    const shared = await findSharedEntry(context, textId);
    if (!shared) return respond.refuse(dicoTexts[language].shareGone);
    const result = await copyEntry(context, targetOf(request, dictionaryId), shared, (own, dictionary) =>
      isConfirmed({ dictionary, own, shared }),
    );
    if (!('entry' in result)) return refuse(request, result, shared);
    const { dictionary, entry } = result;
    if (result.kind === 'spared') return askAgain({ dictionary, own: entry, shared });
    const said = text(...savedLines(request, result));
    // If « Confirmer » was pressed twice, the message must keep the first press's « Annuler ».
    if (result.kind === 'unchanged') return respond.privately(card('good', said));
    return respond.inPlace(card('good', said, row(result.before && undoButton(request, dictionary))));
  },
});

const copyAction = routes.copy.onClick(async (request, { textId }) => {
  const { context, respond, language } = request;
  const shared = await findSharedEntry(context, textId);
  if (!shared) return respond.refuse(dicoTexts[language].shareGone);
  const result = await copyEntry(context, targetOf(request), shared, () => false);
  if (!('entry' in result)) return refuse(request, result, shared);
  const { dictionary, entry } = result;
  if (result.kind === 'spared')
    return overwrite.ask(request, { dictionaryId: dictionary.id, textId }, { dictionary, own: entry, shared });
  // No « Supprimer » here: this new message comes under the finger, and the double-tap guard covers only one message.
  return respond.privately(card('good', text(...savedLines(request, result))));
});

const copyActions: readonly Action[] = [copyAction, overwrite.action];

/** For the whole channel, so the entry alone: its dictionary's name is private. */
function sharedEntryView({ language }: I18n, entry: Entry, textId: string): View {
  return card('plain', text(...entryLines(entry)), row(button(dicoTexts[language].copy, routes.copy.id({ textId }))));
}

async function showEntry(
  request: Request,
  { db, dictionary }: Omit<OpenedDictionary, 'dictionaries'>,
  entry: StoredEntry,
): Promise<void> {
  const isAside = await isSetAside(db, { learnerId: request.memberId, entryId: entry.id });
  return request.respond.privately(entryView(request, dictionary, entry, isAside ? 'setAside' : undefined));
}

const bringBackAction = routes.bringBack.onClick(async (request, { dictionaryId, entryId }) => {
  const result = await bringBack(request.context, { learnerId: request.memberId, dictionaryId }, entryId);
  if (result.kind !== 'broughtBack') return refuse(request, result);
  return request.respond.inPlace(entryView(request, result.dictionary, result.entry, result.kind));
});

const pickAction = routes.pick.onClick((request, { dictionaryId }) =>
  withReadable(request, dictionaryId, async ({ dictionary }) => {
    const { db } = request.context;
    const entry = await findEntryById(db, dictionary, chosenIn(request.interaction));
    if (!entry) return refuse(request, { kind: 'entryGone' });
    if (dictionary.owner_id === request.memberId) return showEntry(request, { db, dictionary }, entry);
    return request.respond.privately(card('plain', text(nameLine(request, dictionary), ...entryLines(entry))));
  }),
);

export const view: Subcommand = {
  definition: subcommand(['voir', "Affiche la valeur d'une clé"], ['view', "Show a key's value"])
    .addStringOption(keyOption)
    .addBooleanOption((option) =>
      named(option, ['public', 'La montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  complete: completeKeys,
  run(request) {
    const { interaction, context, memberId, respond } = request;
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    return withDictionary(request, async ({ db, dictionary }) => {
      const key = keyIn(request);
      const entry = await findEntry(db, dictionary, key);
      if (!entry)
        return respond.privately(absentView(request, dictionary, key, await nearestEntries(db, dictionary, key)));
      if (!announce) return showEntry(request, { db, dictionary }, entry);
      const textId = await shareEntry(context, memberId, entry);
      await announce(sharedEntryView(request, entry, textId));
    });
  },
  actions: [pickAction, bringBackAction, ...copyActions, ...editActions],
};

const removeAction = routes.remove.onClick(async (request, { dictionaryId, entryId, shown }) => {
  const { context, respond } = request;
  const which = { id: entryId, isAsShown: (entry: Entry) => digestOfEntry(entry) === shown };
  const removal = await removeEntry(context, targetOf(request, dictionaryId), which);
  if (removal.kind === 'spared') return respond.inPlace(changedEntryView(request, removal));
  if (removal.kind !== 'removed') return refuse(request, removal.kind === 'absent' ? { kind: 'entryGone' } : removal);
  return respond.inPlace(removedView(request, removal.dictionary, removal.entry));
});

export const remove: Subcommand = {
  definition: subcommand(
    ['supprimer', 'Supprime une clé et libère sa case'],
    ['delete', 'Delete a key and free its slot'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  async run(request) {
    const key = keyIn(request);
    const removal = await removeEntry(request.context, targetOf(request), { key });
    if (removal.kind === 'noDictionary') return refuse(request, removal);
    if (removal.kind === 'removed')
      return request.respond.privately(removedView(request, removal.dictionary, removal.entry));
    const nearest = await nearestEntries(request.context.db, removal.dictionary, key);
    return request.respond.privately(absentView(request, removal.dictionary, key, nearest));
  },
  actions: [removeAction],
};
