import { loadCatalogue } from '../../src/character/catalogue-store.ts';
import type { Character } from '../../src/character/character-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { buy, type NoItem, type Purchase } from '../../src/character/shop-service.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { buyReward, type RewardPurchase } from '../../src/rewards/purchase-service.ts';
import { isReward, type Reward } from '../../src/rewards/reward-rules.ts';
import { fold } from '../../src/text/normalise.ts';
import { itemsMatching, itemsWithPart } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';
import { buyerIn } from '../rewards/buyer.ts';
import { onSale, pickWare, rewardsIn, waresIn, type Wares } from '../rewards/picking.ts';
import { refuseAsOff, settingsIn } from '../switches.ts';
import { digestOfBag, ITEMS_PER_PAGE, shopView, type Shelf, type Visit } from './view.ts';

/** A part of a name will do, if it fits one item. */
function pickTyped(t: Texts, wares: Wares, typed: string): Item | NoItem {
  const picked = pickWare(wares, typed);
  if (!('kind' in picked) || picked.kind !== 'invalidItem' || fold(typed) === '') return picked;
  const candidates = itemsWithPart(t, onSale(wares), typed);
  return candidates.length > 1 ? { kind: 'ambiguous', candidates } : (candidates[0] ?? picked);
}

function shelfFor(visit: Visit): Shelf {
  const { outcome } = visit;
  const placeInShop = ({ id }: Item): number =>
    Math.max(
      0,
      onSale(visit).findIndex((each) => each.id === id),
    );
  if (outcome?.kind === 'ambiguous') return { places: outcome.candidates.slice(0, ITEMS_PER_PAGE).map(placeInShop) };
  return { page: outcome && 'item' in outcome ? Math.floor(placeInShop(outcome.item) / ITEMS_PER_PAGE) : 0 };
}

async function report(request: Request, result: Wares & (Purchase | RewardPurchase), shelf?: Shelf): Promise<void> {
  const { outcome } = result;
  if (outcome.kind === 'shopOff') return refuseAsOff(request, 'shop');
  const settings = outcome.kind === 'tooPoor' ? await settingsIn(request) : undefined;
  const visit = { settings, isManager: managesServer(request.interaction), ...result, outcome };
  return request.respond.inPlace(shopView(request, visit, shelf ?? shelfFor(visit)));
}

async function takeReward(
  request: Request,
  { id }: Reward,
  isAsShown?: (buyer: Character) => boolean,
): Promise<Wares & RewardPurchase> {
  const purchase = await buyReward(request.context, placeOf(request), buyerIn(request), id, isAsShown);
  return { ...purchase, ...(await waresIn(request)) };
}

/** Reads the catalogue only if the text fits a reward, which spares the purchase of an item a query. */
async function rewardTyped(request: Request, rewards: readonly Reward[], typed: string): Promise<Reward | undefined> {
  const { context, t } = request;
  if (rewards.length === 0 || itemsMatching(t, rewards, typed, () => undefined).length === 0) return undefined;
  const picked = pickTyped(t, { rewards, catalogue: await loadCatalogue(context.db, placeOf(request)) }, typed);
  return !('kind' in picked) && isReward(picked) ? picked : undefined;
}

export async function buyTyped(request: Request, typed: string): Promise<void> {
  const { interaction, context, t } = request;
  const rewards = await rewardsIn(request);
  const reward = await rewardTyped(request, rewards, typed);
  if (reward) return report(request, await takeReward(request, reward));
  const purchase = await buy(context, placeOf(request), authorOf(interaction), (catalogue) => {
    const picked = pickTyped(t, { rewards, catalogue }, typed);
    // Only a catalogue that has just changed can make it a reward now.
    return !('kind' in picked) && isReward(picked) ? { kind: 'withdrawn' } : picked;
  });
  return report(request, { rewards, ...purchase });
}

/** If Discord lost the answer to a purchase, the button is still the old one, and must not buy again. */
export async function buyPressed(request: ClickRequest, itemId: string, shownBag: string, shelf: Shelf): Promise<void> {
  const { interaction, context } = request;
  const isAsShown = (buyer: Character): boolean => digestOfBag(buyer) === shownBag;
  const rewards = await rewardsIn(request);
  const reward = rewards.find(({ id }) => id === itemId);
  if (reward) return report(request, await takeReward(request, reward, isAsShown), shelf);
  const purchase = await buy(context, placeOf(request), authorOf(interaction), (catalogue, buyer) => {
    const item = catalogue.find(({ id }) => id === itemId);
    if (!item) return { kind: 'withdrawn' };
    return isAsShown(buyer) ? item : { kind: 'bagChanged' };
  });
  return report(request, { rewards, ...purchase }, shelf);
}
