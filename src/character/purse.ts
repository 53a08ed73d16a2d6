import { pagingOf, type Paging } from '../core/db/queries.ts';
import type { Context, Reader, Scope, WriteContext } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { DAY_MS } from '../core/time.ts';
import { GOLD_LIMIT, loadEconomy, rememberEconomy, type LoadedEconomy } from '../settings/settings.ts';
import {
  adventureAfterReset,
  blankCharacter,
  DAILY_BOT_REWARD_LIMIT,
  DAILY_REWARD_LIMIT,
  lackOfGold,
  REWARDS,
  type Character,
  type Member,
  type Movement,
  type TooPoor,
} from './rules.ts';
import {
  countMovements,
  erasedAt,
  findCharacter,
  insertCharacter,
  insertMovement,
  latestMovements,
  updateCharacter,
} from './store.ts';

export interface EconomyContext extends WriteContext {
  readonly economy: LoadedEconomy;
}

/** Works on an economy from inside a transaction that has locked it. */
export async function withEconomy<Result>(
  context: WriteContext,
  economy: Economy,
  use: (context: EconomyContext) => Promise<Result>,
): Promise<Result> {
  const { tx, now, calendar } = context;
  return use({ tx, now, calendar, economy: await loadEconomy(tx, economy) });
}

/** One transaction, which locks all the gold and the games of an economy. */
export function inEconomy<Result>(
  { write, now, calendar }: Context,
  economy: Economy,
  use: (context: EconomyContext) => Promise<Result>,
): Promise<Result> {
  return write([`economy:${economy.id}`], (tx) => withEconomy({ tx, now, calendar }, economy, use));
}

/** One transaction that changes only these members' characters, beside those of other members. */
export function withCharacters<Result>(
  { write, now, calendar }: Context,
  economy: Economy,
  members: readonly Member[],
  use: (context: EconomyContext) => Promise<Result>,
): Promise<Result> {
  const characters = members.map(({ id }): Scope => `character:${economy.id}:${id}`);
  return write([{ shared: `economy:${economy.id}` }, ...characters], (tx) =>
    withEconomy({ tx, now, calendar }, economy, use),
  );
}

async function openingPurse(db: Reader, now: number, economy: LoadedEconomy, memberId: string): Promise<number> {
  return (await erasedAt(db, memberId, now)) === undefined ? economy.settings.startingPurse : 0;
}

export interface Tentative {
  readonly character: Character;
  /** To call once nothing can be refused any more: a refusal must not put a newcomer in the ranking. */
  readonly keep: () => Promise<void>;
}

/** The member's character, or the one that they would start with. */
export async function tentativeCharacter(context: EconomyContext, member: Member): Promise<Tentative> {
  const { tx, now, economy } = context;
  const known = await findCharacter(tx, economy.id, member.id);
  if (known) return { character: known, keep: () => Promise.resolve() };
  const purse = await openingPurse(tx, now, economy, member.id);
  const character = { ...blankCharacter(economy.id, member), purse };
  async function keep(): Promise<void> {
    await rememberEconomy(tx, economy);
    await insertCharacter(tx, character);
    await insertMovement(tx, now, character, { amount: purse, reason: 'start' });
  }
  return { character, keep };
}

/** The member's character, made if this is its first use. */
export async function characterFor(context: EconomyContext, member: Member): Promise<Character> {
  const { character, keep } = await tentativeCharacter(context, member);
  await keep();
  return character;
}

/** For a change that leaves the purse alone. */
export async function saveCharacter(context: EconomyContext, before: Character, after: Character): Promise<Character> {
  const saved = { ...after, bagChanges: before.bagChanges + Number(after.bag !== before.bag) };
  await updateCharacter(context.tx, saved);
  return saved;
}

/** The only way in which a purse changes: with its ledger row, and with whatever else `after` changes. */
export async function moveGold(
  context: EconomyContext,
  before: Character,
  movement: Movement,
  after: Character = before,
): Promise<Character> {
  await insertMovement(context.tx, context.now, before, movement);
  return saveCharacter(context, before, { ...after, purse: before.purse + movement.amount });
}

/** The member's own character, to look at: only its first use writes. */
export async function ownCharacter(context: Context, economy: Economy, member: Member): Promise<Character> {
  const known = await findCharacter(context.db, economy.id, member.id);
  return known ?? withCharacters(context, economy, [member], (context) => characterFor(context, member));
}

/** Someone else's character, or the one that they would start with: a look stores nothing about them. */
export async function previewCharacter(
  { db, now }: Pick<Context, 'db' | 'now'>,
  economy: Economy,
  member: Member,
): Promise<Character> {
  const known = await findCharacter(db, economy.id, member.id);
  if (known) return known;
  return {
    ...blankCharacter(economy.id, member),
    purse: await openingPurse(db, now, await loadEconomy(db, economy), member.id),
  };
}

export type Result = keyof typeof REWARDS;

