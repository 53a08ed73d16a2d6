// What /quiz and each of its buttons do: opening a lobby, playing, the host's controls, and reading the results.
// A press on an answer goes to `answerQuestion` in src/quiz/service.ts, which judges and stores it. No handler moves
// the quiz on when time is up: a job in live.ts sends `takeStep` a tick, which reveals the answer and finally pays.

import { messageLink, PermissionFlagsBits, Routes } from 'discord.js';
import { TOKEN_LIFE_MS } from '../../src/core/discord/api.ts';
import {
  authorOf,
  economyOf,
  managesServer,
  type ClickRequest,
  type CompleteRequest,
  type FormRequest,
  type Request,
  type SlashRequest,
} from '../../src/core/discord/request.ts';
import type { Announce } from '../../src/core/discord/responder.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { refusedByThread } from '../../src/core/discord/threads.ts';
import { card, form, formFieldValue, refusal, row, text, type Choice, type View } from '../../src/core/discord/view.ts';
import type { Link } from '../../src/core/i18n/language.ts';
import { currentSnapshot } from '../../src/core/live/messages.ts';
import { findLiveMessage } from '../../src/core/live/store.ts';
import { foldCase, onOneLine, shorten, tidyLine } from '../../src/core/text.ts';
import { withRunningClock, withTimeout } from '../../src/core/time.ts';
import type { Chapter } from '../../src/dictionary/chapters.ts';
import { importEntries } from '../../src/dictionary/import.ts';
import { indexEntry, type Dictionary } from '../../src/dictionary/rules.ts';
import {
  findPlayable,
  mayPlayUnpublished,
  asSeenByHost,
  offeredLists,
  openLobby,
  playableLists,
  startQuiz,
  type QuizHost,
} from '../../src/quiz/lobby.ts';
import {
  findFinished,
  findOwedResults,
  loadHostResults,
  loadPlayerResult,
  markResultsDownloaded,
  type PlayerResult,
} from '../../src/quiz/results.ts';
import { hasText, promptOf, QUIZ_QUESTIONS, QUIZ_SECONDS, type Quiz, type QuizTerms } from '../../src/quiz/rules.ts';
import { answerQuestion, joinQuiz, takeStep, type PlayerAnswer } from '../../src/quiz/service.ts';
import { findOpenQuestion, findOpenQuiz, findQuizIn, hasAnswered, quizMessageKey } from '../../src/quiz/store.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import { destinationLine, unpublishedTargetOf } from '../dictionary/access.ts';
import { chapterChoices, withChapter } from '../dictionary/chapters.ts';
import { dicoRefusalView, listName, undoButton } from '../dictionary/views.ts';
import type { Dependencies } from '../feature.ts';
import { listChoices, listNamedSoFar, withListNamed } from '../lists/picker.ts';
import { refusedBySwitch, settingsIn } from '../settings/switches.ts';
import { sideIn } from '../study/handlers.ts';
import { liveQuiz, refreshQuiz } from './live.ts';
import { quizTexts, type QuizTexts } from './texts.ts';
import { hostResultsView, mistakesView, owedResultsView, quizRoutes, receiptView } from './views.ts';

type QuizRefusal = keyof QuizTexts['refusals'];

export function quizActions(dependencies: Dependencies): Action[] {
  const receipts = new Receipts();
  return [...playerActions(receipts), ...hostActions(dependencies, receipts), ...endActions(dependencies)];
}

// Opening a lobby

function hostOf(request: Request): QuizHost {
  const { interaction } = request;
  return { ...authorOf(interaction), economyId: economyOf(request).id, isManager: managesServer(interaction) };
}

/** Leaves out what would be refused. The command still finds those by name, so that it can say why. */
export async function completeQuiz(request: CompleteRequest): Promise<Choice[]> {
  const [{ db }, { options }, host] = [request.context, request.interaction, hostOf(request)];
  const lists = await ((await mayPlayUnpublished(db, host))
    ? playableLists(db, host)
    : offeredLists(db, host.economyId));
  if (options.getFocused(true).name !== 'chapitre') return listChoices(request, lists);
  const list = options.getString('dico') && listNamedSoFar(request, lists);
  return list ? chapterChoices(request, asSeenByHost(host, list.dictionary)) : [];
}

