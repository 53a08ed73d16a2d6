// /shop shows the items and rewards on sale, and sells them by button or by name.
// The purchases themselves are `buy` in src/character/bag.ts and `buyReward` in src/rewards/service.ts.

import * as z from 'zod';
import { buy, type NoItem, type Purchase } from '../../src/character/bag.ts';
import type { Item } from '../../src/character/items.ts';
import { ownCharacter, previewCharacter } from '../../src/character/purse.ts';
import { gearOf, type Character } from '../../src/character/rules.ts';
import { pagingOf } from '../../src/core/db/queries.ts';
import { named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { escape, small } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, managesServer, type Request } from '../../src/core/discord/request.ts';
import { digestOf, ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  LABEL_LIMIT,
  pager,
  row,
  section,
  text,
  type Part,
  type Tone,
} from '../../src/core/discord/view.ts';
import { isReward } from '../../src/rewards/rules.ts';
import { buyReward, type RewardPurchase } from '../../src/rewards/service.ts';
import { buyerIn } from '../rewards/roles.ts';
import { rewardManagerTexts, rewardTexts } from '../rewards/texts.ts';
import { rewardName, rewardTag } from '../rewards/views.ts';
import { refuseAsOff, refusedBySwitch, settingsIn } from '../settings/switches.ts';
import type { OutcomeLines } from './fr.ts';
import {
  briefItemName,
  byPosition,
  catalogueIn,
  itemName,
  onSale,
  pickItem,
  priceTag,
  purseLines,
  rewardsIn,
  wareChoices,
  waresIn,
  type Wares,
} from './items.ts';
import { characterTexts, itemTexts } from './texts.ts';

/** Discord allows 40 components in a message, and each item uses three. */
const ITEMS_PER_PAGE = 9;
/** The longest line that a phone does not wrap. */
const NAME_ROOM = 28;

// `bag` is a digest of the buyer's bag when the shop was drawn. A button refuses to buy if the bag has changed since.
const routes = {
  buy: route('shop-buy', { itemId: ID, page: NUMBER, bag: ID }),
  /** Buys one of several items that match a typed name. `places` lists their indexes, to show the same ones again. */
  buyAmong: route('shop-buy-among', { itemId: ID, places: z.string().regex(/^\d{1,3}(?:-\d{1,3}){0,8}$/), bag: ID }),
  page: route('shop-page', { page: NUMBER }),
  leave: route('shop-leave', {}),
};

/** A shop that is switched off is not drawn, so that outcome never reaches the view. */
type PurchaseOutcome = Exclude<(Purchase | RewardPurchase)['outcome'], { kind: 'shopOff' }>;

interface Visit extends Wares {
  readonly character: Character;
  readonly outcome?: PurchaseOutcome;
}

/** What the shop displays: a page, or only the wares at these indexes of `onSale`. */
type OnShow = { readonly page: number } | { readonly places: readonly number[] };

// The command

