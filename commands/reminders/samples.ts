import { blankDictionary } from '../../src/dictionary/dictionary-rules.ts';
import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { DueDeck } from '../../src/learning/workload-service.ts';
import { NAME_LIMIT } from '../../src/limits/dictionary.ts';
import { NEW_CARDS_LIMIT } from '../../src/limits/reminders.ts';
import { LARGE_NUMBER, longText, recordId, sampleMember, several } from '../sample-data.ts';
import { reminderView, settingsView, stoppedView, trialView } from './views.ts';

const timeZone = 'America/North_Dakota/New_Salem';

function sampleDeck(index: number): DueDeck {
  const dictionary = { ...blankDictionary(recordId(index), sampleMember().id), name: longText(NAME_LIMIT) };
  return { dictionary, dictionaryId: dictionary.id, side: 'value', due: LARGE_NUMBER };
}

export function reminderSamples(i18n: I18n): Sample[] {
  const { t, language, link } = i18n;
  const settings = { newPerDay: NEW_CARDS_LIMIT, timeZone, reminder: { hour: 23, stopped_by: null } };
  return samples({
    'dico: settings': () =>
      settingsView(i18n, settings, Date.now(), { tone: 'bad', line: t.reminders.settings.refused(link, 23) }),
    'dico: trial reminder': () => trialView(t, 23, timeZone),
    'dico: reminder': () => reminderView(language, several(10, sampleDeck), Date.now(), true),
    'dico: reminders stopped': () => stoppedView(i18n),
  });
}
