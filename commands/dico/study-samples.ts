import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { StoredEntry } from '../../src/dictionary/entry-rules.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { daysAfter } from '../../src/learning/figures-rules.ts';
import type { Figures } from '../../src/learning/figures-service.ts';
import type { Report } from '../../src/learning/report-service.ts';
import { HARDEST_WORDS } from '../../src/limits/learning.ts';
import { DAYS_FORESEEN, SET_ASIDE_LISTED, WEEKS_SHOWN } from '../../src/limits/progress.ts';
import { Painter } from '../../src/pictures/painter.ts';
import { LARGE_NUMBER, PAGING, sampleMember, several } from '../sample-data.ts';
import { paintedSample } from './illustration.ts';
import { keyText } from './lines.ts';
import { progressMessage } from './progress-views.ts';
import { reportMessage, withSpreadsheet } from './report.ts';
import { SLOTS_PER_PAGE, slotsMessage } from './slots.ts';

const DAY = '2026-09-23';
const FOLLOWERS = 30;

export function studySamples(i18n: I18n, dictionary: Dictionary, entryAt: (index: number) => StoredEntry): Sample[] {
  const { t } = i18n;
  const { size } = dictionary;
  const painter = new Painter();
  const entries = several(SLOTS_PER_PAGE, (index) => ({ ...entryAt(index), slot: PAGING.offset + index }));
  // With less markdown than the others, so as to fill their room without being cut shorter.
  const missed = several(HARDEST_WORDS, (index) => {
    const word = 'mot '.repeat(25);
    return { ...entryAt(index), key: word, value: word, side: 'key', misses: LARGE_NUMBER } as const;
  });
  const figures: Figures = {
    words: { fresh: size, learning: size, known: size, setAside: size },
    streak: size,
    weeks: several(WEEKS_SHOWN, (week) => ({ day: daysAfter(DAY, 7 * week), total: 4 * size, missed: size })),
    coming: several(DAYS_FORESEEN, (day) => ({ day: daysAfter(DAY, day), due: size })),
    hardest: missed,
    setAside: several(SET_ASIDE_LISTED, entryAt),
  };
  const notices = { broughtBack: t.progress.broughtBack(keyText(entryAt(0).key)) };
  const report: Report = {
    count: LARGE_NUMBER,
    followers: several(FOLLOWERS, () => ({ name: sampleMember().name, seen: size, known: size, lastDay: DAY })),
    mostMissed: missed,
  };
  return samples({
    'dico: slots': () => paintedSample(painter, slotsMessage(i18n, dictionary, PAGING, entries)),
    'dico: progress': () => paintedSample(painter, progressMessage(i18n, dictionary, figures, notices)),
    'dico: followers': async () =>
      withSpreadsheet(i18n, await paintedSample(painter, reportMessage(i18n, dictionary, report, 1)), report),
  });
}
