import { small, timestamp } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { roleIdsIn } from '../../src/discord/roles.ts';
import { route, ID } from '../../src/discord/route.ts';
import { button, card, section, text, type Part, type View } from '../../src/discord/view.ts';
import type { I18n, Texts } from '../../src/i18n/index.ts';
import { isOnItsWay, missingRoles, type Holding } from '../../src/rewards/holding-rules.ts';
import { holdingsOf } from '../../src/rewards/holding-store.ts';
import { reclaimRoles, type Reclaimed } from '../../src/rewards/purchase-service.ts';
import { placeOf } from '../character/place.ts';
import { buyerIn } from './buyer.ts';
import { rewardName } from './reward-text.ts';

// A member's rewards, as their bag shows them.

export const LINES_SHOWN = 12;

export const reclaimRoute = route('sac-reclaim', { ownerId: ID });

function lineOf({ rewards: { held } }: Texts, holding: Holding): string {
  const name = rewardName(holding);
  if (holding.state === 'refunded') return held.refunded(name, holding.price);
  if (holding.state === 'waiting') return held.voucher(name);
  if (isOnItsWay(holding)) return held.onItsWay(name);
  return holding.endsAt === null ? held.kept(name) : held.timed(name, timestamp(holding.endsAt));
}

/** Like lines are counted. */
function linesOf(t: Texts, holdings: readonly Holding[]): string[] {
  const counts = new Map<string, number>();
  for (const line of holdings.map((each) => lineOf(t, each))) counts.set(line, (counts.get(line) ?? 0) + 1);
  const lines = [...counts].map(([line, count]) => (count > 1 ? `${line} ×${count}` : line));
  const others = lines.length - LINES_SHOWN;
  return others > 0 ? [...lines.slice(0, LINES_SHOWN), small(t.rewards.held.others(others))] : lines;
}

/** `reclaimerId` is the owner, if they lack one of their roles. */
export function heldPart({ t }: I18n, holdings: readonly Holding[], reclaimerId?: string): Part {
  if (holdings.length === 0) return undefined;
  const { held } = t.rewards;
  const howToUse = holdings.some(({ state }) => state === 'waiting') && small(held.howToUse);
  const content = text(held.title, ...linesOf(t, holdings), howToUse, reclaimerId && small(held.missing));
  return reclaimerId ? section(content, button(held.reclaim, reclaimRoute.id({ ownerId: reclaimerId }))) : content;
}

/** A refund is for its owner's eyes alone. */
export async function rewardsOfBag(request: Request, ownerId: string, isPublic: boolean): Promise<Part> {
  const { interaction, context, memberId } = request;
  const holdings = await holdingsOf(context.db, { realmId: placeOf(request).id, memberId: ownerId });
  const isOwner = ownerId === memberId;
  const shown = holdings.filter(({ state }) => state !== 'ending' && (state !== 'refunded' || (isOwner && !isPublic)));
  const lacksOne = isOwner && missingRoles(holdings, roleIdsIn(interaction), context.now).length > 0;
  return heldPart(request, shown, lacksOne ? ownerId : undefined);
}

export function reclaimedView({ t }: I18n, { ordered, unavailable }: Reclaimed): View {
  const { held } = t.rewards;
  const names = (holdings: readonly Holding[]): string => t.common.list(holdings.slice(0, LINES_SHOWN).map(rewardName));
  return card(
    unavailable.length > 0 ? 'bad' : 'good',
    text(
      ordered.length > 0 && held.reclaimed(names(ordered)),
      unavailable.length > 0 && held.unavailable(names(unavailable)),
      ordered.length + unavailable.length === 0 && held.nothingMissing,
    ),
  );
}

export async function reclaim(request: Request): Promise<void> {
  const reclaimed = await reclaimRoles(request.context, placeOf(request), buyerIn(request));
  return request.respond.privately(reclaimedView(request, reclaimed));
}
