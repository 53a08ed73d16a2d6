import { DAILY_BOT_REWARD_LIMIT, DAILY_REWARD_LIMIT, REWARDS } from '../limits/character.ts';
import type { Place } from '../servers/realm-rules.ts';
import type { Context, WriteContext } from '../storage/context.ts';
import { DAY_MS } from '../time/calendar.ts';
import type { Character, Member } from './character-rules.ts';
import { moveGold, tentativeCharacter } from './character-service.ts';
import { erasedAt } from './erasure-store.ts';
import { withCharacters, type RealmContext } from './realm-service.ts';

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

export function claimDaily(context: Context, place: Place, member: Member): Promise<Daily> {
  return withCharacters(context, place, [member], async (context) => {
    const today = context.calendar.dayOf(context.now);
    const { character, keep } = await tentativeCharacter(context, member);
    const { dailyGold } = context.realm.settings;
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
  context: RealmContext,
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
