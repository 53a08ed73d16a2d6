import type { Place } from '../servers/realm-rules.ts';
import type { Context } from '../storage/context.ts';
import { newId } from '../storage/ids.ts';
import { bagRefusal, lackOfGold, withItem, type BagRefusal, type TooPoor } from './bag-rules.ts';
import { loadCatalogue } from './catalogue-store.ts';
import type { Character, Member } from './character-rules.ts';
import { moveGold, tentativeCharacter } from './character-service.ts';
import type { Item } from './item-rules.ts';
import { withCharacters } from './realm-service.ts';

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
  place: Place,
  member: Member,
  pick: (catalogue: readonly Item[], buyer: Character) => Item | NoItem,
): Promise<Purchase> {
  return withCharacters(context, place, [member], async (context) => {
    const catalogue = await loadCatalogue(context.tx, place);
    const { character, keep } = await tentativeCharacter(context, member);
    if (!context.realm.settings.shop) return { character, catalogue, outcome: { kind: 'shopOff' } };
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