export async function runQuiz(dependencies: Dependencies, request: SlashRequest): Promise<void> {
  const { context, interaction, memberId, respond } = request;
  const announce = respond.reservePublic();
  if (!(await refusedBySwitch(request, 'quiz'))) {
    const lists = await playableLists(context.db, hostOf(request));
    await withListNamed(request, lists, interaction.options.getString('dico', true), (list) =>
      list
        ? withChapter(request, asSeenByHost(hostOf(request), list.dictionary), (chapter) =>
            postLobby(dependencies, request, announce, list.dictionary, readTerms(request, chapter)),
          )
        : refuseQuiz(request, 'noList'),
    );
  }
  // If an earlier quiz lost its message, its host has no other button to get the results from.
  const owed = await findOwedResults(context.db, memberId, economyOf(request).id);
  if (owed) await respond.privately(owedResultsView(request, owed));
}

function readTerms(request: SlashRequest, chapter: Chapter | undefined): QuizTerms {
  const { options } = request.interaction;
  const within = (name: string, { min, usual, max }: Record<'min' | 'usual' | 'max', number>): number =>
    Math.min(max, Math.max(min, options.getInteger(name) ?? usual));
  return {
    wanted: within('questions', QUIZ_QUESTIONS),
    seconds: within('secondes', QUIZ_SECONDS),
    side: sideIn(request),
    mode: options.getString('mode') === 'ecrit' ? 'typed' : 'choice',
    chapter: chapter?.name ?? null,
    chapter_id: chapter?.id ?? null,
  };
}

/** Short enough that the command can still be answered in public afterwards. */
const PROBE_MS = 1000;

async function postLobby(
  dependencies: Dependencies,
  request: SlashRequest | ClickRequest,
  announce: Announce,
  dictionary: Dictionary,
  terms: QuizTerms,
): Promise<void> {
  const { interaction, context, language, respond, api } = request;
  const { channelId, token } = interaction;
  const { live } = dependencies;
  const t = quizTexts[language];
  // A quiz can outlast its interaction's token, and the bot must then edit it with its own rights in the channel.
  if (!interaction.guild) return respond.refuse(t.notAMember);
  if (await refusedByThread(request)) return;
  if (!interaction.appPermissions.has(PermissionFlagsBits.ViewChannel)) return respond.refuse(t.cannotSee);

  // Try to edit the other quiz's message: only that detects a deleted one, whose quiz must not block the channel.
  const other = await findOpenQuiz(context.db, channelId);
  const probe = other && refreshQuiz(dependencies, { ...context, api }, other);
  if (probe) await withTimeout(PROBE_MS, probe, new Error('no answer')).catch(() => {});

  const list = { dictionary, listName: listName(request, dictionary) };
  const host = hostOf(request);
  const result = await openLobby(context, { channelId, token, host, language, terms, ...list });
  if (result.kind === 'opened')
    return live.post(announce, await currentSnapshot(context, liveQuiz(dependencies), result.id));
  if (result.kind !== 'busy') return refuseQuiz(request, result.kind);
  // The other quiz may have just been posted, in which case the id of its message is not stored yet.
  await live.save(context);
  const messageId = (await findLiveMessage(context.db, quizMessageKey(result)))?.message_id;
  return respond.refuse(t.busy(messageId ? messageLink(channelId, messageId, host.economyId) : undefined));
}

// Playing

const ANSWER_FIELD = 'reponse';
/** Leaves room for an article or a second meaning beside the longest answer. */
const ANSWER_LENGTH = 2 * TYPED_ANSWER_LIMIT;
/** Discord's limit for the line under a field's label. */
const HINT_LENGTH = 100;

