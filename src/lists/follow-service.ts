import { FOLLOWED_PER_MEMBER } from '../limits/lists.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { findOffered, findStudied, followedLists } from './access-service.ts';
import { addFollow, followedBy, followRowsOf, nameWhereHidden, updateFollows } from './follow-store.ts';
import { isStarter, type Following, type List, type NoList, type Visitor } from './list-rules.ts';

export type FollowRefusal = NoList | { readonly kind: 'followsTooMany' };

/** Follows a list, or changes how. Its author follows nothing, and gets it as their own. Needs the learner's lock. */
export async function follow(
  { tx, now }: WriteContext,
  { memberId, serverId, name }: Visitor & { readonly name: string },
  dictionaryId: string,
  following: Following,
): Promise<List | FollowRefusal> {
  const studied = await findStudied(tx, memberId, dictionaryId);
  if (studied && !studied.following) return studied;
  const offered = await findOffered(tx, serverId, dictionaryId);
  const list = studied ?? offered;
  if (!list) return { kind: 'noList' };
  if (!studied && (await followedLists(tx, memberId)).length >= FOLLOWED_PER_MEMBER) return { kind: 'followsTooMany' };

  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  const shown = following === 'open' && !isStarter(list.dictionary) ? name : null;
  if (offered) await addFollow(tx, { ...key, realm_id: offered.realmId, name: shown, at: now });
  await (shown === null ? updateFollows(tx, key, { name: null }) : nameWhereHidden(tx, key, shown));
  return (await findStudied(tx, memberId, dictionaryId)) ?? { kind: 'noList' };
}

export function unfollow({ write, now }: Context, memberId: string, dictionaryId: string): Promise<void> {
  const key = { learner_id: memberId, dictionary_id: dictionaryId };
  return write([`learner:${memberId}`], (tx) => updateFollows(tx, key, { stopped_at: now, name: null }));
}

/** How many of the lists that the member follows have gone since they were last told. They then count as told. */
export async function newlyLostLists({ db, write }: Context, memberId: string): Promise<number> {
  const rows = (await followRowsOf(db, memberId)).filter(({ stopped_at }) => stopped_at === null);
  if (rows.length === 0) return 0;
  const live = new Set((await followedBy(db, memberId)).map(({ id }) => id));
  // One that came back may go again.
  const turned = new Set(rows.flatMap(({ dictionary_id: id, told }) => (live.has(id) === (told === 1) ? id : [])));
  if (turned.size === 0) return 0;
  await write([`learner:${memberId}`], async (tx) => {
    for (const id of turned)
      await updateFollows(tx, { learner_id: memberId, dictionary_id: id }, { told: Number(!live.has(id)) });
  });
  return [...turned].filter((id) => !live.has(id)).length;
}
