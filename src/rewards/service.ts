import { loadCatalogue } from '../character/catalogue.ts';
import { readItem, type Item, type ItemFault } from '../character/items.ts';
import { inEconomy, moveGold, tentativeCharacter, withCharacters, withEconomy } from '../character/purse.ts';
import { lackOfGold, type Character, type Member, type TooPoor } from '../character/rules.ts';
import { findCharacter } from '../character/store.ts';
import type { DomainData } from '../core/db/personal-data.ts';
import { newId, untilDone } from '../core/db/queries.ts';
import type { Context, Scope, WriteContext } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { DAY_MS, HOUR_MS, isoDate, MINUTE_MS } from '../core/time.ts';
import { rememberEconomy } from '../settings/settings.ts';
import {
  differByEmoji,
  endOf,
  holdingRefusal,
  isInForce,
  isOnItsWay,
  isReward,
  mayBeGranted,
  missingRoles,
  ofRole,
  REFUND_SHOWN_DAYS,
  REWARD_LIMIT,
  ROLE_DAYS_LIMIT,
  STOCK_LIMIT,
  TAKE_BACK_DAYS,
  type Holding,
  type Obstacle,
  type Reward,
  type Verdict,
} from './rules.ts';
import {
  addToStock,
  cancelTakeBack,
  clearFailure,
  deleteHolding,
  deleteHoldingsIn,
  deleteHoldingsOf,
  deleteOldRefunds,
  deleteReward,
  deleteRewardsIn,
  findHolding,
  holdingsEverywhere,
  holdingsOf,
  insertHolding,
  loadRewards,
  orderFailureNotice,
  orderGrant,
  orderTakeBack,
  saveReward,
  setFailure,
  updateHolding,
  type FailureNotice,
  type Grant,
  type Reply,
  type TakeBack,
} from './store.ts';

/** What a manager gave. What is undefined stays as it was, and null lifts a limit. */
interface RewardChanges {
  readonly name: string;
  readonly price?: number;
  /** The role that has been checked: the one given, or else the one that the reward had. */
  readonly roleId: string | null;
  readonly days?: number | null;
  readonly stock?: number | null;
}

type Put =
  | { readonly kind: 'added' | 'changed'; readonly reward: Reward }
  | { readonly kind: 'tooMany' | 'nameOfItem' | 'otherEmoji' | 'daysWithoutRole' | 'outOfBounds' | 'changedMeanwhile' }
  | ({ readonly kind: 'fault' } & ItemFault);

function isWithin(value: number | null, least: number, most: number): boolean {
  return value === null || (Number.isInteger(value) && value >= least && value <= most);
}

/** Changes the reward that `pick` finds among all that is on sale, or else adds one. */
export function putReward(
  context: Context,
  economy: Economy,
  pick: (onSale: readonly Item[]) => Item | undefined,
  changes: RewardChanges,
): Promise<Put> {
  return inEconomy<Put>(context, economy, async ({ tx, economy }) => {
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
    await rememberEconomy(tx, economy);
    await saveReward(tx, economy.id, reward);
    return { kind: former ? 'changed' : 'added', reward };
  });
}

/** Those who bought it keep it. */
export function removeReward(context: Context, economy: Economy, { rewardId }: Reward): Promise<void> {
  return inEconomy(context, economy, ({ tx }) => deleteReward(tx, economy.id, rewardId));
}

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

function grantOf({ id, economyId, memberId, days }: Holding, roleId: string, reply: Reply): Grant {
  return { economyId, memberId, roleId, holdingId: id, isTimed: days !== null, reply };
}

