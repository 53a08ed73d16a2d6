import { gauge, small } from '../../src/discord/markdown.ts';
import {
  button,
  card,
  disabled,
  divider,
  row,
  text,
  type Button,
  type Part,
  type View,
} from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Grade } from '../../src/learning/schedule-rules.ts';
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

/** The same rows on both sides of a card, each short enough for a phone: a second tap meets a disabled button. */
function gradeRows(i18n: I18n, question: Question): Part[] {
  const gradeButton = (grade: Grade): Button => {
    const interval = question.intervals?.find(([each]) => each === grade)?.[1];
    const [label, id] = [i18n.t.revision.grades[grade], pressId(question, grade)];
    if (interval === undefined) return disabled(button(label, id));
    return button(`${label} · ${intervalText(i18n, interval)}`, id, STYLES[grade]);
  };
  return [row(gradeButton('again'), gradeButton('hard')), row(gradeButton('good'), gradeButton('easy'))];
}

function answerParts(i18n: I18n, question: Question): Part[] {
  const { mode, choices } = question;
  if (choices) return choiceParts(choices, (choice) => routes.choose.id({ ...stepOf(question), choice }));
  if (mode === 'cards') return gradeRows(i18n, question);
  return [row(button(i18n.t.revision.answer, routes.type.id(stepOf(question)), 'primary'))];
}

export function questionView(i18n: I18n, question: Question, notice?: string): View {
  const { revision, dico } = i18n.t;
  const { list, sitting, entry, mode, intervals } = question;
  const feedback = feedbackParts(i18n, question);
  const isAlone = mode === 'cards' && feedback.length === 0 && notice === undefined;
  const sides = [keyText(entry.key), isAlone ? valueText(entry.value) : valueWithin(entry.value, SHARED_ROOM)];
  const [front, back] = sitting.side === 'key' ? sides : sides.toReversed();
  const showAnswer =
    mode === 'cards'
      ? disabled(button(revision.reveal, pressId(question, 'reveal'), 'primary'), intervals !== undefined)
      : button(revision.dontKnow, pressId(question, 'unknown'));
  return card(
    'plain',
    ...(notice ? [text(notice), divider()] : feedback),
    text(nameLine(i18n, list.dictionary), positionLine(i18n, question), front),
    ...(intervals ? [divider(), text(back, small(revision.howWell))] : []),
    ...answerParts(i18n, question),
    row(showAnswer, button(revision.stop, pressId(question, 'stop'))),
    row(
      button(revision.setAside, pressId(question, 'aside')),
      !list.following && button(dico.edit, routes.correct.id(stepOf(question))),
    ),
    // Alone on the last row, where a second tap on whatever started the sitting lands.
    row(backButton(i18n, question)),
  );
}
