import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { PRICE_LIMIT } from '../../src/limits/character.ts';
import { itemName } from '../character/item-text.ts';
import { confirmation } from '../confirmation.ts';
import { heldPart, LINES_SHOWN, reclaimedView } from '../rewards/held.ts';
import { sampleHolding } from '../rewards/sample-rewards.ts';
import { recordId, sampleCharacter, sampleItem, sampleMember, several } from '../sample-data.ts';
import { bagView, saleQuestion } from './view.ts';

export function sacSamples(i18n: I18n): Sample[] {
  const line = i18n.t.character.bag.sold(itemName(i18n.t, sampleItem()), PRICE_LIMIT);
  const character = sampleCharacter();
  const holdings = several(LINES_SHOWN + 1, sampleHolding);
  const rewards = heldPart(i18n, holdings, character.memberId);
  return samples({
    sac: () =>
      bagView(i18n, character, sampleMember().name, { isOwner: true, notice: { tone: 'good', line }, rewards }),
    'sac: roles back': () => reclaimedView(i18n, { ordered: holdings, unavailable: holdings }),
    'sac: costly sale': () => confirmation(i18n, Date.now(), saleQuestion(i18n, character, recordId(), sampleItem())),
  });
}
