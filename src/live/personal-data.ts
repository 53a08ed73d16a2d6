import { TOKEN_LIFE_MS } from '../discord/api.ts';
import type { DomainData } from '../privacy/domain-data.ts';
import { untilDone } from '../storage/batches.ts';
import { deleteLiveMessagesIn, forgetTokens } from './retention-store.ts';

export const liveData: DomainData = {
  impersonalTables: ['live_messages'],
  eraseRealm: deleteLiveMessagesIn,
  prune: ({ write, now }) => untilDone(() => write([], (tx) => forgetTokens(tx, now - TOKEN_LIFE_MS))),
};
