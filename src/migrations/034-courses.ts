// A chapter can be hidden or fall due, a follower has a result for each word, and a quiz gives half points.

import { sql, type Kysely } from 'kysely';
import { createTable, type Migrate } from './define.ts';

/** Stands for the rest of the learner's day, which matters only on the day of the upgrade. */
const HALF_A_DAY_MS = 43_200_000;

/** Works the results out from the answers that followers have already given. */
async function fillResults(db: Kysely<unknown>): Promise<void> {
  // The highest time * 2 + passed is that of the last day's first judged answer, and holds both numbers.
  const verdict = sql`"at" * 2 + case when grade = 'good' and overruled = 0 then 1 else 0 end`;
  const isFirstJudged = sql`mode <> 'cards' and place = 1`;
  await sql`insert into word_results
      (learner_id, dictionary_id, entry_id, settled_until, passed, open_day, open_passed, open_misses)
    select learner_id, dictionary_id, entry_id,
      max(case when ${isFirstJudged} then "at" + ${sql.lit(HALF_A_DAY_MS)} else 0 end),
      max(case when ${isFirstJudged} then ${verdict} else 0 end) % 2,
      max(case when is_open = 1 then "day" else '' end),
      max(case when ${isFirstJudged} and is_open = 1 then ${verdict} else 0 end) % 2,
      sum(case when is_open = 1 and grade = 'again' and (undone = 0 or mode <> 'cards') then 1 else 0 end)
    from (
      select learner_id, dictionary_id, entry_id, "at", "day", mode, grade, overruled, undone, is_open,
        row_number() over (partition by learner_id, dictionary_id, entry_id, "day", mode = 'cards' order by "at", id) as place
      from reviews
      where exists (select 1 from follows
        where follows.learner_id = reviews.learner_id and follows.dictionary_id = reviews.dictionary_id)
    ) as answers
    group by learner_id, dictionary_id, entry_id`.execute(db);
}

export const courses: Migrate = async (db, engine) => {
  await sql`alter table chapters add column hidden integer not null default 0`.execute(db);
  await sql`alter table chapters add column due_day text`.execute(db);
  await sql`create index chapters_hidden on chapters (dictionary_id, size) where hidden = 1`.execute(db);

  await createTable(db, engine, 'word_results', {
    columns: {
      learner_id: 'text',
      dictionary_id: 'text',
      entry_id: 'text',
      settled_until: 'bigint',
      passed: 'integer',
      open_day: 'text',
      open_passed: 'integer',
      open_misses: 'integer',
    },
    primaryKey: ['learner_id', 'dictionary_id', 'entry_id'],
    clustered: true,
  });
  await fillResults(db);

  // Cards were the default, so only someone who has used another mode is known to have chosen them.
  await sql`alter table learners add column mode_chosen integer not null default 0`.execute(db);
  await sql`update learners set mode_chosen = 1
    where mode <> 'cards' or exists (select 1 from reviews where learner_id = learners.id and mode <> 'cards')`.execute(
    db,
  );

  // A quiz that has started keeps the scores that it has shown.
  await sql`alter table quizzes add column half_points integer not null default 0`.execute(db);
  await sql`update quizzes set half_points = 1 where stage = 'lobby'`.execute(db);
  await sql`alter table quizzes add column chapter_id text`.execute(db);
  await sql`alter table quiz_answers add column differences text not null default ''`.execute(db);
};
