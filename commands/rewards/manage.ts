// The subcommands of /gestion about rewards: putting one on sale, and settling the vouchers that members bought.

import * as z from 'zod';
import { characterNames } from '../../src/character/store.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { nameAndMention, small, timestamp } from '../../src/core/discord/markdown.ts';
import { economyOf, type Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { button, card, divider, row, text, type Tone } from '../../src/core/discord/view.ts';
import { ROLE_DAYS_LIMIT, STOCK_LIMIT, type Reward } from '../../src/rewards/rules.ts';
import { putReward, settleVoucher, waitingVouchers } from '../../src/rewards/service.ts';
import { itemFaultText, withNameAndPrice } from '../character/catalogue.ts';
import { editor, saveOptions, withSavedOptions } from '../character/choice.ts';
import { itemNamed, nameChoices, rewardsIn } from '../character/items.ts';
import { characterTexts, managerTexts } from '../character/texts.ts';
import { settingsIn } from '../settings/switches.ts';
import { invitationWithRoles, maskedChannelIds, objectionToRole } from './roles.ts';
import { rewardManagerTexts } from './texts.ts';
import { rewardName, rewardTag, rewardView } from './views.ts';

// /gestion recompense

/** The values of `jours` and `stock` that lift a limit. */
const FOR_GOOD = 0;
const UNLIMITED = -1;

/** The options of the command. One that was left out stays as it was, and null removes a limit. */
const optionsSchema = z.object({
  name: z.string(),
  price: z.int().optional(),
  roleId: z.string().optional(),
  days: z.int().nullish(),
  stock: z.int().nullish(),
});
type RewardOptions = z.infer<typeof optionsSchema>;

/** A reward as it would be sold, and the channels where its role could not be checked. */
interface UncheckedSale {
  readonly reward: Reward;
  readonly maskedIds: readonly string[];
}

/** What to do about a sale that needs a confirmation. */
interface SaleConsent {
  readonly isConfirmed: (sale: UncheckedSale) => boolean;
  readonly askAgain: (sale: UncheckedSale) => Promise<void>;
}

/** Runs every check, the first time and again at the confirmation, then adds or changes the reward. */
async function checkAndPut(request: Request, options: RewardOptions, consent: SaleConsent): Promise<void> {
  const { interaction, context, respond, language, link } = request;
  const t = rewardManagerTexts[language];
  const roleId = options.roleId ?? itemNamed(await rewardsIn(request), options.name)?.roleId ?? null;
  const objection = roleId && (await objectionToRole(request, roleId));
  if (objection) return respond.refuse(t.roleRefused, objection);
  // Without the `role` option, the role is on sale already, so a new price or stock asks nothing.
  const maskedIds = options.roleId ? maskedChannelIds(interaction) : [];
  const result = await putReward(
    context,
    economyOf(request),
    (onSale) => itemNamed(onSale, options.name),
    { ...options, roleId },
    (reward) => maskedIds.length === 0 || consent.isConfirmed({ reward, maskedIds }),
  );
  if (result.kind === 'fault') return respond.refuse(t.refused(itemFaultText(language, result)));
  if (!('reward' in result)) return respond.refuse(t.refusals[result.kind](link));
  if (result.kind === 'unconfirmed') return consent.askAgain({ reward: result.reward, maskedIds });
  const hint = (await settingsIn(request)).shop ? !roleId && t.voucherHint(link) : t.shopOff(link);
  return respond.inPlace(rewardView(language, t[result.kind], result.reward, hint));
}

const uncheckedSale = confirmable({
  route: route('gestion-reward-confirm', { optionsId: ID }),
  question({ language }, { reward, maskedIds }: UncheckedSale) {
    const t = rewardManagerTexts[language];
    const offer = `**${rewardName(reward)}**\n${rewardTag(language, reward)}`;
    return { lines: [offer, t.unchecked(maskedIds.length), t.sellAnyway], facts: maskedIds };
  },
  run: (request, { optionsId }, answer) =>
    withSavedOptions(request, optionsSchema, optionsId, (options) => checkAndPut(request, options, answer)),
});

const rewardEditor = editor({
  routeName: 'gestion-reward',
  schema: optionsSchema,
  load: rewardsIn,
  put: (request, options) =>
    checkAndPut(request, options, {
      isConfirmed: () => false,
      askAgain: async (sale) =>
        uncheckedSale.askInPlace(request, { optionsId: await saveOptions(request, options) }, sale),
    }),
});

export const manageReward: Subcommand = {
  definition: withNameAndPrice(
    subcommand(
      ['recompense', 'Met en vente un rôle ou un bon, ou modifie une récompense'],
      ['reward', 'Put a role or a voucher on sale, or change a reward'],
    ),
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
  complete: async (request) => nameChoices(request, await rewardsIn(request), () => undefined),
  run(request) {
    const { options } = request.interaction;
    const limit = (option: string, none: number): number | null | undefined => {
      const value = options.getInteger(option) ?? undefined;
      return value === none ? null : value;
    };
    return rewardEditor.run(request, {
      name: options.getString('nom', true),
      price: options.getInteger('prix') ?? undefined,
      roleId: options.getRole('role')?.id,
      days: limit('jours', FOR_GOOD),
      stock: limit('stock', UNLIMITED),
    });
  },
  actions: [rewardEditor.action, uncheckedSale.action],
};

// /gestion bons

const VOUCHERS_PER_PAGE = 5;
const FAILURES_SHOWN = 3;
/** Sorts before every id. */
const FIRST = '0';

const settleRoute = route('gestion-voucher', { id: ID, settlement: z.enum(['used', 'refunded']), afterId: ID });
/** Pages start after a voucher's id. With an offset, settling vouchers would make the next page skip some. */
const pageRoute = route('gestion-vouchers', { afterId: ID });

/** Shows a page of waiting vouchers, below a warning about rewards whose role could not be given or removed. */
async function showVouchers(request: Request, afterId: string, tone: Tone = 'plain', notice?: string): Promise<void> {
  const { context, respond, language, link } = request;
  const { vouchers: t, failing, obstacles } = rewardManagerTexts[language];
  const economyId = economyOf(request).id;
  // One more than a page is read, to know whether there is another.
  const { total, vouchers } = await waitingVouchers(context.db, economyId, afterId, VOUCHERS_PER_PAGE + 1);
  if (vouchers.length === 0 && total > 0 && afterId !== FIRST) return showVouchers(request, FIRST, tone, notice);
  const shown = vouchers.slice(0, VOUCHERS_PER_PAGE);
  const nextAfterId = vouchers.length > shown.length && shown.at(-1)?.id;
  const buyerIds = shown.map(({ memberId }) => memberId);
  const names = await characterNames(context.db, economyId, buyerIds);
  const rewards = await rewardsIn(request);

  const failures = rewards.flatMap(({ name, failure }) =>
    failure ? `${failing(rewardName({ name }))}\n${obstacles[failure](invitationWithRoles(request))}` : [],
  );
  const sellsOne = rewards.some(({ roleId }) => roleId === null);
  const view = card(
    tone,
    text(t.title, notice, total > 0 ? t.waiting(total) : t.none, total === 0 && !sellsOne && t.howToSell(link)),
    failures.length > 0 && text(...failures.slice(0, FAILURES_SHOWN)),
    ...shown.flatMap(({ id, memberId, name, price, at }) => [
      text(
        `**${rewardName({ name })}**`,
        nameAndMention({ id: memberId, name: names.get(memberId) ?? managerTexts[language].someone }),
        small(`${characterTexts[language].gold(price)} · ${timestamp(at)}`),
      ),
      row(
        button(t.use, settleRoute.id({ id, settlement: 'used', afterId }), 'success'),
        button(t.refund, settleRoute.id({ id, settlement: 'refunded', afterId })),
      ),
    ]),
    divider(),
    row(
      button(t.refresh, pageRoute.id({ afterId: FIRST })),
      nextAfterId ? button(t.next, pageRoute.id({ afterId: nextAfterId })) : undefined,
    ),
  );
  return respond.inPlace(view);
}

export const manageVouchers: Subcommand = {
  definition: subcommand(
    ['bons', 'Les bons en attente, à marquer comme utilisés ou à rembourser'],
    ['vouchers', 'The vouchers that wait, to mark as used or to refund'],
  ),
  run: (request) => showVouchers(request, FIRST),
  actions: [
    pageRoute.onClick((request, { afterId }) => showVouchers(request, afterId)),
    settleRoute.onClick(async (request, { id, settlement, afterId }) => {
      const t = rewardManagerTexts[request.language].vouchers;
      const voucher = await settleVoucher(request.context, economyOf(request), request.memberId, id, settlement);
      if (!voucher) return showVouchers(request, afterId, 'bad', t.alreadySettled);
      return showVouchers(request, afterId, 'good', t[settlement](rewardName(voucher), voucher.price));
    }),
  ],
};
