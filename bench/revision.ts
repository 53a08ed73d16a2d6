// The scenario on revision: an answer in a session over 50 lists and 50,000 due cards, against one over 20 cards.
import { sql } from 'kysely';
import { createEmptyCard, State } from 'ts-fsrs';
import { textsOf, type Message } from '../playground/discord/index.ts';
import { openStore, withStore } from '../src/core/db/open.ts';
import type { Transaction } from '../src/core/db/store.ts';
import { DAY_MS } from '../src/core/time.ts';
import type { Bot } from './bots.ts';
import { addedLine, makeCsv, Member, range } from './members.ts';
import { atMost, type Row } from './table.ts';

const FEW_CARDS = 20;
const LISTS = 50;
const WORDS_IN_A_LIST = 1000;
const ROUNDS = 40;

/** How a member answers one card well, in each mode. */
const ANSWERS: Readonly<Record<string, (member: Member, session: Message) => Promise<void>>> = {
  async cartes(member, session) {
    await member.press(session, /Voir la réponse/, 'sens');
    await member.press(session, /^Bien/, 'Carte');
  },
  choix(member, session) {
    const number = /\d+$/.exec(textsOf(session).join())?.[0];
    return member.press(session, new RegExp(`^sens${number}$`), 'Juste');
  },
};

async function addList({ discord }: Bot, owner: Member, nom: string, size: number): Promise<void> {
  const words = range(size).map((number) => ({ key: `${nom} mot${number}`, value: `sens${number}` }));
  await owner.run('dico ouvrir', { nom }, nom);
  await owner.run('dico importer', { fichier: discord.upload('mots.csv', makeCsv(words)) }, addedLine(size));
}

/** Makes every word of the member's lists overdue, by 1 to 30 days, so that a session goes from list to list. */
async function makeAllDue(tx: Transaction, { id }: Member): Promise<void> {
  const due = Date.now() - DAY_MS;
  const learnt = { due, last_review: due - DAY_MS, stability: 3, difficulty: 5, reps: 2, state: State.Review };
  await sql`delete from flashcards where learner_id = ${id}`.execute(tx);
  await sql`insert into flashcards (learner_id, entry_id, side, dictionary_id, due, first_day, memory, suspended)
    select ${id}, id, 'key', dictionary_id, ${sql.lit(due)} - cast(slot as bigint) * 2592000, '',
      ${JSON.stringify({ ...createEmptyCard(), ...learnt })}, 0
    from entries where dictionary_id in (select id from dictionaries where owner_id = ${id}
      union select dictionary_id from follows where learner_id = ${id})`.execute(tx);
}

/** A third of the 50 lists are the learner's own, and they follow the others. Members from `newcomer` on have none. */
export async function measureRevision(bot: Bot, newcomer: number, scale: number): Promise<Row[]> {
  const member = (rank: number): Member => new Member(bot.discord, newcomer + rank);
  const [learner, beginner] = [member(0), member(3)];
  const size = WORDS_IN_A_LIST * scale;
  await addList(bot, beginner, 'Liste', FEW_CARDS);
  for (const index of range(LISTS)) {
    const author = member(index % 3);
    await addList(bot, author, `Liste ${index}`, size);
    if (author.id === learner.id) continue;
    const card = await author.pressToOpen(await author.open('dico publier', {}, 'Liste'), /^Publier/, 'Liste');
    await learner.pressToOpen(card, /^Suivre$/, 'Carte');
  }

  return withStore(openStore(bot.database), async (store) => {
    await store.write([], (tx) => makeAllDue(tx, learner));
    if (store.engine === 'postgres') await sql`analyze`.execute(store.db);
    const rows: Row[] = [];
    for (const [mode, answer] of Object.entries(ANSWERS)) {
      /** The last of the 20 cards is left, because it brings the summary. */
      async function msToAnswer(by: Member, session: Message): Promise<number> {
        const start = performance.now();
        for (const _card of range(FEW_CARDS - 1)) await answer(by, session);
        return (performance.now() - start) / (FEW_CARDS - 1);
      }
      const start = performance.now();
      const long = await learner.open('dico reviser', { mode }, 'Carte');
      const startMs = performance.now() - start;
      const ms = { few: 0, many: 0 };
      // The two take turns, and the first round is a warm-up.
      for (const round of range(1 + ROUNDS * scale)) {
        await store.write([], (tx) => makeAllDue(tx, beginner));
        const few = await msToAnswer(beginner, await beginner.open('dico reviser', { mode }, `/\u00a0${FEW_CARDS}\n`));
        const many = await msToAnswer(learner, long);
        if (round === 0) continue;
        ms.few += few / (ROUNDS * scale);
        ms.many += many / (ROUNDS * scale);
      }
      rows.push({
        'A card answered': `${store.engine === 'postgres' ? 'PostgreSQL' : 'SQLite'}, \`${mode}\``,
        '20 cards, ms': ms.few,
        '50,000 cards, ms': ms.many,
        'Ratio, ×': atMost(2, ms.many / ms.few),
        'Starting on 50,000, ms': startMs,
      });
    }
    return rows;
  });
}
