import { escapeCut } from '../../../src/discord/markdown.ts';
import { card, text, type View } from '../../../src/discord/view.ts';
import type { I18n } from '../../../src/i18n/index.ts';

const ANSWER_ROOM = 80;

/** The same colour for every answer: it gives no verdict. */
export function receiptView({ t }: I18n, position: number, answer: string): View {
  return card('quiet', text(t.quiz.recorded(position + 1, `**${escapeCut(answer, ANSWER_ROOM)}**`)));
}
