import type { Context, Work } from '../storage/context.ts';
import { characterFor, inRealm } from './access.ts';
import type { Character, Member } from './character.ts';
import { erasedAt } from './erasures.ts';
import { moveGold } from './ledger.ts';
import type { Place } from './realm.ts';

export const REWARDS = { win: 3, loss: 1, draw: 1 } as const;
export type Result = keyof typeof REWARDS;
export const DAILY_REWARD_LIMIT = 15;
export const DAILY_BOT_REWARD_LIMIT = 6;

export interface Daily {
  readonly kind: 'paid' | 'alreadyPaid' | 'erasedToday' | 'switchedOff';
  readonly amount: number;
  readonly character: Character;
  readonly nextAt: number;
}

export async function erasedToday({ tx, now, calendar }: Work, memberId: string): Promise<boolean> {
  const at = await erasedAt(tx, memberId, now);
  return at !== undefined && calendar.dayOf(at) === calendar.dayOf(now);
}

export function claimDaily(context: Context, place: Place, member: Member): Promise<Daily> {
  return inRealm(context, place, async (work) => {
    const today = work.calendar.dayOf(work.now);
    const character = await characterFor(work, member);
    const daily = { amount: work.realm.dailyGold, character, nextAt: work.calendar.nextDayAfter(work.now) };
    if (daily.amount === 0) return { kind: 'switchedOff', ...daily };
    if (character.dailyDay >= today) return { kind: 'alreadyPaid', ...daily };
    if (await erasedToday(work, member.id)) return { kind: 'erasedToday', ...daily };
    const paid = await moveGold(
      work,
      character,
      { amount: daily.amount, reason: 'daily' },
      { ...character, dailyDay: today },
    );
    return { kind: 'paid', ...daily, character: paid };
  });
}

/** Pays for a game played to its end, as far as the day's limits allow, and gives the amount. */
export async function payReward(
  work: Work,
  character: Character,
  result: Result,
  againstBot: boolean,
): Promise<number> {
  const day = work.calendar.dayOf(work.now);
  const { total, byBot } = character.rewards.day === day ? character.rewards : { total: 0, byBot: 0 };
  const amount = Math.min(
    REWARDS[result],
    DAILY_REWARD_LIMIT - total,
    againstBot ? DAILY_BOT_REWARD_LIMIT - byBot : Infinity,
  );
  if (amount <= 0 || (await erasedToday(work, character.memberId))) return 0;
  const rewards = { day, total: total + amount, byBot: byBot + (againstBot ? amount : 0) };
  await moveGold(work, character, { amount, reason: 'reward' }, { ...character, rewards });
  return amount;
}