/** These reply in private. They leave the quiz's message to the job, so that many answers cost a single edit. */
function playerActions(receipts: Receipts): Action[] {
  async function record(
    request: ClickRequest | FormRequest,
    id: string,
    position: number,
    answer: PlayerAnswer,
  ): Promise<void> {
    const { context, interaction } = request;
    const key = { id, position, channel_id: interaction.channelId ?? '' };
    const result = await answerQuestion(context, key, authorOf(interaction), answer);
    if (result.kind !== 'recorded') return receipts.refuse(request, id, result.kind);
    return receipts.send(request, id, receiptView(request, position, result.text));
  }

  return [
    quizRoutes.join.onClick(async (request, { id }) => {
      const { context, interaction, language } = request;
      const result = await joinQuiz(context, { id, channel_id: interaction.channelId }, authorOf(interaction));
      if (result === 'over') return receipts.refuse(request, id, result);
      return receipts.send(request, id, card('quiet', text(quizTexts[language][result])));
    }),

    // A multiple-choice quiz has a button for each choice.
    quizRoutes.choose.onClick((request, { id, position, choice }) => record(request, id, position, { choice })),

    // A typed quiz has one button, which opens a form.
    quizRoutes.write.onClick(async (request, { id, position }) => {
      const { context, interaction, memberId, respond } = request;
      const t = quizTexts[request.language];
      const key = { id, position, channel_id: interaction.channelId };
      const question = await findOpenQuestion(context.db, key);
      if (!question) return receipts.refuse(request, id, 'closed');
      if (await hasAnswered(context.db, key, memberId)) return receipts.refuse(request, id, 'alreadyAnswered');
      // On a phone the form hides the question, so it repeats it.
      const hint = shorten(onOneLine(promptOf(question, question)), HINT_LENGTH);
      const field = { id: ANSWER_FIELD, label: t.formLabel, hint, maxLength: ANSWER_LENGTH };
      return respond.openForm(form(quizRoutes.submit.id({ id, position }), t.formTitle(position + 1), field));
    }),
    quizRoutes.submit.onSubmit((request, { id, position }) => {
      const typed = shorten(tidyLine(formFieldValue(request.interaction, ANSWER_FIELD)), ANSWER_LENGTH);
      if (foldCase(typed) === '') return receipts.refuse(request, id, 'emptyAnswer');
      return record(request, id, position, { typed });
    }),
  ];
}

// The host's controls

/** A button that no longer applies changes nothing, and shows the quiz as it stands. */
function hostActions(dependencies: Dependencies, receipts: Receipts): Action[] {
  const kind = liveQuiz(dependencies);

  async function control(
    request: ClickRequest,
    id: string,
    act: (quiz: Quiz) => Promise<QuizRefusal | undefined>,
  ): Promise<void> {
    const later = withRunningClock(request.context);
    const quiz = await findQuizIn(request.context.db, { id, channel_id: request.interaction.channelId });
    const refused = quiz ? await act(quiz) : 'over';
    if (refused) return receipts.refuse(request, id, refused);
    const context = later();
    return dependencies.live.update({ ...request, context }, await currentSnapshot(context, kind, id));
  }

  return [
    quizRoutes.start.onClick((request, { id }) =>
      control(request, id, async (quiz) => {
        if (quiz.host_id !== request.memberId) return 'hostStarts';
        const problem = await startQuiz(request.context, quiz, hostOf(request));
        return problem === 'managersOnly' ? 'managersOnlyNow' : problem;
      }),
    ),
    quizRoutes.control.onClick((request, { id, position, action }) =>
      control(request, id, async (quiz) => {
        const { context, memberId, interaction } = request;
        if (quiz.host_id !== memberId && !managesServer(interaction)) return 'hostControls';
        await takeStep(
          context,
          quiz,
          action === 'stop' ? { kind: 'end', ending: 'stopped' } : { kind: action, position },
        );
        return undefined;
      }),
    ),
  ];
}

// After the quiz

function endActions(dependencies: Dependencies): Action[] {
  return [
    quizRoutes.mistakes.onClick((request, { id }) =>
      withPlayerResult(request, id, (result) => request.respond.privately(mistakesView(request, result, 0))),
    ),
    quizRoutes.turn.onClick((request, { id, page }) =>
      withPlayerResult(request, id, (result) => request.respond.inPlace(mistakesView(request, result, page))),
    ),
    quizRoutes.add.onClick((request, { id, page }) =>
      withPlayerResult(request, id, (result) => addMissedWords(request, result, page)),
    ),
    quizRoutes.results.onClick(async (request, { id }) => {
      const { context, memberId, respond } = request;
      const quiz = await findFinished(context, economyOf(request).id, id);
      if (quiz?.host_id !== memberId) return refuseQuiz(request, quiz ? 'hostReads' : 'gone');
      const view = hostResultsView(request, await loadHostResults(context.db, quiz));
      if (await respond.deliverFiles(view)) await markResultsDownloaded(context, quiz);
    }),
    quizRoutes.replay.onClick(async (request, { id }) => {
      const { context, memberId, respond } = request;
      const announce = respond.reservePublic();
      if (await refusedBySwitch(request, 'quiz')) return;
      const quiz = await findFinished(context, economyOf(request).id, id);
      if (!quiz) return refuseQuiz(request, 'over');
      // Whoever presses is the new host, so the list must be one that they could have chosen.
      const dictionary = await findPlayable(context.db, quiz, memberId);
      if (!dictionary) return refuseQuiz(request, quiz.host_id === memberId ? 'noList' : 'notYourList');
      const { wanted, seconds, side, mode, chapter, chapter_id } = quiz;
      return postLobby(dependencies, request, announce, dictionary, {
        wanted,
        seconds,
        side,
        mode,
        chapter,
        chapter_id,
      });
    }),
  ];
}

