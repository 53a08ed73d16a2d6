import type { Item } from '../../src/character/item-rules.ts';
import { loadCatalogue } from '../../src/character/catalogue-store.ts';
import type { NoItem } from '../../src/character/shop-service.ts';
import type { Choice } from '../../src/discord/choice.ts';
import type { CompleteRequest, Request } from '../../src/discord/request.ts';
import type { Reward } from '../../src/rewards/reward-rules.ts';
import { loadRewards } from '../../src/rewards/reward-store.ts';
import { itemChoices, pickItem } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';

/** All that a shop sells. Rewards come first, and have no number, so that adding one renumbers no item. */
export interface Wares {
  readonly rewards: readonly Reward[];
  readonly catalogue: readonly Item[];
}

export function onSale({ rewards, catalogue }: Wares): Item[] {
  return [...rewards, ...catalogue];
}

export function rewardsIn(request: Request): Promise<Reward[]> {
  return loadRewards(request.context.db, placeOf(request).id);
}

export async function waresIn(request: Request): Promise<Wares> {
  return { rewards: await rewardsIn(request), catalogue: await loadCatalogue(request.context.db, placeOf(request)) };
}

export function pickWare(wares: Wares, typed: string): Item | NoItem {
  return pickItem(onSale(wares), typed, (position) => wares.catalogue[position - 1]);
}

export async function wareChoices(request: CompleteRequest): Promise<Choice[]> {
  const wares = await waresIn(request);
  const typed = request.interaction.options.getFocused();
  return itemChoices(request.t, onSale(wares), typed, (position) => wares.catalogue[position - 1]);
}
