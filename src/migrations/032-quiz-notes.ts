// A quiz can keep to one chapter, and copies each question's note. Earlier quizzes have neither.

import { sql } from 'kysely';
import type { Migrate } from './define.ts';

export const quizNotes: Migrate = async (db) => {
  await sql`alter table quizzes add column chapter text`.execute(db);
  await sql`alter table quizzes add column shows_notes integer not null default 0`.execute(db);
  await sql`alter table quiz_questions add column note text not null default ''`.execute(db);
};
