import { CHANGES_LISTED } from '../../src/dictionary/history-service.ts';
import { ENTRIES_PER_PAGE } from '../../src/dictionary/listing-service.ts';
import { NEAREST, RESULTS_PER_PAGE } from '../../src/dictionary/search-service.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { DICTIONARY_LIMIT, KEY_LIMIT, VALUE_LIMIT } from '../../src/limits/dictionary.ts';
import { DAY_MS } from '../../src/time/calendar.ts';
import { confirmation } from '../confirmation.ts';
import { LARGE_NUMBER, longText, PAGING, recordId, several } from '../sample-data.ts';
import { copyQuestion } from './copy.ts';
import { absentView, changedEntryView, entryView, removedView, savedView } from './entry-views.ts';
import { changesMenu } from './history.ts';
import { importSamples } from './import-samples.ts';
import { listView } from './list.ts';
import { refusalView } from './refusals.ts';
import { revisionSamples } from './revision-samples.ts';
import { sampleDictionary, sampleEntry, SIZE } from './sample-words.ts';
import { resultsView } from './search.ts';
import { stateView } from './state.ts';
import { studySamples } from './study-samples.ts';
import { reversibleView, undoButton } from './undo-views.ts';
import { sharedEntryView } from './view.ts';

export function dicoSamples(i18n: I18n): Sample[] {
  const { t } = i18n;
  const [dictionary, entry] = [sampleDictionary(), sampleEntry()];
  const before = { key: `${longText(KEY_LIMIT - 1)}_`, value: longText(VALUE_LIMIT) };
  const results = { ...PAGING, total: SIZE, entries: several(RESULTS_PER_PAGE, sampleEntry) };
  const changes = several(CHANGES_LISTED, (revision) => {
    const change = { kind: 'edit', restores: 1, removes: SIZE, key: entry.key, value: entry.value, at: 0 } as const;
    return { ...change, dictionaryId: dictionary.id, revision: LARGE_NUMBER - revision };
  });
  const others = several(DICTIONARY_LIMIT - 2, (index) => sampleDictionary(index + 1));
  const state = {
    notice: t.dico.changed.renamed,
    workload: [t.revision.workload(SIZE, SIZE), t.revision.reverseDue(SIZE)],
    history: changesMenu(t, dictionary, changes, DAY_MS - 1),
  };
  return [
    ...samples({
      'dico: entry': () => entryView(i18n, dictionary, entry, 'setAside'),
      'dico: public entry': () => sharedEntryView(i18n, entry, recordId()),
      'dico: saved entry': () => savedView(i18n, { kind: 'replaced', dictionary, entry, before }),
      'dico: changed entry': () => changedEntryView(i18n, { kind: 'spared', dictionary, entry }, false),
      'dico: deleted entry': () => removedView(i18n, dictionary, entry, true),
      'dico: two values': () =>
        confirmation(i18n, Date.now(), copyQuestion(i18n, dictionary, before, before, recordId()), {
          line: t.common.changedSinceAsked,
          isBelow: true,
        }),
      'dico: undone': () => reversibleView(t.dico.undo, false, [t.dico.undone(SIZE)], undoButton(i18n, dictionary)),
      'dico: refused entry': () => refusalView(i18n, { kind: 'keyTaken', key: entry.key }, entry),
      'dico: absent key': () => absentView(i18n, dictionary, entry.key, several(NEAREST, sampleEntry)),
      'dico: list': () =>
        listView(i18n, dictionary, 'alphabet', { ...PAGING, entries: several(ENTRIES_PER_PAGE, sampleEntry) }),
      'dico: search': () => resultsView(i18n, dictionary, entry.key, results, recordId()),
      'dico: status': () =>
        stateView(
          i18n,
          { dictionary, dictionaries: [sampleDictionary(DICTIONARY_LIMIT), dictionary, ...others] },
          state,
        ),
    }),
    ...studySamples(i18n, dictionary, sampleEntry),
    ...importSamples(i18n, dictionary),
    ...revisionSamples(i18n),
  ];
}
