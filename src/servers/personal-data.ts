import type { DomainData } from '../privacy/domain-data.ts';
import { deleteRealm } from './realm-store.ts';

export const serverData: DomainData = { impersonalTables: ['realms'], eraseRealm: deleteRealm };
