// /shop shows the items and rewards on sale, and sells them from a menu or by name.
// The purchases themselves are `buy` in src/character/bag.ts and `buyReward` in src/rewards/service.ts.

import type { APISelectMenuOption } from 'discord.js';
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
  menu,
  row,
  selectedValue,
  text,
  type Button,
  type Maybe,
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
  captionText,
  catalogueIn,
  itemName,
  onSale,
  pickItem,
  purseLines,
  rewardsIn,
  translated,
  wareChoices,
  waresIn,
  type Wares,
} from './items.ts';
import { changeText } from './powers.ts';
import { characterTexts, itemTexts } from './texts.ts';

/** As many as a phone shows at once, with the purse and the outcome. */
const ITEMS_PER_PAGE = 9;
/** The longest line that a phone does not wrap. */
const NAME_ROOM = 28;

const routes = {
  /** `bag` is a digest of the buyer's bag when the shop was drawn. The menu buys nothing if the bag has changed since. */
  buy: route('shop-menu', { page: NUMBER, bag: ID }),
  page: route('shop-page', { page: NUMBER }),
  leave: route('shop-leave', {}),
};

/** A shop that is switched off is not drawn, so that outcome never reaches the view. */
type PurchaseOutcome = Exclude<(Purchase | RewardPurchase)['outcome'], { kind: 'shopOff' }>;

interface Visit extends Wares {
  readonly character: Character;
  readonly outcome?: PurchaseOutcome;
}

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
    routes.buy.onClick((request, { page, bag }) =>
      purchase(request, byId(selectedValue(request.interaction)), bag, page),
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

async function browse(request: Request, { page }: { page: number }): Promise<void> {
  if (await refusedBySwitch(request, 'shop')) return;
  const character = await ownCharacter(request.context, economyOf(request), authorOf(request.interaction));
  return showShop(request, { ...(await waresIn(request)), character }, page);
}

// Buying

type WarePicker = (wares: Wares) => Item | NoItem;

function byId(itemId: string): WarePicker {
  return (wares) => onSale(wares).find(({ id }) => id === itemId) ?? { kind: 'withdrawn' };
}

function digestOfBag({ bag, bagChanges }: Character): string {
  return digestOf([bagChanges, ...bag.map(({ id }) => id)]);
}

/** The menu passes `shownBag`, the bag's digest, so that it cannot buy twice if Discord lost the first answer. */
async function purchase(request: Request, pick: WarePicker, shownBag?: string, page?: number): Promise<void> {
  const { interaction, context } = request;
  const isAsShown = (buyer: Character): boolean => shownBag === undefined || digestOfBag(buyer) === shownBag;
  const report = ({ outcome, ...visit }: Wares & (Purchase | RewardPurchase)): Promise<void> =>
    outcome.kind === 'shopOff' ? refuseAsOff(request, 'shop') : showShop(request, { ...visit, outcome }, page);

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

function toneOf(outcome: PurchaseOutcome | undefined): Tone {
  if (!outcome || outcome.kind === 'ambiguous') return 'plain';
  const kind = outcome.kind === 'reward' ? outcome.verdict : outcome.kind;
  return ['bought', 'voucher', 'role', 'extension'].includes(kind) ? 'good' : 'bad';
}

async function outcomeLines(request: Request, outcome: PurchaseOutcome, { catalogue }: Wares): Promise<OutcomeLines> {
  const { language, link } = request;
  const t = characterTexts[language].shop.outcomes;
  switch (outcome.kind) {
    case 'bought':
      return t.bought(briefItemName(language, outcome.item, NAME_ROOM), outcome.item.price);
    case 'reward':
      return rewardTexts[language].outcomes[outcome.verdict](link, briefItemName(language, outcome.item, NAME_ROOM));
    case 'tooPoor': {
      // Suggests ways to earn that this server allows. Two fit on a line.
      const { dailyGold, games, studyGold } = await settingsIn(request);
      const commands = [dailyGold > 0 && link('quotidien'), games && link('aventure'), studyGold > 0 && link('listes')];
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

/** One item or reward, as the text lists it and as the menu offers it. */
interface Listing {
  readonly lines: readonly Maybe<string>[];
  readonly option: Maybe<APISelectMenuOption>;
}

function listingOf({ interaction, language, link }: Request, { catalogue, character }: Visit, item: Item): Listing {
  const price = characterTexts[language].shortGold(item.price);
  const change = changeText(language, gearOf(character), item);
  // A menu cannot draw a server's emoji in a label, so the emoji's name stands in for it.
  const name = translated(language, item, 'name').replace(/<a?(:\w+:)\d+>/g, '$1');
  const option = { label: `${name} · ${price}`, description: change, value: item.id };
  if (isReward(item)) {
    const warning = item.failure && managesServer(interaction) && rewardManagerTexts[language].failingBriefly(link);
    const lines = [
      `**${rewardName(item)}**`,
      small(rewardTag(language, item, 'shortGold')),
      warning ? small(warning) : undefined,
    ];
    return { lines, option: item.stock !== 0 && option };
  }
  const weight = itemTexts[language].weight(item.grams).replace(' ', '\u00a0');
  const title = `**${catalogue.indexOf(item) + 1}. ${itemName(language, item)}** · ${price} · ${weight}`;
  const force = Math.ceil(item.grams / 1000);
  const traits = [captionText(language, item), change, force > character.force && itemTexts[language].needs(force)];
  return { lines: [title, small(traits.filter(Boolean).join(' · '))], option };
}

/** Shows the page of the item that the outcome is about, or else `wantedPage`, or only the items that fit a name. */
async function showShop(request: Request, visit: Visit, wantedPage = 0): Promise<void> {
  const { respond, language } = request;
  const t = characterTexts[language].shop;
  const { character, outcome } = visit;
  const wares = onSale(visit);
  const place = outcome && 'item' in outcome ? wares.findIndex(({ id }) => id === outcome.item.id) : -1;
  const { page, pages, offset } = pagingOf(
    wares.length,
    ITEMS_PER_PAGE,
    place < 0 ? wantedPage : Math.floor(place / ITEMS_PER_PAGE),
  );
  const fitting = outcome?.kind === 'ambiguous' && outcome.candidates.slice(0, ITEMS_PER_PAGE);
  const shown = fitting || wares.slice(offset, offset + ITEMS_PER_PAGE);
  const listings = shown.map((item) => listingOf(request, visit, item));
  const options = listings.flatMap(({ option }) => option || []);
  const carried = gearOf(character).map((item) => briefItemName(language, item));
  const [title, detail, hint] = outcome ? await outcomeLines(request, outcome, visit) : [];
  const turnTo = (label: string, target: number): Button => button(label, routes.page.id({ page: target }));
  // A phone shows the bottom of a long message, so the purse and the outcome go below the items.
  return respond.inPlace(
    card(
      toneOf(outcome),
      text(t.greeting(escape(character.name)), small(t.intro), small(t.bag(carried.join(', ') || t.noItem))),
      text(wares.length === 0 && t.bare, ...listings.flatMap(({ lines }) => lines)),
      divider(),
      text(...purseLines(language, character), title, detail, hint && small(hint)),
      menu(routes.buy.id({ page, bag: digestOfBag(character) }), t.buy, options),
      row(
        fitting && turnTo(t.wholeShop, 0),
        !fitting && page > 0 && turnTo(`◀ ${t.page(page)}`, page - 1),
        !fitting && page + 1 < pages && turnTo(`${t.page(page + 2)} ▶`, page + 1),
        button(t.leave, routes.leave.id({})),
      ),
    ),
  );
}
