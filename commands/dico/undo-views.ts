import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { button, type Button } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { routes } from './routes.ts';

export function undoButton({ t }: I18n, { id, revision }: Pick<Dictionary, 'id' | 'revision'>): Button {
  return button(t.dico.undo, routes.undo.id({ dictionaryId: id, revision }));
}
