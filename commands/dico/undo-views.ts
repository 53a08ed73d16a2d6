import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { marked, marksOf } from '../../src/discord/marks.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import { button, card, disabled, row, text, type Button, type Maybe, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { confirmedView, isAnswer } from '../confirmation.ts';
import { routes } from './routes.ts';

export function undoButton({ t }: I18n, { id, revision }: Pick<Dictionary, 'id' | 'revision'>): Button {
  return button(t.dico.undo, routes.undo.id({ dictionaryId: id, revision }));
}

/** For a button with another row under its own. */
export function raised(control: Button): Button {
  return { ...control, custom_id: marked(control.custom_id, { isRaised: true }) };
}

/** The button that was pressed stays, disabled, and the one that takes it back gets the other row. */
export function reversibleView(
  pressedLabel: string,
  wasRaised: boolean,
  lines: readonly Maybe<string>[],
  reverse: Button,
): View {
  const spent = row(disabled(button(pressedLabel, `${reverse.custom_id}#spent`)));
  return card('good', text(...lines), ...(wasRaised ? [spent, row(reverse)] : [row(raised(reverse)), spent]));
}

export function showReversible(
  request: ClickRequest,
  pressedLabel: string,
  lines: readonly Maybe<string>[],
  reverse: Button,
): Promise<void> {
  const { interaction, respond } = request;
  if (isAnswer(request)) return respond.inPlace(confirmedView(request, lines, reverse));
  return respond.inPlace(reversibleView(pressedLabel, marksOf(interaction).isRaised === true, lines, reverse));
}
