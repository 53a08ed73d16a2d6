// A reward's life: a manager puts it on sale, a member buys it, and a manager settles it if it is a voucher.
// rules.ts says what rewards and holdings are. roles.ts has what follows the purchase of a role.

import { loadCatalogue } from '../character/catalogue.ts';
import { readItem, type Item, type ItemFault } from '../character/items.ts';
import { lockCharacters, lockEconomy } from '../character/locks.ts';
import { moveGold, tentativeCharacter } from '../character/purse.ts';
import { lackOfGold, type Character, type Member, type TooPoor } from '../character/rules.ts';
import { newId } from '../core/db/queries.ts';
import type { Context, Reader } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { rememberEconomy } from '../settings/settings.ts';
import { queueGrant, type BuyerReply } from './roles.ts';
import {
  differByEmoji,
  holdingRefusal,
  holdingsOfRole,
  isReward,
  lossOf,
  REWARD_LIMIT,
  ROLE_DAYS_LIMIT,
  STOCK_LIMIT,
  type Holding,
  type HoldingRefusal,
  type Membership,
  type Reward,
  type RoleObstacle,
} from './rules.ts';
import {
  addToStock,
  findHolding,
  holdingOf,
  holdingsOf,
  insertHolding,
  loadRewards,
  refundHolding,
  saveReward,
  setFailure,
  useVoucher,
} from './store.ts';

// Putting on sale

/** The options that a manager filled in. An undefined field stays as it was, and null removes a limit. */
interface RewardChanges {
  readonly name: string;
  readonly price?: number;
  /** The role that the command has checked: the one given, or else the one that the reward had. */
  readonly roleId: string | null;
  readonly days?: number | null;
  readonly stock?: number | null;
}

type PutResult =
  | { readonly kind: 'added' | 'changed'; readonly reward: Reward }
  | { readonly kind: 'unconfirmed'; readonly reward: Reward }
  | { readonly kind: 'tooMany' | 'nameOfItem' | 'otherEmoji' | 'daysWithoutRole' | 'outOfBounds' | 'changedMeanwhile' }
  | ({ readonly kind: 'fault' } & ItemFault);

function isWithin(value: number | null, least: number, most: number): boolean {
  return value === null || (Number.isInteger(value) && value >= least && value <= most);
}

/** Changes the reward that `pick` finds, or else adds one. Refuses if `pick` finds a shop item of that name instead. */
export function putReward(
  context: Context,
  economy: Economy,
  pick: (onSale: readonly Item[]) => Item | undefined,
  changes: RewardChanges,
  isConfirmed: (reward: Reward) => boolean,
): Promise<PutResult> {
  return lockEconomy<PutResult>(context, economy, async ({ tx, economy }) => {
    const rewards = await loadRewards(tx, economy.id);
    const former = pick(rewards) ?? pick(await loadCatalogue(tx, economy));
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
    if (!isConfirmed(reward)) return { kind: 'unconfirmed', reward };
    await rememberEconomy(tx, economy);
    await saveReward(tx, economy.id, reward);
    return { kind: former ? 'changed' : 'added', reward };
  });
}

/** Takes a reward off sale. Members who bought it keep it. */
export async function removeReward(context: Context, economy: Economy, { rewardId }: Reward): Promise<void> {
  await lockEconomy(context, economy, ({ tx }) =>
    tx.deleteFrom('rewards').where('realm_id', '=', economy.id).where('id', '=', rewardId).execute(),
  );
}

// Buying

export interface Buyer extends Member, Membership {
  readonly reply: BuyerReply;
  /** Why a role cannot be given, as far as the cache can tell without calling Discord. */
  readonly obstacleTo: (roleId: string) => RoleObstacle | undefined;
}

/** What was bought, or why nothing was. */
type RewardVerdict = 'voucher' | 'role' | 'extension' | 'soldOut' | 'unavailable' | HoldingRefusal;

export interface RewardPurchase {
  readonly character: Character;
  readonly outcome:
    | { readonly kind: 'withdrawn' | 'bagChanged' }
    | { readonly kind: 'shopOff' }
    | (({ readonly kind: 'reward'; readonly verdict: RewardVerdict } | TooPoor) & { readonly item: Reward });
}

