import type { Context } from '../storage/context.ts';
import { characterFor, inRealm, previewCharacter } from './access.ts';
import { bagRefusal, lackOfGold, stowed, unstowed, type BagRefusal, type TooPoor } from './carrying.ts';
import type { Member, Possession } from './character.ts';
import type { Item } from './items.ts';
import { moveGold } from './ledger.ts';
import type { Place } from './realm.ts';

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

  return inRealm<Given | GiftRefusal>(context, place, async (work) => {
    if (!work.realm.gifts) return { kind: 'giftsOff' };
    const giver = await characterFor(work, from);
    const possession = pick?.(giver.bag);
    if (pick && !possession) return { kind: 'notInBag' };
    const lack = lackOfGold(giver, amount);
    if (lack) return lack;
    const refusal =
      possession && bagRefusal(await previewCharacter({ ...work, db: work.tx }, place, to), possession.item);
    if (refusal) return refusal;

    const receiver = await characterFor(work, to);
    const gift = { reason: 'gift', item: possession?.item.name } as const;
    await moveGold(
      work,
      receiver,
      { ...gift, amount, otherMemberId: from.id },
      possession && stowed(receiver, possession.item, possession.id),
    );
    await moveGold(
      work,
      giver,
      { ...gift, amount: -amount, otherMemberId: to.id },
      possession && unstowed(giver, possession.id),
    );
    return { kind: 'given', gold: amount, item: possession?.item };
  });
}
