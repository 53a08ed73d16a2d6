// How a character is created and saved, and how gold comes into its purse. Spending it is in bag.ts.
// `moveGold` writes a ledger row for every change of a purse, so a purse always equals the sum of its rows.
// rules.ts says what a character is, and catalogue.ts what the shop sells.

import { newId, pagingOf, prepared, type Paging } from '../core/db/queries.ts';
import type { Context, Reader, Transaction, WriteContext } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { DAY_MS } from '../core/time.ts';
import { GOLD_LIMIT, loadEconomy, rememberEconomy, type LoadedEconomy } from '../settings/settings.ts';
import { lockCharacters, type EconomyContext } from './locks.ts';
import {
  adventureAfterReset,
  blankCharacter,
  DAILY_BOT_GOLD_LIMIT,
  DAILY_GAME_GOLD_LIMIT,
  dailyAmount,
  GAME_GOLD,
  lackOfGold,
  reasonSchema,
  type Character,
  type Member,
  type Movement,
  type Trophy,
} from './rules.ts';
import { characterRow, erasedAt, findCharacter, type CharacterRow, type LedgerRow } from './store.ts';

// Creating and saving

const insertCharacter = prepared((tx: Transaction, row: CharacterRow) => tx.insertInto('characters').values(row));
const insertLedgerRow = prepared((tx: Transaction, row: LedgerRow) => tx.insertInto('ledger').values(row));
type CharacterUpdate = Partial<CharacterRow> & Pick<CharacterRow, 'realm_id' | 'member_id'>;
const updateCharacter = prepared((tx: Transaction, { realm_id, member_id, ...columns }: CharacterUpdate) =>
  tx.updateTable('characters').set(columns).where('member_id', '=', member_id).where('realm_id', '=', realm_id),
);

async function addToLedger({ tx, now }: WriteContext, character: Character, movement: Movement): Promise<void> {
  const { amount, reason, item = null, otherMemberId = null } = movement;
  const { economyId: realm_id, memberId: member_id } = character;
  await insertLedgerRow(tx, {
    realm_id,
    member_id,
    id: newId(),
    amount,
    reason,
    item,
    other_member_id: otherMemberId,
    at: now,
  });
}

/** Saves a character, stored so far as `before`, without writing to the ledger. To change the purse, use `moveGold`. */
export async function saveCharacter({ tx }: EconomyContext, before: Character, after: Character): Promise<Character> {
  const saved = { ...after, bagChanges: before.bagChanges + Number(after.bag !== before.bag) };
  const { wins, rating, ...row } = characterRow(saved);
  // SQLite rewrites a ranking's index whenever its column is set, even to the same value.
  const hasPlayed = wins !== before.wins || saved.rating !== before.rating;
  await updateCharacter(tx, hasPlayed ? { wins, rating, ...row } : row);
  return saved;
}

/** The only way to change a purse. It writes the ledger row, and saves whatever else `after` changes. */
export async function moveGold(
  locked: EconomyContext,
  before: Character,
  movement: Movement,
  after: Character = before,
): Promise<Character> {
  await addToLedger(locked, before, movement);
  return saveCharacter(locked, before, { ...after, purse: before.purse + movement.amount });
}

/** A member who erased their data lately gets no starting gold. */
async function newCharacter(db: Reader, now: number, economy: LoadedEconomy, member: Member): Promise<Character> {
  const purse = (await erasedAt(db, member.id, now)) === undefined ? economy.settings.startingPurse : 0;
  return { ...blankCharacter(economy.id, member), purse };
}

/**
 * The member's character, or the one that they would start with. `keep` stores a new one: call it once nothing can be
 * refused any more, since a refusal must not put a newcomer in the ranking.
 */
export async function tentativeCharacter(
  locked: EconomyContext,
  member: Member,
): Promise<{ character: Character; keep: () => Promise<void> }> {
  const { tx, now, economy } = locked;
  const known = await findCharacter(tx, economy.id, member.id);
  if (known) return { character: known, keep: () => Promise.resolve() };
  const character = await newCharacter(tx, now, economy, member);
  async function keep(): Promise<void> {
    await rememberEconomy(tx, economy);
    await insertCharacter(tx, characterRow(character));
    await addToLedger(locked, character, { amount: character.purse, reason: 'start' });
  }
  return { character, keep };
}

/** The member's character, which is stored at once if they had none. */
export async function characterFor(locked: EconomyContext, member: Member): Promise<Character> {
  const { character, keep } = await tentativeCharacter(locked, member);
  await keep();
  return character;
}

/** Loads the acting member's character for display. It takes a lock only the first time, to create it. */
export async function ownCharacter(context: Context, economy: Economy, member: Member): Promise<Character> {
  const known = await findCharacter(context.db, economy.id, member.id);
  return known ?? lockCharacters(context, economy, [member], (locked) => characterFor(locked, member));
}

/** A member's character, or the one that they would start with. Looking at someone stores nothing about them. */
export async function previewCharacter(
  { db, now }: Pick<Context, 'db' | 'now'>,
  economy: Economy,
  member: Member,
): Promise<Character> {
  const known = await findCharacter(db, economy.id, member.id);
  return known ?? newCharacter(db, now, await loadEconomy(db, economy), member);
}

// Earning

/** Erasing data also clears the daily limits, so a member who did it today earns nothing until tomorrow. */
export async function erasedToday(
  db: Reader,
  { now, calendar }: Pick<Context, 'now' | 'calendar'>,
  memberId: string,
): Promise<boolean> {
  const at = await erasedAt(db, memberId, now);
  return at !== undefined && calendar.dayOf(at) === calendar.dayOf(now);
}

