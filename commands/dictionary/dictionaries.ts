// The commands on a whole dictionary: /dico etat (with its buttons to rename and delete), ouvrir, capacite and vider.

import { BATCH_SIZE } from '../../src/core/db/queries.ts';
import type { Context } from '../../src/core/db/store.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, escape } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  form,
  formFieldValue,
  LABEL_LIMIT,
  menu,
  row,
  selectedValue,
  text,
  type Maybe,
  type Part,
} from '../../src/core/discord/view.ts';
import { LANGUAGES, type I18n } from '../../src/core/i18n/language.ts';
import { findByPart, matchName, type NameMatch } from '../../src/core/names.ts';
import { findPrivateText, savePrivateText } from '../../src/core/saved-text.ts';
import { foldForSearch, parseNameWithin } from '../../src/core/text.ts';
import {
  deleteDictionary,
  emptyDictionary,
  openDictionary,
  renameDictionary,
  resizeDictionary,
  type DictionaryChange,
  type ResizeResult,
} from '../../src/dictionary/dictionaries.ts';
import { DICTIONARY_NAME_LIMIT, POWER_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, type Consent, type Dictionaries, type Dictionary } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { studiedLists } from '../../src/lists/service.ts';
import { studyDayOf } from '../../src/study/learners.ts';
import { scopeOf, workloadWithin } from '../../src/study/workload.ts';
import { listTexts } from '../lists/texts.ts';
import { studyTexts } from '../study/texts.ts';
import {
  changeInBulk,
  currentDictionary,
  onDictionaryClick,
  targetOf,
  withDictionary,
  type FoundDictionary,
} from './access.ts';
import { dicoTexts } from './texts.ts';
import { deleteAgainRoute, historyMenu } from './undo.ts';
import { listName, nameLine, refuseDico, sizeLine, undoableView } from './views.ts';

const inspectRoute = route('dico-inspect', {});
const openRoute = route('dico-open', { dictionaryId: ID });
const createRoute = route('dico-create', { textId: ID });
const askNameRoute = route('dico-ask-name', { dictionaryId: ID });
const renameRoute = route('dico-rename', { dictionaryId: ID });
const askDeletionRoute = route('dico-ask-deletion', { dictionaryId: ID });

// /dico etat

