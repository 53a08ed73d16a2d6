import { randomInt } from 'node:crypto';
import { characterFor, payReward, withEconomy } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { BATCH_SIZE, inBatches, newId, nextTurn } from '../core/db/queries.ts';
import type { Context, Reader, Scope, Transaction, WriteContext } from '../core/db/store.ts';
import { shardKeyOf, type Shards } from '../core/economy.ts';
import { addLiveMessage, DRAWING_GRACE_MS, markChanged, type Posting } from '../core/live/store.ts';
import { identityOf, lengthOf } from '../core/text.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { entriesAt, loadDictionaries, slotsTakenFrom } from '../dictionary/store.ts';
import { findOffered, publishedLists } from '../lists/service.ts';
import { installStarters, STARTER_LISTS } from '../lists/starters.ts';
import { isStarter, type List } from '../lists/store.ts';
import { loadEconomy, rememberEconomy } from '../settings/settings.ts';
import { TYPED_ANSWER_LIMIT } from '../study/judge.ts';
import { acceptedAnswers, CHOICE_COUNT, drawChoices, judgeInList } from '../study/questions.ts';
import {
  answerOf,
  countOf,
  ended,
  isOver,
  LOBBY_MS,
  mayRefresh,
  paidAmong,
  promptOf,
  rewound,
  started,
  type Question,
  type Quiz,
  type QuizRow,
  type Terms,
  type Transition,
  type Verdict,
} from './rules.ts';
import {
  addAnswer,
  addPlayer,
  closeQuestion,
  economyOfQuiz,
  findOpenQuestion,
  findQuestion,
  findQuiz,
  findQuizIn,
  hasAnswered,
  insertQuestions,
  insertQuiz,
  liveKeyOf,
  openQuizIn,
  openQuizzes,
  playerLocks,
  recordReward,
  scopeOf,
  standingsOf,
  updateQuiz,
  type OpenQuestion,
  type QuestionKey,
  type QuizKey,
} from './store.ts';

// A member may put their own dictionaries to a channel, and what its server offers: not a list followed elsewhere.

export async function playableLists(db: Reader, economyId: string, memberId: string): Promise<List[]> {
  const own = (await loadDictionaries(db, memberId)).map((dictionary) => ({ dictionary }));
  const published = await publishedLists(db, economyId);
  // Enter takes the first suggestion, which must not put a private dictionary on show.
  return [...published, ...STARTER_LISTS, ...own];
}

/** The list of a stored quiz, if this member may still play it. */
export async function findPlayable(
  db: Reader,
  economyId: string,
  memberId: string,
  dictionaryId: string | null,
): Promise<Dictionary | undefined> {
  if (dictionaryId === null) return undefined;
  const own = (await loadDictionaries(db, memberId)).find(({ id }) => id === dictionaryId);
  return own ?? (await findOffered(db, economyId, dictionaryId))?.dictionary;
}

/** After so many entries in a row that cannot be given their choices, the list has too few different answers. */
const FRUITLESS_DRAWS = 8;

async function* shuffledEntries(db: Reader, dictionary: Dictionary): AsyncGenerator<StoredEntry> {
  const slots = await slotsTakenFrom(db, dictionary, 0);
  while (slots.length > 0) {
    const count = Math.min(BATCH_SIZE, slots.length);
    const drawn = Array.from({ length: count }, () => slots.splice(randomInt(slots.length), 1)).flat();
    yield* await entriesAt(db, dictionary, drawn);
    await nextTurn();
  }
}

