import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { button, type Button } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { FOLLOWINGS, isStarter, type Following, type List } from '../../src/lists/list-rules.ts';
import { listRoutes } from './routes.ts';

export function followButton({ t }: I18n, { id }: Dictionary, following: Following): Button {
  const style = following === 'open' ? 'primary' : 'secondary';
  return button(t.lists.follow[following], listRoutes.follow.id({ dictionaryId: id, following }), style);
}

/**
 * « Réviser » stands in for the way in which the member already follows. It changes nothing, since they may have
 * gone private or stopped by the time they press it. Nobody is told who follows a starter list.
 */
export function followButtons(i18n: I18n, { dictionary, following }: List): Button[] {
  const revise = button(i18n.t.lists.revise, listRoutes.revise.id({ dictionaryId: dictionary.id }), 'primary');
  if (isStarter(dictionary)) return [following ? revise : followButton(i18n, dictionary, 'open')];
  return FOLLOWINGS.map((way) => (way === following ? revise : followButton(i18n, dictionary, way)));
}

export function browseButton({ t }: I18n, { id }: Dictionary): Button {
  return button(t.lists.browse, listRoutes.browse.id({ dictionaryId: id }));
}

export function searchButton({ t }: I18n, { id }: Dictionary): Button {
  return button(t.lists.search, listRoutes.askSearch.id({ dictionaryId: id }));
}

export function withdrawButton({ t }: I18n, { id }: Dictionary): Button {
  return button(t.lists.withdraw, listRoutes.askWithdrawal.id({ dictionaryId: id }));
}