const confirmDeletion = confirmable({
  route: route('dico-delete', { dictionaryId: ID }),
  question(request, dictionary: Dictionary) {
    const { size, revision, followers } = dictionary;
    const warning = !!followers && listTexts[request.language].deletionWarning(followers);
    const lines = [nameLine(request, dictionary), dicoTexts[request.language].confirmDeletion(size), warning];
    return { lines, facts: [revision] };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    runDeletion(request, dictionaryId, isConfirmed, askAgain),
});

export const statusCommand: Subcommand = {
  definition: subcommand(
    ['etat', 'La taille de ton dico, ce qui est à réviser, et tes autres dicos'],
    ['status', "Your dictionary's size, what is due, and your other dictionaries"],
  ),
  run: (request) => showStatus(request),
  actions: [
    inspectRoute.onClick((request) => showStatus(request, selectedValue(request.interaction))),
    onDictionaryClick(openRoute, (request, { name }) =>
      openByName(request, name ?? dicoTexts[request.language].firstName),
    ),
    onDictionaryClick(askNameRoute, ({ respond, language }, { id, name }) => {
      const field = {
        id: 'nom',
        label: dicoTexts[language].name,
        maxLength: DICTIONARY_NAME_LIMIT,
        value: name ?? undefined,
      };
      return respond.openForm(form(renameRoute.id({ dictionaryId: id }), dicoTexts[language].renameTitle, field));
    }),
    renameRoute.onSubmit(async (request, { dictionaryId }) => {
      const name = formFieldValue(request.interaction, 'nom');
      return showChange(request, await renameDictionary(request.context, targetOf(request, dictionaryId), name));
    }),
    onDictionaryClick(askDeletionRoute, (request, dictionary, ids) =>
      confirmDeletion.askInPlace(request, ids, dictionary),
    ),
    confirmDeletion.action,
    // Redoing a deletion asks no question, so it is refused if the dictionary has changed since it was restored.
    deleteAgainRoute.onClick((request, ids) => {
      const isUnchanged: Consent = ({ revision }) => revision === ids.revision;
      return runDeletion(request, ids.dictionaryId, isUnchanged, () => refuseDico(request, { kind: 'changedSince' }));
    }),
  ],
};

/** After a change, a `notice` takes the place of the slots, which only the array's own commands show. */
function showStatus(request: Request, dictionaryId?: string, notice?: string): Promise<void> {
  const show = async ({ dictionaries, dictionary }: FoundDictionary): Promise<void> => {
    const slots = notice ? [] : slotLines(request, dictionary);
    const view = card(
      notice ? 'good' : 'plain',
      text(notice, nameLine(request, dictionary), ...slots, await nextStepLine(request, dictionary)),
      await historyMenu(request, dictionary),
      ...dictionaryControls(request, dictionaries, dictionary),
    );
    return request.respond.inPlace(view);
  };
  return withDictionary(request, show, dictionaryId);
}

function slotLines(i18n: I18n, dictionary: Dictionary): Maybe<string>[] {
  return [sizeLine(i18n, dictionary), dictionary.size === capacityOf(dictionary) && dicoTexts[i18n.language].full];
}

/** How many of the dictionary's cards are due, or how to fill it. */
async function nextStepLine(request: Request, dictionary: Dictionary): Promise<string> {
  const { context, memberId, language, link } = request;
  const t = dicoTexts[language];
  if (dictionary.size === 0) return `${t.empty} ${t.addHint(link)}`;
  const day = await studyDayOf(context.db, context, memberId);
  const all = scopeOf(memberId, await studiedLists(context.db, memberId));
  const { due, fresh } = await workloadWithin(context.db, all, dictionary, day);
  return studyTexts[language].workload(due, fresh);
}

/** The buttons for the shown dictionary, and the list of them all. A member who never named one sees neither. */
function dictionaryControls({ language }: I18n, dictionaries: Dictionaries, shown: Dictionary): Part[] {
  if (shown.name === null) return [];
  const t = dicoTexts[language];
  const [open] = dictionaries;
  const ids = { dictionaryId: shown.id };
  const lineOf = ({ id, name, size }: Dictionary): string =>
    `- ${escape(name ?? '')} · ${t.entries(size)}${id === open.id ? ` · **${t.isOpen}**` : ''}`;
  const others = dictionaries.flatMap(({ id, name }) => (id === shown.id ? [] : { label: name ?? '', value: id }));
  return [
    row(
      shown.id !== open.id && button(t.open, openRoute.id(ids), 'primary'),
      button(t.rename, askNameRoute.id(ids)),
      dictionaries.length > 1 && button(t.remove, askDeletionRoute.id(ids)),
    ),
    divider(),
    text(`**${t.dictionaries}**`, ...dictionaries.map(lineOf)),
    menu(inspectRoute.id({}), t.pickDictionary, others),
  ];
}

function showChange(request: Request, result: DictionaryChange): Promise<void> {
  if (!('dictionary' in result)) return refuseDico(request, result);
  const said = dicoTexts[request.language].changed[result.kind];
  if (result.kind === 'deleted') return request.respond.inPlace(undoableView(request, result.dictionary, said));
  return showStatus(request, result.dictionary.id, said);
}

function runDeletion(
  request: Request,
  dictionaryId: string,
  isConfirmed: Consent,
  ifUnconfirmed: (dictionary: Dictionary) => Promise<void>,
): Promise<void> {
  return changeInBulk(
    request,
    (context) => deleteDictionary(context, targetOf(request, dictionaryId), isConfirmed),
    (result) => (result.kind === 'unconfirmed' ? ifUnconfirmed(result.dictionary) : showChange(request, result)),
  );
}

// /dico ouvrir

export const openCommand: Subcommand = {
  definition: subcommand(
    ['ouvrir', 'Passe à un autre de tes dicos, ou en crée un'],
    ['open', 'Switch to another of your dictionaries, or create one'],
  ).addStringOption((option) =>
    named(option, ['nom', 'Par exemple : Anglais'], ['name', 'For example: French'])
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  async complete(request) {
    const { dictionaries, typed, match } = await matchDictionary(request, request.interaction.options.getFocused());
    const namesOf = (dictionary: Dictionary): string[] => [listName(request, dictionary)];
    const fitting = new Set([...match.candidates, ...findByPart(typed, dictionaries, namesOf)]);
    const known = [...fitting].flatMap(namesOf).map((name) => ({ name, value: name }));
    const newName = match.isExact ? undefined : parseNameWithin(typed, DICTIONARY_NAME_LIMIT);
    if (newName === undefined) return known;
    // Beside other suggestions, this one keeps its label as its value, so that choosing it is not questioned again.
    const label = dicoTexts[request.language].create(newName);
    return [...known.slice(0, 24), { name: label, value: known.length > 0 ? label : newName }];
  },
  async run(request) {
    const option = request.interaction.options.getString('nom', true);
    const { typed, match } = await matchDictionary(request, option);
    const isClear = match.isExact || match.candidates.length === 0 || typed !== option;
    return isClear ? openByName(request, typed) : askOpenOrCreate(request, typed, match.candidates);
  },
  actions: [
    createRoute.onClick(async (request, { textId }) => {
      const { context, memberId, respond, language, link } = request;
      const name = await findPrivateText(context, memberId, textId);
      return name === undefined ? respond.refuse(dicoTexts[language].questionGone(link)) : openByName(request, name);
    }),
  ],
};

async function matchDictionary(
  request: Request,
  option: string,
): Promise<{ dictionaries: Dictionaries; typed: string; match: NameMatch<Dictionary> }> {
  const dictionaries = await loadDictionaries(request.context.db, request.memberId);
  const typed = withoutCreateLabel(
    option,
    dictionaries.map((each) => listName(request, each)),
  );
  return { dictionaries, typed, match: matchName(typed, dictionaries, (each) => [listName(request, each)]) };
}

const CANDIDATES_OFFERED = 4;

/** A part of a name may be a shortcut or a new name, and a wrong guess would send the next words to the wrong place. */
async function askOpenOrCreate(request: Request, typed: string, candidates: readonly Dictionary[]): Promise<void> {
  const { context, memberId, respond, language } = request;
  const t = dicoTexts[language];
  const name = parseNameWithin(typed, DICTIONARY_NAME_LIMIT);
  if (name === undefined) return refuseDico(request, { kind: 'badName' });
  const opening = candidates
    .slice(0, CANDIDATES_OFFERED)
    .map((each) => row(button(t.openNamed(listName(request, each)), openRoute.id({ dictionaryId: each.id }))));
  const createId = createRoute.id({ textId: await savePrivateText(context, memberId, name) });
  return respond.privately(
    card('plain', text(t.openOrCreate(bold(name))), ...opening, row(button(t.createNamed(name), createId, 'primary'))),
  );
}

async function openByName(request: Request, name: string): Promise<void> {
  const { context, memberId, language } = request;
  return showChange(request, await openDictionary(context, memberId, name, dicoTexts[language].firstName));
}

/** A suggestion's label can come as the option's value, and a new name's label starts with « Créer ». */
function withoutCreateLabel(typed: string, names: readonly string[]): string {
  const start = LANGUAGES.map((language) => dicoTexts[language].create('')).find((each) => typed.startsWith(each));
  const isKnown = names.some((name) => foldForSearch(name) === foldForSearch(typed));
  return start === undefined || isKnown ? typed : withoutCreateLabel(typed.slice(start.length), names);
}

// /dico capacite

export const capacityCommand: Subcommand = {
  definition: subcommand(
    ['capacite', 'Change le nombre de cases de ton dico'],
    ['capacity', 'Change the number of slots in your dictionary'],
  ).addIntegerOption((option) =>
    named(
      option,
      ['puissance', 'La puissance de 2 : 3 donne 8 cases, 12 en donne 4096'],
      ['power', 'The power of 2: 3 gives 8 slots, 12 gives 4096'],
    )
      .setRequired(true)
      .setMinValue(0)
      .setMaxValue(POWER_LIMIT),
  ),
  async run(request) {
    const power = request.interaction.options.getInteger('puissance', true);
    const dictionary = await currentDictionary(request);
    const work = (context: Context): Promise<ResizeResult> =>
      resizeDictionary(context, targetOf(request, dictionary.id), power);
    const mayMoveMany = power < dictionary.power && dictionary.size > BATCH_SIZE;
    if (mayMoveMany) return request.inBulk(work, (result) => showResize(request, result));
    return showResize(request, await work(request.context));
  },
};

function showResize(request: Request, result: ResizeResult): Promise<void> {
  if (result.kind !== 'resized') return refuseDico(request, result);
  const t = dicoTexts[request.language];
  const { dictionary, moved } = result;
  const lines = [t.resized(capacityOf(dictionary)), moved > 0 && t.moved(moved), sizeLine(request, dictionary)];
  return request.respond.privately(card('good', text(nameLine(request, dictionary), ...lines)));
}

// /dico vider

const confirmEmptying = confirmable({
  route: route('dico-empty', { dictionaryId: ID }),
  question(request, dictionary: Dictionary) {
    const { size, revision, followers } = dictionary;
    const warning = !!followers && listTexts[request.language].emptyingWarning(followers);
    const lines = [nameLine(request, dictionary), dicoTexts[request.language].confirmEmptying(size), warning];
    return { lines, facts: [revision] };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    changeInBulk(
      request,
      (context) => emptyDictionary(context, targetOf(request, dictionaryId), isConfirmed),
      (result) => {
        if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
        if (result.kind !== 'emptied') return refuseDico(request, result);
        const { dictionary, count } = result;
        // A second press of « Confirmer » is answered in a new message, so that « Annuler » stays on the first.
        if (count === 0) return sayAlreadyEmpty(request, dictionary);
        return request.respond.inPlace(undoableView(request, dictionary, dicoTexts[request.language].emptied(count)));
      },
    ),
});

export const emptyCommand: Subcommand = {
  definition: subcommand(
    ['vider', 'Retire tous les mots, après confirmation'],
    ['clear', 'Remove every word, once you confirm'],
  ),
  async run(request) {
    const dictionary = await currentDictionary(request);
    if (dictionary.size === 0) return sayAlreadyEmpty(request, dictionary);
    return confirmEmptying.ask(request, { dictionaryId: dictionary.id }, dictionary);
  },
  actions: [confirmEmptying.action],
};

function sayAlreadyEmpty(request: Request, dictionary: Dictionary): Promise<void> {
  const said = text(nameLine(request, dictionary), dicoTexts[request.language].alreadyEmpty);
  return request.respond.privately(card('quiet', said));
}
