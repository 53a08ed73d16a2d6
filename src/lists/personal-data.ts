import { UNDO_MS } from '../dictionary/undo-rules.ts';
import { LOST_LIST_DAYS } from '../limits/lists.ts';
import type { DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import type { FollowRow, PublicationRow } from '../storage/schema.ts';
import { DAY_MS, isoDate } from '../time/calendar.ts';
import { deleteFollowsOf, deleteStoppedBefore, followRowsOf } from './follow-store.ts';
import {
  deleteEndedBefore,
  deletePublicationsIn,
  endDeletedBy,
  forgetAuthor,
  publicationsBy,
} from './publication-store.ts';

const dateOrNull = (time: number | null): string | null => (time === null ? null : isoDate(time));

function exportedPublication({ dictionary_id, realm_id, author_name, at, ended_at }: PublicationRow): object {
  const dates = { at: isoDate(at), endedAt: dateOrNull(ended_at) };
  return { dictionaryId: dictionary_id, realmId: realm_id, authorName: author_name, ...dates };
}

function exportedFollow({ dictionary_id, realm_id, name, at, stopped_at }: FollowRow): object {
  const dates = { at: isoDate(at), stoppedAt: dateOrNull(stopped_at) };
  return { dictionaryId: dictionary_id, realmId: realm_id || null, shownAs: name, ...dates };
}

export const listData: DomainData = {
  personalTables: ['publications', 'follows'],

  async *export({ db }, memberId) {
    yield { section: 'publications', rows: (await publicationsBy(db, memberId)).map(exportedPublication) };
    yield { section: 'follows', rows: (await followRowsOf(db, memberId)).map(exportedFollow) };
  },

  scopesOf: async (_db, memberId) => [`member:${memberId}`, `learner:${memberId}`],

  async erase({ tx, now }, memberId) {
    await forgetAuthor(tx, memberId, now);
    await deleteFollowsOf(tx, memberId);
  },

  eraseRealm: deletePublicationsIn,

  async prune({ write, now }) {
    const longAgo = now - LOST_LIST_DAYS * DAY_MS;
    await write([], (tx) => endDeletedBy(tx, now - UNDO_MS));
    await untilDone(() => write([], (tx) => deleteEndedBefore(tx, longAgo)));
    await untilDone(() => write([], (tx) => deleteStoppedBefore(tx, longAgo)));
  },
};
