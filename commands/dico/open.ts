import { loadShelf, type Dictionary } from '../../src/dictionary/shelf.ts';
import {
  deleteDictionary,
  NAME_LIMIT,
  openDictionary,
  renameDictionary,
  type Shelving,
} from '../../src/dictionary/shelving.ts';
import { named, subcommand, type Choice, type Subcommand } from '../../src/discord/command.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import type { CompleteRequest, Request } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { card, row, text } from '../../src/discord/view.ts';
import { fold, nameWithin } from '../../src/text/normalise.ts';
import { confirmation } from '../confirmation.ts';
import { reading, targetOf } from './access.ts';
import { undoButton } from './entry-views.ts';
import { nameLine } from './lines.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { showState } from './state.ts';

function report(request: Request, result: Shelving): Promise<void> {
  if (!('dictionary' in result)) return refuse(request, result);
  const { kind, dictionary } = result;
  const notice = request.t.dico.shelved[kind];
  if (kind !== 'deleted') return showState(request, dictionary.id, notice);
  return request.respond.inPlace(
    card('good', text(nameLine(dictionary), notice), row(undoButton(request, dictionary))),
  );
}

async function openNamed(request: Request, name: string): Promise<void> {
  return report(request, await openDictionary(request.context, request.memberId, name, request.t.dico.firstName));
}

async function completeNames({ interaction, context, memberId, t }: CompleteRequest): Promise<Choice[]> {
  const typed = interaction.options.getFocused();
  const names = (await loadShelf(context.db, memberId)).map(({ name }) => name ?? t.dico.firstName);
  const known = names.filter((name) => fold(name).includes(fold(typed))).map((name) => ({ name, value: name }));
  const fresh = names.some((name) => fold(name) === fold(typed)) ? undefined : nameWithin(typed, NAME_LIMIT);
  return fresh === undefined ? known : [...known.slice(0, 24), { name: t.dico.create(fresh), value: fresh }];
}

function onDictionary(
  route: Route<{ dictionaryId: string }>,
  act: (request: Request, dictionary: Dictionary) => Promise<void>,
): Action {
  return route.onClick((request, { dictionaryId }) =>
    reading(request, ({ dictionary }) => act(request, dictionary), dictionaryId),
  );
}

export const open: Subcommand = {
  definition: subcommand(
    ['ouvrir', 'Passe à un autre de tes dicos, ou en crée un'],
    ['open', 'Switch to another of your dictionaries, or create one'],
  ).addStringOption((option) =>
    named(option, ['nom', 'Par exemple : Anglais'], ['name', 'For example: French'])
      .setRequired(true)
      .setMaxLength(NAME_LIMIT)
      .setAutocomplete(true),
  ),
  complete: completeNames,
  run: (request) => openNamed(request, request.interaction.options.getString('nom', true)),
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
    onDictionary(routes.askDeletion, (request, dictionary) => {
      const question = [nameLine(dictionary), request.t.dico.confirmDeletion(dictionary.size)];
      return request.respond.inPlace(
        confirmation(request, routes.delete.id({ dictionaryId: dictionary.id }), ...question),
      );
    }),
    routes.delete.onClick(async (request, { dictionaryId }) => {
      await request.respond.defer();
      return report(request, await deleteDictionary(request.context, targetOf(request, dictionaryId)));
    }),
  ],
};