export interface Daily {
  readonly kind: 'paid' | 'alreadyPaid' | 'erasedToday' | 'switchedOff';
  readonly amount: number;
  /** What the server pays without a streak. */
  readonly dailyGold: number;
  readonly character: Character;
  readonly nextAt: number;
}

export async function erasedToday({ tx, now, calendar }: WriteContext, memberId: string): Promise<boolean> {
  const at = await erasedAt(tx, memberId, now);
  return at !== undefined && calendar.dayOf(at) === calendar.dayOf(now);
}

/** The days in a row on which the daily gold was paid, up to yesterday. */
function streakBefore(today: string, { dailyDay, dailyStreak }: Character): number {
  return Date.parse(today) - Date.parse(dailyDay) === DAY_MS ? dailyStreak : 0;
}

/** One more coin for each day in a row before this one, up to twice the server's daily gold. */
export function dailyAmount(dailyGold: number, daysBefore: number): number {
  return Math.min(dailyGold + daysBefore, 2 * dailyGold);
}

export function claimDaily(context: Context, economy: Economy, member: Member): Promise<Daily> {
  return withCharacters(context, economy, [member], async (context) => {
    const today = context.calendar.dayOf(context.now);
    const { character, keep } = await tentativeCharacter(context, member);
    const { dailyGold } = context.economy.settings;
    const streak = streakBefore(today, character);
    const daily = {
      amount: dailyAmount(dailyGold, streak),
      dailyGold,
      character,
      nextAt: context.calendar.nextDayAfter(context.now),
    };
    if (daily.amount === 0) return { kind: 'switchedOff', ...daily };
    if (character.dailyDay >= today) return { kind: 'alreadyPaid', ...daily };
    if (await erasedToday(context, member.id)) return { kind: 'erasedToday', ...daily };
    await keep();
    const paid = await moveGold(
      context,
      character,
      { amount: daily.amount, reason: 'daily' },
      { ...character, dailyDay: today, dailyStreak: streak + 1 },
    );
    return { kind: 'paid', ...daily, character: paid };
  });
}

/** Pays for a game played to its end, as far as the day's limits allow, and gives the amount. */
export async function payReward(
  context: EconomyContext,
  character: Character,
  result: Result,
  againstBot: boolean,
): Promise<number> {
  const day = context.calendar.dayOf(context.now);
  const { total, byBot } = character.rewards.day === day ? character.rewards : { total: 0, byBot: 0 };
  const amount = Math.min(
    REWARDS[result],
    DAILY_REWARD_LIMIT - total,
    againstBot ? DAILY_BOT_REWARD_LIMIT - byBot : Infinity,
  );
  if (amount <= 0 || (await erasedToday(context, character.memberId))) return 0;
  const rewards = { day, total: total + amount, byBot: byBot + (againstBot ? amount : 0) };
  await moveGold(context, character, { amount, reason: 'reward' }, { ...character, rewards });
  return amount;
}

interface BadAmount {
  readonly kind: 'badAmount';
}

type Grant = { readonly character: Character } & ({ readonly kind: 'granted' } | TooPoor);

function isAmount(amount: number): boolean {
  return Number.isInteger(amount) && amount >= 0 && amount <= GOLD_LIMIT;
}

/** A negative amount takes gold, never more than the purse holds. */
export async function grantGold(
  context: Context,
  economy: Economy,
  managerId: string,
  member: Member,
  amount: number,
): Promise<Grant | BadAmount> {
  if (amount === 0 || !isAmount(Math.abs(amount))) return { kind: 'badAmount' };
  return withCharacters<Grant>(context, economy, [member], async (context) => {
    const { character, keep } = await tentativeCharacter(context, member);
    const lack = lackOfGold(character, -amount);
    if (lack) return { ...lack, character };
    await keep();
    return {
      kind: 'granted',
      character: await moveGold(context, character, { amount, reason: 'manager', otherMemberId: managerId }),
    };
  });
}

/** Back to a new character. The ledger stays, and so does what was earned today, which cannot be earned again. */
export async function resetCharacter(
  context: EconomyContext,
  character: Character,
  name: string,
  managerId: string,
): Promise<Character> {
  const { economyId, memberId, dailyDay, rewards } = character;
  const amount = (await openingPurse(context.tx, context.now, context.economy, memberId)) - character.purse;
  const adventure = adventureAfterReset(character.adventure, context.now);
  const fresh = { ...blankCharacter(economyId, { id: memberId, name }), dailyDay, rewards, adventure };
  return moveGold(context, character, { amount, reason: 'reset', otherMemberId: managerId }, fresh);
}

const ROWS_PER_PAGE = 12;

export interface Journal extends Paging {
  /** The latest first. */
  readonly movements: readonly (Movement & { readonly at: number })[];
}

export async function journalOf(db: Reader, economyId: string, memberId: string, page: number): Promise<Journal> {
  const paging = pagingOf(await countMovements(db, { economyId, memberId }), ROWS_PER_PAGE, page);
  return { ...paging, movements: await latestMovements(db, { economyId, memberId }, paging.offset, ROWS_PER_PAGE) };
}
