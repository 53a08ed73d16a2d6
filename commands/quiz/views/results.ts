import { timestamp } from '../../../src/discord/markdown.ts';
import { button, card, row, text, withFiles, type View } from '../../../src/discord/view.ts';
import type { I18n, Texts } from '../../../src/i18n/index.ts';
import { promptOf } from '../../../src/quiz/question-rules.ts';
import type { Quiz } from '../../../src/quiz/quiz-rules.ts';
import type { Results } from '../../../src/quiz/result-service.ts';
import { csvFile } from '../../../src/spreadsheet/csv.ts';
import { clip, tidyLine } from '../../../src/text/normalise.ts';
import { routes } from '../routes.ts';

const HEADING_LENGTH = 100;

/** A cell is empty where a player gave no answer, and an erased player's whole row is. */
function csvOf({ quiz: texts }: Texts, { quiz, standings, columns }: Results): Buffer {
  const headings = columns.map(({ question }) =>
    `${question.position + 1}. ${clip(tidyLine(promptOf(quiz, question)), HEADING_LENGTH)}`.trim(),
  );
  const header = [texts.columns.name, texts.columns.points, ...headings];
  const rows = standings.map(({ member_id, name, points }) => [
    name,
    String(points),
    ...columns.map(({ question, verdicts }) => {
      const verdict = verdicts.get(member_id);
      return question.outcome === 'skipped' ? texts.columns.skipped : verdict ? texts.verdicts[verdict] : '';
    }),
  ]);
  const blanks = Array.from({ length: quiz.erased_players }, () => header.map(() => ''));
  return csvFile([header, ...rows, ...blanks]);
}

export function resultsView({ t }: I18n, results: Results): View {
  const file = { name: `${t.quiz.fileName}.csv`, bytes: csvOf(t, results) };
  return withFiles(card('plain', text(t.quiz.resultsReady)), [file]);
}

/** For a quiz whose own « Résultats » went with its message. */
export function owedView({ t }: I18n, { id, ended_at }: Quiz): View {
  return card(
    'plain',
    text(t.quiz.owed(timestamp(ended_at ?? 0, 'd'))),
    row(button(t.quiz.results, routes.results.id({ id }))),
  );
}
