import { PermissionFlagsBits } from 'discord.js';
import { z } from 'zod';
import { ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/character/items.ts';
import { characterNames } from '../../src/character/store.ts';
import { DeliveryError, refusalCodeOf } from '../../src/core/discord/api.ts';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/core/discord/command.ts';
import { nameAndMention, small, timestamp } from '../../src/core/discord/markdown.ts';
import { economyOf, type Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { button, card, divider, row, text, type Maybe, type Tone, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { isReward, ROLE_DAYS_LIMIT, STOCK_LIMIT, type Holding, type Reward } from '../../src/rewards/rules.ts';
import { putReward, settleVoucher, type Settlement } from '../../src/rewards/service.ts';
import { countWaitingVouchers, waitingVouchers } from '../../src/rewards/store.ts';
import { faultText, itemNamed, itemsMatching, rewardsIn } from '../character/items.ts';
import { characterTexts, managerTexts } from '../character/texts.ts';
import { settingsIn } from '../settings/switches.ts';
import {
  channelEmpowering,
  fetchHierarchy,
  invitationIn,
  obstacleIn,
  outranks,
  powersIn,
  rewardName,
  rewardTag,
} from './roles.ts';
import { rewardManagerTexts } from './texts.ts';

/** The values of `jours` and `stock` that lift a limit. */
const FOR_GOOD = 0;
const UNLIMITED = -1;

/** Why this manager may not sell this role, if they may not. */
async function objectionTo(request: Request, roleId: string): Promise<string | undefined> {
  const { interaction, api, language } = request;
  const texts = rewardManagerTexts[language];
  if (!interaction.memberPermissions?.has(PermissionFlagsBits.ManageRoles)) return texts.needsManageRoles;
  const hierarchy = await fetchHierarchy(api, economyOf(request).id, api.applicationId).catch((error: unknown) => {
    if (!(error instanceof DeliveryError)) throw error;
    // A server can have the commands without the bot, and the invitation mends that too.
    return refusalCodeOf(error) === undefined ? texts.discordAway : texts.obstacles.noPermission(invitationIn(request));
  });
  if (typeof hierarchy === 'string') return hierarchy;
  const obstacle = obstacleIn(hierarchy, roleId);
  if (obstacle === 'powerful') {
    const powers = powersIn(hierarchy.roles.find(({ id }) => id === roleId)?.permissions ?? 0n);
    return `${texts.obstacles.powerful()}\n${small(powers.map((name) => texts.powers[name]).join(', '))}`;
  }
  if (obstacle) return texts.obstacles[obstacle](invitationIn(request));
  const channelId = channelEmpowering(interaction, roleId);
  if (channelId) return `${texts.obstacles.powerfulInChannel()}\n${small(`<#${channelId}>`)}`;
  return outranks(interaction, hierarchy, roleId) ? undefined : texts.aboveManager;
}

export function rewardView({ language }: I18n, notice: string, reward: Reward, hint?: Maybe<string>): View {
  return card(
    'good',
    text(notice),
    text(`**${rewardName(reward)}**`, rewardTag(language, reward), hint && small(hint)),
  );
}

export const reward: Subcommand = {
  definition: subcommand(
    ['recompense', 'Met en vente un rôle ou un bon, ou modifie une récompense'],
    ['reward', 'Put a role or a voucher on sale, or change a reward'],
  )
    .addStringOption((option) =>
      named(option, ['nom', 'Son nom, avec son emoji si tu veux'], ['name', 'Its name, with an emoji if you like'])
        .setRequired(true)
        .setMaxLength(ITEM_NAME_LIMIT)
        .setAutocomplete(true),
    )
    .addIntegerOption((option) =>
      named(option, ['prix', "En pièces d'or"], ['price', 'In gold pieces']).setMinValue(0).setMaxValue(PRICE_LIMIT),
    )
    .addRoleOption((option) =>
      named(
        option,
        ['role', "Le rôle à donner ; sans rôle, c'est un bon"],
        ['role', 'The role to give; with none, it is a voucher'],
      ),
    )
    .addIntegerOption((option) =>
      named(option, ['jours', 'La durée du rôle ; 0 pour toujours'], ['days', 'How long the role lasts; 0 for good'])
        .setMinValue(FOR_GOOD)
        .setMaxValue(ROLE_DAYS_LIMIT),
    )
    .addIntegerOption((option) =>
      named(
        option,
        ['stock', 'Combien il en reste à vendre ; -1 pour aucune limite'],
        ['stock', 'How many are left to sell; -1 for no limit'],
      )
        .setMinValue(UNLIMITED)
        .setMaxValue(STOCK_LIMIT),
    ),
  async complete(request) {
    const typed = request.interaction.options.getFocused();
    const matches = itemsMatching(request.language, await rewardsIn(request), typed, () => undefined);
    return typedFirst(
      typed,
      matches.map(({ name }) => ({ name, value: name })),
    );
  },
  async run(request) {
    const { interaction, context, respond, language, link } = request;
    const { options } = interaction;
    const texts = rewardManagerTexts[language];
    const name = options.getString('nom', true);
    const former = itemNamed(await rewardsIn(request), name);
    const roleId = options.getRole('role')?.id ?? (former && isReward(former) ? former.roleId : null);
    const objection = roleId && (await objectionTo(request, roleId));
    if (objection) return respond.refuse(texts.roleRefused, objection);
    const limit = (option: string, none: number): number | null | undefined => {
      const value = options.getInteger(option) ?? undefined;
      return value === none ? null : value;
    };
    const result = await putReward(context, economyOf(request), (onSale) => itemNamed(onSale, name), {
      name,
      roleId,
      price: options.getInteger('prix') ?? undefined,
      days: limit('jours', FOR_GOOD),
      stock: limit('stock', UNLIMITED),
    });
    if (result.kind === 'fault') return respond.refuse(texts.refused(faultText(language, result)));
    if (!('reward' in result)) return respond.refuse(texts.refusals[result.kind](link));
    const { shop } = await settingsIn(request);
    const hint = shop ? !roleId && texts.voucherHint(link) : texts.shopOff(link);
    return respond.privately(rewardView(request, texts[result.kind], result.reward, hint));
  },
};

const VOUCHERS_PER_PAGE = 5;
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

interface Desk {
  readonly afterId: string;
  readonly notice?: Notice;
  readonly total: number;
  /** One more than a page, if there is another. */
  readonly vouchers: readonly Holding[];
  readonly names: ReadonlyMap<string, string>;
  readonly rewards: readonly Reward[];
  readonly invitation: string;
}

function vouchersView({ language, link }: I18n, desk: Desk): View {
  const { afterId, notice, total, vouchers, names, rewards, invitation } = desk;
  const texts = rewardManagerTexts[language];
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
        nameAndMention({ id: memberId, name: names.get(memberId) ?? managerTexts[language].someone }),
        small(`${characterTexts[language].gold(price)} · ${timestamp(at)}`),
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
  const economyId = economyOf(request).id;
  const total = await countWaitingVouchers(db, economyId);
  const vouchers = await waitingVouchers(db, economyId, afterId, VOUCHERS_PER_PAGE + 1);
  if (vouchers.length === 0 && total > 0 && afterId !== FIRST) return show(request, FIRST, notice);
  const names = await characterNames(
    db,
    economyId,
    vouchers.map(({ memberId }) => memberId),
  );
  const rewards = await rewardsIn(request);
  const desk = { afterId, notice, total, vouchers, names, rewards, invitation: invitationIn(request) };
  return request.respond.inPlace(vouchersView(request, desk));
}

async function settle(request: Request, id: string, settlement: Settlement, afterId: string): Promise<void> {
  const texts = rewardManagerTexts[request.language].vouchers;
  const voucher = await settleVoucher(request.context, economyOf(request), request.memberId, id, settlement);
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
