import { STANDINGS_PER_PAGE } from '../src/character/ranking-rules.ts';
import { samples, type Sample } from '../src/discord/sample.ts';
import { withFiles } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import type { Config } from '../src/runtime/config.ts';
import { helpView, TOPICS } from './aide.ts';
import { rankingView } from './classement.ts';
import { confirmation, confirmedView } from './confirmation.ts';
import { erasureQuestion, exportedView } from './donnees.ts';
import { giftView } from './donner.ts';
import { PARTS_PER_MESSAGE } from './files/sending.ts';
import { dailyView } from './quotidien.ts';
import { LARGE_NUMBER, PAGING, sampleCharacter, sampleItem, sampleMember, several } from './sample-data.ts';

/** For the commands that have no folder. */
export function singleFileSamples(i18n: I18n, config: Config): Sample[] {
  const score = LARGE_NUMBER;
  const standings = several(STANDINGS_PER_PAGE, (index) => {
    const { id, name } = sampleMember(index);
    return { memberId: id, name, rank: PAGING.offset + index, score };
  });
  const parts = several(PARTS_PER_MESSAGE, (index) => ({
    name: `${i18n.t.privacy.fileName}-${index + 1}.json`,
    bytes: Buffer.from('{}'),
  }));
  return [
    ...TOPICS.map((topic) => ({ name: `aide: ${topic}`, draw: () => helpView(i18n, config, topic) })),
    ...samples({
      quotidien: () =>
        dailyView(i18n, {
          kind: 'paid',
          amount: score,
          dailyGold: score,
          character: sampleCharacter(),
          nextAt: Date.now(),
        }),
      donner: () =>
        giftView(i18n, sampleMember(0), sampleMember(1), { kind: 'given', gold: score, item: sampleItem() }),
      classement: () =>
        rankingView(i18n, { ...PAGING, measure: 'wins', standings, total: score, own: { rank: score, score } }),
      'donnees: confirmation': () =>
        confirmation(i18n, Date.now(), erasureQuestion(i18n), { line: i18n.t.common.askedLongAgo, isBelow: true }),
      'donnees: erased': () => confirmedView(i18n, [i18n.t.privacy.erased]),
      'donnees: export': () => withFiles(exportedView(i18n), parts),
    }),
  ];
}
