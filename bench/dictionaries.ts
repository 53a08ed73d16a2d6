// The scenarios on large dictionaries: imports and a search against bare better-sqlite3, and the largest work that the
// limits allow.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import {
  CHAPTER_LIMIT,
  CHAPTER_NAME_LIMIT,
  MEMBER_CHARACTER_LIMIT,
  NOTE_LIMIT,
  VALUE_LIMIT,
} from '../src/dictionary/limits.ts';
import { FOLDER, readMegabytes, type Bot } from './bots.ts';
import { addedLine, makeCsv, makeNotedWord, makeWord, Member, range, type Word } from './members.ts';
import { atMost, type Row } from './table.ts';
import { median } from './timing.ts';

const WORDS = 16_000;
const FEW_WORDS = 30;
const ROUNDS = 15;

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The yardsticks: a table of the words, as durable as Besace's, filled in one transaction and then read whole. */
async function timeBareSqlite(words: readonly Word[]): Promise<Record<'store' | 'read', number>> {
  const path = join(FOLDER, 'bare.db');
  const file = new Database(path);
  try {
    file.exec('pragma journal_mode = WAL; pragma synchronous = FULL');
    const columns = Object.keys(words[0] ?? {});
    file.exec(`create table words (${columns.map((name) => `${name} text not null`).join()}, primary key (key))`);
    const insert = file.prepare(`insert into words values (${columns.map(() => '?').join()})`);
    const rows = words.map(Object.values);
    return {
      store: await timed(file.transaction(() => rows.forEach((row) => insert.run(row)))),
      read: await timed(() => file.prepare('select * from words').all()),
    };
  } finally {
    file.close();
    rmSync(path);
  }
}

/** From the command to its reply, for a new member in each round. Members from `newcomer` on have no dictionary. */
export async function measureDictionary({ discord }: Bot, newcomer: number, scale: number): Promise<Row[]> {
  const rounds: Record<'store' | 'read' | 'few' | 'many' | 'search', number>[] = [];
  for (const round of range(ROUNDS)) {
    const numbers = range(WORDS * scale).map((number) => round * WORDS + number);
    const [words, noted] = [numbers.map(makeWord), numbers.map(makeNotedWord)];
    const member = (rank: number): Member => new Member(discord, newcomer + 3 * round + rank);
    const importing = (by: Member, some: readonly Word[]): (() => Promise<void>) => {
      const fichier = discord.upload('mots.csv', makeCsv(some));
      return () => by.run('dico importer', { fichier }, addedLine(some.length));
    };
    const { store } = await timeBareSqlite(words);
    const few = await timed(importing(member(0), words.slice(0, FEW_WORDS)));
    const many = await timed(importing(member(1), words));

    const searcher = member(2);
    const { key, note = '' } = makeNotedWord(round * WORDS + round);
    await importing(searcher, noted)();
    await searcher.run('dico voir', { cle: key }, `> ${note}`);
    const { read } = await timeBareSqlite(noted);
    const texte = `${key.slice(0, 2)}z${key.slice(3)}`;
    rounds.push({ store, read, few, many, search: await timed(() => searcher.run('dico chercher', { texte }, key)) });
  }

  type Figure = keyof (typeof rounds)[number];
  const row = (name: string, figure: Figure, yardstick: Figure, limit: number): Row => {
    const [bare, besace] = [median(rounds, yardstick), median(rounds, figure)];
    return {
      'To the reply, ms': name,
      'Bare better-sqlite3': bare,
      Besace: besace,
      'Over bare, ×': atMost(limit, besace / bare),
    };
  };
  return [
    row('An import of 30 words, over storing 16,000', 'few', 'store', 3),
    row('An import of 16,000, over storing them', 'many', 'store', 15),
    row('A search with a typo in 16,000 with notes, over reading them', 'search', 'read', 2.5),
  ];
}

/** Characters that take the most room: four bytes each, in a file and in memory. */
function makeLongestWord(number: number): Word {
  const fill = (length: number, start: number): string =>
    range(length)
      .map((at) => String.fromCodePoint(0x20000 + ((start + at * at) % 20)))
      .join('');
  const chapter = `${100 + (number % CHAPTER_LIMIT)}${fill(CHAPTER_NAME_LIMIT - 3, 0)}`;
  return { key: `mot ${number}`, value: fill(VALUE_LIMIT, number), note: fill(NOTE_LIMIT, number + 1), chapter };
}

/** The characters of such a word, with ten for its key. */
const LONGEST_WORD = 10 + VALUE_LIMIT + NOTE_LIMIT + CHAPTER_NAME_LIMIT;

/**
 * One dictionary holds all the text that a member may have. It is exported, emptied, brought back and restored.
 * This should also pass under NODE_OPTIONS=--max-old-space-size=256, as on a small host.
 */
export async function measureLargest(bot: Bot, newcomer: number, scale: number): Promise<Row[]> {
  const { discord } = bot;
  const [owner, heir] = [new Member(discord, newcomer), new Member(discord, newcomer + 1)];
  const [files, wordsEach] = [20 * scale, Math.floor(MEMBER_CHARACTER_LIMIT / LONGEST_WORD / 20)];
  const size = (files * wordsEach).toLocaleString('fr', { useGrouping: 'min2' });
  const rows: Row[] = [];
  async function step<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    let megabytes = 0;
    const sampling = setInterval(() => (megabytes = Math.max(megabytes, readMegabytes(bot))), 20);
    const start = performance.now();
    const result = await work().finally(() => clearInterval(sampling));
    rows.push({ Work: name, Seconds: (performance.now() - start) / 1000, 'Peak memory, MB': megabytes });
    return result;
  }

  await step('Importing it, in 20 files of 5 MB', async () => {
    for (const file of range(files)) {
      const words = range(wordsEach).map((number) => makeLongestWord(file * wordsEach + number));
      await owner.run('dico importer', { fichier: discord.upload('mots.csv', makeCsv(words)) }, addedLine(wordsEach));
    }
  });
  await step('Exporting it as CSV', () => owner.receive('dico exporter', {}, size));
  await step('`/donnees exporter`', () => owner.receive('donnees exporter', {}, 'Voici tout'));
  const [backup = ''] = await step('Backing it up', () =>
    owner.receive('dico exporter', { format: 'sauvegarde' }, size),
  );
  const emptying = await owner.open('dico vider', {}, size);
  await step('Emptying it', () => owner.press(emptying, /Confirmer/, `${size} mots retirés`));
  await step('Undoing that', () => owner.press(emptying, /Annuler/, `annulé, pour ${size}`));
  const fichier = discord.upload('dico.zip', backup);
  await step('Restoring the backup', () => heir.run('dico importer', { fichier }, addedLine(files * wordsEach)));
  const { key, note, chapter } = makeLongestWord(0);
  await heir.run('dico voir', { cle: key }, `> ${note}\n-# 📑 ${chapter}`);
  return rows;
}
