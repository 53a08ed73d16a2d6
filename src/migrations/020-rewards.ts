import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const rewards: Migrate = async (db, engine) => {
  await createTable(db, engine, 'rewards', {
    columns: {
      realm_id: 'text',
      id: 'text',
      offer_id: 'text',
      name: 'text',
      price: 'integer',
      role_id: 'text',
      days: 'integer',
      stock: 'integer',
      failure: 'text',
    },
    nullable: ['role_id', 'days', 'stock', 'failure'],
    primaryKey: ['realm_id', 'id'],
    check: 'stock >= 0',
    clustered: true,
  });
  await createTable(db, engine, 'holdings', {
    columns: {
      id: 'text',
      realm_id: 'text',
      member_id: 'text',
      reward_id: 'text',
      name: 'text',
      price: 'integer',
      role_id: 'text',
      days: 'integer',
      took_stock: 'integer',
      state: 'text',
      at: 'bigint',
      ends_at: 'bigint',
    },
    nullable: ['role_id', 'days', 'ends_at'],
    primaryKey: ['id'],
  });
  await sql`create index holdings_by_member on holdings (member_id, realm_id)`.execute(db);
  await sql`create index holdings_by_realm on holdings (realm_id, state, id)`.execute(db);
  await sql`create index holdings_by_refund on holdings (ends_at) where state = 'refunded'`.execute(db);
};
