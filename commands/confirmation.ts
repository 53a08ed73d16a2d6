import { route } from '../src/discord/route.ts';
import { button, card, row, text, type Maybe, type View } from '../src/discord/view.ts';
import type { Voice } from '../src/i18n/index.ts';

const keepRoute = route('keep', {});

/** Asks before something destructive. Always private, so whoever clicks is who was asked. */
export function confirmation({ t }: Voice, confirmId: string, ...question: Maybe<string>[]): View {
  return card(
    'bad',
    text(...question),
    row(button(t.common.confirm, confirmId, 'danger'), button(t.common.keep, keepRoute.id({}))),
  );
}

export const keepAction = keepRoute.onClick(({ respond, t }) => respond.inPlace(card('quiet', text(t.common.kept))));
