import { messageLink, PermissionFlagsBits } from 'discord.js';
import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest, Request, SlashRequest } from '../../src/discord/request.ts';
import type { Announce } from '../../src/discord/responder.ts';
import type { List } from '../../src/lists/list-rules.ts';
import { currentSnapshot } from '../../src/live/live-kind.ts';
import { findLiveMessage } from '../../src/live/live-store.ts';
import { findPlayable, playableLists } from '../../src/quiz/list-service.ts';
import { openLobby } from '../../src/quiz/lobby-service.ts';
import type { Quiz, Terms } from '../../src/quiz/quiz-rules.ts';
import { liveKeyOf, openQuizIn, quizOwedTo } from '../../src/quiz/quiz-store.ts';
import { findFinished } from '../../src/quiz/result-service.ts';
import { within } from '../../src/time/within.ts';
import { placeOf } from '../character/place.ts';
import type { Dependencies } from '../dependencies.ts';
import { listName } from '../dico/lines.ts';
import { listNamed } from '../dico/list-option.ts';
import { refusedBySwitch } from '../switches.ts';
import { termsIn } from './definition.ts';
import { liveQuiz, refresh } from './live-quiz.ts';
import { refuse } from './refusals.ts';
import { owedView } from './views/results.ts';

type OpeningRequest = SlashRequest | ClickRequest;

/** Leaves the time to answer in public. */
const PROBE_MS = 1000;

/** A quiz outlasts its interaction's token, and is then edited through the channel. */
function obstacleTo({ interaction, t }: OpeningRequest): string | undefined {
  if (!interaction.guild) return t.quiz.notAMember;
  return interaction.appPermissions.has(PermissionFlagsBits.ViewChannel) ? undefined : t.quiz.cannotSee;
}

/** Only an edit tells that a message was deleted, and a lobby or a pause may go long without one. */
async function probeChannel(dependencies: Dependencies, { context, api, interaction }: OpeningRequest): Promise<void> {
  const quiz = await openQuizIn(context.db, interaction.channelId);
  if (quiz)
    await within(PROBE_MS, refresh(dependencies, { ...context, api }, quiz), new Error('no answer')).catch(() => {});
}

async function pointTo({ live }: Dependencies, { context, respond, t }: OpeningRequest, quiz: Quiz): Promise<void> {
  // The id of a message that was just posted may not be stored yet.
  await live.save(context);
  const messageId = (await findLiveMessage(context.db, liveKeyOf(quiz)))?.message_id;
  return respond.refuse(t.quiz.busy(messageId ? messageLink(quiz.channel_id, messageId, quiz.realm_id) : undefined));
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
  const where = { realmId: placeOf(request).id, channelId, token };
  const list = { dictionary, listName: listName(request, dictionary) };
  const opening = await openLobby(context, { ...where, ...list, host: authorOf(interaction), language, terms });
  if (opening.kind === 'busy') return pointTo(dependencies, request, opening.quiz);
  if (opening.kind !== 'opened') return refuse(request, opening.kind);
  return dependencies.live.post(announce, await currentSnapshot(context, liveQuiz(dependencies), opening.id));
}

export function listsFor(request: Request): Promise<List[]> {
  return playableLists(request.context.db, placeOf(request).id, request.memberId);
}

/** `/quiz` is also where a host gets the results of one whose message is lost. */
export async function runQuiz(dependencies: Dependencies, request: SlashRequest): Promise<void> {
  const { context, memberId, respond } = request;
  const announce = respond.reservePublic();
  const realmId = placeOf(request).id;
  if (!(await refusedBySwitch(request, 'quiz'))) {
    const list = listNamed(request, await listsFor(request), request.interaction.options.getString('dico', true));
    await (list ? open(dependencies, request, announce, list.dictionary, termsIn(request)) : refuse(request, 'noList'));
  }
  const owed = await quizOwedTo(context.db, memberId, realmId);
  if (owed) await respond.privately(owedView(request, owed));
}

/** Whoever presses is the new host, so the list must be one that they could have chosen. */
export async function replay(dependencies: Dependencies, request: ClickRequest, id: string): Promise<void> {
  const { context, memberId, respond } = request;
  const announce = respond.reservePublic();
  if (await refusedBySwitch(request, 'quiz')) return;
  const quiz = await findFinished(context, placeOf(request).id, id);
  if (!quiz) return refuse(request, 'over');
  const list = await findPlayable(context.db, quiz.realm_id, memberId, quiz.dictionary_id);
  if (list) return open(dependencies, request, announce, list, quiz);
  return refuse(request, quiz.host_id === memberId ? 'noList' : 'notYourList');
}
