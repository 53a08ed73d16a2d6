// How a reward is written in the shop, in a member's bag, and in the answers about it.

import { ITEM_NAME_LIMIT } from '../../src/character/items.ts';
import { escape, escapeCut, small, timestamp, withServerEmoji } from '../../src/core/discord/markdown.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import { button, card, refusal, section, text, type Maybe, type Part, type View } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import type { FailureNotice } from '../../src/rewards/roles.ts';
import { isGrantPending, type Holding, type Reward } from '../../src/rewards/rules.ts';
import type { Reclaim } from '../../src/rewards/service.ts';
import { characterTexts } from '../character/texts.ts';
import { rewardTexts } from './texts.ts';

const LINES_SHOWN = 12;

/** The button of `/sac` that gives back the roles that a member paid for and lost by leaving the server. */
export const reclaimRoute = route('sac-reclaim', { ownerId: ID });

/** Escaping markdown lengthens a name, so a long result is cut to let a list of names fit in a message. */
export function rewardName({ name }: { readonly name: string }): string {
  return /<a?:\w+:\d+>/.test(name) ? withServerEmoji(escape(name)) : escapeCut(name, ITEM_NAME_LIMIT + 10);
}

/** Its price, what it gives, and its stock. */
export function rewardTag(
  language: Language,
  { price, roleId, days, stock }: Reward,
  unit: 'gold' | 'shortGold' = 'gold',
): string {
  const t = rewardTexts[language];
  const gives = roleId ? t.role(`<@&${roleId}>`, days) : t.voucher;
  return [characterTexts[language][unit](price), gives, stock !== null && t.stock(stock)].filter(Boolean).join(' · ');
}

export function rewardView(language: Language, notice: string, reward: Reward, hint?: Maybe<string>): View {
  const details = text(`**${rewardName(reward)}**`, rewardTag(language, reward), hint && small(hint));
  return card('good', text(notice), details);
}

function holdingLine(language: Language, holding: Holding, isRemoved: boolean): string {
  const t = rewardTexts[language].held;
  const name = rewardName(holding);
  if (holding.state === 'refunded') return t.refunded(name, holding.price);
  if (holding.state === 'waiting') return t.voucher(name);
  if (isRemoved) return t.removed(name);
  if (isGrantPending(holding)) return t.onItsWay(name);
  return holding.endsAt === null ? t.kept(name) : t.timed(name, timestamp(holding.endsAt));
}

/** Gives each line once, with « ×2 » after one that came twice. */
export function withCounts(lines: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line, (counts.get(line) ?? 0) + 1);
  return [...counts].map(([line, count]) => (count > 1 ? `${line} ×${count}` : line));
}

/** A member's rewards, as their bag lists them. `reclaimerId` adds the button that gives them their roles back. */
export function holdingsPart(
  language: Language,
  holdings: readonly Holding[],
  removed: readonly Holding[],
  reclaimerId?: string,
): Part {
  if (holdings.length === 0) return undefined;
  const t = rewardTexts[language].held;
  const lines = withCounts(holdings.map((each) => holdingLine(language, each, removed.includes(each))));
  const content = text(
    t.title,
    ...lines.slice(0, LINES_SHOWN),
    lines.length > LINES_SHOWN && small(t.others(lines.length - LINES_SHOWN)),
    holdings.some(({ state }) => state === 'waiting') && small(t.howToUse),
    removed.length > 0 && small(t.askForRemoved),
    reclaimerId && small(t.missing),
  );
  return reclaimerId ? section(content, button(t.reclaim, reclaimRoute.id({ ownerId: reclaimerId }))) : content;
}

export function reclaimedView(language: Language, { queued, unavailable, removed }: Reclaim): View {
  const t = rewardTexts[language].held;
  const names = (holdings: readonly Holding[]): string =>
    commonTexts[language].list(holdings.slice(0, LINES_SHOWN).map(rewardName));
  return card(
    unavailable.length + removed.length > 0 ? 'bad' : 'good',
    text(
      queued.length > 0 && t.reclaimed(names(queued)),
      unavailable.length > 0 && t.unavailable(names(unavailable)),
      removed.length > 0 && t.staysRemoved(names(removed)),
      queued.length + unavailable.length + removed.length === 0 && t.nothingMissing,
    ),
  );
}

export function grantFailedView({ reply, name, cause, refund }: FailureNotice): View {
  const t = rewardTexts[reply.language].failure;
  return refusal(
    t.title(rewardName({ name })),
    t.causes[cause === 'hasRole' || cause === 'memberGone' || cause === 'roleGone' ? cause : 'other'],
    refund === undefined ? t.stillYours : t.refunded(refund),
  );
}
