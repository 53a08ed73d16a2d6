import type { Context, Work } from '../storage/context.ts';
import type { Sql } from '../storage/schema.ts';
import { findCharacter, insertCharacter } from './character-store.ts';
import { blankCharacter, type Character, type Member } from './character.ts';
import { erasedAt } from './erasures.ts';
import { moveGold } from './ledger.ts';
import { loadRealm, rememberRealm, type Place, type Realm } from './realm.ts';

export interface RealmWork extends Work {
  readonly realm: Realm;
}

/** One transaction, which locks the gold and the games of a realm. */
export function inRealm<Result>(
  { write, now, calendar }: Context,
  place: Place,
  use: (work: RealmWork) => Promise<Result>,
): Promise<Result> {
  return write([`realm:${place.id}`], async (tx) => use({ tx, now, calendar, realm: await loadRealm(tx, place) }));
}

export async function openingPurse(db: Sql, now: number, realm: Realm, memberId: string): Promise<number> {
  return (await erasedAt(db, memberId, now)) === undefined ? realm.startingPurse : 0;
}

/** The member's character, made if this is its first use. */
export async function characterFor(work: RealmWork, member: Member): Promise<Character> {
  const { tx, now, realm } = work;
  const known = await findCharacter(tx, realm.place.id, member.id);
  if (known) return known;
  const character = blankCharacter(realm.place.id, member);
  await rememberRealm(tx, realm);
  await insertCharacter(tx, character);
  return moveGold(work, character, { amount: await openingPurse(tx, now, realm, member.id), reason: 'start' });
}

/** The member's own character, to look at: only its first use writes. */
export async function ownCharacter(context: Context, place: Place, member: Member): Promise<Character> {
  const known = await findCharacter(context.db, place.id, member.id);
  return known ?? inRealm(context, place, (work) => characterFor(work, member));
}

/** Someone else's character, or the one that they would start with: a look stores nothing about them. */
export async function previewCharacter(
  { db, now }: Pick<Context, 'db' | 'now'>,
  place: Place,
  member: Member,
): Promise<Character> {
  const known = await findCharacter(db, place.id, member.id);
  if (known) return known;
  return {
    ...blankCharacter(place.id, member),
    purse: await openingPurse(db, now, await loadRealm(db, place), member.id),
  };
}
