import { samples, type Sample } from '../../src/discord/sample.ts';
import type { View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Judgement } from '../../src/learning/judge-rules.ts';
import { GRADES } from '../../src/learning/schedule-rules.ts';
import { MISSES_REMEMBERED, newSitting, remembering, type Terms } from '../../src/learning/sitting-rules.ts';
import type { Feedback, Progress } from '../../src/learning/turn-rules.ts';
import { KEY_LIMIT } from '../../src/limits/dictionary.ts';
import { CHOICE_COUNT, CHOICE_LENGTH_LIMIT } from '../../src/limits/questions.ts';
import { DAY_MS } from '../../src/time/calendar.ts';
import { LARGE_NUMBER, longText, recordId, sampleMember, several } from '../sample-data.ts';
import { questionView } from './question-view.ts';
import { sampleDictionary, sampleEntry, SIZE } from './sample-words.ts';
import { summaryView } from './summary-view.ts';

function progressIn({ mode, side }: Pick<Terms, 'mode' | 'side'>): Progress {
  const learner = { id: sampleMember().id, mode, new_per_day: SIZE, time_zone: null };
  const begun = { ...newSitting({ side, mode, everything: true, total: SIZE }), step: LARGE_NUMBER, seen: SIZE };
  const judgement = { verdict: 'almost', differences: ['missingArticle', 'accents', 'letter'] } satisfies Judgement;
  const typed = mode === 'typed' ? { text: longText(KEY_LIMIT), judgement } : undefined;
  const feedback: Feedback = { outcome: 'almost', entry: sampleEntry(), typed, earnedCoin: true };
  return {
    id: recordId(),
    day: { learner, today: '', endsAt: 0 },
    list: { dictionary: sampleDictionary() },
    sitting: remembering(begun, begun, { entryId: recordId(), outcome: 'almost' }),
    feedback: mode === 'cards' ? undefined : feedback,
  };
}

export function revisionSamples(i18n: I18n): Sample[] {
  const asked = { kind: 'question', entry: sampleEntry() } as const;
  const intervals = GRADES.map((grade) => [grade, 29 * DAY_MS] as const);
  const choosing = (side: Terms['side'], length: number): View =>
    questionView(i18n, {
      ...progressIn({ mode: 'choice', side }),
      ...asked,
      mode: 'choice',
      choices: several(CHOICE_COUNT, () => longText(length)),
    });
  const misses = several(MISSES_REMEMBERED, sampleEntry);
  const workload = { due: SIZE, fresh: SIZE, unseen: SIZE, setAside: 0, nextAt: 0 };
  return samples({
    'dico: flashcard': () =>
      questionView(i18n, { ...progressIn({ mode: 'cards', side: 'key' }), ...asked, mode: 'cards', intervals }),
    'dico: choice of a value': () => choosing('key', CHOICE_LENGTH_LIMIT),
    'dico: choice of a key': () => choosing('value', KEY_LIMIT),
    'dico: typed answer': () =>
      questionView(i18n, { ...progressIn({ mode: 'typed', side: 'value' }), ...asked, mode: 'typed' }),
    'dico: end of a revision': () =>
      summaryView(i18n, {
        ...progressIn({ mode: 'typed', side: 'key' }),
        kind: 'summary',
        misses,
        workload,
        reverseDue: 0,
      }),
  });
}
