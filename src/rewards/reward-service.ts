import { loadCatalogue } from '../character/catalogue-store.ts';
import { readItem, type ItemFault } from '../character/item-draft-rules.ts';
import type { Item } from '../character/item-rules.ts';
import { inRealm } from '../character/realm-service.ts';
import { REWARD_LIMIT, ROLE_DAYS_LIMIT, STOCK_LIMIT } from '../limits/rewards.ts';
import type { Place } from '../servers/realm-rules.ts';
import { rememberRealm } from '../servers/realm-store.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { differByEmoji, isReward, type Reward } from './reward-rules.ts';
import { deleteReward, loadRewards, saveReward } from './reward-store.ts';

/** What a manager gave. What is undefined stays as it was, and null lifts a limit. */
export interface RewardChanges {
  readonly name: string;
  readonly price?: number;
  /** The role that has been checked: the one given, or else the one that the reward had. */
  readonly roleId: string | null;
  readonly days?: number | null;
  readonly stock?: number | null;
}

export type Put =
  | { readonly kind: 'added' | 'changed'; readonly reward: Reward }
  | { readonly kind: 'tooMany' | 'nameOfItem' | 'otherEmoji' | 'daysWithoutRole' | 'outOfBounds' | 'changedMeanwhile' }
  | ({ readonly kind: 'fault' } & ItemFault);

function isWithin(value: number | null, least: number, most: number): boolean {
  return value === null || (Number.isInteger(value) && value >= least && value <= most);
}

/** Changes the reward that `pick` finds among all that is on sale, or else adds one. */
export function putReward(
  context: Context,
  place: Place,
  pick: (onSale: readonly Item[]) => Item | undefined,
  changes: RewardChanges,
): Promise<Put> {
  return inRealm<Put>(context, place, async ({ tx, realm }) => {
    const rewards = await loadRewards(tx, place.id);
    const former = pick(rewards) ?? pick(await loadCatalogue(tx, place));
    if (former && !isReward(former)) return { kind: 'nameOfItem' };
    if (former && differByEmoji(former.name, changes.name)) return { kind: 'otherEmoji' };
    if (!former && rewards.length >= REWARD_LIMIT) return { kind: 'tooMany' };
    const { roleId, days = former?.days ?? null, stock = former?.stock ?? null } = changes;
    if (former?.roleId && roleId === null) return { kind: 'changedMeanwhile' };
    if (days !== null && roleId === null) return { kind: 'daysWithoutRole' };
    if (!isWithin(days, 1, ROLE_DAYS_LIMIT) || !isWithin(stock, 0, STOCK_LIMIT)) return { kind: 'outOfBounds' };
    const price = String(changes.price ?? former?.price ?? '');
    const reading = readItem({ name: former?.name ?? changes.name, price, weight: '0', effect: '' });
    if (reading.kind === 'fault') return reading;
    const isSameOffer = former?.price === reading.item.price && former.roleId === roleId && former.days === days;
    const ids = { id: isSameOffer ? former.id : newId(), rewardId: former?.rewardId ?? newId() };
    const reward = { ...reading.item, ...ids, roleId, days, stock, failure: null };
    await rememberRealm(tx, realm);
    await saveReward(tx, place.id, reward);
    return { kind: former ? 'changed' : 'added', reward };
  });
}

/** Those who bought it keep it. */
export function removeReward(context: Context, place: Place, { rewardId }: Reward): Promise<void> {
  return inRealm(context, place, ({ tx }) => deleteReward(tx, place.id, rewardId));
}
