import { MessageFlags } from 'discord.js';
import { sell, type BagChange } from '../../src/character/bag-service.ts';
import type { Character } from '../../src/character/character-rules.ts';
import { small } from '../../src/discord/markdown.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest, FormRequest } from '../../src/discord/request.ts';
import { card, refusal, text, type Part } from '../../src/discord/view.ts';
import { noteLostItem } from '../../src/war/tables/gear-service.ts';
import { itemName } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { ask, askAgain, confirmedView, confirms, isAnswer } from '../confirmation.ts';
import { drawnHere } from '../hints.ts';
import { rewardsOfBag } from '../rewards/held.ts';
import { slotParts, slotsAsDrawn } from './slots.ts';
import { bagView, saleFacts, saleQuestion, type Notice } from './view.ts';

type BagRequest = ClickRequest | FormRequest;

function isPublic({ interaction }: BagRequest): boolean {
  return interaction.message?.flags.has(MessageFlags.Ephemeral) === false;
}

/** The channel may have been shown the bag, and what its owner is told about it is for them alone. */
async function redraw(
  request: BagRequest,
  character: Character,
  notice: Notice,
  slots?: readonly Part[],
): Promise<void> {
  const { interaction, respond } = request;
  const rewards = await rewardsOfBag(request, character.memberId, isPublic(request));
  const drawing = { isOwner: true, notice: isPublic(request) ? undefined : notice, slots, rewards };
  await respond.inPlace(bagView(request, character, authorOf(interaction).name, drawing));
  if (isPublic(request)) await respond.privately(card(notice.tone, text(notice.line)));
}

export async function report(request: BagRequest, change: BagChange): Promise<void> {
  const { respond, t } = request;
  const { bag } = t.character;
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
        await drawnHere(request, ({ link }, missing) => refusal(t.character.tooPoor(link, missing)), change.missing),
      );
    default:
      return respond.refuse(bag[change.kind]);
  }
}

/** Where the rows cannot stay in place, because of a new item or of the private notice below, they are locked. */
function redrawAfterSale(request: ClickRequest, character: Character, { tone, line }: Notice): Promise<void> {
  const { interaction, t, link } = request;
  const slots = isPublic(request) ? undefined : slotsAsDrawn(interaction.message, character);
  if (slots) return redraw(request, character, { tone, line }, slots);
  const hint = character.bag.length > 0 ? `\n${small(t.character.bag.sellMore(link))}` : '';
  return redraw(request, character, { tone, line: line + hint }, slotParts(request, character, 'locked'));
}

export async function sellPressed(request: ClickRequest, possessionId: string): Promise<void> {
  const { interaction, context, respond, t } = request;
  const { bag, purse } = t.character;
  const sale = await sell(context, placeOf(request), authorOf(interaction), possessionId, (item) =>
    confirms(request, { facts: saleFacts(item) }),
  );
  const { character } = sale;
  const isAnswering = isAnswer(request);
  if (sale.kind === 'itemGone')
    return isAnswering
      ? respond.refuse(bag.alreadySold)
      : redrawAfterSale(request, character, { tone: 'bad', line: bag.itemGone });
  if (sale.kind === 'unconfirmed')
    return (isAnswering ? askAgain : ask)(request, saleQuestion(request, character, possessionId, sale.item));
  const line = bag.sold(itemName(t, sale.item), sale.price);
  if (isAnswering) await respond.inPlace(confirmedView(request, [line, purse(character.purse)]));
  else await redrawAfterSale(request, character, { tone: 'good', line });
  await noteLostItem(context, placeOf(request), request.memberId);
}
