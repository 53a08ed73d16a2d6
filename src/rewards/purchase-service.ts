import { lackOfGold, type TooPoor } from '../character/bag-rules.ts';
import type { Character, Member } from '../character/character-rules.ts';
import { moveGold, tentativeCharacter } from '../character/character-service.ts';
import { withCharacters } from '../character/realm-service.ts';
import type { Place } from '../servers/realm-rules.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { holdingRefusal, missingRoles, ofRole, type Holding, type Verdict } from './holding-rules.ts';
import { holdingsOf, insertHolding } from './holding-store.ts';
import { orderGrant, type Grant, type Reply } from './order-store.ts';
import type { Obstacle, Reward } from './reward-rules.ts';
import { addToStock, loadRewards, setFailure } from './reward-store.ts';

export interface Buyer extends Member {
  /** The roles that they have in Discord. */
  readonly roleIds: readonly string[];
  readonly reply: Reply;
  /** What is known against a role without asking Discord. */
  readonly obstacleTo: (roleId: string) => Obstacle | undefined;
}

export interface RewardPurchase {
  readonly character: Character;
  readonly outcome:
    | { readonly kind: 'withdrawn' | 'bagChanged' }
    | { readonly kind: 'shopOff' }
    | (({ readonly kind: 'reward'; readonly verdict: Verdict } | TooPoor) & { readonly item: Reward });
}

function grantOf({ id, realmId, memberId, days }: Holding, roleId: string, reply: Reply): Grant {
  return { realmId, memberId, roleId, holdingId: id, isTimed: days !== null, reply };
}

/** The gold, the stock and the order to give the role commit together. `isAsShown` sees the buyer under the lock. */
export function buyReward(
  context: Context,
  place: Place,
  buyer: Buyer,
  offerId: string,
  isAsShown: (character: Character) => boolean = () => true,
): Promise<RewardPurchase> {
  return withCharacters<RewardPurchase>(context, place, [buyer], async (context) => {
    const { tx, now, realm } = context;
    const { character, keep } = await tentativeCharacter(context, buyer);
    if (!realm.settings.shop) return { character, outcome: { kind: 'shopOff' } };
    const item = (await loadRewards(tx, place.id)).find(({ id }) => id === offerId);
    if (!item || !isAsShown(character)) return { character, outcome: { kind: item ? 'bagChanged' : 'withdrawn' } };
    const { rewardId, name, price, roleId, days, stock } = item;
    const ending = (verdict: Verdict, after = character): RewardPurchase => ({
      character: after,
      outcome: { kind: 'reward', verdict, item },
    });

    const holdings = await holdingsOf(tx, character);
    const refusal = holdingRefusal(item, holdings, buyer.roleIds, now) ?? (stock === 0 && 'soldOut');
    if (refusal) return ending(refusal);
    const lack = lackOfGold(character, price);
    if (lack) return { character, outcome: { ...lack, item } };
    const obstacle = roleId && buyer.obstacleTo(roleId);
    if (obstacle) return setFailure(tx, { realmId: place.id, roleId }, obstacle).then(() => ending('unavailable'));
    const tookStock = stock !== null;
    if (tookStock && !(await addToStock(tx, place.id, rewardId, -1))) return ending('soldOut');

    await keep();
    const ids = { id: newId(), realmId: place.id, memberId: buyer.id, rewardId, roleId };
    const state = roleId ? 'paid' : 'waiting';
    const holding: Holding = { ...ids, name, price, days, tookStock, state, at: now, endsAt: null };
    await insertHolding(tx, holding);
    if (roleId) await orderGrant(tx, grantOf(holding, roleId, buyer.reply));
    // It counts as a change of the bag, so that a button whose answer was lost does not buy again.
    const changed = { ...character, bag: [...character.bag] };
    const after = await moveGold(context, character, { amount: -price, reason: 'purchase', item: name }, changed);
    if (!roleId) return ending('voucher', after);
    return ending(ofRole(holdings, roleId).length > 0 ? 'extension' : 'role', after);
  });
}

export interface Reclaimed {
  readonly ordered: readonly Holding[];
  readonly unavailable: readonly Holding[];
}

/** Orders again, for nothing, the roles that are the member's and that they lack. */
export function reclaimRoles(context: Context, place: Place, buyer: Buyer): Promise<Reclaimed> {
  return withCharacters(context, place, [buyer], async ({ tx, now }) => {
    const missing = missingRoles(await holdingsOf(tx, { realmId: place.id, memberId: buyer.id }), buyer.roleIds, now);
    const ordered: Holding[] = [];
    for (const holding of missing) {
      const { roleId } = holding;
      if (!roleId || buyer.obstacleTo(roleId)) continue;
      await orderGrant(tx, grantOf(holding, roleId, buyer.reply));
      ordered.push(holding);
    }
    return { ordered, unavailable: missing.filter((holding) => !ordered.includes(holding)) };
  });
}
