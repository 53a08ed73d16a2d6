import { PermissionFlagsBits } from 'discord.js';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/discord/command.ts';
import { DeliveryError, refusalCodeOf } from '../../src/discord/delivery.ts';
import { small } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text, type Maybe, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/limits/character.ts';
import { ROLE_DAYS_LIMIT, STOCK_LIMIT } from '../../src/limits/rewards.ts';
import { isReward, type Reward } from '../../src/rewards/reward-rules.ts';
import { putReward } from '../../src/rewards/reward-service.ts';
import { itemNamed, itemsMatching } from '../character/picking.ts';
import { placeOf } from '../character/place.ts';
import { rewardsIn } from '../rewards/picking.ts';
import { invitationIn, rewardName, rewardTag } from '../rewards/reward-text.ts';
import { channelEmpowering, fetchHierarchy, obstacleIn, outranks, powersIn } from '../rewards/role-check.ts';
import { settingsIn } from '../switches.ts';
import { faultText } from './item-notes.ts';

/** The values of `jours` and `stock` that lift a limit. */
const FOR_GOOD = 0;
const UNLIMITED = -1;

/** Why this manager may not sell this role, if they may not. */
async function objectionTo(request: Request, roleId: string): Promise<string | undefined> {
  const { interaction, api, t } = request;
  const texts = t.rewardManaging;
  if (!interaction.memberPermissions?.has(PermissionFlagsBits.ManageRoles)) return texts.needsManageRoles;
  const hierarchy = await fetchHierarchy(api, placeOf(request).id, api.applicationId).catch((error: unknown) => {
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

export function rewardView({ t }: I18n, notice: string, reward: Reward, hint?: Maybe<string>): View {
  return card('good', text(notice), text(`**${rewardName(reward)}**`, rewardTag(t, reward), hint && small(hint)));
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
    const matches = itemsMatching(request.t, await rewardsIn(request), typed, () => undefined);
    return typedFirst(
      typed,
      matches.map(({ name }) => ({ name, value: name })),
    );
  },
  async run(request) {
    const { interaction, context, respond, t, link } = request;
    const { options } = interaction;
    const texts = t.rewardManaging;
    const name = options.getString('nom', true);
    const former = itemNamed(await rewardsIn(request), name);
    const roleId = options.getRole('role')?.id ?? (former && isReward(former) ? former.roleId : null);
    const objection = roleId && (await objectionTo(request, roleId));
    if (objection) return respond.refuse(texts.roleRefused, objection);
    const limit = (option: string, none: number): number | null | undefined => {
      const value = options.getInteger(option) ?? undefined;
      return value === none ? null : value;
    };
    const result = await putReward(context, placeOf(request), (onSale) => itemNamed(onSale, name), {
      name,
      roleId,
      price: options.getInteger('prix') ?? undefined,
      days: limit('jours', FOR_GOOD),
      stock: limit('stock', UNLIMITED),
    });
    if (result.kind === 'fault') return respond.refuse(texts.refused(faultText(t, result)));
    if (!('reward' in result)) return respond.refuse(texts.refusals[result.kind](link));
    const { shop } = await settingsIn(request);
    const hint = shop ? !roleId && texts.voucherHint(link) : texts.shopOff(link);
    return respond.privately(rewardView(request, texts[result.kind], result.reward, hint));
  },
};
