import { MessageFlags } from 'discord.js';
import { rename, sell, train, type BagChange } from '../../src/character/bag.ts';
import type { Item } from '../../src/character/items.ts';
import { ownCharacter, previewCharacter } from '../../src/character/purse.ts';
import {
  ADVENTURE_LENGTH,
  BAG_SLOTS,
  CHARACTER_NAME_LIMIT,
  isProvisional,
  ratingValueOf,
  resalePrice,
  trainingPrice,
  type Character,
} from '../../src/character/rules.ts';
import { named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { escape, nameAndMention, small } from '../../src/core/discord/markdown.ts';
import { authorOf, economyOf, personIn, type ClickRequest, type FormRequest } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route, type Action, type Route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  form,
  refusal,
  row,
  section,
  text,
  typedIn,
  type Part,
  type Tone,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { noteLostItem } from '../../src/war/moves.ts';
import { reclaim, reclaimRoute, rewardsOfBag } from '../rewards/roles.ts';
import { drawnHere } from '../settings/switches.ts';
import { adventureTexts } from '../war/texts.ts';
import { itemName, purseLines, traitsOf } from './items.ts';
import { characterTexts, ratingTexts } from './texts.ts';

// A bag can be shown in public, so each of its buttons names its owner.
const routes = {
  sell: route('sac-sell', { ownerId: ID, possessionId: ID }),
  confirmSale: route('sac-sell-confirm', { possessionId: ID }),
  train: route('sac-train', { ownerId: ID, force: NUMBER }),
  askName: route('sac-ask-name', { ownerId: ID }),
  rename: route('sac-rename', {}),
};

function slotLines({ language }: I18n, { bag }: Character, slot: number): string[] {
  const item = bag.find((each) => each.slot === slot)?.item;
  if (!item) return [small(`${slot + 1} · ${characterTexts[language].bag.freeSlot}`)];
  return [`**${slot + 1} · ${itemName(language, item)}**`, traitsOf(language, item)];
}

function slotParts(i18n: I18n, character: Character, isOwner: boolean): Part[] {
  return Array.from({ length: BAG_SLOTS }, (_, slot) => {
    const content = text(...slotLines(i18n, character, slot));
    const possession = character.bag.find((each) => each.slot === slot);
    if (!possession || !isOwner) return content;
    const id = routes.sell.id({ ownerId: character.memberId, possessionId: possession.id });
    return section(content, button(characterTexts[i18n.language].bag.sell(resalePrice(possession.item)), id));
  });
}

interface Notice {
  readonly tone: Tone;
  readonly line: string;
}

interface Drawing {
  readonly isOwner: boolean;
  readonly notice?: Notice;
  readonly rewards?: Part;
}

function bagView(i18n: I18n, character: Character, ownerName: string, { isOwner, notice, rewards }: Drawing): View {
  const { bag } = characterTexts[i18n.language];
  const { memberId: ownerId, name, force, wins, losses, draws, rating } = character;
  const price = trainingPrice(character);
  return card(
    notice?.tone ?? 'plain',
    text(
      `### 🎒 ${escape(name)}`,
      small(nameAndMention({ id: ownerId, name: ownerName })),
      character.adventure.wins >= ADVENTURE_LENGTH && adventureTexts[i18n.language].title,
      bag.force(force),
      bag.record(wins, losses, draws),
      // Nobody can be met in direct messages, whose economy bears its member's id.
      character.economyId !== ownerId && ratingTexts[i18n.language].own(ratingValueOf(rating), isProvisional(rating)),
      notice && `\n${notice.line}`,
    ),
    rewards,
    divider(),
    ...slotParts(i18n, character, isOwner),
    divider(),
    text(...purseLines(i18n, character), isOwner && small(bag.trainingHint)),
    isOwner &&
      row(
        button(bag.train(price), routes.train.id({ ownerId, force }), 'primary', price === undefined),
        button(bag.rename, routes.askName.id({ ownerId })),
      ),
  );
}

type BagRequest = ClickRequest | FormRequest;

function isPublic({ interaction }: BagRequest): boolean {
  return interaction.message?.flags.has(MessageFlags.Ephemeral) === false;
}

/** The channel may have been shown the bag, and what its owner is told about it is for them alone. */
async function redraw(request: BagRequest, character: Character, notice: Notice): Promise<void> {
  const { interaction, respond } = request;
  const rewards = await rewardsOfBag(request, character.memberId, isPublic(request));
  const drawing = { isOwner: true, notice: isPublic(request) ? undefined : notice, rewards };
  await respond.inPlace(bagView(request, character, authorOf(interaction).name, drawing));
  if (isPublic(request)) await respond.privately(card(notice.tone, text(notice.line)));
}

async function report(request: BagRequest, change: BagChange): Promise<void> {
  const { respond, language } = request;
  const { bag } = characterTexts[language];
  const { character } = change;
  switch (change.kind) {
    case 'trained':
      return redraw(request, character, { tone: 'good', line: bag.trained(character.force) });
    case 'renamed':
      return redraw(request, character, { tone: 'good', line: bag.renamed });
    case 'outdated':
      return redraw(request, character, { tone: 'bad', line: bag.outdated });
    case 'tooPoor':
      return respond.privately(
        await drawnHere(
          request,
          ({ link }, missing) => refusal(characterTexts[language].tooPoor(link, missing)),
          change.missing,
        ),
      );
    default:
      return respond.refuse(bag[change.kind]);
  }
}

const costlySale = confirmable({
  route: routes.confirmSale,
  question: ({ language }, item: Item) => ({
    lines: [characterTexts[language].bag.confirmSale(itemName(language, item), resalePrice(item), item.price)],
  }),
  async run(request, { possessionId }, { isConfirmed, askAgain }) {
    const { interaction, context, memberId, respond, language } = request;
    const sale = await sell(context, economyOf(request), authorOf(interaction), possessionId, isConfirmed);
    if (sale.kind === 'itemGone') return respond.refuse(characterTexts[language].bag.alreadySold);
    if (sale.kind === 'unconfirmed') return askAgain(sale.item);
    const line = characterTexts[language].bag.sold(itemName(language, sale.item), sale.price);
    await respond.inPlace(card('good', text(line, characterTexts[language].purse(sale.character.purse))));
    await noteLostItem(context, economyOf(request), memberId);
  },
});

/** « Vendre » sells a cheap item at once, and asks first about a costly one. */
async function sellPressed(request: ClickRequest, possessionId: string): Promise<void> {
  const { interaction, context, memberId, language } = request;
  const { bag } = characterTexts[language];
  const sale = await sell(context, economyOf(request), authorOf(interaction), possessionId, () => false);
  if (sale.kind === 'itemGone') return redraw(request, sale.character, { tone: 'bad', line: bag.itemGone });
  if (sale.kind === 'unconfirmed') return costlySale.ask(request, { possessionId }, sale.item);
  await redraw(request, sale.character, { tone: 'good', line: bag.sold(itemName(language, sale.item), sale.price) });
  await noteLostItem(context, economyOf(request), memberId);
}

function forOwner<Values extends { ownerId: string }>(
  route: Route<Values>,
  act: (request: ClickRequest, values: Values) => Promise<void>,
): Action {
  return route.onClick((request, values) =>
    values.ownerId === request.memberId
      ? act(request, values)
      : request.respond.refuse(characterTexts[request.language].bag.notYours(request.link)),
  );
}

export const sac: SlashCommand = {
  definition: slash(
    'withTheBot',
    ['sac', 'Ton personnage, ton sac et ta bourse'],
    ['bag', 'Your character, your bag and your purse'],
  )
    .addUserOption((option) =>
      named(option, ['membre', "Voir le sac de quelqu'un d'autre"], ['member', "See someone else's bag"]),
    )
    .addBooleanOption((option) =>
      named(option, ['public', 'Le montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  async run(request) {
    const { interaction, context, memberId, respond, language } = request;
    const person = personIn(interaction, 'membre') ?? authorOf(interaction);
    if (person.isBot) return respond.refuse(characterTexts[language].noBots);
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    const isOwner = person.id === memberId;
    const character = await (isOwner ? ownCharacter : previewCharacter)(context, economyOf(request), person);
    const rewards = await rewardsOfBag(request, person.id, Boolean(announce));
    const view = bagView(request, character, person.name, { isOwner, rewards });
    await (announce ? announce(view) : respond.privately(view));
  },
  actions: [
    forOwner(routes.sell, (request, { possessionId }) => sellPressed(request, possessionId)),
    costlySale.action,
    forOwner(reclaimRoute, reclaim),
    forOwner(routes.train, async (request, { force }) =>
      report(request, await train(request.context, economyOf(request), authorOf(request.interaction), force)),
    ),
    forOwner(routes.askName, async (request) => {
      const { bag } = characterTexts[request.language];
      const { name } = await previewCharacter(request.context, economyOf(request), authorOf(request.interaction));
      const field = { id: 'nom', label: bag.name, maxLength: CHARACTER_NAME_LIMIT, value: name };
      return request.respond.openForm(form(routes.rename.id({}), bag.renameTitle, field));
    }),
    routes.rename.onSubmit(async (request) => {
      const { interaction, context } = request;
      return report(
        request,
        await rename(context, economyOf(request), authorOf(interaction), typedIn(interaction, 'nom')),
      );
    }),
  ],
};
