import { MessageFlags } from 'discord.js';
import { resalePrice } from '../../src/character/bag-rules.ts';
import { sell, type BagChange } from '../../src/character/bag-service.ts';
import type { Character } from '../../src/character/character-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest, FormRequest } from '../../src/discord/request.ts';
import { card, refusal, text } from '../../src/discord/view.ts';
import { noteLostItem } from '../../src/war/tables/gear-service.ts';
import { itemName } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { confirmable } from '../confirmation.ts';
import { drawnHere } from '../hints.ts';
import { rewardsOfBag } from '../rewards/held.ts';
import { routes } from './routes.ts';
import { bagView, type Notice } from './view.ts';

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

export const costlySale = confirmable({
  route: routes.confirmSale,
  question: ({ t }, item: Item) => ({
    lines: [t.character.bag.confirmSale(itemName(t, item), resalePrice(item), item.price)],
  }),
  async run(request, { possessionId }, { isConfirmed, askAgain }) {
    const { interaction, context, memberId, respond, t } = request;
    const sale = await sell(context, placeOf(request), authorOf(interaction), possessionId, isConfirmed);
    if (sale.kind === 'itemGone') return respond.refuse(t.character.bag.alreadySold);
    if (sale.kind === 'unconfirmed') return askAgain(sale.item);
    const line = t.character.bag.sold(itemName(t, sale.item), sale.price);
    await respond.inPlace(card('good', text(line, t.character.purse(sale.character.purse))));
    await noteLostItem(context, placeOf(request), memberId);
  },
});

/** « Vendre » sells a cheap item at once, and asks first about a costly one. */
export async function sellPressed(request: ClickRequest, possessionId: string): Promise<void> {
  const { interaction, context, memberId, t } = request;
  const { bag } = t.character;
  const sale = await sell(context, placeOf(request), authorOf(interaction), possessionId, () => false);
  if (sale.kind === 'itemGone') return redraw(request, sale.character, { tone: 'bad', line: bag.itemGone });
  if (sale.kind === 'unconfirmed') return costlySale.ask(request, { possessionId }, sale.item);
  await redraw(request, sale.character, { tone: 'good', line: bag.sold(itemName(t, sale.item), sale.price) });
  await noteLostItem(context, placeOf(request), memberId);
}
