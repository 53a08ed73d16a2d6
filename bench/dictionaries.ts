// The scenarios on large dictionaries: imports and a search against bare better-sqlite3, and the largest work that the
// limits allow.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { MEMBER_CHARACTER_LIMIT, VALUE_LIMIT } from '../src/dictionary/limits.ts';
import { FOLDER, readMegabytes, type Bot } from './bots.ts';
import { addedLine, makeCsv, makeWord, Member, range, type Word } from './members.ts';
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

/** The yardsticks: a table of keys and values, as durable as Besace's, filled in one transaction and then read whole. */
async function timeBareSqlite(words: readonly Word[]): Promise<Record<'store' | 'read', number>> {
  const path = join(FOLDER, 'bare.db');
  const file = new Database(path);
  try {
    file.exec('pragma journal_mode = WAL; pragma synchronous = FULL');
    file.exec('create table words (key text primary key, value text not null)');
    const insert = file.prepare('insert into words values (?, ?)');
    return {
      store: await timed(file.transaction(() => words.forEach(({ key, value }) => insert.run(key, value)))),
      read: await timed(() => file.prepare('select key, value from words').all()),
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
    const words = range(WORDS * scale).map((number) => makeWord(round * WORDS + number));
    const member = new Member(discord, newcomer + 2 * round);
    const importing = (by: Member, some: readonly Word[]): (() => Promise<void>) => {
      const fichier = discord.upload('mots.csv', makeCsv(some));
      return () => by.run('dico importer', { fichier }, addedLine(some.length));
    };
    const { key } = makeWord(round * WORDS + round);
    const texte = `${key.slice(0, 2)}z${key.slice(3)}`;
    rounds.push({
      ...(await timeBareSqlite(words)),
      few: await timed(importing(new Member(discord, newcomer + 2 * round + 1), words.slice(0, FEW_WORDS))),
      many: await timed(importing(member, words)),
      search: await timed(() => member.run('dico chercher', { texte }, key)),
    });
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
    row('A search with a typo in 16,000, over reading them', 'search', 'read', 2.5),
  ];
}

/** Characters that take the most room: four bytes each, in a file and in memory. */
function makeLongestWord(number: number): Word {
  const character = (at: number): string => String.fromCodePoint(0x20000 + ((number + at * at) % 20));
  return { key: `mot ${number}`, value: range(VALUE_LIMIT).map(character).join('') };
}

/** One dictionary holds all the text that a member may have. It is exported, emptied, brought back and restored. */
export async function measureLargest(bot: Bot, newcomer: number, scale: number): Promise<Row[]> {
  const { discord } = bot;
  const [owner, heir] = [new Member(discord, newcomer), new Member(discord, newcomer + 1)];
  const [files, wordsEach] = [20 * scale, Math.floor(MEMBER_CHARACTER_LIMIT / (VALUE_LIMIT + 10) / 20)];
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
  await step('Emptying it', () => owner.press(emptying, /Confirmer/, `${size} entrées retirées`));
  await step('Undoing that', () => owner.press(emptying, /Annuler/, `annulé, pour ${size}`));
  const fichier = discord.upload('dico.zip', backup);
  await step('Restoring the backup', () => heir.run('dico importer', { fichier }, addedLine(files * wordsEach)));
  return rows;
}
