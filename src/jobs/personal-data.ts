import type { DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import { storedJson } from '../storage/json.ts';
import { deleteOldInteractions } from '../storage/once.ts';
import { isoDate } from '../time/calendar.ts';
import { ordersFor, removeOrdersFor } from './outbox-store.ts';

export const jobData: DomainData = {
  personalTables: ['outbox'],
  impersonalTables: ['handled_interactions'],
  async *export({ db }, memberId) {
    const rows = (await ordersFor(db, memberId)).map(({ kind, payload, due_at }) => ({
      kind,
      dueAt: isoDate(due_at),
      details: storedJson(payload),
    }));
    yield { section: 'waitingToBeSent', rows };
  },
  scopesOf: async () => [],
  erase: ({ tx }, memberId) => removeOrdersFor(tx, memberId),
  prune: ({ write, now }) => untilDone(() => write([], (tx) => deleteOldInteractions(tx, now))),
};