/** At random, and no prompt twice. There are fewer than `wanted` if the list has no more to give. */
async function drawQuestions(db: Reader, dictionary: Dictionary, terms: Terms): Promise<Question[]> {
  const questions: Question[] = [];
  const prompts = new Set<string>();
  let fruitless = 0;
  for await (const entry of shuffledEntries(db, dictionary)) {
    if (terms.mode === 'typed' && lengthOf(answerOf(terms, entry)) > TYPED_ANSWER_LIMIT) continue;
    const prompt = identityOf(promptOf(terms, entry));
    if (prompts.has(prompt)) continue;
    prompts.add(prompt);
    const asked = { dictionaryId: dictionary.id, side: terms.side, entry };
    const { answers, right } =
      terms.mode === 'typed'
        ? { answers: await acceptedAnswers(db, asked), right: null }
        : await drawChoices(db, asked, Math.random);
    const isWhole = terms.mode === 'typed' || answers.length === CHOICE_COUNT;
    fruitless = isWhole ? 0 : fruitless + 1;
    const { key, value } = entry;
    if (isWhole)
      questions.push({ position: questions.length, key, value, answers, right_choice: right, outcome: null });
    if (questions.length === terms.wanted || fruitless === FRUITLESS_DRAWS) break;
    await nextTurn();
  }
  return questions;
}

/** Undefined if the quiz, as it stands under the lock, calls for no change. */
export type Rule = (quiz: Quiz) => Transition | undefined;

interface StepOptions {
  /** The caller draws the new step, so the redraw job leaves it a moment. */
  readonly drawsItself?: boolean;
  /** What else the step writes. */
  readonly alsoWrite?: (tx: Transaction) => Promise<void>;
}

/** Paying a class takes many statements, so quizzes that end together take turns, and leave connections to others. */
const PAYING: Scope = 'quiz:';

/** The caller holds the quiz's lock. */
export async function saveStep(tx: Transaction, { quiz, closes }: Transition, drawBy: number): Promise<void> {
  const { total, stage, position, paused, deadline, remaining_ms, silent, ending, ended_at } = quiz;
  if (closes) await closeQuestion(tx, quiz.id, position, closes);
  const step = quiz.step + 1;
  await updateQuiz(tx, quiz, {
    total,
    stage,
    position,
    step,
    paused,
    deadline,
    remaining_ms,
    silent,
    ending,
    ended_at,
  });
  await markChanged(tx, liveKeyOf(quiz), drawBy);
}

async function payWinners(context: WriteContext, quiz: Quiz): Promise<void> {
  const winners = paidAmong(await standingsOf(context.tx, quiz.id), quiz);
  await withEconomy(context, economyOfQuiz(quiz), async (economy) => {
    for (const { member_id: id, name } of winners) {
      const amount = await payReward(economy, await characterFor(economy, { id, name }), 'win', false);
      await recordReward(context.tx, quiz.id, id, amount);
    }
  });
}

/** Applies a rule in one transaction, and says whether it changed anything. Only the last step locks any gold. */
export function takeStep(context: Context, key: QuizKey, rule: Rule, options: StepOptions = {}): Promise<boolean> {
  const { write, now, calendar } = context;

  async function attempt(economy?: Scope): Promise<boolean> {
    const result = await write(
      economy ? [PAYING, scopeOf(key), economy] : [scopeOf(key)],
      async (tx): Promise<boolean | Scope> => {
        const before = await findQuizIn(tx, key);
        const transition = before && rule(before);
        if (!transition) return false;
        const { quiz } = transition;
        const mayPay = isOver(quiz) && before.stage !== 'lobby';
        if (mayPay && !economy) return `economy:${quiz.realm_id}`;
        await options.alsoWrite?.(tx);
        await saveStep(tx, transition, options.drawsItself ? now + DRAWING_GRACE_MS : now);
        if (mayPay) await payWinners({ tx, now, calendar }, quiz);
        return true;
      },
    );
    return typeof result === 'boolean' ? result : attempt(result);
  }

  return attempt();
}

interface Invitation extends Posting {
  readonly economyId: string;
  readonly host: Member;
  readonly language: Quiz['language'];
  readonly dictionary: Dictionary;
  /** In that language. */
  readonly listName: string;
  readonly terms: Terms;
}

/** `emptyList` has no entry, `tooFewAnswers` cannot fill the choices, and `answersTooLong` has none to type. */
type ListRefusal = { readonly kind: 'noList' | 'emptyList' | 'tooFewAnswers' | 'answersTooLong' };

type Opening =
  { readonly kind: 'opened'; readonly id: string } | { readonly kind: 'busy'; readonly quiz: Quiz } | ListRefusal;

