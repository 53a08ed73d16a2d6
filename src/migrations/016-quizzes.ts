import { sql } from 'kysely';
import { createTable, type Migrate } from './define.ts';

export const quizzes: Migrate = async (db, engine) => {
  await createTable(db, engine, 'quizzes', {
    columns: {
      id: 'text',
      realm_id: 'text',
      shard_key: 'bigint',
      channel_id: 'text',
      language: 'text',
      host_id: 'text',
      host_name: 'text',
      dictionary_id: 'text',
      author_id: 'text',
      list_name: 'text',
      wanted: 'integer',
      total: 'integer',
      seconds: 'integer',
      side: 'text',
      mode: 'text',
      stage: 'text',
      position: 'integer',
      step: 'integer',
      paused: 'integer',
      deadline: 'bigint',
      remaining_ms: 'integer',
      silent: 'integer',
      shown_at: 'bigint',
      shown_count: 'integer',
      erased_players: 'integer',
      ending: 'text',
      ended_at: 'bigint',
      results_owed: 'integer',
    },
    nullable: ['host_id', 'host_name', 'dictionary_id', 'author_id', 'list_name', 'deadline', 'ending', 'ended_at'],
    primaryKey: ['id'],
  });
  await sql`create unique index quizzes_open on quizzes (channel_id) where ended_at is null`.execute(db);
  await sql`create index quizzes_by_end on quizzes (ended_at) where ended_at is not null`.execute(db);
  await sql`create index quizzes_by_host on quizzes (host_id)`.execute(db);
  await sql`create index quizzes_by_author on quizzes (author_id)`.execute(db);
  await sql`create index quizzes_by_realm on quizzes (realm_id)`.execute(db);

  await createTable(db, engine, 'quiz_questions', {
    columns: {
      quiz_id: 'text',
      position: 'integer',
      key: 'text',
      value: 'text',
      answers: 'text',
      right_choice: 'integer',
      outcome: 'text',
    },
    nullable: ['right_choice', 'outcome'],
    primaryKey: ['quiz_id', 'position'],
  });

  await createTable(db, engine, 'quiz_players', {
    columns: { quiz_id: 'text', member_id: 'text', name: 'text', reward: 'integer' },
    nullable: ['reward'],
    primaryKey: ['quiz_id', 'member_id'],
    clustered: true,
  });
  await sql`create index quiz_players_by_member on quiz_players (member_id)`.execute(db);

  await createTable(db, engine, 'quiz_answers', {
    columns: { quiz_id: 'text', position: 'integer', member_id: 'text', choice: 'integer', verdict: 'text' },
    nullable: ['choice'],
    primaryKey: ['quiz_id', 'position', 'member_id'],
    clustered: true,
  });
};
