// What happens to a quiz, in order: its lobby opens, it starts, players answer, it steps on, and its winners are paid.
// Each change is one transaction. The state machine, the points and the ranking that they apply are in rules.ts.

import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import { characterFor, payReward, withEconomy } from '../character/purse.ts';
import type { Member } from '../character/rules.ts';
import { BATCH_SIZE, inBatches, insertRows, newId, nextTurn, prepared } from '../core/db/queries.ts';
import type { Context, Lock, Reader, Scope, Transaction, WriteContext } from '../core/db/store.ts';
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
  countToShow,
  LOBBY_MS,
  mayRefresh,
  nextStep,
  promptOf,
  rankPlayers,
  solutionOf,
  winnersToPay,
} from './rules.ts';
import type {
  Quiz,
  QuizEvent,
  QuizQuestion,
  QuizRow,
  QuizStanding,
  QuizTerms,
  QuizVerdict,
  Transition,
} from './rules.ts';
import {
  findOpenQuestion,
  findOpenQuiz,
  findQuestion,
  findQuiz,
  findQuizIn,
  hasAnswered,
  insertPlayer,
  listOpenQuizzes,
  quizLock,
  quizMessageKey,
  updateQuiz,
} from './store.ts';
import type { OpenQuestion, QuestionKey, QuizAnswerRow, QuizKey } from './store.ts';

// Choosing a list, and drawing questions from it

/** A host may play the server's lists and their own dictionaries, but not a list that they follow from elsewhere. */
export async function playableLists(db: Reader, economyId: string, memberId: string): Promise<List[]> {
  const own = (await loadDictionaries(db, memberId)).map((dictionary) => ({ dictionary }));
  // Their own come last: Enter takes the first suggestion, which must not put a private dictionary on show.
  return [...(await publishedLists(db, economyId)), ...STARTER_LISTS, ...own];
}

/** The list of a stored quiz, if this member may still play it. */
export async function findPlayable(db: Reader, quiz: Quiz, memberId: string): Promise<Dictionary | undefined> {
  if (quiz.dictionary_id === null) return undefined;
  const own = (await loadDictionaries(db, memberId)).find(({ id }) => id === quiz.dictionary_id);
  return own ?? (await findOffered(db, quiz.realm_id, quiz.dictionary_id))?.dictionary;
}

async function* shuffledEntries(db: Reader, dictionary: Dictionary): AsyncGenerator<StoredEntry> {
  const slots = await slotsTakenFrom(db, dictionary, 0);
  while (slots.length > 0) {
    const count = Math.min(BATCH_SIZE, slots.length);
    const drawn = Array.from({ length: count }, () => slots.splice(randomInt(slots.length), 1)).flat();
    yield* await entriesAt(db, dictionary, drawn);
    await nextTurn();
  }
}

/** If this many entries in a row cannot be given their choices, the list has too few different answers. */
const FAILED_DRAWS_LIMIT = 8;

/** Draws at random, and never the same prompt twice. It gives fewer than `wanted` if the list runs out. */
async function drawQuestions(db: Reader, dictionary: Dictionary, terms: QuizTerms): Promise<QuizQuestion[]> {
  const isTyped = terms.mode === 'typed';
  const questions: QuizQuestion[] = [];
  const prompts = new Set<string>();
  let failures = 0;
  for await (const entry of shuffledEntries(db, dictionary)) {
    const prompt = identityOf(promptOf(terms, entry));
    if (prompts.has(prompt) || (isTyped && lengthOf(solutionOf(terms, entry)) > TYPED_ANSWER_LIMIT)) continue;
    prompts.add(prompt);
    const asked = { dictionaryId: dictionary.id, side: terms.side, entry };
    const { answers, right } = isTyped
      ? { answers: await acceptedAnswers(db, asked), right: null }
      : await drawChoices(db, asked, Math.random);
    if (isTyped || answers.length === CHOICE_COUNT) {
      const { key, value } = entry;
      questions.push({ position: questions.length, key, value, answers, right_choice: right, outcome: null });
      failures = 0;
    } else failures++;
    if (questions.length === terms.wanted || failures === FAILED_DRAWS_LIMIT) break;
    await nextTurn();
  }
  return questions;
}

type ListProblem = 'noList' | 'emptyList' | 'tooFewAnswers' | 'answersTooLong';

