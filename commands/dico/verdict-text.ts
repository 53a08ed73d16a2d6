import { escapeCut, small } from '../../src/discord/markdown.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Judgement } from '../../src/learning/judge-rules.ts';
import { CHOICE_LENGTH_LIMIT, TYPED_ANSWER_LIMIT } from '../../src/limits/questions.ts';
import { tidy } from '../../src/text/normalise.ts';

/** The verdict and the right answer, then what was typed and what differed. `typed` may be empty. */
export function verdictText(
  { t }: Pick<I18n, 't'>,
  { verdict, differences }: Judgement,
  typed: string,
  answer: string,
): string {
  const { judging } = t;
  const heading = judging.answer(judging.verdicts[verdict], escapeCut(answer, CHOICE_LENGTH_LIMIT));
  if (verdict === 'right') return heading;
  const given = escapeCut(tidy(typed), TYPED_ANSWER_LIMIT);
  const details = [given && judging.typed(given), differences.map((each) => judging.differences[each]).join(' ')];
  return [heading, ...details.filter(Boolean).map(small)].join('\n');
}
