import type { Place } from '../servers/realm-rules.ts';
import type { Context } from '../storage/context.ts';
import { bagRefusal, lackOfGold, withItem, withoutItem, type BagRefusal, type TooPoor } from './bag-rules.ts';
import type { Member, Possession } from './character-rules.ts';
import { moveGold, tentativeCharacter } from './character-service.ts';
import type { Item } from './item-rules.ts';
import { withCharacters } from './realm-service.ts';

export interface Gift {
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
  place: Place,
  from: Member,
  to: Member & { isBot: boolean },
  { gold, pick }: Gift,
): Promise<Given | GiftRefusal> {
  if (to.id === from.id) return { kind: 'toOneself' };
  if (to.isBot) return { kind: 'toBot' };
  if (gold === undefined && !pick) return { kind: 'emptyGift' };
  if (gold !== undefined && !(Number.isSafeInteger(gold) && gold >= 1)) return { kind: 'badAmount' };
  const amount = gold ?? 0;

  return withCharacters<Given | GiftRefusal>(context, place, [from, to], async (context) => {
    if (!context.realm.settings.gifts) return { kind: 'giftsOff' };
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
