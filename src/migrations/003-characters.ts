import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const characters: Migrate = async (db, engine) => {
  await createTable(db, engine, 'realms', {
    columns: {
      id: 'text',
      shard_key: 'bigint',
      starting_purse: 'integer',
      daily_gold: 'integer',
      stakes: 'integer',
      gifts: 'integer',
      catalogue: 'text',
      left_at: 'bigint',
    },
    nullable: ['shard_key', 'catalogue', 'left_at'],
    primaryKey: ['id'],
  });

  await createTable(db, engine, 'characters', {
    columns: {
      realm_id: 'text',
      member_id: 'text',
      name: 'text',
      force: 'integer',
      purse: 'bigint',
      bag: 'text',
      wins: 'integer',
      losses: 'integer',
      draws: 'integer',
      daily_day: 'text',
      reward_day: 'text',
      rewarded: 'integer',
      rewarded_by_bot: 'integer',
    },
    primaryKey: ['member_id', 'realm_id'],
    check: 'purse >= 0',
  });
  await sql`create index characters_by_purse on characters (realm_id, purse desc, member_id)`.execute(db);
  await sql`create index characters_by_wins on characters (realm_id, wins desc, member_id)`.execute(db);

  await createTable(db, engine, 'ledger', {
    columns: {
      realm_id: 'text',
      member_id: 'text',
      id: 'text',
      amount: 'bigint',
      reason: 'text',
      item: 'text',
      other_member_id: 'text',
      at: 'bigint',
    },
    nullable: ['item', 'other_member_id'],
    primaryKey: ['realm_id', 'member_id', 'id'],
    clustered: true,
  });
  await sql`create index ledger_by_other on ledger (other_member_id) where other_member_id is not null`.execute(db);

  await createTable(db, engine, 'score_counts', {
    columns: { realm_id: 'text', measure: 'text', score: 'bigint', members: 'integer' },
    primaryKey: ['realm_id', 'measure', 'score'],
    clustered: true,
  });

  await createTable(db, engine, 'erasures', {
    columns: { member_hash: 'text', at: 'bigint' },
    primaryKey: ['member_hash'],
  });
  await createTable(db, engine, 'secrets', { columns: { name: 'text', value: 'text' }, primaryKey: ['name'] });
  await sql`insert into secrets values ('erasures', ${randomBytes(32).toString('hex')})`.execute(db);
};
