import { z } from 'zod';
import { characterNames } from '../../src/character/name-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { nameAndMention, small, timestamp } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { ID, route } from '../../src/discord/route.ts';
import { button, card, divider, row, text, type Tone, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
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

const settleRoute = route('gestion-voucher', { id: ID, settlement: z.enum(['used', 'refunded']), afterId: ID });
/** A page starts after a voucher, not at a number: settling some would make the next page skip as many. */
const pageRoute = route('gestion-vouchers', { afterId: ID });

interface Notice {
  readonly tone: Tone;
  readonly line: string;
}

export interface Desk {
  readonly afterId: string;
  readonly notice?: Notice;
  readonly total: number;
  /** One more than a page, if there is another. */
  readonly vouchers: readonly Holding[];
  readonly names: ReadonlyMap<string, string>;
  readonly rewards: readonly Reward[];
  readonly invitation: string;
}

export function vouchersView({ t, link }: I18n, desk: Desk): View {
  const { afterId, notice, total, vouchers, names, rewards, invitation } = desk;
  const texts = t.rewardManaging;
  const failures = rewards.flatMap(({ name, failure }) =>
    failure ? `${texts.failing(rewardName({ name }))}\n${texts.obstacles[failure](invitation)}` : [],
  );
  const sellsOne = rewards.some(({ roleId }) => roleId === null);
  const shown = vouchers.slice(0, VOUCHERS_PER_PAGE);
  const lastId = shown.at(-1)?.id;
  return card(
    notice?.tone ?? 'plain',
    text(
      texts.vouchers.title,
      notice?.line,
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
      row(
        button(texts.vouchers.use, settleRoute.id({ id, settlement: 'used', afterId }), 'success'),
        button(texts.vouchers.refund, settleRoute.id({ id, settlement: 'refunded', afterId })),
      ),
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

async function show(request: Request, afterId: string, notice?: Notice): Promise<void> {
  const { db } = request.context;
  const realmId = placeOf(request).id;
  const total = await countWaitingVouchers(db, realmId);
  const vouchers = await waitingVouchers(db, realmId, afterId, VOUCHERS_PER_PAGE + 1);
  if (vouchers.length === 0 && total > 0 && afterId !== FIRST) return show(request, FIRST, notice);
  const names = await characterNames(
    db,
    realmId,
    vouchers.map(({ memberId }) => memberId),
  );
  const rewards = await rewardsIn(request);
  const desk = { afterId, notice, total, vouchers, names, rewards, invitation: invitationIn(request) };
  return request.respond.inPlace(vouchersView(request, desk));
}

async function settle(request: Request, id: string, settlement: Settlement, afterId: string): Promise<void> {
  const texts = request.t.rewardManaging.vouchers;
  const voucher = await settleVoucher(request.context, placeOf(request), request.memberId, id, settlement);
  const line = voucher ? texts[settlement](rewardName(voucher), voucher.price) : texts.alreadySettled;
  return show(request, afterId, { tone: voucher ? 'good' : 'bad', line });
}

export const vouchers: Subcommand = {
  definition: subcommand(
    ['bons', 'Les bons en attente, à marquer comme utilisés ou à rembourser'],
    ['vouchers', 'The vouchers that wait, to mark as used or to refund'],
  ),
  run: (request) => show(request, FIRST),
  actions: [
    pageRoute.onClick((request, { afterId }) => show(request, afterId)),
    settleRoute.onClick((request, { id, settlement, afterId }) => settle(request, id, settlement, afterId)),
  ],
};
