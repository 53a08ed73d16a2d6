// Members' descents of the dungeon: starting and playing one, its pay, and the week's ranking and trophies.
// A member has one row for each day on which they went down. It keeps the day's best floor, and the descent while that
// is under way. A descent has no timer, and always counts for the day on which it began. The rules are in dungeon.ts.

import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import * as z from 'zod';
import { lockCharacters, lockEconomy, type EconomyContext } from '../character/locks.ts';
import { awardTrophy, characterFor, erasedToday, moveGold, previewCharacter } from '../character/purse.ts';
import type { Scores } from '../character/ranking.ts';
import { gearOf, PODIUM, type Character, type Member } from '../character/rules.ts';
import { newId, parseStoredJson, prepared } from '../core/db/queries.ts';
import type { Context, Reader, Schema, Transaction } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { daysAfter, mondayOf } from '../core/time.ts';
import { seedDice } from './cards.ts';
import { chooseCard, heal, healingItems, type Duel, type DuelRefusal, type Move } from './duel.ts';
import {
  boonsOffered,
  descentSchema,
  floorOf,
  goldFor,
  hasFallen,
  ruleOfDay,
  startDescent,
  takeBoon,
  withDuel,
  WORDS_FOR_SECOND_DESCENT,
  type Boon,
  type Descent,
} from './dungeon.ts';
import type { TableContext } from './table.ts';

export interface DungeonDayRow {
  member_id: string;
  realm_id: string;
  day: string;
  /** How many descents were begun. */
  descents: number;
  /** The deepest floor that any of them has reached. */
  floor: number;
  paid: number;
  /** A `SavedDescent` as JSON, or null if none is under way. */
  state: string | null;
  /** 1 until the week's trophies are given. Always 0 in direct messages, which have no ranking. */
  awaits_trophies: number;
}

declare module '../core/db/store.ts' {
  interface Schema {
    dungeon_days: DungeonDayRow;
  }
}

/** A descent as it is stored. `duelId` is new at each floor, so that a button of an earlier floor does nothing. */
const savedSchema = z.object({ duelId: z.string(), descent: descentSchema }).readonly();
export type SavedDescent = z.infer<typeof savedSchema>;

/** A floor has the same buttons as a table, so its id gets a prefix that no table's id has. */
const FLOOR_PREFIX = 'f';

export function isFloorId(id: string): boolean {
  return id.startsWith(FLOOR_PREFIX);
}

function withNewId(descent: Descent): SavedDescent {
  return { duelId: FLOOR_PREFIX + newId(), descent };
}

// Reading

type Owner = Pick<Character, 'economyId' | 'memberId'>;

function daysOf(db: Reader, { economyId, memberId }: Owner): SelectQueryBuilder<Schema, 'dungeon_days', DungeonDayRow> {
  return db.selectFrom('dungeon_days').selectAll().where('member_id', '=', memberId).where('realm_id', '=', economyId);
}

export function findDay(db: Reader, owner: Owner, day: string): Promise<DungeonDayRow | undefined> {
  return daysOf(db, owner).where('day', '=', day).executeTakeFirst();
}

const selectUnderWay = prepared((db: Reader, owner: Owner) => daysOf(db, owner).where('state', 'is not', null));

/** The descent under way, and its day's row. If the descent is damaged, only the row comes back. */
async function findUnderWay(db: Reader, owner: Owner): Promise<{ row?: DungeonDayRow; saved?: SavedDescent }> {
  const [row] = (await selectUnderWay(db, owner)).rows;
  return { row, saved: savedSchema.safeParse(parseStoredJson(row?.state ?? '')).data };
}

/** Where a member stands today. */
export interface Entrance {
  readonly day: string;
  readonly character: Character;
  readonly descents: number;
  readonly bestFloor: number;
  /** An erasure forgets the day's descents, so the dungeon is closed until tomorrow. */
  readonly isErasedToday: boolean;
  readonly underWay?: SavedDescent & { readonly day: string };
}

/** Looking at the dungeon stores nothing about the member. */
export async function readEntrance(context: Context, economy: Economy, member: Member): Promise<Entrance> {
  const day = context.calendar.dayOf(context.now);
  const owner = { economyId: economy.id, memberId: member.id };
  const today = await findDay(context.db, owner, day);
  const { row, saved } = await findUnderWay(context.db, owner);
  const character = await previewCharacter(context, economy, member);
  return {
    day,
    character,
    descents: today?.descents ?? 0,
    bestFloor: today?.floor ?? 0,
    isErasedToday: await erasedToday(context.db, context, member.id),
    underWay: row && saved && { ...saved, day: row.day },
  };
}

