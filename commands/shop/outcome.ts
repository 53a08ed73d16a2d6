import type { Purchase } from '../../src/character/shop-service.ts';
import { small } from '../../src/discord/markdown.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { RewardPurchase } from '../../src/rewards/purchase-service.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../src/servers/settings-rules.ts';
import { briefName } from '../character/item-text.ts';

/** A line that a phone does not wrap. */
const NAME_ROOM = 28;

/** A shop that is off is not drawn. */
export type Outcome = Exclude<(Purchase | RewardPurchase)['outcome'], { kind: 'shopOff' }>;

export function isBought(outcome: Outcome): boolean {
  return (
    outcome.kind === 'bought' ||
    (outcome.kind === 'reward' && ['voucher', 'role', 'extension'].includes(outcome.verdict))
  );
}

type Lines = readonly [title: string, detail: string, hint: string];

/** Two fit on a line. */
function waysToEarn({ dailyGold, games, studyGold }: Settings): string[] {
  const ways = [dailyGold > 0 && 'quotidien', games && 'bataille', studyGold > 0 && 'listes'];
  return ways.filter((way) => way !== false).slice(0, 2);
}

function linesOf({ t, link }: I18n, outcome: Outcome | undefined, items: number, settings: Settings): Lines {
  const { outcomes } = t.character.shop;
  if (!outcome) return outcomes.none(link);
  switch (outcome.kind) {
    case 'bought':
      return outcomes.bought(briefName(t, outcome.item, NAME_ROOM), outcome.item.price);
    case 'reward':
      return t.rewards.outcomes[outcome.verdict](link, briefName(t, outcome.item, NAME_ROOM));
    case 'tooPoor':
      return outcomes.tooPoor(
        outcome.missing,
        waysToEarn(settings).map((way) => link(way)),
      );
    case 'tooHeavy':
      return outcomes.tooHeavy(link, outcome.excessGrams);
    case 'outOfList':
      return outcomes.outOfList(items);
    case 'ambiguous':
      return outcomes.ambiguous(outcome.candidates.length);
    default:
      return outcomes[outcome.kind](link);
  }
}

/** Always three short lines, since they lie below the buy buttons, which must not move. */
export function outcomeLines(
  i18n: I18n,
  outcome: Outcome | undefined,
  items: number,
  settings = DEFAULT_SETTINGS,
): string[] {
  const [title, detail, hint] = linesOf(i18n, outcome, items, settings);
  return [title, detail, small(hint)];
}
