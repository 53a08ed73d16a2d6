import { gearOf, type Character } from '../../src/character/character.ts';
import type { Item } from '../../src/character/items.ts';
import type { Purchase } from '../../src/character/shopping.ts';
import { escape, small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { button, card, divider, row, section, text, type Part, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { pagingOf } from '../../src/storage/page.ts';
import { briefName, itemName, priceTag } from '../character/item-text.ts';
import { purseLines } from '../character/purse.ts';

/** An item takes three of a message's forty components. */
export const ITEMS_PER_PAGE = 9;

export const routes = {
  buy: route('shop-buy', { itemId: ID, page: NUMBER }),
  page: route('shop-page', { page: NUMBER }),
  leave: route('shop-leave', {}),
};

interface Visit {
  readonly character: Character;
  readonly catalogue: readonly Item[];
  readonly outcome?: Purchase['outcome'];
}

function outcomeLine({ t, link }: Voice, outcome: Purchase['outcome'], catalogue: readonly Item[]): string {
  const { shop } = t.character;
  switch (outcome.kind) {
    case 'bought':
      return shop.bought(briefName(t, outcome.item));
    case 'tooPoor':
      return `❌ ${t.character.tooPoor(link, outcome.missing)}`;
    case 'bagFull':
      return `❌ ${shop.bagFull(link)}`;
    case 'tooHeavy':
      return `❌ ${shop.tooHeavy(link, outcome.excessGrams)}`;
    case 'outOfList':
      return `❌ ${shop.outOfList(catalogue.length)}`;
    default:
      return `❌ ${shop[outcome.kind]}`;
  }
}

function shelf({ t }: Voice, item: Item, position: number, page: number): Part {
  const { effect } = item;
  return section(
    text(
      `**${position}. ${itemName(t, item)}**`,
      priceTag(t, item),
      effect && small(t.items.explanations[effect.kind](effect.amount)),
    ),
    button(t.character.shop.buy(item.price), routes.buy.id({ itemId: item.id, page }), 'primary'),
  );
}

export function shopView(voice: Voice, { character, catalogue, outcome }: Visit, wantedPage: number): View {
  const { t } = voice;
  const { shop } = t.character;
  const paging = pagingOf(catalogue.length, ITEMS_PER_PAGE, wantedPage);
  const items = catalogue.slice(paging.offset, paging.offset + ITEMS_PER_PAGE);
  const carried = gearOf(character).map((item) => briefName(t, item));
  return card(
    outcome ? (outcome.kind === 'bought' ? 'good' : 'bad') : 'plain',
    text(shop.greeting(escape(character.name)), items.length > 0 ? small(shop.pitch) : shop.bare),
    ...items.map((item, index) => shelf(voice, item, paging.offset + index + 1, paging.page)),
    divider(),
    // The outcome goes at the bottom, which is what a phone shows of a long message.
    text(
      outcome && `${outcomeLine(voice, outcome, catalogue)}\n`,
      ...purseLines(voice, character),
      shop.bag(carried.join(', ') || shop.noItem),
    ),
    pager(paging, (page) => routes.page.id({ page })),
    row(button(shop.leave, routes.leave.id({}))),
  );
}
