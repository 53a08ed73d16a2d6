import { moveGold } from '../../character/character-service.ts';
import { findCharacter } from '../../character/character-store.ts';
import type { Reason } from '../../character/ledger-rules.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { addToOutbox } from '../../jobs/outbox-store.ts';
import { DRAWING_GRACE_MS, markChanged } from '../../live/live-store.ts';
import { shardKeyOfPlace } from '../../servers/realm-rules.ts';
import { nextWake } from './clock-rules.ts';
import { deleteEntrant, entrantIds } from './entrant-store.ts';
import { NOTICE_ORDER, noticesBetween } from './notice-rules.ts';
import { payoutsOf } from './prize-rules.ts';
import { isReadable, type Tournament } from './tournament-rules.ts';
import { endUnreadable, findTournament, liveKeyOf, updateTournament } from './tournament-store.ts';

// Every way in which a stored tournament changes. Each settles the gold in the same transaction.

/** What is owed to an erased member goes the way of their purse. */
async function pay(context: RealmContext, memberId: string | null, amount: number, reason: Reason): Promise<void> {
  const character =
    memberId !== null && amount > 0 && (await findCharacter(context.tx, context.realm.place.id, memberId));
  if (character) await moveGold(context, character, { amount, reason });
}

/** The tournament, if it can be read. An open one that cannot is set aside, and its fees returned. */
export async function loadTournament(context: RealmContext, id: string): Promise<Tournament | undefined> {
  const { tx, now, realm } = context;
  const stored = await findTournament(tx, id);
  if (stored?.place.id !== realm.place.id) return undefined;
  if (isReadable(stored)) return stored;
  if (stored.wakeAt === null) return undefined;
  for (const memberId of await entrantIds(tx, id)) await pay(context, memberId, stored.fee, 'feeRefund');
  await endUnreadable(tx, now, stored);
  await markChanged(tx, liveKeyOf(stored), now);
  return undefined;
}

/** For a tournament that was open. `pressedId` is its message, if the change comes from a press that will redraw it. */
export async function saveTournament(
  context: RealmContext,
  before: Tournament,
  after: Tournament,
  pressedId: string | null = null,
): Promise<Tournament> {
  const { tx, now } = context;
  const saved = { ...after, wakeAt: nextWake(after, now), version: before.version + 1 };
  await updateTournament(tx, saved, now);
  await markChanged(tx, liveKeyOf(saved), pressedId === null ? now : now + DRAWING_GRACE_MS, pressedId);
  for (const { entrant, amount } of saved.ending ? payoutsOf(saved) : []) {
    await pay(context, entrant.id, amount, saved.ending === 'won' ? 'prize' : 'feeRefund');
  }
  for (const [index, payload] of noticesBetween(before, saved).entries()) {
    const key = `${NOTICE_ORDER}:${saved.id}:${saved.version}:${index}`;
    await addToOutbox(tx, { key, kind: NOTICE_ORDER, payload, dueAt: now, shardKey: shardKeyOfPlace(saved.place) });
  }
  return saved;
}

/** The lobby without one of its entrants, whose fee is returned. Not saved yet. */
export async function withdrawing(context: RealmContext, lobby: Tournament, memberId: string): Promise<Tournament> {
  await deleteEntrant(context.tx, lobby.id, memberId);
  await pay(context, memberId, lobby.fee, 'feeRefund');
  return { ...lobby, entrants: lobby.entrants.filter(({ id }) => id !== memberId) };
}
