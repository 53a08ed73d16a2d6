import { exportList, type DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import { isoDate } from '../time/calendar.ts';
import { deleteExpiredTexts, deleteSavedTextsOf, savedTextsOf } from './saved-text-store.ts';

export const savedTextData: DomainData = {
  personalTables: ['snippets'],
  export: ({ db }, memberId) =>
    exportList({ section: 'sharedEntriesAndSearches' }, savedTextsOf(db, memberId), ({ key, value, expires_at }) => ({
      key,
      value,
      expiresAt: isoDate(expires_at),
    })),
  scopesOf: async (_db, memberId) => [`member:${memberId}`],
  erase: ({ tx }, memberId) => untilDone(() => deleteSavedTextsOf(tx, memberId)),
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteExpiredTexts(tx, now))),
};
