// The dungeon and trophies get their storage. The three heavy items are retuned wherever a copy of one is kept, and a
// duel no longer has a scale: each fighter has a maximum health and totals of their own. A damaged row is left as it is.

import { sql, type Kysely } from 'kysely';
import * as z from 'zod';
import { BATCH_SIZE, inPages } from '../core/db/queries.ts';
import { createTable, type Migrate } from './define.ts';

/** Each heavy item's former caption and weight, then its new ones. None got heavier, so no bag becomes too heavy. */
const RETUNED: Readonly<Record<string, { was: [string, number]; caption: string; amount: number; grams: number }>> = {
  axe: { was: ['Attaque +5', 12_300], caption: 'Attaque +5', amount: 5, grams: 9000 },
  mail: { was: ['Dégâts -6', 15_800], caption: 'Dégâts -3', amount: 3, grams: 9200 },
  hammer: { was: ['Attaque +12', 18_300], caption: 'Attaque +9', amount: 9, grams: 16_500 },
};
// These figures are copied, so that the migration gives the same result if the game is retuned.
const [STARTING_HEALTH, STARTING_FORCE] = [40, 10];
const STRONGEST = { attack: 9, armour: 3, dodge: 25, initiative: 1, light: 1, mana: 2, healing: 10 };

const item = z.looseObject({
  id: z.string(),
  origin: z.string().optional(),
  caption: z.string(),
  grams: z.int(),
  effect: z.object({ kind: z.string(), amount: z.int() }).optional(),
});
const duel = z.looseObject({
  scale: z.object({ maxHealth: z.int() }),
  fighters: z.array(z.looseObject({ gear: z.array(item) })),
});
const challenge = z.looseObject({ kind: z.literal('waiting') });

/** In an item that a manager made from a heavy one, what they left as it was follows the built-in item. */
function retune(old: z.infer<typeof item>): object {
  const retuned = RETUNED[old.origin ?? old.id];
  if (!retuned) return old;
  const { was, caption, amount, grams } = retuned;
  const effect = old.caption === was[0] && { caption, effect: { ...old.effect, amount } };
  return { ...old, ...effect, ...(old.grams === was[1] && { grams }) };
}

function powersOf(gear: readonly z.infer<typeof item>[]): object {
  const powers = Object.entries(STRONGEST).map(([kind, most]): [string, number] => {
    const best = Math.min(most, Math.max(0, ...gear.map(({ effect }) => (effect?.kind === kind ? effect.amount : 0))));
    return [kind, kind === 'mana' ? 2 * Math.max(1, best) : best];
  });
  return Object.fromEntries(powers);
}

/** Is given each value of a stored JSON text, the innermost first. `force` is that of a challenge's host. */
function upgradeValue(value: unknown, force: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if ('caption' in value) return retune(item.parse(value));
  if ('scale' in value) {
    const { scale, fighters, ...rest } = duel.parse(value);
    return {
      ...rest,
      fighters: fighters.map((each) => ({ ...each, maxHealth: scale.maxHealth, powers: powersOf(each.gear) })),
    };
  }
  return 'gear' in value && challenge.safeParse(value).success
    ? { ...value, maxHealth: STARTING_HEALTH + force - STARTING_FORCE }
    : value;
}

function upgradeJson(text: string, force: number): string {
  try {
    return JSON.stringify(JSON.parse(text, (_key, value: unknown) => upgradeValue(value, force)));
  } catch {
    return text;
  }
}

interface JsonColumn {
  readonly table: string;
  readonly column: string;
  readonly key: readonly string[];
  /** Leaves out most of the rows that would not change. */
  readonly where: string;
  /** SQL for the force of the row's host. */
  readonly force?: string;
}

const hasHeavyItem = (column: string): string =>
  Object.keys(RETUNED)
    .map((id) => `${column} like '%"${id}"%'`)
    .join(' or ');

const COLUMNS: readonly JsonColumn[] = [
  { table: 'characters', column: 'bag', key: ['member_id', 'realm_id'], where: hasHeavyItem('bag') },
  { table: 'catalogues', column: 'items', key: ['realm_id'], where: hasHeavyItem('items') },
  {
    table: 'game_tables',
    column: 'state',
    key: ['id'],
    where: `state like '%"gear":%'`,
    force: '(select force from characters where member_id = host_id and characters.realm_id = game_tables.realm_id)',
  },
];

async function upgradeColumn(
  db: Kysely<unknown>,
  { table, column, key, where, force = 'null' }: JsonColumn,
): Promise<void> {
  type Row = Record<string, unknown> & { stored: string; host_force: number | null };
  const keys = sql.raw(key.join());
  const keyOf = (row?: Row): unknown => sql.join(key.map((name) => row?.[name] ?? ''));
  const pages = inPages<Row>(async (last) => {
    const page = sql<Row>`select ${keys}, ${sql.ref(column)} as "stored", ${sql.raw(force)} as host_force
      from ${sql.table(table)} where (${keys}) > (${keyOf(last)}) and (${sql.raw(where)})
      order by ${keys} limit ${sql.lit(BATCH_SIZE)}`;
    return (await page.execute(db)).rows;
  });
  for await (const rows of pages) {
    for (const row of rows) {
      const text = upgradeJson(row.stored, row.host_force ?? STARTING_FORCE);
      await sql`update ${sql.table(table)} set ${sql.ref(column)} = ${text} where (${keys}) = (${keyOf(row)})`.execute(
        db,
      );
    }
  }
}

export const dungeon: Migrate = async (db, engine) => {
  await createTable(db, engine, 'dungeon_days', {
    columns: {
      member_id: 'text',
      realm_id: 'text',
      day: 'text',
      descents: 'integer',
      floor: 'integer',
      paid: 'integer',
      state: 'text',
      awaits_trophies: 'integer',
    },
    nullable: ['state'],
    primaryKey: ['member_id', 'realm_id', 'day'],
  });
  await sql`create index dungeon_days_by_realm on dungeon_days (realm_id, "day")`.execute(db);
  await sql`create index dungeon_days_awaiting on dungeon_days ("day") where awaits_trophies = 1`.execute(db);
  await sql`alter table characters add column trophies text not null default '{}'`.execute(db);
  for (const column of COLUMNS) await upgradeColumn(db, column);
};
