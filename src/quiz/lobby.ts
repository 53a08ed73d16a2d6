// Sets a quiz up: which lists a host may play, how questions are drawn from one, and how the lobby opens and starts.
// service.ts handles the quiz once it has started.

import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { Member } from '../character/rules.ts';
import { newId, nextTurn } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import { shardKeyOf } from '../core/economy.ts';
import { addLiveMessage, type PostTarget } from '../core/live/store.ts';
import { foldCase } from '../core/text.ts';
import { MINUTE_MS } from '../core/time.ts';
import { chaptersOf, publicViewOf, type Chapter } from '../dictionary/chapters.ts';
import type { Dictionary, StoredEntry } from '../dictionary/rules.ts';
import { entriesAt, entriesOf, loadDictionaries } from '../dictionary/store.ts';
import { firstWithNote } from '../lists/contents.ts';
import { findOfferedList, publishedLists } from '../lists/service.ts';
import { installStarters, STARTER_LISTS } from '../lists/starters.ts';
import { isStarter, type List } from '../lists/store.ts';
import { loadEconomy, rememberEconomy } from '../settings/settings.ts';
import { OTHER_SIDE } from '../study/cards.ts';
import { TYPED_ANSWER_LIMIT } from '../study/judge.ts';
import { acceptedAnswers, CHOICE_COUNT, drawChoices } from '../study/questions.ts';
import {
  LOBBY_MS,
  PAUSE_MINUTES,
  promptOf,
  QUIZ_QUESTIONS,
  type Quiz,
  type QuizQuestion,
  type QuizRow,
  type QuizTerms,
} from './rules.ts';
import { takeStep } from './service.ts';
import { findOpenQuiz, quizLock, quizMessageKey } from './store.ts';

// Choosing a list, and drawing questions from it

export interface QuizHost extends Member {
  readonly economyId: string;
  readonly isManager: boolean;
}

/** The lists that every member of the server may play. */
export async function offeredLists(db: Reader, economyId: string): Promise<List[]> {
  return [...(await publishedLists(db, economyId)), ...STARTER_LISTS];
}

/** What a host can name: the server's lists and their own dictionaries, but not a list followed from elsewhere. */
export async function playableLists(db: Reader, { id, economyId }: QuizHost): Promise<List[]> {
  const own = (await loadDictionaries(db, id)).map((dictionary) => ({ dictionary }));
  // Their own come last, because Enter picks the first suggestion and could expose a private dictionary by accident.
  return [...(await offeredLists(db, economyId)), ...own];
}

/** A quiz shows a dictionary to the channel, so where only managers publish, only they play an unpublished one. */
export async function mayPlayUnpublished(db: Reader, { economyId, isManager }: QuizHost): Promise<boolean> {
  return isManager || (await loadEconomy(db, { id: economyId, isServer: true })).settings.publishers === 'tous';
}

async function isKeptToManagers(db: Reader, host: QuizHost, dictionary: Dictionary): Promise<boolean> {
  if (isStarter(dictionary) || (await mayPlayUnpublished(db, host))) return false;
  return !(await findOfferedList(db, host.economyId, dictionary.id));
}

/** The list of a stored quiz, if it is this member's or is still offered in its server. */
export async function findPlayable(db: Reader, quiz: Quiz, memberId: string): Promise<Dictionary | undefined> {
  if (quiz.dictionary_id === null) return undefined;
  const own = (await loadDictionaries(db, memberId)).find(({ id }) => id === quiz.dictionary_id);
  return own ?? (await findOfferedList(db, quiz.realm_id, quiz.dictionary_id))?.dictionary;
}

/** A draw looks at no more entries than this, however many of them repeat a prompt. */
const ENTRIES_DRAWN_LIMIT = 512;

/** The list in which to look up the chapter that a host names. Only its author finds the hidden ones. */
export function asSeenByHost({ id }: Member, dictionary: Dictionary): Dictionary {
  return { ...dictionary, withoutHidden: dictionary.owner_id !== id };
}

/** What questions are drawn from. */
interface Source {
  readonly dictionary: Dictionary;
  readonly chapter?: Chapter;
}

/** A chapter is also found by its name, so that « Rejouer » still works after the list is emptied and imported again. */
async function findSource(db: Reader, host: Member, list: Dictionary, terms: QuizTerms): Promise<Source | undefined> {
  if (terms.chapter === null) return { dictionary: await publicViewOf(db, list) };
  const dictionary = asSeenByHost(host, list);
  const all = await chaptersOf(db, dictionary);
  const wanted = foldCase(terms.chapter);
  const chapter = all.find(({ id }) => id === terms.chapter_id) ?? all.find(({ name }) => foldCase(name) === wanted);
  return chapter && { dictionary, chapter };
}

async function* shuffledEntries(
  db: Reader,
  { dictionary, chapter }: Source,
  terms: QuizTerms,
): AsyncGenerator<StoredEntry> {
  const all = entriesOf(db, dictionary, chapter?.id).clearSelect().select('slot');
  // A character takes up to 4 bytes. Bytes are counted first, because that does not read a long text.
  const answer = sql.ref(OTHER_SIDE[terms.side]);
  const isShort = sql<boolean>`octet_length(${answer}) <= ${4 * TYPED_ANSWER_LIMIT} and length(${answer}) <= ${TYPED_ANSWER_LIMIT}`;
  await nextTurn();
  const slots = (await (terms.mode === 'typed' ? all.where(isShort) : all).execute()).map(({ slot }) => slot);
  const count = Math.min(ENTRIES_DRAWN_LIMIT, slots.length);
  const drawn = Array.from({ length: count }, () => slots.splice(randomInt(slots.length), 1)).flat();
  while (drawn.length > 0) {
    yield* await entriesAt(db, dictionary, drawn.splice(0, QUIZ_QUESTIONS.max));
    await nextTurn();
  }
}

