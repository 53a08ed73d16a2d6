import {
  messageLink,
  PermissionFlagsBits,
  Routes,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { TOKEN_LIFE_MS } from '../../src/core/discord/api.ts';
import { choice, named, slash } from '../../src/core/discord/command.ts';
import {
  authorOf,
  economyOf,
  managesServer,
  type ClickRequest,
  type FormRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Announce } from '../../src/core/discord/responder.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { card, form, LABEL_LIMIT, text, typedIn, type View } from '../../src/core/discord/view.ts';
import { currentSnapshot } from '../../src/core/live/messages.ts';
import { findLiveMessage } from '../../src/core/live/store.ts';
import { identityOf, shorten, tidyLine } from '../../src/core/text.ts';
import { ticking, withTimeout } from '../../src/core/time.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexed, type Dictionary } from '../../src/dictionary/rules.ts';
import type { List } from '../../src/lists/store.ts';
import { findFinished, noteResultsTaken, resultOf, resultsOf, type OwnResult } from '../../src/quiz/results.ts';
import {
  ended,
  hasText,
  paused,
  promptOf,
  QUIZ_QUESTIONS,
  QUIZ_SECONDS,
  resumed,
  skipped,
  type Quiz,
  type Terms,
} from '../../src/quiz/rules.ts';
import {
  answerQuestion,
  findPlayable,
  joinQuiz,
  openLobby,
  playableLists,
  questionFor,
  startQuiz,
  takeStep,
  type Given,
  type Rule,
} from '../../src/quiz/service.ts';
import { findQuizIn, liveKeyOf, openQuizIn, quizOwedTo, type QuestionKey } from '../../src/quiz/store.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import { targetOf } from '../dictionary/access.ts';
import { listName, nameLine, refusalView as refusalView_Refusals } from '../dictionary/views.ts';
import type { Dependencies } from '../feature.ts';
import { listNamed } from '../lists/picker.ts';
import { refusedBySwitch } from '../settings/switches.ts';
import { sideIn, sideOption } from '../study/handlers.ts';
import { liveQuiz, refresh } from './live.ts';
import { quizTexts } from './texts.ts';
import {
  mistakesView,
  owedView,
  receiptView,
  refusalView,
  refuse,
  resultsView,
  routes,
  type Refusal,
} from './views.ts';

export const definition = slash(
  'servers',
  ['quiz', 'Fais jouer tout le salon sur une liste de mots'],
  ['quiz', 'Quiz the whole channel on a list of words'],
)
  .addStringOption((option) =>
    named(
      option,
      ['dico', 'Une liste du serveur, ou un de tes dicos'],
      ['dictionary', "One of the server's lists, or of your dictionaries"],
    )
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['questions', `Combien de questions (${QUIZ_QUESTIONS.usual} par défaut)`],
      ['questions', `How many questions (${QUIZ_QUESTIONS.usual} by default)`],
    )
      .setMinValue(QUIZ_QUESTIONS.min)
      .setMaxValue(QUIZ_QUESTIONS.max),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['secondes', `Le temps pour répondre (${QUIZ_SECONDS.usual} par défaut)`],
      ['seconds', `The time to answer (${QUIZ_SECONDS.usual} by default)`],
    )
      .setMinValue(QUIZ_SECONDS.min)
      .setMaxValue(QUIZ_SECONDS.max),
  )
  .addStringOption(sideOption)
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'Choisir parmi quatre réponses, ou écrire la sienne'],
      ['mode', 'Choose among four answers, or type one'],
    ).addChoices(choice('choix', 'choix', 'choice'), choice('ecrit', 'écrit', 'typed')),
  );

function termsIn(request: SlashRequest): Terms {
  const { options } = request.interaction;
  const within = (name: string, { min, usual, max }: Readonly<Record<'min' | 'usual' | 'max', number>>): number =>
    Math.min(max, Math.max(min, options.getInteger(name) ?? usual));
  return {
    wanted: within('questions', QUIZ_QUESTIONS),
    seconds: within('secondes', QUIZ_SECONDS),
    side: sideIn(request),
    mode: options.getString('mode') === 'ecrit' ? 'typed' : 'choice',
  };
}

type OpeningRequest = SlashRequest | ClickRequest;

/** Leaves the time to answer in public. */
const PROBE_MS = 1000;

/** A quiz outlasts its interaction's token, and is then edited through the channel. */
function obstacleTo({ interaction, language }: OpeningRequest): string | undefined {
  if (!interaction.guild) return quizTexts[language].notAMember;
  return interaction.appPermissions.has(PermissionFlagsBits.ViewChannel) ? undefined : quizTexts[language].cannotSee;
}

