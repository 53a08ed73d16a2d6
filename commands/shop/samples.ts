import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { sampleHolding, sampleReward } from '../rewards/sample-rewards.ts';
import { failureView } from '../rewards/orders.ts';
import { sampleCatalogue, sampleCharacter, sampleItem, several } from '../sample-data.ts';
import { ITEMS_PER_PAGE, shopView } from './view.ts';

export function shopSamples(i18n: I18n): Sample[] {
  const visit = { character: sampleCharacter(), catalogue: sampleCatalogue(), rewards: [] };
  const candidates = visit.catalogue.slice(-ITEMS_PER_PAGE);
  const places = candidates.map((item) => visit.catalogue.indexOf(item));
  return samples({
    shop: () => shopView(i18n, { ...visit, outcome: { kind: 'bought', item: sampleItem() } }, { page: 15 }),
    'shop: candidates': () => shopView(i18n, { ...visit, outcome: { kind: 'ambiguous', candidates } }, { places }),
    'shop: rewards': () =>
      shopView(
        i18n,
        {
          ...visit,
          rewards: several(ITEMS_PER_PAGE, sampleReward),
          isManager: true,
          outcome: { kind: 'reward', verdict: 'role', item: sampleReward() },
        },
        { page: 0 },
      ),
    'shop: role refunded': () =>
      failureView(i18n.t, { ...sampleHolding(), cause: 'refused', refund: sampleHolding().price }),
  });
}
