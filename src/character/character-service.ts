import type { Place, Realm } from '../servers/realm-rules.ts';
import { loadRealm, rememberRealm } from '../servers/realm-store.ts';
import type { Context } from '../storage/context.ts';
import type { Reader } from '../storage/store.ts';
import { blankCharacter, type Character, type Member } from './character-rules.ts';
import { findCharacter, insertCharacter, updateCharacter } from './character-store.ts';
import { erasedAt } from './erasure-store.ts';
import type { Movement } from './ledger-rules.ts';
import { insertMovement } from './ledger-store.ts';
import { withCharacters, type RealmContext } from './realm-service.ts';

export async function openingPurse(db: Reader, now: number, realm: Realm, memberId: string): Promise<number> {
  return (await erasedAt(db, memberId, now)) === undefined ? realm.settings.startingPurse : 0;
}

export interface Tentative {
  readonly character: Character;
  /** To call once nothing can be refused any more: a refusal must not put a newcomer in the ranking. */
  readonly keep: () => Promise<void>;
}

/** The member's character, or the one that they would start with. */
export async function tentativeCharacter(context: RealmContext, member: Member): Promise<Tentative> {
  const { tx, now, realm } = context;
  const known = await findCharacter(tx, realm.place.id, member.id);
  if (known) return { character: known, keep: () => Promise.resolve() };
  const purse = await openingPurse(tx, now, realm, member.id);
  const character = { ...blankCharacter(realm.place.id, member), purse };
  async function keep(): Promise<void> {
    await rememberRealm(tx, realm);
    await insertCharacter(tx, character);
    await insertMovement(tx, now, character, { amount: purse, reason: 'start' });
  }
  return { character, keep };
}

/** The member's character, made if this is its first use. */
export async function characterFor(context: RealmContext, member: Member): Promise<Character> {
  const { character, keep } = await tentativeCharacter(context, member);
  await keep();
  return character;
}

/** For a change that leaves the purse alone. */
export async function saveCharacter(context: RealmContext, before: Character, after: Character): Promise<Character> {
  const saved = { ...after, bagChanges: before.bagChanges + Number(after.bag !== before.bag) };
  await updateCharacter(context.tx, saved);
  return saved;
}

/** The only way in which a purse changes: with its ledger row, and with whatever else `after` changes. */
export async function moveGold(
  context: RealmContext,
  before: Character,
  movement: Movement,
  after: Character = before,
): Promise<Character> {
  await insertMovement(context.tx, context.now, before, movement);
  return saveCharacter(context, before, { ...after, purse: before.purse + movement.amount });
}

/** The member's own character, to look at: only its first use writes. */
export async function ownCharacter(context: Context, place: Place, member: Member): Promise<Character> {
  const known = await findCharacter(context.db, place.id, member.id);
  return known ?? withCharacters(context, place, [member], (context) => characterFor(context, member));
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
