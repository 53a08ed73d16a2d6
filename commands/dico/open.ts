import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { openDictionary, renameDictionary, type DictionaryChange } from '../../src/dictionary/dictionary-service.ts';
import { loadDictionaries } from '../../src/dictionary/dictionary-store.ts';
import { LABEL_LIMIT, type Choice } from '../../src/discord/choice.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import type { CompleteRequest, Request } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import { NAME_LIMIT } from '../../src/limits/dictionary.ts';
import { bearersOf, fold, nameWithin } from '../../src/text/normalise.ts';
import { targetOf, withDictionary } from './access.ts';
import { deletionActions } from './deletion.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { showState } from './state.ts';

function report(request: Request, result: DictionaryChange): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  return showState(request, result.dictionary.id, request.t.dico.changed[result.kind]);
}

async function openNamed(request: Request, name: string): Promise<void> {
  return report(request, await openDictionary(request.context, request.memberId, name, request.t.dico.firstName));
}

async function namesOf({ context, memberId, t }: Request): Promise<string[]> {
  return (await loadDictionaries(context.db, memberId)).map(({ name }) => name ?? t.dico.firstName);
}

/** Discord sometimes sends a suggestion's label in place of its value, and that of a new name starts with « Créer ». */
function withoutLabel(typed: string, names: readonly string[]): string {
  const start = Object.values(TEXTS)
    .map(({ dico }) => dico.create(''))
    .find((each) => typed.startsWith(each));
  const isKnown = names.some((name) => fold(name) === fold(typed));
  return start === undefined || isKnown ? typed : withoutLabel(typed.slice(start.length), names);
}

async function completeNames(request: CompleteRequest): Promise<Choice[]> {
  const { interaction, t } = request;
  const names = await namesOf(request);
  const typed = withoutLabel(interaction.options.getFocused(), names);
  const exact = bearersOf(typed, names, (name) => [name]);
  const fitting = new Set([...exact, ...names.filter((name) => fold(name).includes(fold(typed)))]);
  const known = [...fitting].map((name) => ({ name, value: name }));
  const fresh = exact.length > 0 ? undefined : nameWithin(typed, NAME_LIMIT);
  return fresh === undefined ? known : [...known.slice(0, 24), { name: t.dico.create(fresh), value: fresh }];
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
    onDictionary(routes.open, (request, { name }) => openNamed(request, name ?? request.t.dico.firstName)),
    onDictionary(routes.askName, ({ respond, t }, { id, name }) => {
      const field = { id: 'nom', label: t.dico.name, maxLength: NAME_LIMIT, value: name ?? undefined };
      return respond.openForm(form(routes.rename.id({ dictionaryId: id }), t.dico.renameTitle, field));
    }),
    routes.rename.onSubmit(async (request, { dictionaryId }) => {
      const name = typedIn(request.interaction, 'nom');
      return report(request, await renameDictionary(request.context, targetOf(request, dictionaryId), name));
    }),
    ...deletionActions,
  ],
};
