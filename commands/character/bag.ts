// /sac shows a character and its bag. Its owner sells, trains and renames from there.

import { MessageFlags } from 'discord.js';
import { rename, sell, train } from '../../src/character/bag.ts';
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
  TROPHIES,
  type Character,
} from '../../src/character/rules.ts';
import { named, slash, type SlashCommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { escape, heading, nameAndMention, small } from '../../src/core/discord/markdown.ts';
import {
  authorOf,
  economyOf,
  personOption,
  type ClickRequest,
  type FormRequest,
} from '../../src/core/discord/request.ts';
import { ID, NUMBER, route, type Action, type Route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  form,
  formFieldValue,
  row,
  section,
  text,
  type Part,
  type Tone,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { parseNameWithin } from '../../src/core/text.ts';
import { healthAt, kitOf } from '../../src/war/gear.ts';
import { withdrawLostItems } from '../../src/war/moves.ts';
import { reclaimPressed, rewardsOfBag } from '../rewards/roles.ts';
import { reclaimRoute } from '../rewards/views.ts';
import { settingsIn } from '../settings/switches.ts';
import { adventureTexts } from '../war/texts.ts';
import { itemName, itemTraits, purseLines } from './items.ts';
import { totalsText } from './powers.ts';
import { characterTexts, ratingTexts } from './texts.ts';

// A bag can be shown in public, so each of its buttons carries the owner's id, to refuse other members.
const routes = {
  sell: route('sac-sell', { ownerId: ID, possessionId: ID }),
  confirmSale: route('sac-sell-confirm', { possessionId: ID }),
  train: route('sac-train', { ownerId: ID, force: NUMBER }),
  askName: route('sac-ask-name', { ownerId: ID }),
  rename: route('sac-rename', {}),
};

// The view

function slotPart(language: Language, { bag, memberId }: Character, slot: number, isOwner: boolean): Part {
  const t = characterTexts[language].bag;
  const possession = bag.find((each) => each.slot === slot);
  if (!possession) return text(small(`${slot + 1} · ${t.freeSlot}`));
  const { id: possessionId, item } = possession;
  const content = text(`**${slot + 1} · ${itemName(language, item)}**`, itemTraits(language, item));
  const sellButton = button(t.sell(resalePrice(item)), routes.sell.id({ ownerId: memberId, possessionId }));
  return isOwner ? section(content, sellButton) : content;
}

interface BagDetails {
  readonly ownerName: string;
  readonly isOwner: boolean;
  readonly rewards: Part;
  readonly notice?: { readonly tone: Tone; readonly line: string };
}

function bagView({ language }: I18n, character: Character, { ownerName, isOwner, rewards, notice }: BagDetails): View {
  const t = characterTexts[language].bag;
  const { memberId: ownerId, name, force, wins, losses, draws, rating, trophies } = character;
  const price = trainingPrice(character);
  // In direct messages, the economy's id is the member's id. There is nobody to duel there, so no rating is shown.
  const isInServer = character.economyId !== ownerId;
  return card(
    notice?.tone ?? 'plain',
    text(
      heading(`🎒 ${escape(name)}`, 3),
      small(nameAndMention({ id: ownerId, name: ownerName })),
      character.adventure.wins >= ADVENTURE_LENGTH && adventureTexts[language].title,
      t.force(force),
      t.record(wins, losses, draws),
      isInServer && ratingTexts[language].own(ratingValueOf(rating), isProvisional(rating)),
      ...TROPHIES.map((trophy) => trophies[trophy] !== undefined && t.trophy(t.trophies[trophy], trophies[trophy])),
    ),
    rewards,
    divider(),
    ...Array.from({ length: BAG_SLOTS }, (_, slot) => slotPart(language, character, slot, isOwner)),
    divider(),
    text(
      t.inADuel(totalsText(language, kitOf(character))),
      ...purseLines(language, character),
      isOwner && price !== undefined && small(t.trainingHint),
      notice?.line,
    ),
    isOwner &&
      row(
        button(t.train(price), routes.train.id({ ownerId, force }), 'primary', price === undefined),
        button(t.rename, routes.askName.id({ ownerId })),
      ),
  );
}

/** Redraws the bag with a notice. If the bag is public, the notice goes in a private message instead. */
async function redrawBag(
  request: ClickRequest | FormRequest,
  character: Character,
  tone: Tone,
  line: string,
): Promise<void> {
  const { interaction, respond } = request;
  const isPublic = interaction.message?.flags.has(MessageFlags.Ephemeral) === false;
  const rewards = await rewardsOfBag(request, character.memberId, isPublic);
  const notice = isPublic ? undefined : { tone, line };
  const ownerName = authorOf(interaction).name;
  await respond.inPlace(bagView(request, character, { ownerName, isOwner: true, rewards, notice }));
  if (isPublic) await respond.privately(card(tone, text(line)));
}

// The buttons

/** « Vendre » sells a cheap item at once, and asks first about a costly one. */
async function sellPressed(request: ClickRequest, { possessionId }: { possessionId: string }): Promise<void> {
  const { interaction, context, memberId, language } = request;
  const t = characterTexts[language].bag;
  const sale = await sell(context, economyOf(request), authorOf(interaction), possessionId, () => false);
  if (sale.kind === 'itemGone') return redrawBag(request, sale.character, 'bad', t.itemGone);
  if (sale.kind === 'unconfirmed') return costlySale.ask(request, { possessionId }, sale.item);
  await redrawBag(request, sale.character, 'good', t.sold(itemName(language, sale.item), sale.price));
  await withdrawLostItems(context, economyOf(request), memberId);
}

const costlySale = confirmable({
  route: routes.confirmSale,
  question: ({ language }, item: Item) => ({
    lines: [characterTexts[language].bag.confirmSale(itemName(language, item), resalePrice(item), item.price)],
  }),
  async run(request, { possessionId }, { isConfirmed, askAgain }) {
    const { interaction, context, memberId, respond, language } = request;
    const t = characterTexts[language];
    const sale = await sell(context, economyOf(request), authorOf(interaction), possessionId, isConfirmed);
    if (sale.kind === 'itemGone') return respond.refuse(t.bag.alreadySold);
    if (sale.kind === 'unconfirmed') return askAgain(sale.item);
    const line = t.bag.sold(itemName(language, sale.item), sale.price);
    await respond.inPlace(card('good', text(line, t.purse(sale.character.purse))));
    await withdrawLostItems(context, economyOf(request), memberId);
  },
});

async function trainPressed(request: ClickRequest, { force }: { force: number }): Promise<void> {
  const { interaction, context, respond, language, link } = request;
  const t = characterTexts[language];
  const result = await train(context, economyOf(request), authorOf(interaction), force);
  if (result.kind === 'tooPoor') return respond.refuse(t.tooPoor(link, result.missing, await settingsIn(request)));
  if (result.kind === 'strongest') return respond.refuse(t.bag.strongest);
  if (result.kind === 'outdated') return redrawBag(request, result.character, 'bad', t.bag.outdated);
  return redrawBag(
    request,
    result.character,
    'good',
    t.bag.trained(result.character.force, healthAt(result.character.force)),
  );
}

async function askName(request: ClickRequest): Promise<void> {
  const t = characterTexts[request.language].bag;
  const { name } = await previewCharacter(request.context, economyOf(request), authorOf(request.interaction));
  const field = { id: 'nom', label: t.name, maxLength: CHARACTER_NAME_LIMIT, value: name };
  return request.respond.openForm(form(routes.rename.id({}), t.renameTitle, field));
}

async function nameSubmitted(request: FormRequest): Promise<void> {
  const { interaction, context, respond, language } = request;
  const t = characterTexts[language].bag;
  const name = parseNameWithin(formFieldValue(interaction, 'nom'), CHARACTER_NAME_LIMIT);
  if (name === undefined) return respond.refuse(t.badName);
  return redrawBag(request, await rename(context, economyOf(request), authorOf(interaction), name), 'good', t.renamed);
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
    const person = personOption(interaction, 'membre') ?? authorOf(interaction);
    if (person.isBot) return respond.refuse(characterTexts[language].noBots);
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    const isOwner = person.id === memberId;
    const character = await (isOwner ? ownCharacter : previewCharacter)(context, economyOf(request), person);
    const rewards = await rewardsOfBag(request, person.id, Boolean(announce));
    const view = bagView(request, character, { ownerName: person.name, isOwner, rewards });
    await (announce ? announce(view) : respond.privately(view));
  },
  actions: [
    forOwner(routes.sell, sellPressed),
    costlySale.action,
    forOwner(reclaimRoute, reclaimPressed),
    forOwner(routes.train, trainPressed),
    forOwner(routes.askName, askName),
    routes.rename.onSubmit(nameSubmitted),
  ],
};
