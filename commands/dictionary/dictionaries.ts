import { BATCH_SIZE } from '../../src/core/db/queries.ts';
import type { Context } from '../../src/core/db/store.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { escape } from '../../src/core/discord/markdown.ts';
import type { ClickRequest, CompleteRequest, Request } from '../../src/core/discord/request.ts';
import type { Action, Route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  chosenIn,
  divider,
  form,
  LABEL_LIMIT,
  menu,
  row,
  text,
  typedIn,
  type Choice,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import { LANGUAGES, type I18n } from '../../src/core/i18n/language.ts';
import { findByName, fold, nameWithin } from '../../src/core/text.ts';
import {
  deleteDictionary,
  emptyDictionary,
  openDictionary,
  renameDictionary,
  resize,
  type DictionaryChange,
  type Resizing,
} from '../../src/dictionary/dictionaries.ts';
import type { OpenedDictionary } from '../../src/dictionary/entries.ts';
import { NAME_LIMIT, POWER_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, type Dictionary } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { studyDayOf, workloadOf } from '../../src/study/learners.ts';
import { listTexts } from '../lists/texts.ts';
import { revisionTexts } from '../study/texts.ts';
import { changeInBulk, targetOf, withDictionary } from './access.ts';
import { dicoTexts } from './texts.ts';
import { chosenUndo, historyAction, historyMenu, undoAction } from './undo.ts';
import { nameLine, refuse, routes, sizeLine, undoButton } from './views.ts';

function fullness({ language, link }: I18n, dictionary: Dictionary): string {
  const free = capacityOf(dictionary) - dictionary.size;
  if (dictionary.size === 0) return `${dicoTexts[language].empty} ${dicoTexts[language].addHint(link)}`;
  return free === 0 ? dicoTexts[language].full : dicoTexts[language].freeSlots(free);
}

async function workloadLines(
  { context, memberId, language }: Request,
  { db, dictionary }: OpenedDictionary,
): Promise<Maybe<string>[]> {
  if (dictionary.size === 0) return [];
  const day = await studyDayOf(db, context, memberId);
  const { due, fresh } = await workloadOf(db, day, dictionary, 'key');
  const reverse = await workloadOf(db, day, dictionary, 'value');
  return [
    revisionTexts[language].workload(due, fresh),
    reverse.due > 0 && revisionTexts[language].reverseDue(reverse.due),
  ];
}

type Shown = Pick<OpenedDictionary, 'dictionaries' | 'dictionary'>;

function dictionaryList({ language }: I18n, { dictionaries, dictionary }: Shown): Part[] {
  if (dictionary.name === null) return [];
  const [open] = dictionaries;
  const ids = { dictionaryId: dictionary.id };
  const lineOf = ({ id, name, size }: Dictionary): string =>
    `- ${escape(name ?? '')} · ${dicoTexts[language].entries(size)}${id === open.id ? ` · **${dicoTexts[language].isOpen}**` : ''}`;
  const others = dictionaries
    .filter(({ id }) => id !== dictionary.id)
    .map(({ id, name }) => ({ label: name ?? '', value: id }));
  return [
    row(
      dictionary.id !== open.id && button(dicoTexts[language].open, routes.open.id(ids), 'primary'),
      button(dicoTexts[language].rename, routes.askName.id(ids)),
      dictionaries.length > 1 && button(dicoTexts[language].remove, routes.askDeletion.id(ids)),
    ),
    divider(),
    text(`**${dicoTexts[language].dictionaries}**`, ...dictionaries.map(lineOf)),
    menu(routes.inspect.id({}), dicoTexts[language].pickDictionary, others),
  ];
}

interface Details {
  readonly notice: string | undefined;
  readonly workload: readonly Maybe<string>[];
  readonly history: Part;
}

function stateView(i18n: I18n, shown: Shown, { notice, workload, history }: Details): View {
  const { dictionary } = shown;
  return card(
    notice ? 'good' : 'plain',
    text(notice, nameLine(i18n, dictionary), sizeLine(i18n, dictionary), fullness(i18n, dictionary), ...workload),
    history,
    ...dictionaryList(i18n, shown),
  );
}

function showState(request: Request, dictionaryId?: string, notice?: string): Promise<void> {
  return withDictionary(
    request,
    async (opened) => {
      const workload = await workloadLines(request, opened);
      const history = await historyMenu(request, opened);
      return request.respond.inPlace(stateView(request, opened, { notice, workload, history }));
    },
    dictionaryId,
  );
}

export const state: Subcommand = {
  definition: subcommand(
    ['etat', 'La taille de ton dico, ce qui est à réviser, et tes autres dicos'],
    ['status', "Your dictionary's size, what is due, and your other dictionaries"],
  ),
  run: (request) => showState(request),
  actions: [
    routes.inspect.onClick((request) => showState(request, chosenIn(request.interaction))),
    historyAction,
    undoAction,
    chosenUndo.action,
  ],
};

function report_Deletion(request: ClickRequest, result: DictionaryChange): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  const said = text(nameLine(request, result.dictionary), dicoTexts[request.language].changed[result.kind]);
  return request.respond.inPlace(card('good', said, row(undoButton(request, result.dictionary))));
}

