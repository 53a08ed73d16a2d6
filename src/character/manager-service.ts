import { GOLD_LIMIT } from '../limits/servers.ts';
import type { Place } from '../servers/realm-rules.ts';
import type { Context } from '../storage/context.ts';
import { adventureAfterReset } from './adventure-rules.ts';
import { lackOfGold, type TooPoor } from './bag-rules.ts';
import { blankCharacter, type Character, type Member } from './character-rules.ts';
import { moveGold, openingPurse, tentativeCharacter } from './character-service.ts';
import { withCharacters, type RealmContext } from './realm-service.ts';

export interface BadAmount {
  readonly kind: 'badAmount';
}

export type Grant = { readonly character: Character } & ({ readonly kind: 'granted' } | TooPoor);

function isAmount(amount: number): boolean {
  return Number.isInteger(amount) && amount >= 0 && amount <= GOLD_LIMIT;
}

/** A negative amount takes gold, never more than the purse holds. */
export async function grantGold(
  context: Context,
  place: Place,
  managerId: string,
  member: Member,
  amount: number,
): Promise<Grant | BadAmount> {
  if (amount === 0 || !isAmount(Math.abs(amount))) return { kind: 'badAmount' };
  return withCharacters<Grant>(context, place, [member], async (context) => {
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
  context: RealmContext,
  character: Character,
  name: string,
  managerId: string,
): Promise<Character> {
  const { realmId, memberId, dailyDay, rewards } = character;
  const amount = (await openingPurse(context.tx, context.now, context.realm, memberId)) - character.purse;
  const adventure = adventureAfterReset(character.adventure, context.now);
  const fresh = { ...blankCharacter(realmId, { id: memberId, name }), dailyDay, rewards, adventure };
  return moveGold(context, character, { amount, reason: 'reset', otherMemberId: managerId }, fresh);
}
