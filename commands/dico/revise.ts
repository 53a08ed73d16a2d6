import { respondInSitting, startSitting, type Revising } from '../../src/dictionary/revision/service.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { targetOf } from './access.ts';
import { refuse } from './refusals.ts';
import { questionView, summaryView } from './revision-views.ts';
import { routes } from './routes.ts';

function show(request: Request, step: Revising): Promise<void> {
  if (step.kind === 'question') return request.respond.inPlace(questionView(request, step));
  return step.kind === 'summary' ? request.respond.inPlace(summaryView(request, step)) : refuse(request, step);
}

export const revise: Subcommand = {
  definition: subcommand(
    ['reviser', 'Révise tes mots avec des cartes mémoire'],
    ['revise', 'Revise your words with flashcards'],
  )
    .addStringOption((option) =>
      named(option, ['sens', 'Le côté que je te montre'], ['direction', 'The side that I show you']).addChoices(
        choice('cle', 'clé → valeur', 'key → value'),
        choice('valeur', 'valeur → clé', 'value → key'),
      ),
    )
    .addBooleanOption((option) =>
      named(option, ['tout', 'Tout le dico, avant un contrôle'], ['all', 'The whole dictionary, before an exam']),
    ),
  async run(request) {
    const { options } = request.interaction;
    const side = options.getString('sens') === 'valeur' ? 'value' : 'key';
    return show(
      request,
      await startSitting(request.context, targetOf(request), side, options.getBoolean('tout') ?? false),
    );
  },
  actions: [
    routes.sit.onClick(async (request, { dictionaryId, side }) =>
      show(request, await startSitting(request.context, targetOf(request, dictionaryId), side, false)),
    ),
    routes.answer.onClick(async (request, { dictionaryId, sittingId, step, response }) =>
      show(
        request,
        await respondInSitting(request.context, targetOf(request, dictionaryId), sittingId, step, response),
      ),
    ),
  ],
};
