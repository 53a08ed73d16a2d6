// The scenario on a course: its author opens the report, and a follower studies it.
import { sql } from 'kysely';
import { openStore, withStore } from '../src/core/db/open.ts';
import type { Bot } from './bots.ts';
import { addedLine, makeCsv, makeNotedWord, Member, range } from './members.ts';
import { atMost, type Row } from './table.ts';
import { percentile } from './timing.ts';

const CHAPTERS = 40;
const WORDS_IN_A_CHAPTER = 30;
const FOLLOWERS = 300;
const ROUNDS = 9;

/** Every follower has answered every word, and every chapter has a date. Members from `newcomer` on have no list. */
export async function prepareCourse(bot: Bot, newcomer: number, scale: number): Promise<() => Promise<Row>> {
  const author = new Member(bot.discord, newcomer);
  const chapterAt = (index: number): string => `Leçon ${index + 1}`;
  const words = range(CHAPTERS * WORDS_IN_A_CHAPTER).map((number) => ({
    ...makeNotedWord(number),
    chapter: chapterAt(Math.floor(number / WORDS_IN_A_CHAPTER)),
  }));
  await author.run(
    'dico importer',
    { fichier: bot.discord.upload('cours.csv', makeCsv(words)) },
    addedLine(words.length),
  );
  for (const index of range(CHAPTERS))
    await author.run('dico chapitre', { nom: chapterAt(index), pour: `dans ${index + 1} semaines` }, 'À savoir');
  const card = await author.pressToOpen(await author.open('dico publier', {}, 'Liste'), /^Publier/, 'Liste');
  const pupils = range(FOLLOWERS * scale).map((rank) => new Member(bot.discord, newcomer + 1 + rank));
  for (const pupil of pupils) await pupil.pressToOpen(card, /^Suivre$/, 'Carte');

  const engine = await withStore(openStore(bot.database), async ({ db, write, engine }) => {
    await write([], (tx) =>
      sql`insert into word_results (learner_id, dictionary_id, entry_id, settled_until, passed, open_day, open_passed, open_misses)
      select learner_id, entries.dictionary_id, id, 1, slot % 2, '2026-03-02', slot % 2, slot % 3
      from follows join entries on entries.dictionary_id = follows.dictionary_id`.execute(tx),
    );
    if (engine === 'postgres') await sql`analyze`.execute(db);
    return engine === 'postgres' ? 'PostgreSQL' : 'SQLite';
  });

  async function medianMs(act: (round: number) => Promise<unknown>): Promise<number> {
    const waits: number[] = [];
    for (const round of range(ROUNDS)) {
      const start = performance.now();
      await act(round);
      waits.push(performance.now() - start);
    }
    return percentile(waits, 50);
  }
  const score = `${words.length} vus, ${words.length / 2} réussis`;
  const pupilAt = (round: number): Member => pupils[round] ?? author;
  return async () => ({
    'A course': engine,
    '`/dico suivi`, ms': atMost(1000, await medianMs(() => author.run('dico suivi', {}, score))),
    '`/dico progres`, ms': await medianMs((round) => pupilAt(round).run('dico progres', {}, score)),
    '`/dico reviser`, ms': await medianMs((round) => pupilAt(round).run('dico reviser', {}, 'Carte')),
  });
}
