import { z } from 'zod';
import { buy, type NoItem, type Purchase } from '../../src/character/bag.ts';
import { loadCatalogue } from '../../src/character/catalogue.ts';
import type { Item } from '../../src/character/items.ts';
import { ownCharacter, previewCharacter } from '../../src/character/purse.ts';
import { gearOf, type Character } from '../../src/character/rules.ts';
import { pagingOf } from '../../src/core/db/queries.ts';
import { named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { escape, small } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, managesServer, type ClickRequest, type Request } from '../../src/core/discord/request.ts';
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
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { fold } from '../../src/core/text.ts';
import { isReward, type Reward } from '../../src/rewards/rules.ts';
import { buyReward, type RewardPurchase } from '../../src/rewards/service.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/settings/settings.ts';
import { buyerIn, rewardName, rewardTag } from '../rewards/roles.ts';
import { rewardManagerTexts, rewardTexts } from '../rewards/texts.ts';
import { refuseAsOff, refusedBySwitch, settingsIn } from '../settings/switches.ts';
import {
  briefName,
  itemName,
  itemsMatching,
  itemsWithPart,
  onSale,
  pickWare,
  priceTag,
  purseLines,
  rewardsIn,
  wareChoices,
  waresIn,
  type Wares,
} from './items.ts';
import { characterTexts, itemTexts } from './texts.ts';

/** A line that a phone does not wrap. */
const NAME_ROOM = 28;

/** A shop that is off is not drawn. */
type Outcome = Exclude<(Purchase | RewardPurchase)['outcome'], { kind: 'shopOff' }>;

function isBought(outcome: Outcome): boolean {
  return (
    outcome.kind === 'bought' ||
    (outcome.kind === 'reward' && ['voucher', 'role', 'extension'].includes(outcome.verdict))
  );
}

type Lines = readonly [title: string, detail: string, hint: string];

/** Two fit on a line. */
function waysToEarn({ dailyGold, games, studyGold }: Settings): string[] {
  const ways = [dailyGold > 0 && 'quotidien', games && 'bataille', studyGold > 0 && 'listes'];
  return ways.filter((way) => way !== false).slice(0, 2);
}

function linesOf({ language, link }: I18n, outcome: Outcome | undefined, items: number, settings: Settings): Lines {
  const { outcomes } = characterTexts[language].shop;
  if (!outcome) return outcomes.none(link);
  switch (outcome.kind) {
    case 'bought':
      return outcomes.bought(briefName(language, outcome.item, NAME_ROOM), outcome.item.price);
    case 'reward':
      return rewardTexts[language].outcomes[outcome.verdict](link, briefName(language, outcome.item, NAME_ROOM));
    case 'tooPoor':
      return outcomes.tooPoor(
        outcome.missing,
        waysToEarn(settings).map((way) => link(way)),
      );
    case 'tooHeavy':
      return outcomes.tooHeavy(link, outcome.excessGrams);
    case 'outOfList':
      return outcomes.outOfList(items);
    case 'ambiguous':
      return outcomes.ambiguous(outcome.candidates.length);
    default:
      return outcomes[outcome.kind](link);
  }
}

/** Always three short lines, since they lie below the buy buttons, which must not move. */
function outcomeLines(i18n: I18n, outcome: Outcome | undefined, items: number, settings = DEFAULT_SETTINGS): string[] {
  const [title, detail, hint] = linesOf(i18n, outcome, items, settings);
  return [title, detail, small(hint)];
}

/** An item takes three of a message's forty components. */
const ITEMS_PER_PAGE = 9;

// `bag` is the digest of the bag that the shop showed.
const routes = {
  buy: route('shop-buy', { itemId: ID, page: NUMBER, bag: ID }),
  /** Among the candidates for a name, which it lists by their place in the shop so that they stay on show. */
  buyAmong: route('shop-buy-among', { itemId: ID, places: z.string().regex(/^\d{1,3}(?:-\d{1,3}){0,8}$/), bag: ID }),
  page: route('shop-page', { page: NUMBER }),
  leave: route('shop-leave', {}),
};

interface Visit extends Wares {
  readonly character: Character;
  readonly outcome?: Outcome;
  readonly isManager?: boolean;
  /** For a buyer who is short of gold, and is told how this server lets them earn some. */
  readonly settings?: Settings;
}

/** What is on show: a page, or the items at these places among all that is on sale. */
type Shelf = { readonly page: number } | { readonly places: readonly number[] };

function toneOf(outcome: Outcome | undefined): Tone {
  if (!outcome || outcome.kind === 'ambiguous') return 'plain';
  return isBought(outcome) ? 'good' : 'bad';
}

function digestOfBag({ bag, bagChanges }: Character): string {
  return digestOf([bagChanges, ...bag.map(({ id }) => id)]);
}

function itemSection({ language }: I18n, item: Item, place: number, buyId: string): Part {
  const { effect } = item;
  return section(
    text(
      `**${place + 1}. ${itemName(language, item)}**`,
      priceTag(language, item),
      effect && small(itemTexts[language].explanations[effect.kind](effect.amount)),
    ),
    button(characterTexts[language].shop.buy(item.price), buyId, 'primary'),
  );
}

