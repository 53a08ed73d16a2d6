import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { bold, small } from '../../src/discord/markdown.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Action } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import { copyList } from '../../src/learning/copy-service.ts';
import { followAndStart, startSitting } from '../../src/learning/sitting-service.ts';
import { isStarter, type List } from '../../src/lists/list-rules.ts';
import { loadRealm } from '../../src/servers/realm-store.ts';
import { visitorOf } from '../dico/access.ts';
import { changeInBulk } from '../dico/bulk.ts';
import { listName, nameLine, sizeLine } from '../dico/lines.ts';
import { refuse } from '../dico/refusals.ts';
import { turnView } from '../dico/sitting.ts';
import { listRoutes } from './routes.ts';

/** What following this way means for the member: who sees what, and what it earns. */
async function termsOf({ context, t, link }: Request, list: List): Promise<string | undefined> {
  const { dictionary, following, paysIn, authorName = '' } = list;
  const { now } = t.lists;
  if (!following) return undefined;
  if (isStarter(dictionary)) return `${now.starter}\n${small(now.modes(link))}`;
  if (paysIn === undefined) return `${now.private}\n${small(now.modes(link))}`;
  const { studyGold } = (await loadRealm(context.db, { id: paysIn, isServer: true })).settings;
  return `${now.open(bold(authorName))}\n${small(studyGold > 0 ? now.pays(link, studyGold) : now.modes(link))}`;
}

export const followingActions: readonly Action[] = [
  listRoutes.follow.onClick(async (request, { dictionaryId, following }) => {
    const follower = { ...visitorOf(request), name: authorOf(request.interaction).name };
    const turn = await followAndStart(request.context, follower, dictionaryId, following);
    if (!('sitting' in turn)) return refuse(request, turn);
    return request.respond.privately(turnView(request, turn, await termsOf(request, turn.list)));
  }),
  listRoutes.revise.onClick(async (request, { dictionaryId }) => {
    const turn = await startSitting(request.context, { learnerId: request.memberId, dictionaryId }, { side: 'key' });
    return 'sitting' in turn ? request.respond.privately(turnView(request, turn)) : refuse(request, turn);
  }),
  listRoutes.copy.onClick((request, { dictionaryId }) => {
    const { respond, t, link } = request;
    const names = { of: (list: Dictionary) => listName(request, list), first: t.dico.firstName };
    return changeInBulk(
      request,
      (context) => copyList(context, visitorOf(request), dictionaryId, names),
      (result) => {
        if (result.kind !== 'copied') return refuse(request, result);
        const lines = [
          nameLine(request, result.dictionary),
          t.lists.copied(link),
          sizeLine(request, result.dictionary),
        ];
        return respond.inPlace(card('good', text(...lines)));
      },
    );
  }),
];
