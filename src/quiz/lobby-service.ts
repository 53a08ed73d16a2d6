import type { Member } from '../character/character-rules.ts';
import type { Dictionary } from '../dictionary/dictionary-rules.ts';
import { isStarter } from '../lists/list-rules.ts';
import { installStarters } from '../lists/starter-service.ts';
import { addLiveMessage, type Posting } from '../live/live-store.ts';
import { loadRealm, rememberRealm } from '../servers/realm-store.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import type { QuizRow } from '../storage/quiz-rows.ts';
import { shardKeyOf } from '../storage/shards.ts';
import { drawQuestions } from './drawing-service.ts';
import { findPlayable } from './list-service.ts';
import { addPlayer } from './player-store.ts';
import { insertQuestions } from './question-store.ts';
import { isOver, LOBBY_MS, started, type Quiz, type Terms } from './quiz-rules.ts';
import {
  findQuizIn,
  insertQuiz,
  liveKeyOf,
  openQuizIn,
  placeOfQuiz,
  playerLocks,
  scopeOf,
  type QuizKey,
} from './quiz-store.ts';
import { takeStep } from './step-service.ts';

export interface Invitation extends Posting {
  readonly realmId: string;
  readonly host: Member;
  readonly language: Quiz['language'];
  readonly dictionary: Dictionary;
  /** In that language. */
  readonly listName: string;
  readonly terms: Terms;
}

/** `emptyList` has no entry, `tooFewAnswers` cannot fill the choices, and `answersTooLong` has none to type. */
export type ListRefusal = { readonly kind: 'noList' | 'emptyList' | 'tooFewAnswers' | 'answersTooLong' };

export type Opening =
  { readonly kind: 'opened'; readonly id: string } | { readonly kind: 'busy'; readonly quiz: Quiz } | ListRefusal;

function unplayable(dictionary: Dictionary, { mode }: Terms): ListRefusal {
  return { kind: dictionary.size === 0 ? 'emptyList' : mode === 'choice' ? 'tooFewAnswers' : 'answersTooLong' };
}

export function lobbyOf(invitation: Invitation, now: number): QuizRow {
  const { realmId, channelId, host, language, dictionary, listName, terms } = invitation;
  const { wanted, seconds, side, mode } = terms;
  return {
    id: newId(),
    realm_id: realmId,
    shard_key: shardKeyOf(realmId),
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
  const place = placeOfQuiz(lobby);
  return write([scopeOf(lobby), { shared: `realm:${place.id}` }], async (tx): Promise<Opening> => {
    const quiz = await openQuizIn(tx, lobby.channel_id);
    if (quiz) return { kind: 'busy', quiz };
    await rememberRealm(tx, await loadRealm(tx, place));
    await insertQuiz(tx, lobby);
    await addLiveMessage(tx, now, liveKeyOf(lobby), place, invitation);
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
