import { indexed } from '../../src/dictionary/entry-rules.ts';
import { importEntries } from '../../src/dictionary/import-service.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { hasText } from '../../src/quiz/question-rules.ts';
import { findFinished, noteResultsTaken, resultOf, resultsOf, type OwnResult } from '../../src/quiz/result-service.ts';
import { placeOf } from '../character/place.ts';
import { targetOf } from '../dico/access.ts';
import { nameLine } from '../dico/lines.ts';
import { refusalView } from '../dico/refusals.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { mistakesView } from './views/mistakes.ts';
import { resultsView } from './views/results.ts';

async function withOwnResult(
  request: ClickRequest,
  id: string,
  answer: (result: OwnResult) => Promise<void>,
): Promise<void> {
  const quiz = await findFinished(request.context, placeOf(request).id, id);
  if (!quiz) return refuse(request, 'gone');
  const result = await resultOf(request.context.db, quiz, request.memberId);
  return result ? answer(result) : refuse(request, 'notAPlayer');
}

/** A word that the player has already keeps their own value. */
async function addMissed(request: ClickRequest, result: OwnResult, page: number): Promise<void> {
  const { context, respond, t } = request;
  const words = new Map(
    result.missed
      .filter(hasText)
      .map(indexed)
      .map((word) => [word.identity, word]),
  );
  const imported = await importEntries(context, targetOf(request), [...words.values()], false);
  if (imported.kind !== 'imported') return respond.privately(refusalView(request, imported));
  const added = [nameLine(request, imported.dictionary), t.quiz.added(imported.added, imported.kept)];
  return respond.inPlace(mistakesView(request, result, { page, added }));
}

export const afterwardsActions: readonly Action[] = [
  routes.mistakes.onClick((request, { id }) =>
    withOwnResult(request, id, (result) => request.respond.privately(mistakesView(request, result, { page: 0 }))),
  ),
  routes.turn.onClick((request, { id, page }) =>
    withOwnResult(request, id, (result) => request.respond.inPlace(mistakesView(request, result, { page }))),
  ),
  routes.add.onClick((request, { id, page }) =>
    withOwnResult(request, id, (result) => addMissed(request, result, page)),
  ),
  routes.results.onClick(async (request, { id }) => {
    const { context, memberId, respond } = request;
    const quiz = await findFinished(context, placeOf(request).id, id);
    if (quiz?.host_id !== memberId) return refuse(request, quiz ? 'hostReads' : 'gone');
    if (await respond.deliverFiles(resultsView(request, await resultsOf(context.db, quiz))))
      await noteResultsTaken(context, quiz);
  }),
];
