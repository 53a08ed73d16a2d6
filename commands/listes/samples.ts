import { ENTRIES_PER_PAGE } from '../../src/dictionary/listing-service.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { PUBLISHED_PER_SERVER } from '../../src/limits/lists.ts';
import type { List } from '../../src/lists/list-rules.ts';
import { sampleDictionary, sampleEntry } from '../dico/sample-words.ts';
import { PAGING, sampleMember, several } from '../sample-data.ts';
import { cardView, FIRST_WORDS, previewView } from './card-views.ts';
import { sheetView } from './sheet.ts';
import { shelfView } from './shelf-view.ts';

export function listesSamples(i18n: I18n): Sample[] {
  const { lists } = i18n.t;
  const authorName = sampleMember().name;
  const listAt = (index: number): List => ({ dictionary: sampleDictionary(index), authorName, following: 'private' });
  const dictionary = sampleDictionary();
  const listCard = { dictionary, authorName, firstWords: several(FIRST_WORDS, sampleEntry) };
  const listing = { ...PAGING, entries: several(ENTRIES_PER_PAGE, sampleEntry) };
  const shelf = { lists: several(PUBLISHED_PER_SERVER, listAt), page: 1, memberId: '', notice: lists.lost(2) };
  return samples({
    'listes: preview': () =>
      previewView(i18n, { ...listCard, name: dictionary.name ?? '', postedAt: 1, hasChanged: true }),
    'listes: card': () => cardView(i18n, listCard),
    'listes: all': () => shelfView(i18n, shelf),
    'listes: words': () =>
      sheetView(i18n, { list: listAt(0), listing, isOwn: false, canWithdraw: true, notice: lists.unfollowed }),
  });
}