/** The gold, the stock and the outbox message that gives the role commit together. */
export function buyReward(
  context: Context,
  economy: Economy,
  buyer: Buyer,
  offerId: string,
  isAsShown: (character: Character) => boolean,
): Promise<RewardPurchase> {
  return lockCharacters<RewardPurchase>(context, economy, [buyer], async (locked) => {
    const { tx, now } = locked;
    const { character, keep } = await tentativeCharacter(locked, buyer);
    if (!locked.economy.settings.shop) return { character, outcome: { kind: 'shopOff' } };
    const item = (await loadRewards(tx, economy.id)).find(({ id }) => id === offerId);
    if (!item || !isAsShown(character)) return { character, outcome: { kind: item ? 'bagChanged' : 'withdrawn' } };
    const { rewardId, name, price, roleId, days, stock } = item;
    const result = (verdict: RewardVerdict, after = character): RewardPurchase => ({
      character: after,
      outcome: { kind: 'reward', verdict, item },
    });

    const holdings = await holdingsOf(tx, character);
    const refusal = holdingRefusal(item, holdings, buyer, now) ?? (stock === 0 && 'soldOut');
    if (refusal) return result(refusal);
    const lack = lackOfGold(character, price);
    if (lack) return { character, outcome: { ...lack, item } };
    const obstacle = roleId && buyer.obstacleTo(roleId);
    if (obstacle) return setFailure(tx, { economyId: economy.id, roleId }, obstacle).then(() => result('unavailable'));
    const tookStock = stock !== null;
    if (tookStock && !(await addToStock(tx, economy.id, rewardId, -1))) return result('soldOut');

    await keep();
    const ids = { id: newId(), economyId: economy.id, memberId: buyer.id, rewardId, roleId };
    const state = roleId ? 'paid' : 'waiting';
    const holding: Holding = { ...ids, name, price, days, tookStock, state, at: now, givenAt: null, endsAt: null };
    await insertHolding(tx, holding);
    if (roleId) await queueGrant(tx, holding, roleId, buyer.reply);
    // Copying the bag increments `bagChanges`, so the same button cannot buy again if Discord loses our answer.
    const changed = { ...character, bag: [...character.bag] };
    const after = await moveGold(locked, character, { amount: -price, reason: 'purchase', item: name }, changed);
    if (!roleId) return result('voucher', after);
    return result(holdingsOfRole(holdings, roleId).length > 0 ? 'extension' : 'role', after);
  });
}

/** The roles that a member lacked: on their way, impossible to give for now, or removed and so not given again. */
export type Reclaim = Record<'queued' | 'unavailable' | 'removed', Holding[]>;

/** Gives again, for free, the roles that the member paid for and lost by leaving the server. */
export function reclaimRoles(context: Context, economy: Economy, buyer: Buyer): Promise<Reclaim> {
  return lockCharacters(context, economy, [buyer], async ({ tx, now }) => {
    const reclaim: Reclaim = { queued: [], unavailable: [], removed: [] };
    for (const holding of await holdingsOf(tx, { economyId: economy.id, memberId: buyer.id })) {
      const loss = lossOf(holding, buyer, now);
      if (!loss || !holding.roleId) continue;
      const outcome = loss === 'removed' ? loss : buyer.obstacleTo(holding.roleId) ? 'unavailable' : 'queued';
      if (outcome === 'queued') await queueGrant(tx, holding, holding.roleId, buyer.reply);
      reclaim[outcome].push(holding);
    }
    return reclaim;
  });
}

// Vouchers

/** Counts a server's waiting vouchers, and returns up to `limit` of them after `afterId`, oldest first. */
export async function waitingVouchers(
  db: Reader,
  economyId: string,
  afterId: string,
  limit: number,
): Promise<{ total: number; vouchers: Holding[] }> {
  const waiting = db.selectFrom('holdings').where('realm_id', '=', economyId).where('state', '=', 'waiting');
  const { total } = await waiting.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  const rows = await waiting.selectAll().where('id', '>', afterId).orderBy('id').limit(limit).execute();
  return { total, vouchers: rows.map(holdingOf) };
}

/** Returns the voucher, or undefined if it was settled already. */
export function settleVoucher(
  context: Context,
  economy: Economy,
  managerId: string,
  id: string,
  settlement: 'used' | 'refunded',
): Promise<Holding | undefined> {
  return lockEconomy(context, economy, async (locked) => {
    const voucher = await findHolding(locked.tx, id);
    if (voucher?.economyId !== economy.id || voucher.state !== 'waiting') return undefined;
    await (settlement === 'used' ? useVoucher : refundHolding)(locked, voucher, managerId);
    return voucher;
  });
}