/** `words` is how many the member got right at their first answer today. */
export function mayDescend(descents: number, words: number): boolean {
  return descents < (words >= WORDS_FOR_SECOND_DESCENT ? 2 : 1);
}

// Playing

export interface Fall {
  readonly kind: 'fallen';
  readonly saved: SavedDescent;
  readonly day: string;
  readonly gold: number;
}

/** With `noDescent` none is under way, and none could be begun. */
export type DescentResult =
  | { readonly kind: 'underWay'; readonly saved: SavedDescent }
  | Fall
  | { readonly kind: 'noDescent' }
  | Exclude<DuelRefusal, { kind: 'outdated' }>;

const saveDay = prepared((tx: Transaction, { member_id, realm_id, day, awaits_trophies, ...changing }: DungeonDayRow) =>
  tx
    .insertInto('dungeon_days')
    .values({ member_id, realm_id, day, awaits_trophies, ...changing })
    .onConflict((conflict) => conflict.columns(['member_id', 'realm_id', 'day']).doUpdateSet(changing)),
);

async function saveDescent(tx: Transaction, row: DungeonDayRow, saved: SavedDescent): Promise<DescentResult> {
  await saveDay(tx, { ...row, floor: Math.max(row.floor, floorOf(saved.descent)), state: JSON.stringify(saved) });
  return { kind: 'underWay', saved };
}

/** Ends the row's descent. It pays what the day's best floor is worth, less what the day has already paid. */
async function settle(locked: EconomyContext, member: Member, row: DungeonDayRow): Promise<number> {
  const amount = Math.max(0, goldFor(row.floor) - row.paid);
  await saveDay(locked.tx, { ...row, paid: row.paid + amount, state: null });
  if (amount > 0) await moveGold(locked, await characterFor(locked, member), { amount, reason: 'dungeon' });
  return amount;
}

/**
 * Begins a descent, if the day and the count of descents are still those that the member was shown, so that an old
 * button spends none. `words` is as for `mayDescend`. A descent under way is returned as it is.
 */
export function descend(
  context: TableContext,
  economy: Economy,
  member: Member,
  shown: Pick<Entrance, 'day' | 'descents'>,
  words: number,
): Promise<DescentResult> {
  return lockCharacters<DescentResult>(context, economy, [member], async (locked) => {
    const day = locked.calendar.dayOf(locked.now);
    const owner = { economyId: economy.id, memberId: member.id };
    const underWay = await findUnderWay(locked.tx, owner);
    if (underWay.saved) return { kind: 'underWay', saved: underWay.saved };
    // A damaged descent cannot go on, so it is paid for the floors that it had reached.
    if (underWay.row) await settle(locked, member, underWay.row);
    const key = { member_id: member.id, realm_id: economy.id, day };
    const blank = { ...key, descents: 0, floor: 0, paid: 0, state: null, awaits_trophies: Number(economy.isServer) };
    const row = (await findDay(locked.tx, owner, day)) ?? blank;
    const isAsShown = shown.day === day && shown.descents === row.descents;
    if (!isAsShown || !mayDescend(row.descents, words) || (await erasedToday(locked.tx, locked, member.id)))
      return { kind: 'noDescent' };

    const character = await characterFor(locked, member);
    const descent = startDescent({
      seed: `${economy.id} ${day}`,
      rule: ruleOfDay(economy.id, day),
      bag: gearOf(character),
      force: character.force,
      dice: seedDice(context.games.random()),
    });
    return saveDescent(locked.tx, { ...row, descents: row.descents + 1 }, withNewId(descent));
  });
}

export type DescentInput = Move | 'heal' | Boon;

