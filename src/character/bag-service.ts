import { CHARACTER_NAME_LIMIT, COSTLY_SALE } from '../limits/character.ts';
import type { Place } from '../servers/realm-rules.ts';
import type { Context } from '../storage/context.ts';
import { nameWithin } from '../text/normalise.ts';
import { lackOfGold, resalePrice, trainingPrice, withoutItem, type TooPoor } from './bag-rules.ts';
import type { Character, Member } from './character-rules.ts';
import { moveGold, saveCharacter, tentativeCharacter, type Tentative } from './character-service.ts';
import type { Item } from './item-rules.ts';
import { withCharacters, type RealmContext } from './realm-service.ts';

export type Sale = { readonly character: Character } & (
  { readonly kind: 'sold' | 'unconfirmed'; readonly item: Item; readonly price: number } | { readonly kind: 'itemGone' }
);

/** What else an owner does from their bag. */
export type BagChange = { readonly character: Character } & (
  { readonly kind: 'trained' | 'renamed' | 'outdated' | 'strongest' | 'badName' } | TooPoor
);

function changeBag<Result = BagChange>(
  context: Context,
  place: Place,
  member: Member,
  act: (context: RealmContext, found: Tentative) => Promise<Result>,
): Promise<Result> {
  return withCharacters(context, place, [member], async (context) =>
    act(context, await tentativeCharacter(context, member)),
  );
}

/** `isConfirmed` is asked only about a costly sale. */
export function sell(
  context: Context,
  place: Place,
  member: Member,
  possessionId: string,
  isConfirmed: (item: Item) => boolean,
): Promise<Sale> {
  return changeBag<Sale>(context, place, member, async (context, { character }) => {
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
export function train(context: Context, place: Place, member: Member, shownForce: number): Promise<BagChange> {
  return changeBag(context, place, member, async (context, { character, keep }) => {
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

export function rename(context: Context, place: Place, member: Member, typed: string): Promise<BagChange> {
  return changeBag(context, place, member, async (context, { character, keep }) => {
    const name = nameWithin(typed, CHARACTER_NAME_LIMIT);
    if (name === undefined) return { kind: 'badName', character };
    await keep();
    return { kind: 'renamed', character: await saveCharacter(context, character, { ...character, name }) };
  });
}