function rewardSection({ language, link }: I18n, { isManager }: Visit, reward: Reward, buyId: string): Part {
  return section(
    text(
      `**${rewardName(reward)}**`,
      rewardTag(language, reward),
      isManager && reward.failure !== null && small(rewardManagerTexts[language].failingBriefly(link)),
    ),
    button(characterTexts[language].shop.buy(reward.price), buyId, 'success', reward.stock === 0),
  );
}

function shopView(i18n: I18n, visit: Visit, shelf: Shelf): View {
  const { character, catalogue, rewards, outcome } = visit;
  const wares = onSale(visit);
  const { language } = i18n;
  const { shop } = characterTexts[language];
  const paging = pagingOf(wares.length, ITEMS_PER_PAGE, 'page' in shelf ? shelf.page : 0);
  const places =
    'places' in shelf ? shelf.places : Array.from({ length: ITEMS_PER_PAGE }, (_, index) => paging.offset + index);
  const bag = digestOfBag(character);
  const buyId = ({ id: itemId }: Item): string =>
    'page' in shelf
      ? routes.buy.id({ itemId, page: paging.page, bag })
      : routes.buyAmong.id({ itemId, places: places.join('-'), bag });
  const carried = gearOf(character).map((item) => briefName(language, item));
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

/** A part of a name will do, if it fits one item. */
function pickTyped(language: Language, wares: Wares, typed: string): Item | NoItem {
  const picked = pickWare(wares, typed);
  if (!('kind' in picked) || picked.kind !== 'invalidItem' || fold(typed) === '') return picked;
  const candidates = itemsWithPart(language, onSale(wares), typed);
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
  const purchase = await buyReward(request.context, economyOf(request), buyerIn(request), id, isAsShown);
  return { ...purchase, ...(await waresIn(request)) };
}

/** Reads the catalogue only if the text fits a reward, which spares the purchase of an item a query. */
async function rewardTyped(request: Request, rewards: readonly Reward[], typed: string): Promise<Reward | undefined> {
  const { context, language } = request;
  if (rewards.length === 0 || itemsMatching(language, rewards, typed, () => undefined).length === 0) return undefined;
  const picked = pickTyped(
    language,
    { rewards, catalogue: await loadCatalogue(context.db, economyOf(request)) },
    typed,
  );
  return !('kind' in picked) && isReward(picked) ? picked : undefined;
}

async function buyTyped(request: Request, typed: string): Promise<void> {
  const { interaction, context, language } = request;
  const rewards = await rewardsIn(request);
  const reward = await rewardTyped(request, rewards, typed);
  if (reward) return report(request, await takeReward(request, reward));
  const purchase = await buy(context, economyOf(request), authorOf(interaction), (catalogue) => {
    const picked = pickTyped(language, { rewards, catalogue }, typed);
    // Only a catalogue that has just changed can make it a reward now.
    return !('kind' in picked) && isReward(picked) ? { kind: 'withdrawn' } : picked;
  });
  return report(request, { rewards, ...purchase });
}

/** If Discord lost the answer to a purchase, the button is still the old one, and must not buy again. */
async function buyPressed(request: ClickRequest, itemId: string, shownBag: string, shelf: Shelf): Promise<void> {
  const { interaction, context } = request;
  const isAsShown = (buyer: Character): boolean => digestOfBag(buyer) === shownBag;
  const rewards = await rewardsIn(request);
  const reward = rewards.find(({ id }) => id === itemId);
  if (reward) return report(request, await takeReward(request, reward, isAsShown), shelf);
  const purchase = await buy(context, economyOf(request), authorOf(interaction), (catalogue, buyer) => {
    const item = catalogue.find(({ id }) => id === itemId);
    if (!item) return { kind: 'withdrawn' };
    return isAsShown(buyer) ? item : { kind: 'bagChanged' };
  });
  return report(request, { rewards, ...purchase }, shelf);
}

async function browse(request: Request, page: number): Promise<void> {
  const { interaction, context, respond } = request;
  if (await refusedBySwitch(request, 'shop')) return;
  const character = await ownCharacter(context, economyOf(request), authorOf(interaction));
  const visit = { ...(await waresIn(request)), character, isManager: managesServer(interaction) };
  return respond.inPlace(shopView(request, visit, { page }));
}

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
    return typed === null ? browse(request, 0) : buyTyped(request, typed);
  },
  actions: [
    routes.page.onClick((request, { page }) => browse(request, page)),
    routes.buy.onClick((request, { itemId, page, bag }) => buyPressed(request, itemId, bag, { page })),
    routes.buyAmong.onClick((request, { itemId, places, bag }) =>
      buyPressed(request, itemId, bag, { places: [...new Set(places.split('-').map(Number))] }),
    ),
    routes.leave.onClick(async (request) => {
      const { interaction, context, respond, language } = request;
      const { name, purse } = await previewCharacter(context, economyOf(request), authorOf(interaction));
      return respond.inPlace(
        card(
          'quiet',
          text(characterTexts[language].shop.farewell(escape(name)), characterTexts[language].purse(purse)),
        ),
      );
    }),
  ],
};
