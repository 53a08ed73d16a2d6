import { z } from 'zod';
import { gearOf, type Character } from '../../src/character/character-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { escape, small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { digestOf, ID, NUMBER, route } from '../../src/discord/route.ts';
import { button, card, divider, row, section, text, type Part, type Tone, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { isReward, type Reward } from '../../src/rewards/reward-rules.ts';
import type { Settings } from '../../src/servers/settings-rules.ts';
import { pagingOf } from '../../src/storage/page.ts';
import { briefName, itemName, priceTag } from '../character/item-text.ts';
import { purseLines } from '../character/purse.ts';
import { onSale, type Wares } from '../rewards/picking.ts';
import { rewardName, rewardTag } from '../rewards/reward-text.ts';
import { isBought, outcomeLines, type Outcome } from './outcome.ts';

/** An item takes three of a message's forty components. */
export const ITEMS_PER_PAGE = 9;

// `bag` is the digest of the bag that the shop showed.
export const routes = {
  buy: route('shop-buy', { itemId: ID, page: NUMBER, bag: ID }),
  /** Among the candidates for a name, which it lists by their place in the shop so that they stay on show. */
  buyAmong: route('shop-buy-among', { itemId: ID, places: z.string().regex(/^\d{1,3}(?:-\d{1,3}){0,8}$/), bag: ID }),
  page: route('shop-page', { page: NUMBER }),
  leave: route('shop-leave', {}),
};

export interface Visit extends Wares {
  readonly character: Character;
  readonly outcome?: Outcome;
  readonly isManager?: boolean;
  /** For a buyer who is short of gold, and is told how this server lets them earn some. */
  readonly settings?: Settings;
}

/** What is on show: a page, or the items at these places among all that is on sale. */
export type Shelf = { readonly page: number } | { readonly places: readonly number[] };

function toneOf(outcome: Outcome | undefined): Tone {
  if (!outcome || outcome.kind === 'ambiguous') return 'plain';
  return isBought(outcome) ? 'good' : 'bad';
}

export function digestOfBag({ bag, bagChanges }: Character): string {
  return digestOf([bagChanges, ...bag.map(({ id }) => id)]);
}

function itemSection({ t }: I18n, item: Item, place: number, buyId: string): Part {
  const { effect } = item;
  return section(
    text(
      `**${place + 1}. ${itemName(t, item)}**`,
      priceTag(t, item),
      effect && small(t.items.explanations[effect.kind](effect.amount)),
    ),
    button(t.character.shop.buy(item.price), buyId, 'primary'),
  );
}

function rewardSection({ t, link }: I18n, { isManager }: Visit, reward: Reward, buyId: string): Part {
  return section(
    text(
      `**${rewardName(reward)}**`,
      rewardTag(t, reward),
      isManager && reward.failure !== null && small(t.rewardManaging.failingBriefly(link)),
    ),
    button(t.character.shop.buy(reward.price), buyId, 'success', reward.stock === 0),
  );
}

export function shopView(i18n: I18n, visit: Visit, shelf: Shelf): View {
  const { character, catalogue, rewards, outcome } = visit;
  const wares = onSale(visit);
  const { t } = i18n;
  const { shop } = t.character;
  const paging = pagingOf(wares.length, ITEMS_PER_PAGE, 'page' in shelf ? shelf.page : 0);
  const places =
    'places' in shelf ? shelf.places : Array.from({ length: ITEMS_PER_PAGE }, (_, index) => paging.offset + index);
  const bag = digestOfBag(character);
  const buyId = ({ id: itemId }: Item): string =>
    'page' in shelf
      ? routes.buy.id({ itemId, page: paging.page, bag })
      : routes.buyAmong.id({ itemId, places: places.join('-'), bag });
  const carried = gearOf(character).map((item) => briefName(t, item));
  return card(
    toneOf(outcome),
    // What can wrap goes above the items. The outcome goes below, which is what a phone shows of a long message.
    text(
      shop.greeting(escape(character.name)),
      shop.bag(carried.join(', ') || shop.noItem),
      wares.length === 0 && shop.bare,
    ),
    ...places.map((place) => {
      const item = wares[place];
      if (item && isReward(item)) return rewardSection(i18n, visit, item, buyId(item));
      return item && itemSection(i18n, item, place - rewards.length, buyId(item));
    }),
    divider(),
    text(...outcomeLines(i18n, outcome, catalogue.length, visit.settings)),
    text(...purseLines(i18n, character)),
    'page' in shelf && pager(paging, (page) => routes.page.id({ page })),
    row(
      button(shop.leave, routes.leave.id({})),
      'places' in shelf && button(shop.wholeShop, routes.page.id({ page: 0 })),
    ),
  );
}
