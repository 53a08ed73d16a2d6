import { sql, type RawBuilder } from 'kysely';
import type { Migrate } from './define.ts';

const UNBARRED = { ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ŧ: 't', ƀ: 'b', ǥ: 'g', ɨ: 'i', ʉ: 'u', ƶ: 'z' };

function unbarred(column: string): RawBuilder<unknown> {
  return Object.entries(UNBARRED).reduce(
    (text, [barred, plain]) => sql`replace(${text}, ${sql.lit(barred)}, ${sql.lit(plain)})`,
    sql.ref(column),
  );
}

export const lettersRedoBags: Migrate = async (db) => {
  const [key, value] = [unbarred('folded_key'), unbarred('folded_value')];
  await sql`update entries set folded_key = ${key}, folded_value = ${value}
    where folded_key <> ${key} or folded_value <> ${value}`.execute(db);

  await sql`alter table undo_changes add column undoes bigint`.execute(db);
  await sql`alter table undo_steps add column written bigint`.execute(db);
  await sql`alter table characters add column bag_changes integer not null default 0`.execute(db);
};