const deletion = confirmable({
  route: routes.delete,
  question(request, dictionary: Dictionary) {
    const dico = dicoTexts[request.language];
    const lists = listTexts[request.language];
    const { size, revision, followers } = dictionary;
    return {
      lines: [
        nameLine(request, dictionary),
        dico.confirmDeletion(size),
        !!followers && lists.deletionWarning(followers),
      ],
      facts: [revision],
    };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    changeInBulk(
      request,
      (context) => deleteDictionary(context, targetOf(request, dictionaryId), isConfirmed),
      (result) => (result.kind === 'unconfirmed' ? askAgain(result.dictionary) : report_Deletion(request, result)),
    ),
});

/** Deleting a whole dictionary. */
const deletionActions: readonly Action[] = [
  routes.askDeletion.onClick((request, ids) =>
    withDictionary(request, ({ dictionary }) => deletion.askInPlace(request, ids, dictionary), ids.dictionaryId),
  ),
  deletion.action,
  routes.deleteAgain.onClick((request, { dictionaryId, revision }) =>
    changeInBulk(
      request,
      (context) =>
        deleteDictionary(context, targetOf(request, dictionaryId), (dictionary) => dictionary.revision === revision),
      (result) =>
        result.kind === 'unconfirmed' ? refuse(request, { kind: 'changedSince' }) : report_Deletion(request, result),
    ),
  ),
];

function report_Open(request: Request, result: DictionaryChange): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  return showState(request, result.dictionary.id, dicoTexts[request.language].changed[result.kind]);
}

async function openNamed(request: Request, name: string): Promise<void> {
  return report_Open(
    request,
    await openDictionary(request.context, request.memberId, name, dicoTexts[request.language].firstName),
  );
}

async function namesOf({ context, memberId, language }: Request): Promise<string[]> {
  return (await loadDictionaries(context.db, memberId)).map(({ name }) => name ?? dicoTexts[language].firstName);
}

/** Discord sometimes sends a suggestion's label in place of its value, and that of a new name starts with « Créer ». */
function withoutLabel(typed: string, names: readonly string[]): string {
  const start = LANGUAGES.map((language) => dicoTexts[language].create('')).find((each) => typed.startsWith(each));
  const isKnown = names.some((name) => fold(name) === fold(typed));
  return start === undefined || isKnown ? typed : withoutLabel(typed.slice(start.length), names);
}

async function completeNames(request: CompleteRequest): Promise<Choice[]> {
  const { interaction, language } = request;
  const names = await namesOf(request);
  const typed = withoutLabel(interaction.options.getFocused(), names);
  const exact = findByName(typed, names, (name) => [name]);
  const fitting = new Set([...exact, ...names.filter((name) => fold(name).includes(fold(typed)))]);
  const known = [...fitting].map((name) => ({ name, value: name }));
  const fresh = exact.length > 0 ? undefined : nameWithin(typed, NAME_LIMIT);
  return fresh === undefined
    ? known
    : [...known.slice(0, 24), { name: dicoTexts[language].create(fresh), value: fresh }];
}

