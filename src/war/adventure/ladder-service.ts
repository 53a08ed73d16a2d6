import { unpaidUntil } from '../../character/adventure-rules.ts';
import type { Character, Member } from '../../character/character-rules.ts';
import { characterFor, moveGold, previewCharacter, saveCharacter } from '../../character/character-service.ts';
import { erasedAt } from '../../character/erasure-store.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import type { Place } from '../../servers/realm-rules.ts';
import type { Context } from '../../storage/context.ts';
import type { Reader } from '../../storage/store.ts';
import { opponentAt } from '../modes/stage-rules.ts';
import { OPPONENT_IDS, OPPONENTS } from '../rules/duel/opponents.ts';
import type { Origin } from '../tables/table-context.ts';
import type { Table } from '../tables/table-rules.ts';

export interface Ladder {
  readonly wins: number;
  /** The date before which the next first win pays nothing. */
  readonly unpaidUntil?: number;
}

async function ladderFor(db: Reader, now: number, { adventure, memberId }: Character): Promise<Ladder> {
  return { wins: adventure.wins, unpaidUntil: unpaidUntil(adventure, await erasedAt(db, memberId, now), now) };
}

/** A look stores nothing. */
export async function ladderOf(context: Context, place: Place, member: Member): Promise<Ladder> {
  return ladderFor(context.db, context.now, await previewCharacter(context, place, member));
}

/** Counts a win if it is the first over that opponent. Gives what it paid, or null. */
async function climb(context: RealmContext, table: Table): Promise<number | null> {
  const [host] = table.players;
  const beaten = opponentAt(table);
  if (host.kind !== 'member' || !beaten) return null;
  const character = await characterFor(context, host);
  const { wins, unpaidUntil } = await ladderFor(context.tx, context.now, character);
  if (OPPONENT_IDS[wins] !== beaten) return null;

  const climbed = { ...character, adventure: { ...character.adventure, wins: wins + 1 } };
  if (unpaidUntil !== undefined) {
    await saveCharacter(context, character, climbed);
    return null;
  }
  const amount = OPPONENTS[beaten].prize;
  await moveGold(context, character, { amount, reason: 'adventure' }, climbed);
  return amount;
}

/** The adventure pays first wins alone, outside the day's limit, and counts in no record. */
export const adventureOrigin: Origin = {
  async onResult(context, table, { winner }) {
    return { rewards: [winner === 0 ? await climb(context, table) : null, null], countedDay: null };
  },
};
