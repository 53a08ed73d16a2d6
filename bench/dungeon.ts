// The scenario on the dungeon: members go down while the whole server already has six days in the week's ranking.
import { sql } from 'kysely';
import { textsOf } from '../playground/discord/index.ts';
import { openStore, withStore } from '../src/core/db/open.ts';
import { readConfig } from '../src/core/config.ts';
import { Calendar, daysAfter, mondayOf } from '../src/core/time.ts';
import type { Bot } from './bots.ts';
import { findButtons, Member, range } from './members.ts';
import { atMost, type Row } from './table.ts';
import { percentile } from './timing.ts';

const PLAYERS = 20;
const CARD = /^\w+[♠♦♥♣]\uFE0E?$/;

/** Each press of a descent takes turns with a move at a table against the bot, which it is compared to. */
export async function measureDungeon(bot: Bot, scale: number): Promise<Row[]> {
  const today = new Calendar(readConfig({}).TIME_ZONE).dayOf(Date.now());
  const otherDays = range(7)
    .flatMap((days) => daysAfter(mondayOf(today), days))
    .filter((day) => day !== today);
  const engine = await withStore(openStore(bot.database), async ({ db, write, engine }) => {
    for (const day of otherDays) {
      // The bot is already running, so this has to wait for the lock as its own writes do.
      await write([], (tx) =>
        sql`insert into dungeon_days (member_id, realm_id, "day", descents, "floor", paid, awaits_trophies)
        select member_id, realm_id, ${day}, 1, 1 + length(name) % 9, 0, 1 from characters`.execute(tx),
      );
    }
    if (engine === 'postgres') await sql`analyze`.execute(db);
    return engine === 'postgres' ? 'PostgreSQL' : 'SQLite';
  });

  const waits: Record<'entrance' | 'card' | 'table' | 'ranking', number[]> = {
    entrance: [],
    card: [],
    table: [],
    ranking: [],
  };
  async function timed<Value>(kind: keyof typeof waits, act: () => Promise<Value>): Promise<Value> {
    const start = performance.now();
    const value = await act();
    waits[kind].push(performance.now() - start);
    return value;
  }
  for (const number of range(Math.ceil(PLAYERS * scale))) {
    const player = new Member(bot.discord, number);
    const deal = (): ReturnType<Member['open']> =>
      player.open('bataille', { adversaire: bot.discord.bot, mode: 'duel' }, 'Duel');
    let table = await deal();
    const descent = await timed('entrance', () => player.open('aventure', {}, 'Donjon du jour'));
    await player.press(descent, /^Descendre/, 'Étage 1');
    while (!textsOf(descent).join().includes('Fin à')) {
      if (findButtons(descent, CARD).length === 0) await player.press(descent, /./, 'Étage');
      await timed('card', () => player.press(descent, CARD, 'Manche'));
      if (findButtons(table, CARD).length === 0) table = await deal();
      await timed('table', () => player.press(table, CARD, 'Manche'));
    }
    await timed('ranking', () => player.run('classement', { par: 'donjon' }, 'Ton rang'));
  }
  const [card, table] = [percentile(waits.card, 50), percentile(waits.table, 50)];
  return [
    {
      'The dungeon': engine,
      '`/aventure`, ms': percentile(waits.entrance, 50),
      'A card, ms': card,
      'A card at a table, ms': table,
      'Ratio, ×': atMost(1.5, card / table),
      "The week's ranking, ms": atMost(250, percentile(waits.ranking, 50)),
    },
  ];
}
