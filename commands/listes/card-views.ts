import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { Entry } from '../../src/dictionary/entry-rules.ts';
import { bold, escape, small } from '../../src/discord/markdown.ts';
import { digestOf } from '../../src/discord/route.ts';
import { button, card, divider, row, text, type Part, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { listingLines, listName } from '../dico/lines.ts';
import { browseButton, followButton, searchButton, withdrawButton } from './buttons.ts';
import { listRoutes } from './routes.ts';

export const FIRST_WORDS = 5;

export interface ListCard {
  readonly dictionary: Dictionary;
  readonly authorName: string;
  readonly firstWords: readonly Entry[];
}

function description(i18n: I18n, { dictionary, authorName, firstWords }: ListCard): Part[] {
  const { lists } = i18n.t;
  return [
    text(`### 📚 ${escape(listName(i18n, dictionary))}`, lists.byline(bold(authorName), dictionary.size)),
    text(...listingLines(firstWords), dictionary.size > firstWords.length && '…'),
    text(small(lists.means.open(escape(authorName))), small(lists.means.private)),
  ];
}

/** For the whole channel. */
export function cardView(i18n: I18n, listCard: ListCard): View {
  const { dictionary } = listCard;
  return card(
    'plain',
    ...description(i18n, listCard),
    row(followButton(i18n, dictionary, 'open'), followButton(i18n, dictionary, 'private')),
    row(browseButton(i18n, dictionary), searchButton(i18n, dictionary)),
  );
}

/** If this changes, what was previewed is not what would be published. */
export function digestOfPreview({ name, revision }: Dictionary): string {
  return digestOf([name, revision]);
}

export interface Preview extends ListCard {
  /** The name that it takes if it has none. */
  readonly name: string;
  /** When its card was last posted, if it is published here. */
  readonly postedAt?: number;
  readonly hasChanged: boolean;
}

export function previewView(i18n: I18n, preview: Preview): View {
  const { lists } = i18n.t;
  const { dictionary, name, postedAt, hasChanged } = preview;
  const isPublishedHere = postedAt !== undefined;
  const shown = digestOfPreview(dictionary);
  const id = listRoutes.publish.id({ dictionaryId: dictionary.id, shown, postedAt: postedAt ?? 0 });
  return card(
    'quiet',
    text(hasChanged && lists.changedSincePreview, isPublishedHere ? lists.previewAgain : lists.preview),
    divider(),
    ...description(i18n, { ...preview, dictionary: { ...dictionary, name } }),
    divider(),
    text(lists.allIsShown(i18n.link)),
    row(button(lists.publish, id, 'primary'), isPublishedHere && withdrawButton(i18n, dictionary)),
  );
}