/** A press that is out of date changes nothing, and gets the descent as it is. */
export function playDescent(
  context: Context,
  economy: Economy,
  member: Member,
  duelId: string,
  input: DescentInput,
): Promise<DescentResult> {
  return lockCharacters<DescentResult>(context, economy, [member], async (locked) => {
    const { row, saved } = await findUnderWay(locked.tx, { economyId: economy.id, memberId: member.id });
    if (!row || !saved) return { kind: 'noDescent' };
    const next = saved.duelId === duelId ? afterInput(saved, input) : saved;
    if ('kind' in next) return next.kind === 'outdated' ? { kind: 'underWay', saved } : next;
    if (!hasFallen(next.descent)) return saveDescent(locked.tx, row, next);
    const gold = await settle(locked, member, row);
    return { kind: 'fallen', saved: next, day: row.day, gold };
  });
}

function afterInput(saved: SavedDescent, input: DescentInput): SavedDescent | DuelRefusal {
  const { descent } = saved;
  if (typeof input === 'string' && input !== 'heal')
    return boonsOffered(descent).includes(input) ? withNewId(takeBoon(descent, input)) : saved;
  const duel = input === 'heal' ? healWithBest(descent.duel) : chooseCard(descent.duel, 0, input);
  return 'kind' in duel ? duel : { ...saved, descent: withDuel(descent, duel) };
}

/** As in the adventure, the item stays in the real bag. */
function healWithBest(duel: Duel): Duel | DuelRefusal {
  const [item] = healingItems(duel, 0);
  return item ? heal(duel, 0, item) : { kind: 'nothingToHealWith' };
}

/** A reset takes the member's floors and their descent. The rows stay, so that today cannot be played or paid again. */
export async function resetDescents({ tx, economy }: EconomyContext, memberId: string): Promise<void> {
  const theirs = tx.updateTable('dungeon_days').where('member_id', '=', memberId).where('realm_id', '=', economy.id);
  await theirs.set({ floor: 0, state: null }).execute();
}

// The week, from Monday to Sunday

function isInWeekOf(day: string): RawBuilder<boolean> {
  return sql`"day" between ${mondayOf(day)} and ${daysAfter(mondayOf(day), 6)}`;
}

/** Each member's best floors of the week that holds this day, added up. */
export function weekScores(db: Reader, economyId: string, day: string): Scores {
  return db
    .selectFrom('dungeon_days as days')
    .innerJoin('characters', (join) =>
      join.onRef('characters.member_id', '=', 'days.member_id').onRef('characters.realm_id', '=', 'days.realm_id'),
    )
    .select([
      'days.member_id as memberId',
      'name',
      sql<number>`sum("floor")`.as('score'),
      sql<null>`null`.as('deviation'),
    ])
    .where('days.realm_id', '=', economyId)
    .where(isInWeekOf(day))
    .where('floor', '>', 0)
    .groupBy(['days.member_id', 'name']);
}

interface PastWeek {
  readonly economyId: string;
  /** Any of its days. */
  readonly day: string;
}

/** Each server's oldest week that is over and whose trophies have not been given. */
export function findPastWeeks(db: Reader, today: string, limit: number): Promise<PastWeek[]> {
  return db
    .selectFrom('dungeon_days')
    .select(({ fn }) => ['realm_id as economyId', fn.min('day').as('day')])
    .where('awaits_trophies', '=', sql.lit(1))
    .where('day', '<', mondayOf(today))
    .groupBy('realm_id')
    .limit(limit)
    .execute();
}

/** Gives the week's trophies, unless another process has. Equal scores share a rank, and so a trophy. */
export function closeWeek(context: Context, { economyId, day }: PastWeek): Promise<void> {
  return lockEconomy(context, { id: economyId, isServer: true }, async (locked) => {
    const { tx } = locked;
    const isOfWeek = sql<boolean>`realm_id = ${economyId} and ${isInWeekOf(day)}`;
    // A descent begun at the stroke of midnight can add its row after the week was closed.
    const closed = tx.selectFrom('dungeon_days').select('day').where(isOfWeek).where('awaits_trophies', '=', 0);
    const wasClosed = await closed.limit(1).executeTakeFirst();
    await tx.updateTable('dungeon_days').set({ awaits_trophies: 0 }).where(isOfWeek).execute();
    if (wasClosed) return;
    const ranked = await weekScores(tx, economyId, day).orderBy('score', 'desc').execute();
    for (const { memberId, score } of ranked) {
      const trophy = PODIUM[ranked.findIndex((first) => first.score === score)];
      if (!trophy) break;
      await awardTrophy(locked, memberId, trophy);
    }
  });
}