function whyNoQuestions({ size }: Dictionary, { mode }: QuizTerms): ListProblem {
  return size === 0 ? 'emptyList' : mode === 'choice' ? 'tooFewAnswers' : 'answersTooLong';
}

// The lobby

interface NewQuiz extends Posting {
  readonly economyId: string;
  readonly host: Member;
  readonly language: Quiz['language'];
  readonly dictionary: Dictionary;
  readonly listName: string;
  readonly terms: QuizTerms;
}

type LobbyResult = { readonly kind: 'opened' | 'busy'; readonly id: string } | { readonly kind: ListProblem };

/** Opens a lobby, unless the channel is `busy` with another quiz, whose id is then given. */
export async function openLobby(context: Context, newQuiz: NewQuiz): Promise<LobbyResult> {
  const { db, write, now } = context;
  const { economyId, channelId, host, dictionary, terms } = newQuiz;
  if (isStarter(dictionary)) await installStarters(context);
  // A trial draw refuses an unplayable list now, before anyone has waited for it.
  const [trial] = await drawQuestions(db, dictionary, { ...terms, wanted: 1 });
  if (!trial) return { kind: whyNoQuestions(dictionary, terms) };

  const lobby: QuizRow = {
    ...terms,
    id: newId(),
    realm_id: economyId,
    shard_key: shardKeyOf(economyId),
    channel_id: channelId,
    language: newQuiz.language,
    host_id: host.id,
    host_name: host.name,
    dictionary_id: dictionary.id,
    author_id: isStarter(dictionary) ? null : dictionary.owner_id,
    list_name: newQuiz.listName,
    total: Math.min(terms.wanted, dictionary.size),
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
  const economy = { id: economyId, isServer: true };
  return write([quizLock(lobby), { shared: `economy:${economyId}` }], async (tx): Promise<LobbyResult> => {
    const other = await findOpenQuiz(tx, channelId);
    if (other) return { kind: 'busy', id: other.id };
    await rememberEconomy(tx, await loadEconomy(tx, economy));
    await tx.insertInto('quizzes').values(lobby).execute();
    await addLiveMessage(tx, now, quizMessageKey(lobby), economy, newQuiz);
    return { kind: 'opened', id: lobby.id };
  });
}

/** The second lock makes the players of all quizzes one crowd, which cannot take every database connection. */
function playerLocks(key: QuizKey): Lock[] {
  return [{ shared: quizLock(key) }, { shared: 'quiz:players' }];
}

export function joinQuiz(context: Context, key: QuizKey, member: Member): Promise<'joined' | 'alreadyJoined' | 'over'> {
  return context.write(playerLocks(key), async (tx) => {
    const quiz = await findQuizIn(tx, key);
    if (!quiz || quiz.stage === 'over') return 'over';
    const { numAffectedRows } = await insertPlayer(tx, { quiz_id: quiz.id, member_id: member.id, name: member.name });
    return numAffectedRows ? 'joined' : 'alreadyJoined';
  });
}

/** Draws the questions and opens the first. The list is checked again, since it may have changed or been withdrawn. */
export async function startQuiz(context: Context, quiz: Quiz, hostId: string): Promise<ListProblem | undefined> {
  if (quiz.stage !== 'lobby') return undefined;
  const dictionary = await findPlayable(context.db, quiz, hostId);
  if (!dictionary) return 'noList';
  const questions = await drawQuestions(context.db, dictionary, quiz);
  if (questions.length === 0) return whyNoQuestions(dictionary, quiz);
  await takeStep(context, quiz, { kind: 'start', questions });
  return undefined;
}

// Answering

export type PlayerAnswer = { readonly choice: number } | { readonly typed: string };

/** `text` is what the player answered. The verdict stays secret until the reveal. */
type AnswerResult =
  { readonly kind: 'recorded'; readonly text: string } | { readonly kind: 'closed' | 'alreadyAnswered' };

/** Judges an answer and stores its verdict. A player's first answer is final, and it also joins them to the quiz. */
export async function answerQuestion(
  { db, write }: Context,
  key: QuestionKey,
  member: Member,
  answer: PlayerAnswer,
): Promise<AnswerResult> {
  const question = await findOpenQuestion(db, key);
  // A choice is refused in a typed quiz, where `answers` holds the right ones, which the receipt would give away.
  if (question?.mode !== ('choice' in answer ? 'choice' : 'typed')) return { kind: 'closed' };
  const text = 'choice' in answer ? question.answers[answer.choice] : answer.typed;
  if (text === undefined) return { kind: 'closed' };

  const verdict = await judgeAnswer(db, question, answer);
  const player = { quiz_id: key.id, member_id: member.id };
  const row = { ...player, position: key.position, choice: 'choice' in answer ? answer.choice : null, verdict };
  return write(playerLocks(key), async (tx): Promise<AnswerResult> => {
    const [stored] = (await insertAnswer(tx, row)).rows;
    if (!stored) return { kind: (await hasAnswered(tx, key, member.id)) ? 'alreadyAnswered' : 'closed' };
    if (!stored.hasJoined) await insertPlayer(tx, { ...player, name: member.name });
    return { kind: 'recorded', text };
  });
}

/**
 * A choice is right or wrong. Typed text goes to the judge that flashcards use, which says `right` for any accepted
 * answer or one of its meanings, whatever the case, spacing and punctuation. It says `almost` for wrong accents, a
 * missing article or one mistyped letter in a long word, unless that spells another answer of the list; else `wrong`.
 */
async function judgeAnswer(db: Reader, question: OpenQuestion, answer: PlayerAnswer): Promise<QuizVerdict> {
  if ('choice' in answer) return answer.choice === question.right_choice ? 'right' : 'wrong';
  const list = { dictionaryId: question.dictionary_id ?? '', side: question.side };
  return (await judgeInList(db, list, question.answers, answer.typed)).verdict;
}

/**
 * Stores nothing if the question has closed meanwhile, or if the player has already answered it.
 * It is a single statement, because a whole class sends it at once.
 */
const insertAnswer = prepared((tx: Transaction, { quiz_id, position, member_id, choice, verdict }: QuizAnswerRow) => {
  const hasJoined = sql<number>`(select count(*) from quiz_players where quiz_id = ${quiz_id} and member_id = ${member_id})`;
  return tx
    .insertInto('quiz_answers')
    .columns(['quiz_id', 'position', 'member_id', 'choice', 'verdict'])
    .expression(
      sql`select id, position, ${member_id}, cast(${choice} as integer), ${verdict} from quizzes
        where id = ${quiz_id} and position = ${position} and stage = 'question'`,
    )
    .onConflict((conflict) => conflict.doNothing())
    .returning(hasJoined.as('hasJoined'));
});

// Stepping on, ranking and paying

/** Paying a class takes many statements, so quizzes that end together take turns and leave connections to others. */
const PAYING_LOCK: Scope = 'quiz:';

/**
 * Applies an event and says whether the quiz changed. The step that ends a started quiz, even early, also pays.
 * The caller normally redraws the message itself, so the redraw job only steps in at `drawBy`.
 */
export async function takeStep(
  { write, now, calendar }: Context,
  { id, channel_id, realm_id }: Quiz,
  event: QuizEvent,
  drawBy = now + DRAWING_GRACE_MS,
): Promise<boolean> {
  async function apply(tx: Transaction, isGoldLocked: boolean): Promise<boolean | 'mustLockGold'> {
    const quiz = await findQuiz(tx, id);
    const transition = quiz && nextStep(quiz, event, now);
    if (!quiz || !transition) return false;
    const pays = transition.stage === 'over' && quiz.stage !== 'lobby';
    if (pays && !isGoldLocked) return 'mustLockGold';
    if (event.kind === 'start') {
      const rows = event.questions.map((each) => ({ ...each, quiz_id: id, answers: JSON.stringify(each.answers) }));
      await insertRows(tx, 'quiz_questions', rows);
    }
    await saveStep(tx, quiz, transition, drawBy);
    if (pays) await payWinners({ tx, now, calendar }, quiz);
    return true;
  }

  // Only the last step needs the server's gold, so the others do not wait for its lock.
  const lock = quizLock({ channel_id });
  const result = await write([lock], (tx) => apply(tx, false));
  if (result !== 'mustLockGold') return result;
  return (await write([PAYING_LOCK, lock, `economy:${realm_id}`], (tx) => apply(tx, true))) === true;
}

/** Stores a transition and marks the message for redraw. The caller holds the quiz's lock. */
export async function saveStep(tx: Transaction, quiz: Quiz, transition: Transition, drawBy: number): Promise<void> {
  const { closes, ...changes } = transition;
  const thisQuestion = sql<boolean>`quiz_id = ${quiz.id} and position = ${quiz.position}`;
  if (closes) await tx.updateTable('quiz_questions').set({ outcome: closes }).where(thisQuestion).execute();
  // A skipped question counts for nobody, so its answers are deleted.
  if (closes === 'skipped') await tx.deleteFrom('quiz_answers').where(thisQuestion).execute();
  await updateQuiz(tx, { ...changes, id: quiz.id, step: quiz.step + 1 });
  await markChanged(tx, quizMessageKey(quiz), drawBy);
}

/** Points are never stored, but counted from the verdicts. Do not show them while a question is open. */
export async function loadStandings(db: Reader, quizId: string): Promise<QuizStanding[]> {
  const verdicts = await db
    .selectFrom('quiz_answers')
    .select(['member_id', 'verdict', sql<number>`count(*)`.as('count')])
    .where('quiz_id', '=', quizId)
    .groupBy(['member_id', 'verdict'])
    .execute();
  const players = db.selectFrom('quiz_players').select(['member_id', 'name', 'reward']).where('quiz_id', '=', quizId);
  return rankPlayers(await players.execute(), verdicts);
}

/** Each winner gets what any won game pays, 3 gold, or less once they near the 15 that games may pay them in a day. */
async function payWinners(context: WriteContext, quiz: Quiz): Promise<void> {
  const { tx } = context;
  const winners = winnersToPay(await loadStandings(tx, quiz.id), quiz);
  await withEconomy(context, { id: quiz.realm_id, isServer: true }, async (economy) => {
    for (const { member_id: id, name } of winners) {
      const reward = await payReward(economy, await characterFor(economy, { id, name }), 'win', false);
      await tx
        .updateTable('quiz_players')
        .set({ reward })
        .where('quiz_id', '=', quiz.id)
        .where('member_id', '=', id)
        .execute();
    }
  });
}

// The clock, which runs only while players can see the quiz

/** Starts a step's clock once Discord has shown it. `closesAt` is the deadline that the message displays. */
export async function noteShown({ write, now }: Context, shown: Quiz, closesAt: number): Promise<void> {
  if (shown.stage === 'over') return;
  await write([{ shared: quizLock(shown) }], async (tx) => {
    const quiz = await findQuiz(tx, shown.id);
    if (quiz?.step !== shown.step) return;
    const deadline = quiz.deadline ?? now + quiz.remaining_ms;
    // After a slow edit, the displayed deadline is over a second early. No count equals -1, so it will be redrawn.
    const shown_count = deadline - closesAt > 1000 ? -1 : countToShow(shown);
    await updateQuiz(tx, { id: quiz.id, deadline, shown_at: now, shown_count });
  });
}

/** Says whether the caller may redraw the message within its step, and if so records that it will. */
export function claimRefresh({ write, now }: Context, key: QuizKey): Promise<boolean> {
  return write([{ shared: quizLock(key) }], async (tx) => {
    const quiz = await findQuiz(tx, key.id);
    if (!quiz || !mayRefresh(quiz, now)) return false;
    await updateQuiz(tx, { id: quiz.id, shown_at: now, shown_count: countToShow(quiz) });
    await markChanged(tx, quizMessageKey(quiz), now + DRAWING_GRACE_MS);
    return true;
  });
}

/** An outage counts against nobody: each step that it interrupted is shown again, with its full time. */
export async function rewindQuizzes({ db, write, now }: Context, shards: Shards): Promise<void> {
  await inBatches(await listOpenQuizzes(db, shards), (batch) =>
    write(batch.map(quizLock), async (tx) => {
      for (const { id } of batch) {
        const quiz = await findQuiz(tx, id);
        const transition = quiz && nextStep(quiz, { kind: 'rewind', step: quiz.step }, now);
        if (quiz && transition) await saveStep(tx, quiz, transition, now);
      }
    }),
  );
}

/** Ends a quiz whose message can no longer be edited. If it was played, the host's next /quiz offers the results. */
export async function endLostQuiz(context: Context, id: string): Promise<void> {
  const { db, write, now } = context;
  const quiz = await findQuiz(db, id);
  if (!quiz) return;
  await takeStep(context, quiz, { kind: 'end', ending: 'lost' }, now);
  if (quiz.players > 0 && (await findQuestion(db, id, 0)))
    await write([], (tx) => updateQuiz(tx, { id, results_owed: 1 }));
}