export const shop: SlashCommand = {
  definition: slash(
    'withTheBot',
    ['shop', 'La boutique : équipe ton personnage'],
    ['shop', 'The shop: equip your character'],
  ).addStringOption((option) =>
    named(
      option,
      ['objet', 'À acheter tout de suite : son nom, un bout de son nom ou son numéro'],
      ['item', 'To buy at once: its name, part of it, or its number'],
    )
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  complete: async (request) => ((await settingsIn(request)).shop ? wareChoices(request) : []),
  run(request) {
    const typed = request.interaction.options.getString('objet');
    if (typed === null) return browse(request, { page: 0 });
    return purchase(request, (wares) => pickItem(request.language, onSale(wares), typed, byPosition(wares.catalogue)));
  },
  actions: [
    routes.page.onClick(browse),
    routes.buy.onClick((request, { itemId, page, bag }) => purchase(request, byId(itemId), bag, { page })),
    routes.buyAmong.onClick((request, { itemId, places, bag }) =>
      purchase(request, byId(itemId), bag, { places: [...new Set(places.split('-').map(Number))] }),
    ),
    routes.leave.onClick(async (request) => {
      const t = characterTexts[request.language];
      const { name, purse } = await previewCharacter(
        request.context,
        economyOf(request),
        authorOf(request.interaction),
      );
      return request.respond.inPlace(card('quiet', text(t.shop.farewell(escape(name)), t.purse(purse))));
    }),
  ],
};

async function browse(request: Request, onShow: OnShow): Promise<void> {
  if (await refusedBySwitch(request, 'shop')) return;
  const character = await ownCharacter(request.context, economyOf(request), authorOf(request.interaction));
  return showShop(request, { ...(await waresIn(request)), character }, onShow);
}

// Buying

type WarePicker = (wares: Wares) => Item | NoItem;

function byId(itemId: string): WarePicker {
  return (wares) => onSale(wares).find(({ id }) => id === itemId) ?? { kind: 'withdrawn' };
}

function digestOfBag({ bag, bagChanges }: Character): string {
  return digestOf([bagChanges, ...bag.map(({ id }) => id)]);
}

/** Buttons pass `shownBag`, the bag's digest, so that one cannot buy twice if Discord lost the first answer. */
async function purchase(request: Request, pick: WarePicker, shownBag?: string, onShow?: OnShow): Promise<void> {
  const { interaction, context } = request;
  const isAsShown = (buyer: Character): boolean => shownBag === undefined || digestOfBag(buyer) === shownBag;
  const report = ({ outcome, ...visit }: Wares & (Purchase | RewardPurchase)): Promise<void> =>
    outcome.kind === 'shopOff' ? refuseAsOff(request, 'shop') : showShop(request, { ...visit, outcome }, onShow);

  const rewards = await rewardsIn(request);
  const wanted = rewards.length > 0 && pick({ rewards, catalogue: await catalogueIn(request) });
  if (wanted && isReward(wanted)) {
    const result = await buyReward(context, economyOf(request), buyerIn(request), wanted.id, isAsShown);
    return report({ ...result, ...(await waresIn(request)) });
  }
  const result = await buy(context, economyOf(request), authorOf(interaction), (catalogue, buyer) => {
    const picked = pick({ rewards, catalogue });
    // Rewards were handled above, so this only happens if the catalogue has changed since.
    if (isReward(picked)) return { kind: 'withdrawn' };
    return 'kind' in picked || isAsShown(buyer) ? picked : { kind: 'bagChanged' };
  });
  return report({ ...result, rewards });
}

// Drawing

/** After a purchase by name, shows the matching items if there are several, or else the page of the one found. */
function shownAfter(wares: readonly Item[], outcome: PurchaseOutcome | undefined): OnShow {
  const ids = wares.map(({ id }) => id);
  const placeOf = ({ id }: Item): number => Math.max(0, ids.indexOf(id));
  if (outcome?.kind === 'ambiguous') return { places: outcome.candidates.slice(0, ITEMS_PER_PAGE).map(placeOf) };
  return { page: outcome && 'item' in outcome ? Math.floor(placeOf(outcome.item) / ITEMS_PER_PAGE) : 0 };
}

function toneOf(outcome: PurchaseOutcome | undefined): Tone {
  if (!outcome || outcome.kind === 'ambiguous') return 'plain';
  const kind = outcome.kind === 'reward' ? outcome.verdict : outcome.kind;
  return ['bought', 'voucher', 'role', 'extension'].includes(kind) ? 'good' : 'bad';
}

async function outcomeLines(request: Request, { outcome, catalogue }: Visit): Promise<OutcomeLines> {
  const { language, link } = request;
  const t = characterTexts[language].shop.outcomes;
  if (!outcome) return t.none(link);
  switch (outcome.kind) {
    case 'bought':
      return t.bought(briefItemName(language, outcome.item, NAME_ROOM), outcome.item.price);
    case 'reward':
      return rewardTexts[language].outcomes[outcome.verdict](link, briefItemName(language, outcome.item, NAME_ROOM));
    case 'tooPoor': {
      // Suggests ways to earn that this server allows. Two fit on a line.
      const { dailyGold, games, studyGold } = await settingsIn(request);
      const commands = [dailyGold > 0 && link('quotidien'), games && link('bataille'), studyGold > 0 && link('listes')];
      return t.tooPoor(outcome.missing, commands.filter((each) => each !== false).slice(0, 2));
    }
    case 'tooHeavy':
      return t.tooHeavy(link, outcome.excessGrams);
    case 'outOfList':
      return t.outOfList(catalogue.length);
    case 'ambiguous':
      return t.ambiguous(outcome.candidates.length);
    default:
      return t[outcome.kind](link);
  }
}

function wareSection({ interaction, language, link }: Request, item: Item, position: number, buyId: string): Part {
  const label = characterTexts[language].shop.buy(item.price);
  if (isReward(item)) {
    const warning = item.failure && managesServer(interaction) && rewardManagerTexts[language].failingBriefly(link);
    const content = text(`**${rewardName(item)}**`, rewardTag(language, item), warning ? small(warning) : undefined);
    return section(content, button(label, buyId, 'success', item.stock === 0));
  }
  const explanation = item.effect && small(itemTexts[language].explanations[item.effect.kind](item.effect.amount));
  const content = text(`**${position}. ${itemName(language, item)}**`, priceTag(language, item), explanation);
  return section(content, button(label, buyId, 'primary'));
}

async function showShop(request: Request, visit: Visit, asked?: OnShow): Promise<void> {
  const { respond, language } = request;
  const t = characterTexts[language].shop;
  const { character, rewards, outcome } = visit;
  const wares = onSale(visit);
  const onShow = asked ?? shownAfter(wares, outcome);
  const isPage = 'page' in onShow;
  const paging = pagingOf(wares.length, ITEMS_PER_PAGE, isPage ? onShow.page : 0);
  const places = isPage ? [...wares.keys()].slice(paging.offset, paging.offset + ITEMS_PER_PAGE) : onShow.places;

  const bag = digestOfBag(character);
  const buyId = ({ id: itemId }: Item): string =>
    isPage
      ? routes.buy.id({ itemId, page: paging.page, bag })
      : routes.buyAmong.id({ itemId, places: places.join('-'), bag });
  const sections = places.map((place) => {
    const item = wares[place];
    return item && wareSection(request, item, place - rewards.length + 1, buyId(item));
  });
  const carried = gearOf(character).map((item) => briefItemName(language, item));
  const [title, detail, hint] = await outcomeLines(request, visit);
  // A phone shows the bottom of a long message, so the outcome goes below the items. Text whose height varies goes
  // above them, so that the buy buttons stay in place from one purchase to the next.
  return respond.inPlace(
    card(
      toneOf(outcome),
      text(t.greeting(escape(character.name)), t.bag(carried.join(', ') || t.noItem), wares.length === 0 && t.bare),
      ...sections,
      divider(),
      text(title, detail, small(hint)),
      text(...purseLines(language, character)),
      isPage && pager(paging, (page) => routes.page.id({ page })),
      row(button(t.leave, routes.leave.id({})), !isPage && button(t.wholeShop, routes.page.id({ page: 0 }))),
    ),
  );
}
