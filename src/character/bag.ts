// What members do with their gold and their bag: buy, sell, train, rename and give.
// Each is one transaction that locks the character, checks, and only then writes. A refusal is a value.

import { newId } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { loadCatalogue } from './catalogue.ts';
import type { Item } from './items.ts';
import { lockCharacters } from './locks.ts';
import { characterFor, moveGold, saveCharacter, tentativeCharacter } from './purse.ts';
import {
  bagRefusal,
  lackOfGold,
  resalePrice,
  trainingPrice,
  withItem,
  withoutItem,
  type BagRefusal,
  type Character,
  type Member,
  type Possession,
  type TooPoor,
} from './rules.ts';

/** A sale for this much gold or more asks for a confirmation. */
const COSTLY_SALE = 20;

interface Ambiguous {
  readonly kind: 'ambiguous';
  readonly candidates: readonly Item[];
}

/** Why no item could be picked from what a member typed or pressed. */
export type NoItem = { readonly kind: 'invalidItem' | 'outOfList' | 'withdrawn' | 'bagChanged' } | Ambiguous;

export interface Purchase {
  readonly character: Character;
  readonly catalogue: readonly Item[];
  readonly outcome:
    | NoItem
    | { readonly kind: 'shopOff' }
    | (({ readonly kind: 'bought' } | TooPoor | BagRefusal) & { readonly item: Item });
}

/** `pick` runs under the lock, so the item's price cannot change between picking it and paying for it. */
export function buy(
  context: Context,
  economy: Economy,
  member: Member,
  pick: (catalogue: readonly Item[], buyer: Character) => Item | NoItem,
): Promise<Purchase> {
  return lockCharacters(context, economy, [member], async (locked) => {
    const catalogue = await loadCatalogue(locked.tx, economy);
    const { character, keep } = await tentativeCharacter(locked, member);

    if (!locked.economy.settings.shop) return { character, catalogue, outcome: { kind: 'shopOff' } };
    const item = pick(catalogue, character);
    if ('kind' in item) return { character, catalogue, outcome: item };
    const refusal = lackOfGold(character, item.price) ?? bagRefusal(character, item);
    if (refusal) return { character, catalogue, outcome: { ...refusal, item } };

    await keep();
    const movement = { amount: -item.price, reason: 'purchase', item: item.name } as const;
    const buyer = await moveGold(locked, character, movement, withItem(character, item, newId()));
    return { character: buyer, catalogue, outcome: { kind: 'bought', item } };
  });
}

type Sale = { readonly character: Character } & (
  { readonly kind: 'sold' | 'unconfirmed'; readonly item: Item; readonly price: number } | { readonly kind: 'itemGone' }
);

/** `isConfirmed` is only called for a costly sale. */
export function sell(
  context: Context,
  economy: Economy,
  member: Member,
  possessionId: string,
  isConfirmed: (item: Item) => boolean,
): Promise<Sale> {
  return lockCharacters<Sale>(context, economy, [member], async (locked) => {
    const { character } = await tentativeCharacter(locked, member);
    const item = character.bag.find(({ id }) => id === possessionId)?.item;
    if (!item) return { kind: 'itemGone', character };
    const price = resalePrice(item);
    if (price >= COSTLY_SALE && !isConfirmed(item)) return { kind: 'unconfirmed', character, item, price };
    const movement = { amount: price, reason: 'sale', item: item.name } as const;
    const seller = await moveGold(locked, character, movement, withoutItem(character, possessionId));
    return { kind: 'sold', character: seller, item, price };
  });
}

type Training = { readonly kind: 'trained' | 'outdated' | 'strongest'; readonly character: Character } | TooPoor;

/** Refuses if the force is no longer `shownForce`, because the price would then differ from the button's. */
export function train(context: Context, economy: Economy, member: Member, shownForce: number): Promise<Training> {
  return lockCharacters<Training>(context, economy, [member], async (locked) => {
    const { character, keep } = await tentativeCharacter(locked, member);
    const price = trainingPrice(character);
    if (price === undefined) return { kind: 'strongest', character };
    if (character.force !== shownForce) return { kind: 'outdated', character };
    const lack = lackOfGold(character, price);
    if (lack) return lack;
    await keep();
    const stronger = { ...character, force: character.force + 1 };
    const trained = await moveGold(locked, character, { amount: -price, reason: 'training' }, stronger);
    return { kind: 'trained', character: trained };
  });
}

export function rename(context: Context, economy: Economy, member: Member, name: string): Promise<Character> {
  return lockCharacters(context, economy, [member], async (locked) => {
    const character = await characterFor(locked, member);
    return saveCharacter(locked, character, { ...character, name });
  });
}

interface Gift {
  readonly gold?: number;
  /** Chooses the item to give. It runs under the lock, so the bag cannot change meanwhile. */
  readonly pick?: (bag: readonly Possession[]) => Item | NoItem;
}

export type GiftRefusal =
  { readonly kind: 'emptyGift' | 'badAmount' | 'toOneself' | 'toBot' | 'giftsOff' | 'notInBag' } | TooPoor | BagRefusal;

type GiftResult = { readonly kind: 'given'; readonly gold: number; readonly item?: Item } | Ambiguous | GiftRefusal;

/** When a gift holds both gold and an item, both move or neither does. */
export async function give(
  context: Context,
  economy: Economy,
  from: Member,
  to: Member & { isBot: boolean },
  { gold, pick }: Gift,
): Promise<GiftResult> {
  if (to.id === from.id) return { kind: 'toOneself' };
  if (to.isBot) return { kind: 'toBot' };
  if (gold === undefined && !pick) return { kind: 'emptyGift' };
  if (gold !== undefined && !(Number.isSafeInteger(gold) && gold >= 1)) return { kind: 'badAmount' };
  const amount = gold ?? 0;

  return lockCharacters<GiftResult>(context, economy, [from, to], async (locked) => {
    if (!locked.economy.settings.gifts) return { kind: 'giftsOff' };
    const { character: giver, keep: keepGiver } = await tentativeCharacter(locked, from);
    const { character: receiver, keep: keepReceiver } = await tentativeCharacter(locked, to);
    const picked = pick?.(giver.bag);
    if (picked && 'candidates' in picked) return picked;
    const possession = giver.bag.find(({ item }) => item === picked);
    if (pick && !possession) return { kind: 'notInBag' };
    const refusal = lackOfGold(giver, amount) ?? (possession && bagRefusal(receiver, possession.item));
    if (refusal) return refusal;

    await keepGiver();
    await keepReceiver();
    const gift = { reason: 'gift', item: possession?.item.name } as const;
    const receiverAfter = possession && withItem(receiver, possession.item, possession.id);
    const giverAfter = possession && withoutItem(giver, possession.id);
    await moveGold(locked, receiver, { ...gift, amount, otherMemberId: from.id }, receiverAfter);
    await moveGold(locked, giver, { ...gift, amount: -amount, otherMemberId: to.id }, giverAfter);
    return { kind: 'given', gold: amount, item: possession?.item };
  });
}