function onDictionary(
  route: Route<{ dictionaryId: string }>,
  act: (request: Request, dictionary: Dictionary) => Promise<void>,
): Action {
  return route.onClick((request, { dictionaryId }) =>
    withDictionary(request, ({ dictionary }) => act(request, dictionary), dictionaryId),
  );
}

export const open: Subcommand = {
  definition: subcommand(
    ['ouvrir', 'Passe à un autre de tes dicos, ou en crée un'],
    ['open', 'Switch to another of your dictionaries, or create one'],
  ).addStringOption((option) =>
    named(option, ['nom', 'Par exemple : Anglais'], ['name', 'For example: French'])
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  complete: completeNames,
  run: async (request) =>
    openNamed(request, withoutLabel(request.interaction.options.getString('nom', true), await namesOf(request))),
  actions: [
    onDictionary(routes.open, (request, { name }) => openNamed(request, name ?? dicoTexts[request.language].firstName)),
    onDictionary(routes.askName, ({ respond, language }, { id, name }) => {
      const field = { id: 'nom', label: dicoTexts[language].name, maxLength: NAME_LIMIT, value: name ?? undefined };
      return respond.openForm(form(routes.rename.id({ dictionaryId: id }), dicoTexts[language].renameTitle, field));
    }),
    routes.rename.onSubmit(async (request, { dictionaryId }) => {
      const name = typedIn(request.interaction, 'nom');
      return report_Open(request, await renameDictionary(request.context, targetOf(request, dictionaryId), name));
    }),
    ...deletionActions,
  ],
};

function report(request: Request, result: Resizing): Promise<void> {
  const { respond, language } = request;
  if (result.kind !== 'resized') return refuse(request, result);
  const { dictionary, moved } = result;
  const lines = [
    dicoTexts[language].resized(capacityOf(dictionary)),
    moved > 0 && dicoTexts[language].moved(moved),
    sizeLine(request, dictionary),
  ];
  return respond.privately(card('good', text(nameLine(request, dictionary), ...lines)));
}

export const capacity: Subcommand = {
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
  run: (request) =>
    withDictionary(request, async ({ dictionary }) => {
      const power = request.interaction.options.getInteger('puissance', true);
      const apply = (context: Context): Promise<Resizing> => resize(context, targetOf(request, dictionary.id), power);
      const mayMoveMany = power < dictionary.power && dictionary.size > BATCH_SIZE;
      return mayMoveMany
        ? request.inBulk(apply, (result) => report(request, result))
        : report(request, await apply(request.context));
    }),
};

function sayAlreadyEmpty(request: Request, dictionary: Dictionary): Promise<void> {
  return request.respond.privately(
    card('quiet', text(nameLine(request, dictionary), dicoTexts[request.language].alreadyEmpty)),
  );
}

const emptying = confirmable({
  route: routes.empty,
  question(request, dictionary: Dictionary) {
    const dico = dicoTexts[request.language];
    const lists = listTexts[request.language];
    const { size, revision, followers } = dictionary;
    return {
      lines: [
        nameLine(request, dictionary),
        dico.confirmEmptying(size),
        !!followers && lists.emptyingWarning(followers),
      ],
      facts: [revision],
    };
  },
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    changeInBulk(
      request,
      (context) => emptyDictionary(context, targetOf(request, dictionaryId), isConfirmed),
      (result) => {
        if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
        if (result.kind !== 'emptied') return refuse(request, result);
        const { dictionary, count } = result;
        // If « Confirmer » was pressed twice, the message must keep the first press's « Annuler ».
        if (count === 0) return sayAlreadyEmpty(request, dictionary);
        const said = text(nameLine(request, dictionary), dicoTexts[request.language].emptied(count));
        return request.respond.inPlace(card('good', said, row(undoButton(request, dictionary))));
      },
    ),
});

export const empty: Subcommand = {
  definition: subcommand(
    ['vider', 'Retire toutes les entrées, après confirmation'],
    ['clear', 'Remove every entry, once you confirm'],
  ),
  run: (request) =>
    withDictionary(request, ({ dictionary }) =>
      dictionary.size === 0
        ? sayAlreadyEmpty(request, dictionary)
        : emptying.ask(request, { dictionaryId: dictionary.id }, dictionary),
    ),
  actions: [emptying.action],
};
