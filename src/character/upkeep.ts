import type { Context } from '../storage/context.ts';
import { nameWithin } from '../text/normalise.ts';
import { characterFor, inRealm, type RealmWork } from './access.ts';
import { lackOfGold, resalePrice, trainingPrice, unstowed, type TooPoor } from './carrying.ts';
import { updateCharacter } from './character-store.ts';
import { CHARACTER_NAME_LIMIT, type Character, type Member } from './character.ts';
import type { Item } from './items.ts';
import { moveGold } from './ledger.ts';
import type { Place } from './realm.ts';

/** What an owner does from their bag. */
export type Upkeep = { readonly character: Character } & (
  | { readonly kind: 'sold'; readonly item: Item; readonly price: number }
  | { readonly kind: 'trained' | 'renamed' | 'itemGone' | 'outdated' | 'strongest' | 'badName' }
  | TooPoor
);

function tend(
  context: Context,
  place: Place,
  member: Member,
  act: (work: RealmWork, character: Character) => Promise<Upkeep>,
): Promise<Upkeep> {
  return inRealm(context, place, async (work) => act(work, await characterFor(work, member)));
}

export function sell(context: Context, place: Place, member: Member, possessionId: string): Promise<Upkeep> {
  return tend(context, place, member, async (work, character) => {
    const item = character.bag.find(({ id }) => id === possessionId)?.item;
    if (!item) return { kind: 'itemGone', character };
    const price = resalePrice(item);
    const seller = await moveGold(
      work,
      character,
      { amount: price, reason: 'sale', item: item.name },
      unstowed(character, possessionId),
    );
    return { kind: 'sold', character: seller, item, price };
  });
}

/** `shownForce` is the force that the member saw, and so the price: a double click buys one point. */
export function train(context: Context, place: Place, member: Member, shownForce: number): Promise<Upkeep> {
  return tend(context, place, member, async (work, character) => {
    const price = trainingPrice(character);
    if (price === undefined) return { kind: 'strongest', character };
    if (character.force !== shownForce) return { kind: 'outdated', character };
    const lack = lackOfGold(character, price);
    if (lack) return { ...lack, character };
    const stronger = { ...character, force: character.force + 1 };
    return {
      kind: 'trained',
      character: await moveGold(work, character, { amount: -price, reason: 'training' }, stronger),
    };
  });
}

export function rename(context: Context, place: Place, member: Member, typed: string): Promise<Upkeep> {
  return tend(context, place, member, async ({ tx }, character) => {
    const name = nameWithin(typed, CHARACTER_NAME_LIMIT);
    if (name === undefined) return { kind: 'badName', character };
    return { kind: 'renamed', character: await updateCharacter(tx, character, { ...character, name }) };
  });
}
