import { gauge, small } from '../../src/discord/markdown.ts';
import { button, card, divider, row, text, type Part, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { isReturning } from '../../src/learning/sitting-rules.ts';
import type { Question } from '../../src/learning/turn-rules.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/time/calendar.ts';
import { choiceParts } from './choice-buttons.ts';
import { keyText, nameLine, valueText, valueWithin } from './lines.ts';
import { routes } from './routes.ts';
import { backButton, feedbackParts, pressId, stepOf } from './sitting-parts.ts';

/** For a value that shares its message with choices, a verdict or a notice. */
const SHARED_ROOM = 2100;

const STYLES = { again: 'danger', hard: 'secondary', good: 'success', easy: 'primary' } as const;

const UNITS = [
  ['years', 365 * DAY_MS],
  ['months', 30 * DAY_MS],
  ['days', DAY_MS],
  ['hours', HOUR_MS],
] as const;

function intervalText({ t }: I18n, milliseconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => milliseconds >= each) ?? ['minutes', MINUTE_MS];
  return t.revision.units[unit](Math.max(1, Math.round(milliseconds / length)));
}

function positionLine({ t }: I18n, { sitting, entry }: Question): string {
  const { seen, total } = sitting;
  const isAgain = isReturning(sitting, entry.id);
  // Words can be added while it runs.
  const expected = Math.max(total, seen + Number(!isAgain));
  const label = isAgain ? t.revision.returning : t.revision.card(seen + 1, expected);
  return small(`${label} ${gauge(seen, expected)}`);
}

function answerParts(i18n: I18n, question: Question): Part[] {
  const { revision } = i18n.t;
  const { mode, choices, intervals } = question;
  const step = stepOf(question);
  const dontKnow = button(revision.dontKnow, pressId(question, 'unknown'));
  if (choices) return [...choiceParts(choices, (choice) => routes.choose.id({ ...step, choice })), row(dontKnow)];
  if (mode !== 'cards') return [row(button(revision.answer, routes.type.id(step), 'primary'), dontKnow)];
  if (!intervals) return [row(button(revision.reveal, pressId(question, 'reveal'), 'primary'))];
  const grades = intervals.map(([grade, interval]) =>
    button(`${revision.grades[grade]} · ${intervalText(i18n, interval)}`, pressId(question, grade), STYLES[grade]),
  );
  // Four in a row would not fit on a phone.
  return [row(...grades.slice(0, 2)), row(...grades.slice(2))];
}

export function questionView(i18n: I18n, question: Question, notice?: string): View {
  const { revision, dico } = i18n.t;
  const { list, sitting, entry, mode, intervals } = question;
  const feedback = feedbackParts(i18n, question);
  const isAlone = mode === 'cards' && feedback.length === 0 && notice === undefined;
  const sides = [keyText(entry.key), isAlone ? valueText(entry.value) : valueWithin(entry.value, SHARED_ROOM)];
  const [front, back] = sitting.side === 'key' ? sides : sides.toReversed();
  return card(
    'plain',
    ...(notice ? [text(notice), divider()] : feedback),
    text(nameLine(i18n, list.dictionary), positionLine(i18n, question), front),
    ...(intervals ? [divider(), text(back, small(revision.howWell))] : []),
    ...answerParts(i18n, question),
    row(
      button(revision.setAside, pressId(question, 'aside')),
      !list.following && button(dico.edit, routes.correct.id(stepOf(question))),
    ),
    row(backButton(i18n, question), button(revision.stop, pressId(question, 'stop'))),
  );
}
