import { bold, small } from '../../src/discord/markdown.ts';
import { button, card, row, section, text, type View } from '../../src/discord/view.ts';
import { TEXTS, type I18n, type Language, type Texts } from '../../src/i18n/index.ts';
import { wallTimeIn } from '../../src/learning/reminders/hour-rules.ts';
import type { StudySettings } from '../../src/learning/reminders/settings-service.ts';
import type { DueDeck } from '../../src/learning/workload-service.ts';
import { isoDate } from '../../src/time/calendar.ts';
import { listName } from '../dico/lines.ts';
import { reviseRoute, stopRoute } from './routes.ts';

const SHOWN_DECKS = 3;

/** As in `18:05`. */
export function clockIn(timeZone: string, now: number): string {
  return isoDate(wallTimeIn(timeZone, now)).slice(11, 16);
}

export interface Outcome {
  readonly tone: 'good' | 'bad';
  readonly line: string;
}

export function settingsView({ t, link }: I18n, settings: StudySettings, now: number, outcome?: Outcome): View {
  const { newPerDay, timeZone, reminder } = settings;
  const words = t.reminders.settings;
  const isOn = reminder?.stopped_by === null;
  const cause = reminder?.stopped_by;
  return card(
    outcome?.tone ?? 'plain',
    outcome && text(outcome.line),
    text(
      words.title,
      words.newCards(newPerDay),
      words.zone(bold(timeZone), clockIn(timeZone, now)),
      isOn ? words.reminder(reminder.hour) : words.noReminder,
      !outcome && (cause === 'refusal' || cause === 'silence') && small(words.stoppedBy[cause]),
    ),
    text(small(words.howTo(link))),
    row(isOn && button(t.reminders.stop, stopRoute.id({ from: 'settings', at: 0 }))),
  );
}

export function trialView(t: Texts, hour: number, timeZone: string): View {
  const stop = button(t.reminders.stop, stopRoute.id({ from: 'message', at: 0 }));
  return card('plain', text(t.reminders.trial(hour, bold(timeZone))), row(stop));
}

/** No other reminder of that member holds it. */
export function signatureOf(at: number): string {
  return stopRoute.id({ from: 'message', at });
}

export function reminderView(language: Language, decks: readonly DueDeck[], at: number, isLast: boolean): View {
  const t = TEXTS[language];
  const words = t.reminders;
  const lists = decks.slice(0, SHOWN_DECKS).map(({ dictionary, dictionaryId, side, due }, rank) => {
    const start = button(words.revise, reviseRoute.id({ dictionaryId, side }), rank === 0 ? 'primary' : 'secondary');
    return section(text(bold(listName({ t, language }, dictionary)), small(words.deck(due, side === 'value'))), start);
  });
  return card(
    'plain',
    text(words.due(decks.reduce((sum, { due }) => sum + due, 0))),
    ...lists,
    isLast && text(words.last),
    row(button(words.stop, signatureOf(at))),
  );
}

export function stoppedView({ t, link }: I18n): View {
  return card('quiet', text(t.reminders.stopped(link)));
}
