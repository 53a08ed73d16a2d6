import { form, typedIn } from '../../src/discord/form.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest, FormRequest } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/limits/questions.ts';
import { answerQuestion, questionFor, type Given } from '../../src/quiz/answer-service.ts';
import { joinQuiz } from '../../src/quiz/lobby-service.ts';
import { promptOf } from '../../src/quiz/question-rules.ts';
import type { QuestionKey } from '../../src/quiz/question-store.ts';
import { identityOf, shorten, tidyLine } from '../../src/text/normalise.ts';
import type { Receipts } from './receipts.ts';
import { routes } from './routes.ts';
import { receiptView } from './views/receipt.ts';

const FIELD = 'reponse';
/** Discord's limit for the line under a field's label. */
const HINT_LENGTH = 100;
/** Room for an article or a second meaning beside the longest answer. */
const FIELD_LENGTH = 2 * TYPED_ANSWER_LIMIT;

function keyOf({ interaction }: ClickRequest | FormRequest, id: string, position: number): QuestionKey {
  return { id, position, channel_id: interaction.channelId ?? '' };
}

/** The players' buttons. They answer privately, and leave the count to the quiz's job. */
export function playingActions(receipts: Receipts): Action[] {
  async function answer(request: ClickRequest | FormRequest, key: QuestionKey, given: Given): Promise<void> {
    const result = await answerQuestion(request.context, key, authorOf(request.interaction), given);
    if (result.kind !== 'recorded') return receipts.refuse(request, key.id, result.kind);
    return receipts.give(request, key.id, receiptView(request, key.position, result.answer));
  }

  return [
    routes.join.onClick(async (request, { id }) => {
      const { context, interaction, t } = request;
      const result = await joinQuiz(context, { id, channel_id: interaction.channelId }, authorOf(interaction));
      return result === 'over'
        ? receipts.refuse(request, id, result)
        : receipts.give(request, id, card('quiet', text(t.quiz[result])));
    }),
    routes.choose.onClick((request, { id, position, choice }) =>
      answer(request, keyOf(request, id, position), { choice }),
    ),
    routes.write.onClick(async (request, { id, position }) => {
      const { context, memberId, respond, t } = request;
      const open = await questionFor(context.db, keyOf(request, id, position), memberId);
      if (open.kind !== 'open') return receipts.refuse(request, id, open.kind);
      // On a phone, the form hides the question.
      const hint = shorten(tidyLine(promptOf(open.question, open.question)), HINT_LENGTH);
      const field = { id: FIELD, label: t.quiz.formLabel, hint, maxLength: FIELD_LENGTH };
      return respond.openForm(form(routes.submit.id({ id, position }), t.quiz.formTitle(position + 1), field));
    }),
    routes.submit.onSubmit((request, { id, position }) => {
      const typed = shorten(tidyLine(typedIn(request.interaction, FIELD)), FIELD_LENGTH);
      return identityOf(typed) === ''
        ? receipts.refuse(request, id, 'emptyAnswer')
        : answer(request, keyOf(request, id, position), { typed });
    }),
  ];
}
