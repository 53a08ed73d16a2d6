import type { Place, Realm } from '../servers/realm-rules.ts';
import { loadRealm } from '../servers/realm-store.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import type { Scope } from '../storage/store.ts';
import type { Member } from './character-rules.ts';

export interface RealmContext extends WriteContext {
  readonly realm: Realm;
}

/** Works on a realm from inside a transaction that has locked it. */
export async function withRealm<Result>(
  context: WriteContext,
  place: Place,
  use: (context: RealmContext) => Promise<Result>,
): Promise<Result> {
  const { tx, now, calendar } = context;
  return use({ tx, now, calendar, realm: await loadRealm(tx, place) });
}

/** One transaction, which locks all the gold and the games of a realm. */
export function inRealm<Result>(
  { write, now, calendar }: Context,
  place: Place,
  use: (context: RealmContext) => Promise<Result>,
): Promise<Result> {
  return write([`realm:${place.id}`], (tx) => withRealm({ tx, now, calendar }, place, use));
}

/** One transaction that changes only these members' characters, beside those of other members. */
export function withCharacters<Result>(
  { write, now, calendar }: Context,
  place: Place,
  members: readonly Member[],
  use: (context: RealmContext) => Promise<Result>,
): Promise<Result> {
  const characters = members.map(({ id }): Scope => `character:${place.id}:${id}`);
  return write([{ shared: `realm:${place.id}` }, ...characters], (tx) => withRealm({ tx, now, calendar }, place, use));
}