interface DailyClaim {
  readonly kind: 'paid' | 'alreadyPaid' | 'erasedToday' | 'switchedOff';
  readonly amount: number;
  /** What the server pays without a streak. */
  readonly dailyGold: number;
  readonly character: Character;
}

export function claimDaily(context: Context, economy: Economy, member: Member): Promise<DailyClaim> {
  return lockCharacters(context, economy, [member], async (locked) => {
    const { character, keep } = await tentativeCharacter(locked, member);
    const { dailyGold } = locked.economy.settings;
    const today = locked.calendar.dayOf(locked.now);

    const unpaid = { amount: 0, dailyGold, character };
    if (dailyGold === 0) return { kind: 'switchedOff', ...unpaid };
    if (character.dailyDay >= today) return { kind: 'alreadyPaid', ...unpaid };
    if (await erasedToday(locked.tx, locked, member.id)) return { kind: 'erasedToday', ...unpaid };

    await keep();
    const wasPaidYesterday = Date.parse(today) - Date.parse(character.dailyDay) === DAY_MS;
    const streak = wasPaidYesterday ? character.dailyStreak : 0;
    const amount = dailyAmount(dailyGold, streak);
    const after = { ...character, dailyDay: today, dailyStreak: streak + 1 };
    const paid = await moveGold(locked, character, { amount, reason: 'daily' }, after);
    return { kind: 'paid', amount, dailyGold, character: paid };
  });
}

/** How a game ended for one player. */
type WinLossOrDraw = keyof typeof GAME_GOLD;

/** Pays for a game played to its end, as far as the day's limits allow. Returns the amount paid. */
export async function payForGame(
  locked: EconomyContext,
  character: Character,
  result: WinLossOrDraw,
  againstBot: boolean,
): Promise<number> {
  const day = locked.calendar.dayOf(locked.now);
  const { total, byBot } = character.rewards.day === day ? character.rewards : { total: 0, byBot: 0 };
  const leftAgainstBot = againstBot ? DAILY_BOT_GOLD_LIMIT - byBot : Infinity;
  const amount = Math.min(GAME_GOLD[result], DAILY_GAME_GOLD_LIMIT - total, leftAgainstBot);
  if (amount <= 0 || (await erasedToday(locked.tx, locked, character.memberId))) return 0;
  const rewards = { day, total: total + amount, byBot: byBot + (againstBot ? amount : 0) };
  await moveGold(locked, character, { amount, reason: 'reward' }, { ...character, rewards });
  return amount;
}

/** A member who has since erased their data gets nothing. */
export async function awardTrophy(locked: EconomyContext, memberId: string, trophy: Trophy): Promise<void> {
  const character = await findCharacter(locked.tx, locked.economy.id, memberId);
  if (!character) return;
  const trophies = { ...character.trophies, [trophy]: (character.trophies[trophy] ?? 0) + 1 };
  await saveCharacter(locked, character, { ...character, trophies });
}

// What a manager does

/** A negative amount takes gold, never more than the purse holds. `purse` is what it holds afterwards. */
export async function grantGold(
  context: Context,
  economy: Economy,
  managerId: string,
  member: Member,
  amount: number,
): Promise<{ kind: 'granted' | 'tooPoor'; purse: number } | { kind: 'badAmount' }> {
  if (amount === 0 || !Number.isInteger(amount) || Math.abs(amount) > GOLD_LIMIT) return { kind: 'badAmount' };
  return lockCharacters(context, economy, [member], async (locked) => {
    const { character, keep } = await tentativeCharacter(locked, member);
    if (lackOfGold(character, -amount)) return { kind: 'tooPoor', purse: character.purse };
    await keep();
    const { purse } = await moveGold(locked, character, { amount, reason: 'manager', otherMemberId: managerId });
    return { kind: 'granted', purse };
  });
}

/** Starts a character over. It keeps its ledger, and its record of today's earnings so that they are not paid twice. */
export async function resetCharacter(
  locked: EconomyContext,
  character: Character,
  name: string,
  managerId: string,
): Promise<Character> {
  const { memberId, purse, dailyDay, rewards, adventure } = character;
  const fresh = await newCharacter(locked.tx, locked.now, locked.economy, { id: memberId, name });
  const after = { ...fresh, dailyDay, rewards, adventure: adventureAfterReset(adventure, locked.now) };
  return moveGold(locked, character, { amount: fresh.purse - purse, reason: 'reset', otherMemberId: managerId }, after);
}

const MOVEMENTS_PER_PAGE = 12;

interface LedgerPage extends Paging {
  /** The latest first. */
  readonly movements: readonly (Movement & { readonly at: number })[];
}

export async function ledgerPage(db: Reader, { economyId, memberId }: Character, page: number): Promise<LedgerPage> {
  const ledger = db.selectFrom('ledger').where('realm_id', '=', economyId).where('member_id', '=', memberId);
  const { total } = await ledger.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const paging = pagingOf(total, MOVEMENTS_PER_PAGE, page);
  const rows = await ledger
    .select(['amount', 'reason', 'item', 'other_member_id as otherMemberId', 'at'])
    .orderBy('id', 'desc')
    .limit(MOVEMENTS_PER_PAGE)
    .offset(paging.offset)
    .execute();
  return { ...paging, movements: rows.map((row) => ({ ...row, reason: reasonSchema.parse(row.reason) })) };
}
