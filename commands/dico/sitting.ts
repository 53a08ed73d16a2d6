import { editEntry } from '../../src/dictionary/entry-service.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import type { View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { respondInSitting, type Response } from '../../src/learning/response-service.ts';
import { askedAt } from '../../src/learning/sitting-service.ts';
import type { Revising, Step, Turn } from '../../src/learning/turn-rules.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/limits/questions.ts';
import { shorten, tidyLine } from '../../src/text/normalise.ts';
import { targetOf } from './access.ts';
import { entryForm, entryTypedIn } from './entry-views.ts';
import { questionView } from './question-view.ts';
import { refuse } from './refusals.ts';
import { routes } from './routes.ts';
import { summaryView } from './summary-view.ts';

const [LABEL_ROOM, HINT_ROOM] = [45, 100];

export function turnView(i18n: I18n, turn: Turn, notice?: string): View {
  return turn.kind === 'question' ? questionView(i18n, turn, notice) : summaryView(i18n, turn, notice);
}

export function showTurn(request: Request, turn: Revising, notice?: string): Promise<void> {
  return 'sitting' in turn ? request.respond.inPlace(turnView(request, turn, notice)) : refuse(request, turn);
}

async function respond(request: Request, step: Step, response: Response, notice?: string): Promise<void> {
  const member = authorOf(request.interaction);
  return showTurn(request, await respondInSitting(request.context, member, step, response), notice);
}

/** The form covers the question on a phone, so it repeats it. */
async function askForAnswer(request: Request, step: Step): Promise<void> {
  const asked = await askedAt(request.context.db, request.memberId, step);
  if (!asked) return respond(request, step, 'redraw');
  const { yourAnswer } = request.t.revision;
  const prompt = tidyLine(asked.entry[asked.side]);
  const isShort = prompt.length <= LABEL_ROOM;
  const wording = isShort ? { label: prompt } : { label: yourAnswer, hint: shorten(prompt, HINT_ROOM) };
  // Twice the longest answer leaves room for several meanings.
  const field = { id: 'reponse', maxLength: 2 * TYPED_ANSWER_LIMIT, ...wording };
  return request.respond.openForm(form(routes.typed.id(step), yourAnswer, field));
}

/** The buttons and forms of a sitting. */
export const sittingActions: readonly Action[] = [
  routes.answer.onClick((request, { response, ...step }) => respond(request, step, response)),
  routes.choose.onClick((request, { choice, ...step }) => respond(request, step, { choice })),
  routes.type.onClick(askForAnswer),
  routes.typed.onSubmit((request, step) => respond(request, step, { typed: typedIn(request.interaction, 'reponse') })),
  routes.correct.onClick(async (request, step) => {
    const asked = await askedAt(request.context.db, request.memberId, step);
    if (!asked) return respond(request, step, 'redraw');
    const id = routes.corrected.id({ ...step, entryId: asked.entry.id });
    return request.respond.openForm(entryForm(request, id, request.t.dico.editTitle, asked.entry));
  }),
  routes.corrected.onSubmit(async (request, { entryId, ...step }) => {
    const typed = entryTypedIn(request.interaction);
    const result = await editEntry(request.context, targetOf(request, step.dictionaryId), entryId, typed);
    if (!('entry' in result)) return refuse(request, result, typed);
    const notice = result.kind === 'unchanged' ? undefined : request.t.dico.saved[result.kind](result.entry.slot);
    return respond(request, step, 'redraw', notice);
  }),
];