/** If this many more entries were refused their choices than got them, the list has too few different answers. */
const FAILED_DRAWS_LIMIT = 8;

/** Draws at random, and never the same prompt twice. It gives fewer than `wanted` if the list runs out. */
async function drawQuestions(db: Reader, source: Source, terms: QuizTerms): Promise<QuizQuestion[]> {
  const isTyped = terms.mode === 'typed';
  const questions: QuizQuestion[] = [];
  const prompts = new Set<string>();
  // Wrong choices come from the rest of the list too, but never from another chapter that is hidden.
  const dictionary = { id: source.dictionary.id, withoutHidden: true };
  let failures = 0;
  for await (const entry of shuffledEntries(db, source, terms)) {
    const prompt = foldCase(promptOf(terms, entry));
    if (prompts.has(prompt)) continue;
    prompts.add(prompt);
    const asked = { dictionary, chapterId: entry.chapterId, side: terms.side, entry };
    const { answers, right } = isTyped
      ? { answers: await acceptedAnswers(db, asked), right: null }
      : await drawChoices(db, asked, Math.random);
    if (isTyped || answers.length === CHOICE_COUNT) {
      const { key, value, note } = entry;
      questions.push({ position: questions.length, key, value, note, answers, right_choice: right, outcome: null });
    } else failures++;
    if (questions.length === terms.wanted || failures - questions.length === FAILED_DRAWS_LIMIT) break;
    await nextTurn();
  }
  return questions;
}

type ListProblem =
  | 'noList'
  | 'managersOnly'
  | 'emptyList'
  | 'allHidden'
  | 'noChapter'
  | 'tooFewAnswers'
  | 'answersTooLong'
  | 'chapterAnswersTooLong';

async function whyNoQuestions(
  db: Reader,
  host: Member,
  { dictionary, chapter }: Source,
  { mode }: QuizTerms,
): Promise<ListProblem> {
  if ((chapter ?? dictionary).size === 0)
    return (await chaptersOf(db, asSeenByHost(host, dictionary))).length > 0 ? 'allHidden' : 'emptyList';
  return mode === 'choice' ? 'tooFewAnswers' : chapter ? 'chapterAnswersTooLong' : 'answersTooLong';
}

// The lobby

interface NewQuiz extends PostTarget {
  readonly host: QuizHost;
  readonly language: Quiz['language'];
  readonly dictionary: Dictionary;
  readonly listName: string;
  readonly terms: QuizTerms;
}

type LobbyResult = { readonly kind: 'opened' | 'busy'; readonly id: string } | { readonly kind: ListProblem };

/** Opens a lobby, unless the channel is `busy` with another quiz, whose id is then given. */
export async function openLobby(context: Context, newQuiz: NewQuiz): Promise<LobbyResult> {
  const { db, write, now } = context;
  const { channelId, host, dictionary, terms } = newQuiz;
  const { economyId } = host;
  if (await isKeptToManagers(db, host, dictionary)) return { kind: 'managersOnly' };
  if (isStarter(dictionary)) await installStarters(context);
  const source = await findSource(db, host, dictionary, terms);
  if (!source) return { kind: 'noChapter' };
  // Draw one question now, so that an unplayable list is refused before players wait in the lobby.
  const [trial] = await drawQuestions(db, source, { ...terms, wanted: 1 });
  if (!trial) return { kind: await whyNoQuestions(db, host, source, terms) };

  const lobby: QuizRow = {
    ...terms,
    chapter: source.chapter?.name ?? null,
    chapter_id: source.chapter?.id ?? null,
    half_points: 1,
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
    shows_notes: Number((await firstWithNote(db, source.dictionary, source.chapter?.id)) !== undefined),
    total: Math.min(terms.wanted, (source.chapter ?? source.dictionary).size),
    stage: 'lobby',
    position: 0,
    step: 0,
    paused: 0,
    pause_left_ms: PAUSE_MINUTES * MINUTE_MS,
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

/** Draws the questions and opens the first. The list, its publication and the host's rights may have changed. */
export async function startQuiz(context: Context, quiz: Quiz, host: QuizHost): Promise<ListProblem | undefined> {
  if (quiz.stage !== 'lobby') return undefined;
  const dictionary = await findPlayable(context.db, quiz, host.id);
  if (!dictionary) return 'noList';
  if (await isKeptToManagers(context.db, host, dictionary)) return 'managersOnly';
  const source = await findSource(context.db, host, dictionary, quiz);
  if (!source) return 'noChapter';
  const drawn = await drawQuestions(context.db, source, quiz);
  if (drawn.length === 0) return whyNoQuestions(context.db, host, source, quiz);
  const questions = quiz.shows_notes ? drawn : drawn.map((question) => ({ ...question, note: '' }));
  await takeStep(context, quiz, { kind: 'start', questions });
  return undefined;
}
