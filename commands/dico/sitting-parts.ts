import { escapeCut, small } from '../../src/discord/markdown.ts';
import { button, divider, section, text, type Button, type Maybe, type Part } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Press } from '../../src/learning/response-service.ts';
import { canOverrule } from '../../src/learning/sitting-rules.ts';
import { answerOf, type Feedback, type Progress, type Step } from '../../src/learning/turn-rules.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/limits/questions.ts';
import { routes } from './routes.ts';
import { verdictText } from './verdict-text.ts';

// What a question and a summary share.

const REMINDER_ROOM = 60;

export function stepOf({ id, list, sitting }: Progress): Step {
  return { dictionaryId: list.dictionary.id, sittingId: id, step: sitting.step };
}

export function pressId(progress: Progress, response: Press): string {
  return routes.answer.id({ ...stepOf(progress), response });
}

export function backButton({ t }: I18n, progress: Progress): Maybe<Button> {
  return progress.sitting.last && button(t.revision.back, pressId(progress, 'back'));
}

function outcomeText(i18n: I18n, { outcome, typed }: Feedback, answer: string): string | undefined {
  const { revision, judging } = i18n.t;
  switch (outcome) {
    case 'graded':
      return undefined;
    case 'setAside':
      return revision.wasSetAside(i18n.link);
    case 'unknown':
      return judging.answer(revision.missed, escapeCut(answer, CHOICE_LENGTH_LIMIT));
    default: {
      const verdict = outcome === 'overruled' ? 'right' : outcome;
      return verdictText(i18n, typed?.judgement ?? { verdict, differences: [] }, typed?.text ?? '', answer);
    }
  }
}

/** How the last card went. */
export function feedbackParts(i18n: I18n, progress: Progress): Part[] {
  const { revision } = i18n.t;
  const { feedback, sitting } = progress;
  const said = feedback && outcomeText(i18n, feedback, answerOf(feedback.entry, sitting.side));
  if (!feedback || !said) return [];
  const asked = small(escapeCut(feedback.entry[sitting.side], REMINDER_ROOM));
  const lines = text(asked, said, feedback.earnedCoin && revision.earned);
  const overrule = button(revision.overrule, pressId(progress, 'overrule'));
  return [canOverrule(sitting) ? section(lines, overrule) : lines, divider()];
}
