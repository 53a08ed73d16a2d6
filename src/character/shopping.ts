import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { characterFor, inRealm } from './access.ts';
import { bagRefusal, lackOfGold, stowed, type BagRefusal, type TooPoor } from './carrying.ts';
import type { Character, Member } from './character.ts';
import type { Item } from './items.ts';
import { moveGold } from './ledger.ts';
import type { Place } from './realm.ts';

export type NoItem = { readonly kind: 'invalidItem' | 'outOfList' | 'withdrawn' };

export interface Purchase {
  readonly character: Character;
  readonly catalogue: readonly Item[];
  readonly outcome: NoItem | (({ readonly kind: 'bought' } | TooPoor | BagRefusal) & { readonly item: Item });
}

/** `pick` sees the catalogue as it stands under the lock, so the price charged is the price that it chose. */
export function buy(
  context: Context,
  place: Place,
  member: Member,
  pick: (catalogue: readonly Item[]) => Item | NoItem,
): Promise<Purchase> {
  return inRealm(context, place, async (work) => {
    const { catalogue } = work.realm;
    const character = await characterFor(work, member);
    const item = pick(catalogue);
    if ('kind' in item) return { character, catalogue, outcome: item };
    const refusal = lackOfGold(character, item.price) ?? bagRefusal(character, item);
    if (refusal) return { character, catalogue, outcome: { ...refusal, item } };
    const movement = { amount: -item.price, reason: 'purchase', item: item.name } as const;
    const buyer = await moveGold(work, character, movement, stowed(character, item, newId()));
    return { character: buyer, catalogue, outcome: { kind: 'bought', item } };
  });
}
