// Gives what release 0.1.0 stored, and 0.2.0 may have kept, today's shape. A damaged row is left as it is.

import { sql, type Kysely } from 'kysely';
import { DateTime } from 'luxon';
import * as z from 'zod';
import { parseStoredJson } from '../core/db/queries.ts';
import type { Migrate } from './define.ts';

const NEW_CARDS_PER_DAY = 20;

const oldSitting = z.looseObject({
  format: z.literal(1),
  side: z.string(),
  everything: z.boolean(),
  seen: z.int(),
  last: z.looseObject({ before: z.looseObject({}) }).optional(),
});
const answeredCard = z.object({ last_review: z.int().min(0).max(Date.UTC(9999, 0)) });

interface SittingRow {
  readonly id: string;
  readonly learner_id: string;
  readonly dictionary_id: string;
  readonly state: string;
  readonly at: number;
}

/** The rest of the list for a full run. Otherwise, what was due and the new cards left on the day of its last answer. */
async function expectedCards(
  db: Kysely<unknown>,
  { learner_id, dictionary_id, at }: SittingRow,
  { side, everything, seen }: z.infer<typeof oldSitting>,
  zone: string,
): Promise<number> {
  const day = DateTime.fromMillis(at, { zone });
  const endOfDay = day.isValid ? day.endOf('day').toMillis() : 0;
  const { rows } = await sql<Record<'size' | 'due' | 'unseen' | 'started', number>>`
    select count(*) as size, count(*) filter (where due <= ${endOfDay}) as due, count(*) - count(due) as unseen,
      count(*) filter (where first_day = ${day.toISODate()}) as started
    from entries left join flashcards on learner_id = ${learner_id} and entry_id = entries.id and side = ${side}
    where entries.dictionary_id = ${dictionary_id}`.execute(db);
  const { size = 0, due = 0, unseen = 0, started = 0 } = rows[0] ?? {};
  return everything ? size : seen + due + Math.min(unseen, Math.max(0, NEW_CARDS_PER_DAY - started));
}

/** A sitting only showed cards, and did not know how many it would show. */
async function upgradeSittings(db: Kysely<unknown>, zone: string): Promise<void> {
  const { rows } = await sql<SittingRow>`select * from sittings where state like '%"format":1%'`.execute(db);
  for (const row of rows) {
    const { data: old } = oldSitting.safeParse(parseStoredJson(row.state));
    if (!old) continue;
    const total = await expectedCards(db, row, old, zone);
    const last = old.last && { ...old.last, before: { ...old.last.before, total } };
    const state = JSON.stringify({ mode: 'cards', nextNewSlot: 0, ...old, format: 2, total, last });
    await sql`update sittings set state = ${state} where id = ${row.id}`.execute(db);
  }
}

/** Every duel had one scale whatever the gear, and two healings were told in the order of the seats. */
async function upgradeDuels(db: Kysely<unknown>): Promise<void> {
  // The state may be damaged, so it is not parsed. In a member's text, these quotes would be escaped.
  await sql`update game_tables
    set state = replace(state, '"fighters":', '"scale":{"maxHealth":40,"heaviestBlow":14},"fighters":')
    where state like '%"fighters":%' and state not like '%"scale":%'`.execute(db);
  // Release 0.2.0 can have added a second healing. Its own value comes later in the object, and so wins.
  await sql`update game_tables set state = replace(state, '"healed":{', '"healed":{"isSecond":false,')
    where state like '%"healed":{%'`.execute(db);
}

/**
 * There was no log of answers, but a card knows the days of its first and last ones. Each such day gets one row
 * that names no word, so that it counts for the streak and for no other figure.
 */
async function logDaysOfStudy(db: Kysely<unknown>, hostZone: string): Promise<void> {
  const { rows: learners } = await sql<{ id: string; zone: string | null; first_logged: string | null }>`
    select studying.id, time_zone as zone,
      (select min("day") from reviews where learner_id = studying.id and undone = 0) as first_logged
    from (select distinct learner_id as id from flashcards) as studying
    left join learners on learners.id = studying.id`.execute(db);
  for (const { id, zone, first_logged } of learners) {
    const { rows: cards } = await sql<{ first_day: string; memory: string }>`
      select first_day, memory from flashcards
      where learner_id = ${id} and first_day > '' and first_day < ${first_logged ?? '9'}`.execute(db);
    const local = { zone: zone ?? hostZone };
    const answers = cards.flatMap(({ first_day, memory }) => {
      const { data } = answeredCard.safeParse(parseStoredJson(memory));
      return [DateTime.fromISO(first_day, local), data ? DateTime.fromMillis(data.last_review, local) : []].flat();
    });
    for (const [day, at] of new Map(answers.map((answer) => [answer.toISODate(), answer.toMillis()]))) {
      if (day === null) continue;
      await sql`insert into reviews
          (learner_id, dictionary_id, entry_id, id, side, "at", "day", mode, grade, known, overruled, undone, is_open)
        select ${id}, '', '', ${day}, 'key', ${at}, ${day}, 'cards', 'good', 0, 0, 0, 0
        where not exists (select 1 from reviews where learner_id = ${id} and "day" = ${day} and undone = 0)`.execute(
        db,
      );
    }
  }
}

export const firstReleaseData: Migrate = async (db, _engine, timeZone) => {
  await upgradeSittings(db, timeZone);
  await upgradeDuels(db);
  await logDaysOfStudy(db, timeZone);
};
