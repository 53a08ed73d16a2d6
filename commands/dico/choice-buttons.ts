import { escapeCut } from '../../src/discord/markdown.ts';
import { button, row, text, type Part } from '../../src/discord/view.ts';
import { CHOICE_LENGTH_LIMIT } from '../../src/limits/questions.ts';
import { fold } from '../../src/text/normalise.ts';

const CHOICE_LETTERS = 'ABCD';
/** Two buttons with so many letters between them still stand side by side on a small phone. */
const ROW_WIDTH = 25;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/gu;
/** With the marks that escaping adds. */
const LINE_ROOM = CHOICE_LENGTH_LIMIT + 100;

function fitsARow(answers: readonly string[]): boolean {
  const canBeLabels = answers.every((answer) => !/[\n\t]/.test(answer) && fold(answer) !== '');
  return canBeLabels && answers.join('').replace(WIDE, '..').length <= ROW_WIDTH;
}

/** An answer that is dense with markdown can outgrow its room, and is then cut shorter. */
function letteredLine(answer: string, index: number): string {
  return `**${CHOICE_LETTERS.charAt(index)}.** ${escapeCut(answer, LINE_ROOM)}`;
}

/** Two buttons to a row. If a row would be too wide, all are lettered above them. */
export function choiceParts(answers: readonly string[], idOf: (index: number) => string, isPaused = false): Part[] {
  const isLettered = !fitsARow(answers.slice(0, 2)) || !fitsARow(answers.slice(2));
  const choices = answers.map((answer, index) =>
    button(isLettered ? CHOICE_LETTERS.charAt(index) : answer, idOf(index), 'secondary', isPaused),
  );
  return [isLettered && text(...answers.map(letteredLine)), row(...choices.slice(0, 2)), row(...choices.slice(2))];
}
