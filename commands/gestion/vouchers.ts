import { ComponentType, type APIComponentInContainer } from 'discord.js';
import { z } from 'zod';
import { characterNames } from '../../src/character/name-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { nameAndMention, small, timestamp } from '../../src/discord/markdown.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import { ID, route } from '../../src/discord/route.ts';
import { button, card, disabled, divider, row, text, type Part, type View } from '../../src/discord/view.ts';
import type { I18n, Texts } from '../../src/i18n/index.ts';
import type { Holding } from '../../src/rewards/holding-rules.ts';
import { countWaitingVouchers, waitingVouchers } from '../../src/rewards/holding-store.ts';
import { settleVoucher, type Settlement } from '../../src/rewards/refund-service.ts';
import type { Reward } from '../../src/rewards/reward-rules.ts';
import { placeOf } from '../character/place.ts';
import { rewardsIn } from '../rewards/picking.ts';
import { invitationIn, rewardName } from '../rewards/reward-text.ts';

export const VOUCHERS_PER_PAGE = 5;
const FAILURES_SHOWN = 3;
/** Sorts before every id. */
const FIRST = '0';

const settleRoute = route('gestion-voucher', { id: ID, settlement: z.enum(['used', 'refunded']) });
/** A page starts after a voucher, not at a number: settling some would make the next page skip as many. */
const pageRoute = route('gestion-vouchers', { afterId: ID });

export interface Desk {
  readonly total: number;
  /** One more than a page, if there is another. */
  readonly vouchers: readonly Holding[];
  readonly names: ReadonlyMap<string, string>;
  readonly rewards: readonly Reward[];
  readonly invitation: string;
}

function settleRow({ rewardManaging: { vouchers } }: Texts, id: string, isSettled = false): Part {
  return row(
    disabled(button(vouchers.use, settleRoute.id({ id, settlement: 'used' }), 'success'), isSettled),
    disabled(button(vouchers.refund, settleRoute.id({ id, settlement: 'refunded' })), isSettled),
  );
}

export function vouchersView({ t, link }: I18n, { total, vouchers, names, rewards, invitation }: Desk): View {
  const texts = t.rewardManaging;
  const failures = rewards.flatMap(({ name, failure }) =>
    failure ? `${texts.failing(rewardName({ name }))}\n${texts.obstacles[failure](invitation)}` : [],
  );
  const sellsOne = rewards.some(({ roleId }) => roleId === null);
  const shown = vouchers.slice(0, VOUCHERS_PER_PAGE);
  const lastId = shown.at(-1)?.id;
  return card(
    'plain',
    text(
      texts.vouchers.title,
      total > 0 ? texts.vouchers.waiting(total) : texts.vouchers.none,
      total === 0 && !sellsOne && texts.vouchers.howToSell(link),
    ),
    failures.length > 0 && text(...failures.slice(0, FAILURES_SHOWN)),
    ...shown.flatMap(({ id, memberId, name, price, at }) => [
      text(
        `**${rewardName({ name })}**`,
        nameAndMention({ id: memberId, name: names.get(memberId) ?? t.managing.someone }),
        small(`${t.common.gold(price)} · ${timestamp(at)}`),
      ),
      settleRow(t, id),
    ]),
    divider(),
    row(
      button(texts.vouchers.refresh, pageRoute.id({ afterId: FIRST })),
      lastId !== undefined &&
        vouchers.length > shown.length &&
        button(texts.vouchers.next, pageRoute.id({ afterId: lastId })),
    ),
  );
}

async function show(request: Request, afterId: string): Promise<void> {
  const { db } = request.context;
  const realmId = placeOf(request).id;
  const total = await countWaitingVouchers(db, realmId);
  const vouchers = await waitingVouchers(db, realmId, afterId, VOUCHERS_PER_PAGE + 1);
  if (vouchers.length === 0 && total > 0 && afterId !== FIRST) return show(request, FIRST);
  const names = await characterNames(
    db,
    realmId,
    vouchers.map(({ memberId }) => memberId),
  );
  const desk = { total, vouchers, names, rewards: await rewardsIn(request), invitation: invitationIn(request) };
  return request.respond.inPlace(vouchersView(request, desk));
}

/** The list stays as it was drawn, with one voucher's buttons off, so that no other comes under the finger. */
async function settle(request: ClickRequest, id: string, settlement: Settlement): Promise<void> {
  const { interaction, context, memberId, respond, t } = request;
  const texts = t.rewardManaging.vouchers;
  const voucher = await settleVoucher(context, placeOf(request), memberId, id, settlement);
  const notice = voucher ? texts[settlement](rewardName(voucher), voucher.price) : texts.alreadySettled;
  const container = interaction.message.components[0]?.toJSON();
  const [, ...drawn] = container?.type === ComponentType.Container ? container.components : [];
  const isPressed = (part: APIComponentInContainer | undefined): boolean =>
    part?.type === ComponentType.ActionRow &&
    part.components.some((each) => 'custom_id' in each && each.custom_id === interaction.customId);
  const parts = drawn.map((part, index): Part => {
    if (isPressed(part)) return settleRow(t, id, true);
    if (part.type !== ComponentType.TextDisplay) return { ...part, id: undefined };
    return text(isPressed(drawn[index + 1]) ? part.content.replace(/^.+/, '~~$&~~') : part.content);
  });
  return respond.inPlace(card(voucher ? 'good' : 'bad', text(texts.title, notice), ...parts));
}

export const vouchers: Subcommand = {
  definition: subcommand(
    ['bons', 'Les bons en attente, à marquer comme utilisés ou à rembourser'],
    ['vouchers', 'The vouchers that wait, to mark as used or to refund'],
  ),
  run: (request) => show(request, FIRST),
  actions: [
    pageRoute.onClick((request, { afterId }) => show(request, afterId)),
    settleRoute.onClick((request, { id, settlement }) => settle(request, id, settlement)),
  ],
};
