import type { DeliveryTables } from './delivery-rows.ts';
import type { DictionaryTables } from './dictionary-rows.ts';
import type { QuizTables } from './quiz-rows.ts';
import type { RealmTables } from './realm-rows.ts';
import type { HoldingRow, RewardRow } from './reward-rows.ts';
import type { StudyTables } from './study-rows.ts';

export type * from './delivery-rows.ts';
export type * from './dictionary-rows.ts';
export type * from './realm-rows.ts';
export type * from './study-rows.ts';

// Times are milliseconds since 1970, days are YYYY-MM-DD in TIME_ZONE, and flags are 0 or 1 (SQLite has no booleans).

export interface Schema extends DeliveryTables, DictionaryTables, QuizTables, RealmTables, StudyTables {
  handled_interactions: { id: string; at: number };
  rewards: RewardRow;
  holdings: HoldingRow;
  secrets: { name: string; value: string };
  erasures: { member_hash: string; at: number };
}

export type TableName = keyof Schema;

export type Engine = 'sqlite' | 'postgres';
