import { createTable, type Migrate } from './define.ts';

export const interactions: Migrate = async (db, engine) => {
  await createTable(db, engine, 'handled_interactions', {
    columns: { id: 'text', at: 'bigint' },
    primaryKey: ['id'],
    clustered: true,
  });
};
