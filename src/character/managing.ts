import type { Context } from '../storage/context.ts';
import { characterFor, inRealm, openingPurse, type RealmWork } from './access.ts';
import { lackOfGold, type TooPoor } from './carrying.ts';
import { blankCharacter, type Character, type Member } from './character.ts';
import { moveGold } from './ledger.ts';
import { saveRealm, type Place, type Settings } from './realm.ts';

/** The most that a manager moves at once, or sets as a starting purse or as the daily gold. */
export const GOLD_LIMIT = 1_000_000;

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
  return inRealm<Grant>(context, place, async (work) => {
    const character = await characterFor(work, member);
    const lack = lackOfGold(character, -amount);
    if (lack) return { ...lack, character };
    return {
      kind: 'granted',
      character: await moveGold(work, character, { amount, reason: 'manager', otherMemberId: managerId }),
    };
  });
}

export async function changeSettings(
  context: Context,
  place: Place,
  changes: Partial<Settings>,
): Promise<Settings | BadAmount> {
  if (![changes.startingPurse ?? 0, changes.dailyGold ?? 0].every(isAmount)) return { kind: 'badAmount' };
  return inRealm(context, place, async ({ tx, realm }) => {
    const {
      startingPurse = realm.startingPurse,
      dailyGold = realm.dailyGold,
      stakes = realm.stakes,
      gifts = realm.gifts,
    } = changes;
    const settings = { startingPurse, dailyGold, stakes, gifts };
    await saveRealm(tx, { ...realm, ...settings });
    return settings;
  });
}

/** Back to a new character. The ledger stays, and so does what was earned today, which cannot be earned again. */
export async function resetCharacter(
  work: RealmWork,
  character: Character,
  name: string,
  managerId: string,
): Promise<Character> {
  const { realmId, memberId, dailyDay, rewards } = character;
  const amount = (await openingPurse(work.tx, work.now, work.realm, memberId)) - character.purse;
  const fresh = { ...blankCharacter(realmId, { id: memberId, name }), dailyDay, rewards };
  return moveGold(work, character, { amount, reason: 'reset', otherMemberId: managerId }, fresh);
}
