import { ROWS_PER_PAGE } from '../../src/character/ledger-service.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { CATALOGUE_LIMIT } from '../../src/limits/character.ts';
import { REWARD_LIMIT } from '../../src/limits/rewards.ts';
import { LINE_LIMIT } from '../../src/limits/spreadsheet.ts';
import { invitationWithRoles } from '../../src/discord/roles.ts';
import { DEFAULT_SETTINGS } from '../../src/servers/settings-rules.ts';
import { confirmation } from '../confirmation.ts';
import { sampleHolding, sampleReward } from '../rewards/sample-rewards.ts';
import {
  LARGE_NUMBER,
  PAGING,
  sampleCatalogue,
  sampleCharacter,
  sampleItem,
  sampleMember,
  several,
} from '../sample-data.ts';
import { faultyView, replacedView } from './catalogue.ts';
import { decorationLines } from './item-notes.ts';
import { journalView } from './journal.ts';
import { presetQuestion } from './presets.ts';
import { rewardView } from './rewards.ts';
import { settingsView } from './settings.ts';
import { VOUCHERS_PER_PAGE, vouchersView } from './vouchers.ts';

export function gestionSamples(i18n: I18n): Sample[] {
  const { t } = i18n;
  const other = sampleMember(1);
  const gift = {
    at: Date.now(),
    amount: LARGE_NUMBER,
    reason: 'gift',
    item: sampleItem().name,
    otherMemberId: other.id,
  } as const;
  const journal = { ...PAGING, movements: several(ROWS_PER_PAGE, () => gift) };
  const items = sampleCatalogue().map((item) => ({ ...item, effect: undefined }));
  const desk = {
    total: LARGE_NUMBER,
    vouchers: several(VOUCHERS_PER_PAGE + 1, sampleHolding),
    names: new Map([[sampleMember().id, sampleMember().name]]),
    rewards: several(REWARD_LIMIT, sampleReward),
    invitation: invitationWithRoles(other.id, other.id),
  };
  return samples({
    'gestion: settings': () => settingsView(i18n, { ...DEFAULT_SETTINGS, channelId: other.id }),
    'gestion: preset': () => confirmation(i18n, Date.now(), presetQuestion(i18n, DEFAULT_SETTINGS, 'class')),
    'gestion: reward': () => rewardView(i18n, t.rewardManaging.changed, sampleReward()),
    'gestion: vouchers': () => vouchersView(i18n, desk),
    'gestion: ledger': () => journalView(i18n, sampleCharacter(), journal, new Map([[other.id, other.name]])),
    'gestion: catalogue': () =>
      replacedView(i18n, items, t.managing.replaced(items.length), ...decorationLines(t, items)),
    'gestion: refused catalogue': () =>
      faultyView(
        i18n,
        several(CATALOGUE_LIMIT, () => ({ line: LINE_LIMIT, cause: 'decimalComma' })),
      ),
  });
}
