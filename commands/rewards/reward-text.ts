import { escapeCut, escape, withServerEmoji } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { invitationWithRoles, roleMention } from '../../src/discord/roles.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { ITEM_NAME_LIMIT } from '../../src/limits/character.ts';
import type { Reward } from '../../src/rewards/reward-rules.ts';
import { placeOf } from '../character/place.ts';

/** A name dense with markdown is cut, so that a list of them fits in a message. */
export function rewardName({ name }: { readonly name: string }): string {
  return /<a?:\w+:\d+>/.test(name) ? withServerEmoji(escape(name)) : escapeCut(name, ITEM_NAME_LIMIT + 10);
}

/** Its price, what it gives, and what is left of it. */
export function rewardTag(t: Texts, { price, roleId, days, stock }: Reward): string {
  const gives = roleId ? t.rewards.role(roleMention(roleId), days) : t.rewards.voucher;
  return [t.common.gold(price), gives, stock !== null && t.rewards.stock(stock)].filter(Boolean).join(' · ');
}

export function invitationIn(request: Request): string {
  return invitationWithRoles(request.api.applicationId, placeOf(request).id);
}