function unplayable(dictionary: Dictionary, { mode }: Terms): ListRefusal {
  return { kind: dictionary.size === 0 ? 'emptyList' : mode === 'choice' ? 'tooFewAnswers' : 'answersTooLong' };
}

function lobbyOf(invitation: Invitation, now: number): QuizRow {
  const { economyId, channelId, host, language, dictionary, listName, terms } = invitation;
  const { wanted, seconds, side, mode } = terms;
  return {
    id: newId(),
    realm_id: economyId,
    shard_key: shardKeyOf(economyId),
    channel_id: channelId,
    language,
    host_id: host.id,
    host_name: host.name,
    dictionary_id: dictionary.id,
    author_id: isStarter(dictionary) ? null : dictionary.owner_id,
    list_name: listName,
    wanted,
    total: Math.min(wanted, dictionary.size),
    seconds,
    side,
    mode,
    stage: 'lobby',
    position: 0,
    step: 0,
    paused: 0,
    deadline: now + LOBBY_MS,
    remaining_ms: LOBBY_MS,
    silent: 0,
    shown_at: now,
    shown_count: 0,
    erased_players: 0,
    ending: null,
    ended_at: null,
    results_owed: 0,
  };
}

/** One question is drawn for nothing, so that a list that gives none is refused before anyone waits for it. */
export async function openLobby(context: Context, invitation: Invitation): Promise<Opening> {
  const { db, write, now } = context;
  const { dictionary, terms } = invitation;
  if (isStarter(dictionary)) await installStarters(context);
  if ((await drawQuestions(db, dictionary, { ...terms, wanted: 1 })).length === 0) return unplayable(dictionary, terms);
  const lobby = lobbyOf(invitation, now);
  const economy = economyOfQuiz(lobby);
  return write([scopeOf(lobby), { shared: `economy:${economy.id}` }], async (tx): Promise<Opening> => {
    const quiz = await openQuizIn(tx, lobby.channel_id);
    if (quiz) return { kind: 'busy', quiz };
    await rememberEconomy(tx, await loadEconomy(tx, economy));
    await insertQuiz(tx, lobby);
    await addLiveMessage(tx, now, liveKeyOf(lobby), economy, invitation);
    return { kind: 'opened', id: lobby.id };
  });
}

export function joinQuiz(
  { write }: Context,
  key: QuizKey,
  member: Member,
): Promise<'joined' | 'alreadyJoined' | 'over'> {
  return write(playerLocks(key), async (tx) => {
    const quiz = await findQuizIn(tx, key);
    if (!quiz || isOver(quiz)) return 'over';
    return (await addPlayer(tx, quiz.id, member.id, member.name)) ? 'joined' : 'alreadyJoined';
  });
}

/** Copies the questions, and opens the first. The list is read again: it may have changed, or been withdrawn. */
export async function startQuiz(context: Context, quiz: Quiz, hostId: string): Promise<ListRefusal | undefined> {
  if (quiz.stage !== 'lobby') return undefined;
  const dictionary = await findPlayable(context.db, quiz.realm_id, hostId, quiz.dictionary_id);
  if (!dictionary) return { kind: 'noList' };
  const questions = await drawQuestions(context.db, dictionary, quiz);
  if (questions.length === 0) return unplayable(dictionary, quiz);
  await takeStep(context, quiz, (current) => started(current, questions.length), {
    drawsItself: true,
    alsoWrite: (tx) => insertQuestions(tx, quiz.id, questions),
  });
  return undefined;
}

export type Given = { readonly choice: number } | { readonly typed: string };

type AnswerRefusal = { readonly kind: 'closed' | 'alreadyAnswered' };

/** It holds no verdict. */
type Recorded = { readonly kind: 'recorded'; readonly answer: string };

/** The question, if this member can still answer it. */
export async function questionFor(
  db: Reader,
  key: QuestionKey,
  memberId: string,
): Promise<{ readonly kind: 'open'; readonly question: OpenQuestion } | AnswerRefusal> {
  const question = await findOpenQuestion(db, key);
  if (!question) return { kind: 'closed' };
  const isDone = await hasAnswered(db, { quiz_id: key.id, position: key.position, member_id: memberId });
  return isDone ? { kind: 'alreadyAnswered' } : { kind: 'open', question };
}

