import type { Question, Response, Summary } from '../../src/dictionary/revision/service.ts';
import { small, timestamp } from '../../src/discord/markdown.ts';
import { button, card, divider, row, text, type Maybe, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/time/calendar.ts';
import { keyText, listingLines, nameLine, valueText } from './lines.ts';
import { routes } from './routes.ts';

const STYLES = { again: 'danger', hard: 'secondary', good: 'success', easy: 'primary' } as const;

const UNITS = [
  ['years', 365 * DAY_MS],
  ['months', 30 * DAY_MS],
  ['days', DAY_MS],
  ['hours', HOUR_MS],
] as const;

function intervalText({ t }: Voice, milliseconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => milliseconds >= each) ?? ['minutes', MINUTE_MS];
  return t.revision.units[unit](Math.max(1, Math.round(milliseconds / length)));
}

export function questionView(voice: Voice, { id, dictionary, sitting, entry, intervals }: Question): View {
  const { revision } = voice.t;
  const idOf = (response: Response): string =>
    routes.answer.id({ dictionaryId: dictionary.id, sittingId: id, step: sitting.step, response });
  const sides = [keyText(entry.key), valueText(entry.value)];
  const [front, back] = sitting.side === 'key' ? sides : sides.toReversed();
  const returns = sitting.returning.some((waiting) => waiting.id === entry.id);
  const asked = text(
    nameLine(dictionary),
    small(returns ? revision.returning : revision.card(sitting.seen + 1)),
    front,
  );
  const stop = button(revision.stop, idOf('stop'));
  if (!intervals) return card('plain', asked, row(button(revision.reveal, idOf('reveal'), 'primary'), stop));

  const grades = intervals.map(([grade, interval]) =>
    button(`${revision.grades[grade]} · ${intervalText(voice, interval)}`, idOf(grade), STYLES[grade]),
  );
  return card('plain', asked, divider(), text(back, small(revision.howWell)), row(...grades, stop));
}

function outlook({ t, link }: Voice, { workload: { due, fresh, nextAt } }: Summary): Maybe<string>[] {
  if (due + fresh > 0) return [t.revision.workload(due, fresh)];
  if (nextAt === undefined) return [t.dico.addHint(link)];
  return [t.revision.next(timestamp(nextAt)), small(t.revision.beforeAnExam(link))];
}

export function summaryView(voice: Voice, summary: Summary): View {
  const { revision } = voice.t;
  const { dictionary, sitting, misses, workload } = summary;
  const hasMore = workload.due + workload.fresh > 0;
  const idle = hasMore ? revision.stopped : revision.nothingDue;
  return card(
    sitting.seen > 0 ? 'good' : 'quiet',
    text(nameLine(dictionary), sitting.seen > 0 ? revision.summary(sitting.seen, sitting.missed) : idle),
    misses.length > 0 && text(revision.misses, ...listingLines(misses)),
    text(...outlook(voice, summary)),
    row(hasMore && button(revision.resume, routes.sit.id({ dictionaryId: dictionary.id, side: sitting.side }))),
  );
}