/** Only an edit tells that a message was deleted, and a lobby or a pause may go long without one. */
async function probeChannel(dependencies: Dependencies, { context, api, interaction }: OpeningRequest): Promise<void> {
  const quiz = await openQuizIn(context.db, interaction.channelId);
  if (quiz)
    await withTimeout(PROBE_MS, refresh(dependencies, { ...context, api }, quiz), new Error('no answer')).catch(
      () => {},
    );
}

async function pointTo(
  { live }: Dependencies,
  { context, respond, language }: OpeningRequest,
  quiz: Quiz,
): Promise<void> {
  // The id of a message that was just posted may not be stored yet.
  await live.save(context);
  const messageId = (await findLiveMessage(context.db, liveKeyOf(quiz)))?.message_id;
  return respond.refuse(
    quizTexts[language].busy(messageId ? messageLink(quiz.channel_id, messageId, quiz.realm_id) : undefined),
  );
}

async function open(
  dependencies: Dependencies,
  request: OpeningRequest,
  announce: Announce,
  dictionary: Dictionary,
  terms: Terms,
): Promise<void> {
  const { interaction, context, language, respond } = request;
  const obstacle = obstacleTo(request);
  if (obstacle) return respond.refuse(obstacle);
  await probeChannel(dependencies, request);
  const { channelId, token } = interaction;
  const where = { economyId: economyOf(request).id, channelId, token };
  const list = { dictionary, listName: listName(request, dictionary) };
  const opening = await openLobby(context, { ...where, ...list, host: authorOf(interaction), language, terms });
  if (opening.kind === 'busy') return pointTo(dependencies, request, opening.quiz);
  if (opening.kind !== 'opened') return refuse(request, opening.kind);
  return dependencies.live.post(announce, await currentSnapshot(context, liveQuiz(dependencies), opening.id));
}

export function listsFor(request: Request): Promise<List[]> {
  return playableLists(request.context.db, economyOf(request).id, request.memberId);
}

/** `/quiz` is also where a host gets the results of one whose message is lost. */
export async function runQuiz(dependencies: Dependencies, request: SlashRequest): Promise<void> {
  const { context, memberId, respond } = request;
  const announce = respond.reservePublic();
  const economyId = economyOf(request).id;
  if (!(await refusedBySwitch(request, 'quiz'))) {
    const list = listNamed(request, await listsFor(request), request.interaction.options.getString('dico', true));
    await (list ? open(dependencies, request, announce, list.dictionary, termsIn(request)) : refuse(request, 'noList'));
  }
  const owed = await quizOwedTo(context.db, memberId, economyId);
  if (owed) await respond.privately(owedView(request, owed));
}

/** Whoever presses is the new host, so the list must be one that they could have chosen. */
export async function replay(dependencies: Dependencies, request: ClickRequest, id: string): Promise<void> {
  const { context, memberId, respond } = request;
  const announce = respond.reservePublic();
  if (await refusedBySwitch(request, 'quiz')) return;
  const quiz = await findFinished(context, economyOf(request).id, id);
  if (!quiz) return refuse(request, 'over');
  const list = await findPlayable(context.db, quiz.realm_id, memberId, quiz.dictionary_id);
  if (list) return open(dependencies, request, announce, list, quiz);
  return refuse(request, quiz.host_id === memberId ? 'noList' : 'notYourList');
}

type Press = Request<MessageComponentInteraction | ModalSubmitInteraction>;

interface Receipt {
  readonly token: string;
  readonly at: number;
}

/**
 * Each private receipt lands under the quiz, and three would push it off a phone's screen: so a player's new one
 * removes the one before. They are known in memory only, and a restart leaves one more on show.
 */
export class Receipts {
  /** By quiz and player, the oldest first. */
  readonly #latest = new Map<string, Receipt>();

  /** A refusal takes as much room as a receipt. */
  async refuse(request: Press, quizId: string, kind: Refusal): Promise<void> {
    return this.give(request, quizId, await refusalView(request, kind));
  }

