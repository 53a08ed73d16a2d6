import { newId } from '../core/db/queries.ts';
import type { Context } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { nameWithin } from '../core/text.ts';
import { loadCatalogue } from './catalogue.ts';
import type { Item } from './items.ts';
import {
  moveGold,
  saveCharacter,
  tentativeCharacter,
  withCharacters,
  type EconomyContext,
  type Tentative,
} from './purse.ts';
import {
  bagRefusal,
  CHARACTER_NAME_LIMIT,
  COSTLY_SALE,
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

export type NoItem =
  | { readonly kind: 'invalidItem' | 'outOfList' | 'withdrawn' | 'bagChanged' }
  | { readonly kind: 'ambiguous'; readonly candidates: readonly Item[] };

export interface Purchase {
  readonly character: Character;
  readonly catalogue: readonly Item[];
  readonly outcome:
    | NoItem
    | { readonly kind: 'shopOff' }
    | (({ readonly kind: 'bought' } | TooPoor | BagRefusal) & { readonly item: Item });
}

/** `pick` sees the catalogue and the buyer as they stand under the lock, so the price charged is the price that it chose. */
export function buy(
  context: Context,
  economy: Economy,
  member: Member,
  pick: (catalogue: readonly Item[], buyer: Character) => Item | NoItem,
): Promise<Purchase> {
  return withCharacters(context, economy, [member], async (context) => {
    const catalogue = await loadCatalogue(context.tx, economy);
    const { character, keep } = await tentativeCharacter(context, member);
    if (!context.economy.settings.shop) return { character, catalogue, outcome: { kind: 'shopOff' } };
    const item = pick(catalogue, character);
    if ('kind' in item) return { character, catalogue, outcome: item };
    const refusal = lackOfGold(character, item.price) ?? bagRefusal(character, item);
    if (refusal) return { character, catalogue, outcome: { ...refusal, item } };
    await keep();
    const movement = { amount: -item.price, reason: 'purchase', item: item.name } as const;
    const buyer = await moveGold(context, character, movement, withItem(character, item, newId()));
    return { character: buyer, catalogue, outcome: { kind: 'bought', item } };
  });
}

type Sale = { readonly character: Character } & (
  { readonly kind: 'sold' | 'unconfirmed'; readonly item: Item; readonly price: number } | { readonly kind: 'itemGone' }
);

/** What else an owner does from their bag. */
export type BagChange = { readonly character: Character } & (
  { readonly kind: 'trained' | 'renamed' | 'outdated' | 'strongest' | 'badName' } | TooPoor
);

function changeBag<Result = BagChange>(
  context: Context,
  economy: Economy,
  member: Member,
  act: (context: EconomyContext, found: Tentative) => Promise<Result>,
): Promise<Result> {
  return withCharacters(context, economy, [member], async (context) =>
    act(context, await tentativeCharacter(context, member)),
  );
}

/** `isConfirmed` is asked only about a costly sale. */
export function sell(
  context: Context,
  economy: Economy,
  member: Member,
  possessionId: string,
  isConfirmed: (item: Item) => boolean,
): Promise<Sale> {
  return changeBag<Sale>(context, economy, member, async (context, { character }) => {
    const item = character.bag.find(({ id }) => id === possessionId)?.item;
    if (!item) return { kind: 'itemGone', character };
    const price = resalePrice(item);
    if (price >= COSTLY_SALE && !isConfirmed(item)) return { kind: 'unconfirmed', character, item, price };
    const seller = await moveGold(
      context,
      character,
      { amount: price, reason: 'sale', item: item.name },
      withoutItem(character, possessionId),
    );
    return { kind: 'sold', character: seller, item, price };
  });
}

/** `shownForce` is the force that the member saw, and so the price: a double click buys one point. */
export function train(context: Context, economy: Economy, member: Member, shownForce: number): Promise<BagChange> {
  return changeBag(context, economy, member, async (context, { character, keep }) => {
    const price = trainingPrice(character);
    if (price === undefined) return { kind: 'strongest', character };
    if (character.force !== shownForce) return { kind: 'outdated', character };
    const lack = lackOfGold(character, price);
    if (lack) return { ...lack, character };
    await keep();
    const stronger = { ...character, force: character.force + 1 };
    return {
      kind: 'trained',
      character: await moveGold(context, character, { amount: -price, reason: 'training' }, stronger),
    };
  });
}

export function rename(context: Context, economy: Economy, member: Member, typed: string): Promise<BagChange> {
  return changeBag(context, economy, member, async (context, { character, keep }) => {
    const name = nameWithin(typed, CHARACTER_NAME_LIMIT);
    if (name === undefined) return { kind: 'badName', character };
    await keep();
    return { kind: 'renamed', character: await saveCharacter(context, character, { ...character, name }) };
  });
}

interface Gift {
  readonly gold?: number;
  /** Chooses from the giver's bag as it stands under the lock. */
  readonly pick?: (bag: readonly Possession[]) => Possession | undefined;
}

export type GiftRefusal =
  { readonly kind: 'emptyGift' | 'badAmount' | 'toOneself' | 'toBot' | 'giftsOff' | 'notInBag' } | TooPoor | BagRefusal;

export interface Given {
  readonly kind: 'given';
  readonly gold: number;
  readonly item?: Item;
}

/** Gold and an item given together go together or not at all. */
export async function give(
  context: Context,
  economy: Economy,
  from: Member,
  to: Member & { isBot: boolean },
  { gold, pick }: Gift,
): Promise<Given | GiftRefusal> {
  if (to.id === from.id) return { kind: 'toOneself' };
  if (to.isBot) return { kind: 'toBot' };
  if (gold === undefined && !pick) return { kind: 'emptyGift' };
  if (gold !== undefined && !(Number.isSafeInteger(gold) && gold >= 1)) return { kind: 'badAmount' };
  const amount = gold ?? 0;

  return withCharacters<Given | GiftRefusal>(context, economy, [from, to], async (context) => {
    if (!context.economy.settings.gifts) return { kind: 'giftsOff' };
    const { character: giver, keep: keepGiver } = await tentativeCharacter(context, from);
    const possession = pick?.(giver.bag);
    if (pick && !possession) return { kind: 'notInBag' };
    const lack = lackOfGold(giver, amount);
    if (lack) return lack;
    const { character: receiver, keep: keepReceiver } = await tentativeCharacter(context, to);
    const refusal = possession && bagRefusal(receiver, possession.item);
    if (refusal) return refusal;

    await keepGiver();
    await keepReceiver();
    const gift = { reason: 'gift', item: possession?.item.name } as const;
    await moveGold(
      context,
      receiver,
      { ...gift, amount, otherMemberId: from.id },
      possession && withItem(receiver, possession.item, possession.id),
    );
    await moveGold(
      context,
      giver,
      { ...gift, amount: -amount, otherMemberId: to.id },
      possession && withoutItem(giver, possession.id),
    );
    return { kind: 'given', gold: amount, item: possession?.item };
  });
}