async function withPlayerResult(
  request: ClickRequest,
  id: string,
  show: (result: PlayerResult) => Promise<void>,
): Promise<void> {
  const quiz = await findFinished(request.context, economyOf(request).id, id);
  if (!quiz) return refuseQuiz(request, 'gone');
  const result = await loadPlayerResult(request.context.db, quiz, request.memberId);
  return result ? show(result) : refuseQuiz(request, 'notAPlayer');
}

/** Adds the missed words and their notes to an unpublished dictionary. A word that is already there stays as it is. */
async function addMissedWords(request: ClickRequest, result: PlayerResult, page: number): Promise<void> {
  const { context, respond, language } = request;
  const words = result.missed.filter(hasText).map(indexEntry);
  const distinct = new Map(words.map((word) => [word.identity, word]));
  const imported = await importEntries(context, unpublishedTargetOf(request), [...distinct.values()], false);
  if (imported.kind !== 'imported') return respond.privately(dicoRefusalView(request, imported));
  const { dictionary, added, kept } = imported;
  const outcome = [
    text(await destinationLine(request, dictionary), quizTexts[language].added(added, kept)),
    row(added > 0 && undoButton(request, dictionary)),
  ];
  return respond.inPlace(mistakesView(request, result, page, outcome));
}

// Private replies

/** Hints suggest running /quiz, so they are omitted if the server has switched it off. Existing buttons still work. */
async function explainRefusal(request: Request, kind: QuizRefusal): Promise<View> {
  const t = quizTexts[request.language];
  const hints: Partial<Record<QuizRefusal, (link: Link) => string>> = t.hints;
  const cause = t.refusals[kind](request.link);
  const hint = hints[kind]?.(request.link);
  return refusal(hint && (await settingsIn(request)).quiz ? `${cause} ${hint}` : cause);
}

async function refuseQuiz(request: Request, kind: QuizRefusal): Promise<void> {
  return request.respond.privately(await explainRefusal(request, kind));
}

/**
 * Sends a player's private replies, deleting their previous one each time: replies appear under the quiz, and three
 * would push it off a phone's screen. They are tracked only in memory, so a restart just leaves one extra on screen.
 */
class Receipts {
  /** By quiz and player, the oldest first. */
  readonly #latest = new Map<string, { readonly token: string; readonly at: number }>();

  async refuse(request: ClickRequest | FormRequest, quizId: string, kind: QuizRefusal): Promise<void> {
    return this.send(request, quizId, await explainRefusal(request, kind));
  }

  async send(request: ClickRequest | FormRequest, quizId: string, view: View): Promise<void> {
    const { interaction, memberId, context, respond, api } = request;
    await respond.privately(view);
    // After a deferral, deleting by this token would delete the quiz's own message.
    if (respond.isDeferring) return;
    for (const [key, { at }] of this.#latest) {
      if (context.now - at < TOKEN_LIFE_MS) break;
      this.#latest.delete(key);
    }
    const key = `${quizId} ${memberId}`;
    const before = this.#latest.get(key);
    this.#latest.delete(key);
    this.#latest.set(key, { token: interaction.token, at: context.now });
    // If Discord refuses, the old reply stays, which does no harm.
    if (before)
      await api.byToken.delete(Routes.webhookMessage(api.applicationId, before.token), { auth: false }).catch(() => {});
  }
}