async function verdictOn(db: Reader, question: OpenQuestion, given: Given): Promise<Verdict> {
  if ('choice' in given) return given.choice === question.right_choice ? 'right' : 'wrong';
  const list = { dictionaryId: question.dictionary_id ?? '', side: question.side };
  return (await judgeInList(db, list, question.answers, given.typed)).verdict;
}

/** Judged before its transaction, which shares the quiz's lock with the other answers. Answering is also joining. */
export async function answerQuestion(
  { db, write }: Context,
  key: QuestionKey,
  member: Member,
  given: Given,
): Promise<Recorded | AnswerRefusal> {
  const question = await findOpenQuestion(db, key);
  const choice = 'choice' in given ? given.choice : null;
  const answer = 'choice' in given ? question?.answers[given.choice] : given.typed;
  // In writing, `answers` holds the right ones, which a receipt must never echo.
  if (!question || answer === undefined || (question.mode === 'typed') !== (choice === null)) return { kind: 'closed' };
  const verdict = await verdictOn(db, question, given);
  const row = { quiz_id: key.id, position: key.position, member_id: member.id, choice, verdict };
  return write(playerLocks(key), async (tx): Promise<Recorded | AnswerRefusal> => {
    const added = await addAnswer(tx, row);
    if (!added) return { kind: (await hasAnswered(tx, row)) ? 'alreadyAnswered' : 'closed' };
    if (!added.joined) await addPlayer(tx, key.id, member.id, member.name);
    return { kind: 'recorded', answer };
  });
}

// A quiz's clock runs only while its players can see it.

/** Discord shows times to the second. */
const SHOWN_PRECISION_MS = 1000;
/** No count is equal to it. */
const STALE = -1;

/** Starts the clock of a step that Discord has just shown for the first time, as closing at `closesAt`. */
export async function noteShown({ write, now }: Context, shown: Quiz, closesAt: number): Promise<void> {
  if (isOver(shown)) return;
  await write([{ shared: scopeOf(shown) }], async (tx) => {
    const quiz = await findQuiz(tx, shown.id);
    if (quiz?.step !== shown.step) return;
    const deadline = quiz.deadline ?? now + quiz.remaining_ms;
    const shown_count = deadline - closesAt > SHOWN_PRECISION_MS ? STALE : countOf(shown);
    await updateQuiz(tx, quiz, { deadline, shown_at: now, shown_count });
  });
}

/** Has the message drawn again within its step. False if that is too soon. The caller draws it. */
export function askRefresh({ write, now }: Context, { id, channel_id }: Quiz): Promise<boolean> {
  return write([{ shared: scopeOf({ channel_id }) }], async (tx) => {
    const quiz = await findQuiz(tx, id);
    if (!quiz || !mayRefresh(quiz, now)) return false;
    await updateQuiz(tx, quiz, { shown_at: now, shown_count: countOf(quiz) });
    await markChanged(tx, liveKeyOf(quiz), now + DRAWING_GRACE_MS);
    return true;
  });
}

/** An outage counts against nobody: each step that it cut is shown again, with all its time. */
export async function rewindQuizzes({ db, write, now }: Context, shards: Shards): Promise<void> {
  await inBatches(await openQuizzes(db, shards), (batch) =>
    write(batch.map(scopeOf), async (tx) => {
      for (const { id } of batch) {
        const quiz = await findQuiz(tx, id);
        const transition = quiz && rewound(quiz, now);
        if (transition) await saveStep(tx, transition, now);
      }
    }),
  );
}

/** Ends a quiz whose message Discord refuses for good, and keeps its results for the host. */
export async function loseQuiz(context: Context, id: string): Promise<void> {
  const { db, write, now } = context;
  const quiz = await findQuiz(db, id);
  if (!quiz) return;
  await takeStep(context, quiz, (current) => ended(current, 'lost', now));
  if (quiz.players === 0 || !(await findQuestion(db, id, 0))) return;
  await write([], (tx) => updateQuiz(tx, quiz, { results_owed: 1 }));
}