/** The gold, the stock and the order to give the role commit together. `isAsShown` sees the buyer under the lock. */
export function buyReward(
  context: Context,
  economy: Economy,
  buyer: Buyer,
  offerId: string,
  isAsShown: (character: Character) => boolean = () => true,
): Promise<RewardPurchase> {
  return withCharacters<RewardPurchase>(context, economy, [buyer], async (context) => {
    const { tx, now, economy } = context;
    const { character, keep } = await tentativeCharacter(context, buyer);
    if (!economy.settings.shop) return { character, outcome: { kind: 'shopOff' } };
    const item = (await loadRewards(tx, economy.id)).find(({ id }) => id === offerId);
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
    if (obstacle) return setFailure(tx, { economyId: economy.id, roleId }, obstacle).then(() => ending('unavailable'));
    const tookStock = stock !== null;
    if (tookStock && !(await addToStock(tx, economy.id, rewardId, -1))) return ending('soldOut');

    await keep();
    const ids = { id: newId(), economyId: economy.id, memberId: buyer.id, rewardId, roleId };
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
export function reclaimRoles(context: Context, economy: Economy, buyer: Buyer): Promise<Reclaimed> {
  return withCharacters(context, economy, [buyer], async ({ tx, now }) => {
    const missing = missingRoles(
      await holdingsOf(tx, { economyId: economy.id, memberId: buyer.id }),
      buyer.roleIds,
      now,
    );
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

/** Gives back the price that was paid, and the stock that was taken. */
function refund(context: WriteContext, holding: Holding, managerId?: string): Promise<void> {
  const { economyId, memberId, rewardId, name, price, tookStock } = holding;
  return withEconomy(context, { id: economyId, isServer: true }, async (context) => {
    const { tx, now } = context;
    const character = await findCharacter(tx, economyId, memberId);
    if (!character) throw new Error('A reward outlived the character that bought it');
    await updateHolding(tx, { ...holding, state: 'refunded', endsAt: now + REFUND_SHOWN_DAYS * DAY_MS });
    if (tookStock) await addToStock(tx, economyId, rewardId, 1);
    await moveGold(context, character, { amount: price, reason: 'returned', item: name, otherMemberId: managerId });
  });
}

export type Settlement = 'used' | 'refunded';

/** Undefined if the voucher no longer waits. */
export function settleVoucher(
  context: Context,
  economy: Economy,
  managerId: string,
  id: string,
  settlement: Settlement,
): Promise<Holding | undefined> {
  return inEconomy(context, economy, async (context) => {
    const voucher = await findHolding(context.tx, id);
    if (voucher?.economyId !== economy.id || voucher.state !== 'waiting') return undefined;
    await (settlement === 'used' ? deleteHolding(context.tx, id) : refund(context, voucher, managerId));
    return voucher;
  });
}

// The steps around the call that gives a role. Each may run twice, and the member may be erased between any two.

/** The whole economy: a step may mark several of its rewards, beside buyers who take their stock. */
export function locksOf({ economyId }: { economyId: string }): Scope[] {
  return [`economy:${economyId}`];
}

/** A purchase is refunded. A role that was asked for again is not, and stays the member's. */
export async function failGrant(context: WriteContext, grant: Grant, cause: FailureNotice['cause']): Promise<void> {
  const { tx } = context;
  if (cause !== 'hasRole' && cause !== 'memberGone') await setFailure(tx, grant, cause);
  const holding = await findHolding(tx, grant.holdingId);
  if (!holding || holding.state === 'refunded') return;
  if (isOnItsWay(holding)) await refund(context, holding);
  const notice = { reply: grant.reply, name: holding.name, cause };
  await orderFailureNotice(tx, grant, isOnItsWay(holding) ? { ...notice, refund: holding.price } : notice);
}

/** Whether to ask Discord. A member who got the role by other means since they paid is refunded. */
export function beginGrant({ write, now, calendar }: Context, grant: Grant, hasRole: boolean): Promise<boolean> {
  return write(locksOf(grant), async (tx) => {
    const holdings = ofRole(await holdingsOf(tx, grant), grant.roleId);
    const holding = holdings.find(({ id }) => id === grant.holdingId);
    if (!holding || !isOnItsWay(holding)) return holding !== undefined && isInForce(holding, now);
    const isByOtherMeans = hasRole && !holdings.some(mayBeGranted);
    if (isByOtherMeans) await failGrant({ tx, now, calendar }, grant, 'hasRole');
    else await updateHolding(tx, { ...holding, state: 'granting' });
    return !isByOtherMeans;
  });
}

/** The member has the role. The holding takes the place of any that it extends. */
export function completeGrant({ write, now }: Context, grant: Grant): Promise<void> {
  const { economyId, memberId, roleId, holdingId } = grant;
  const target = { economyId, memberId, roleId };
  return write(locksOf(grant), async (tx) => {
    await setFailure(tx, grant, null);
    const holdings = ofRole(await holdingsOf(tx, grant), roleId);
    const holding = holdings.find(({ id }) => id === holdingId);
    // An erasure or the end of its time came meanwhile, and may have taken the role before it was given.
    if (grant.isTimed && (!holding || holding.state === 'ending')) await orderTakeBack(tx, { ...target, since: now });
    if (holding?.state !== 'granting') return;

    const former = holdings.find(({ state }) => state === 'held');
    if (former) await deleteHolding(tx, former.id);
    if (former?.endsAt) await cancelTakeBack(tx, { ...target, holdingId: former.id, since: former.endsAt });
    const endsAt = endOf(holding, former, now);
    await updateHolding(tx, { ...holding, state: 'held', days: endsAt && holding.days, endsAt });
    if (endsAt) await orderTakeBack(tx, { ...target, holdingId, since: endsAt });
  });
}

// The steps around the call that takes a timed role back.

/** Whether to ask Discord. From then on the role cannot be bought, so no purchase crosses the call. */
export function beginTakeBack({ write, now }: Context, order: TakeBack): Promise<boolean> {
  return write(locksOf(order), async (tx) => {
    const holdings = ofRole(await holdingsOf(tx, order), order.roleId);
    const ended = holdings.find(({ id }) => id === order.holdingId);
    if ((order.holdingId && !ended) || holdings.some((each) => isInForce(each, now))) return false;
    if (holdings.some(isOnItsWay)) {
      await orderTakeBack(tx, order, now + MINUTE_MS);
      return false;
    }
    if (ended) await updateHolding(tx, { ...ended, state: 'ending' });
    return true;
  });
}

/** The member no longer has the role. */
export async function completeTakeBack({ tx }: Pick<WriteContext, 'tx'>, order: TakeBack): Promise<void> {
  await clearFailure(tx, order, 'cannotTakeBack');
  if (order.holdingId) await deleteHolding(tx, order.holdingId);
}

/** Discord refused, and a manager may mend that: it is asked again each hour. */
export async function retryTakeBack({ tx, now }: WriteContext, order: TakeBack): Promise<void> {
  await setFailure(tx, order, 'cannotTakeBack');
  if (order.holdingId || now + HOUR_MS < order.since + TAKE_BACK_DAYS * DAY_MS)
    await orderTakeBack(tx, order, now + HOUR_MS);
}

function exported({ economyId, name, price, roleId, days, state, at, endsAt }: Holding): object {
  return {
    realmId: economyId,
    name,
    price,
    roleId,
    days,
    state,
    boughtAt: isoDate(at),
    endsAt: endsAt && isoDate(endsAt),
  };
}

export const rewardData: DomainData = {
  personalTables: ['holdings'],
  impersonalTables: ['rewards'],

  async *export({ db }, memberId) {
    yield { section: 'rewards', rows: (await holdingsEverywhere(db, memberId)).map(exported) };
  },

  scopesOf: async (db, memberId) => (await holdingsEverywhere(db, memberId)).flatMap(locksOf),

  /** Nothing would be left to end a timed role, so it ends now. One that was bought for good stays. */
  async erase({ tx, now }, memberId) {
    const granted = (await holdingsEverywhere(tx, memberId)).filter(mayBeGranted);
    for (const { economyId, roleId, days } of granted) {
      if (!roleId || days === null) continue;
      const isKept = ofRole(granted, roleId).some((each) => each.state === 'held' && each.days === null);
      if (!isKept) await orderTakeBack(tx, { economyId, memberId, roleId, since: now });
    }
    await deleteHoldingsOf(tx, memberId);
  },

  eraseEconomy: async (tx, economyId) => (await deleteHoldingsIn(tx, economyId)) || deleteRewardsIn(tx, economyId),

  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldRefunds(tx, now))),
};