  async give(request: Press, quizId: string, view: View): Promise<void> {
    const { interaction, memberId, context, respond, api } = request;
    await respond.privately(view);
    // After a deferral, the token's own message is the quiz.
    if (respond.isDeferring) return;
    for (const [key, { at }] of this.#latest) {
      if (context.now - at < TOKEN_LIFE_MS) break;
      this.#latest.delete(key);
    }
    const key = `${quizId} ${memberId}`;
    const before = this.#latest.get(key);
    this.#latest.delete(key);
    this.#latest.set(key, { token: interaction.token, at: context.now });
    // If Discord refuses, the receipt stays, which harms nothing.
    if (before)
      await api.byToken.delete(Routes.webhookMessage(api.applicationId, before.token), { auth: false }).catch(() => {});
  }
}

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
      const { context, interaction, language } = request;
      const result = await joinQuiz(context, { id, channel_id: interaction.channelId }, authorOf(interaction));
      return result === 'over'
        ? receipts.refuse(request, id, result)
        : receipts.give(request, id, card('quiet', text(quizTexts[language][result])));
    }),
    routes.choose.onClick((request, { id, position, choice }) =>
      answer(request, keyOf(request, id, position), { choice }),
    ),
    routes.write.onClick(async (request, { id, position }) => {
      const { context, memberId, respond, language } = request;
      const open = await questionFor(context.db, keyOf(request, id, position), memberId);
      if (open.kind !== 'open') return receipts.refuse(request, id, open.kind);
      // On a phone, the form hides the question.
      const hint = shorten(tidyLine(promptOf(open.question, open.question)), HINT_LENGTH);
      const field = { id: FIELD, label: quizTexts[language].formLabel, hint, maxLength: FIELD_LENGTH };
      return respond.openForm(
        form(routes.submit.id({ id, position }), quizTexts[language].formTitle(position + 1), field),
      );
    }),
    routes.submit.onSubmit((request, { id, position }) => {
      const typed = shorten(tidyLine(typedIn(request.interaction, FIELD)), FIELD_LENGTH);
      return identityOf(typed) === ''
        ? receipts.refuse(request, id, 'emptyAnswer')
        : answer(request, keyOf(request, id, position), { typed });
    }),
  ];
}

/** The host's buttons. One that no longer applies changes nothing, and shows the quiz as it stands. */
export function steeringActions(dependencies: Dependencies, receipts: Receipts): Action[] {
  const kind = liveQuiz(dependencies);

  async function steer(
    request: ClickRequest,
    id: string,
    act: (quiz: Quiz) => Promise<Refusal | undefined>,
  ): Promise<void> {
    const later = ticking(request.context);
    const quiz = await findQuizIn(request.context.db, { id, channel_id: request.interaction.channelId });
    const refusal = quiz ? await act(quiz) : 'over';
    if (refusal) return receipts.refuse(request, id, refusal);
    const context = later();
    return dependencies.live.update({ ...request, context }, await currentSnapshot(context, kind, id));
  }

  return [
    routes.start.onClick((request, { id }) =>
      steer(request, id, async (quiz) =>
        quiz.host_id === request.memberId
          ? (await startQuiz(request.context, quiz, request.memberId))?.kind
          : 'hostStarts',
      ),
    ),
    routes.steer.onClick((request, { id, position, order }) =>
      steer(request, id, async (quiz) => {
        const { context, memberId, interaction } = request;
        if (quiz.host_id !== memberId && !managesServer(interaction)) return 'hostSteers';
        const rules: Record<typeof order, Rule> = {
          pause: (current) => paused(current, context.now),
          resume: resumed,
          skip: (current) => skipped(current, position),
          stop: (current) => ended(current, 'stopped', context.now),
        };
        await takeStep(context, quiz, rules[order], { drawsItself: true });
        return undefined;
      }),
    ),
  ];
}

async function withOwnResult(
  request: ClickRequest,
  id: string,
  answer: (result: OwnResult) => Promise<void>,
): Promise<void> {
  const quiz = await findFinished(request.context, economyOf(request).id, id);
  if (!quiz) return refuse(request, 'gone');
  const result = await resultOf(request.context.db, quiz, request.memberId);
  return result ? answer(result) : refuse(request, 'notAPlayer');
}

/** A word that the player has already keeps their own value. */
async function addMissed(request: ClickRequest, result: OwnResult, page: number): Promise<void> {
  const { context, respond, language } = request;
  const words = new Map(
    result.missed
      .filter(hasText)
      .map(indexed)
      .map((word) => [word.identity, word]),
  );
  const imported = await importEntries(context, targetOf(request), [...words.values()], false);
  if (imported.kind !== 'imported') return respond.privately(refusalView_Refusals(request, imported));
  const added = [nameLine(request, imported.dictionary), quizTexts[language].added(imported.added, imported.kept)];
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
    const quiz = await findFinished(context, economyOf(request).id, id);
    if (quiz?.host_id !== memberId) return refuse(request, quiz ? 'hostReads' : 'gone');
    if (await respond.deliverFiles(resultsView(request, await resultsOf(context.db, quiz))))
      await noteResultsTaken(context, quiz);
  }),
];
