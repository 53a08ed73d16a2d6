import { channelOf, textsOf } from '../../playground/discord/index.ts';
import { insertRows } from '../../src/storage/batches.ts';
import { openStore, withStore } from '../../src/storage/open.ts';
import type { ReminderRow } from '../../src/storage/schema.ts';
import type { Transaction } from '../../src/storage/store.ts';
import { HOUR_MS } from '../../src/time/calendar.ts';
import { Asker } from '../asking.ts';
import { Driver } from '../driving.ts';
import { median, printTable } from '../figures.ts';
import { TENTH, upTo, userOf } from '../population.ts';
import type { Subject } from '../rig.ts';
import { repeated, type Scenario } from '../scenario.ts';
import { untilQuiet } from '../study/engines.ts';
import { addHistory } from '../study/records.ts';
import { view } from '../workloads.ts';

const MEMBERS = upTo(TENTH.members);
const SECONDS = 20;
const READS_PER_SECOND = 50;

interface Run {
  readonly perSecond: number;
  /** Of members who read a word. */
  readonly p99Before: number;
  readonly p99Meanwhile: number;
}

async function addDueCards(tx: Transaction): Promise<void> {
  for (const member of MEMBERS) {
    const entries = tx.selectFrom('entries').select(['id', 'dictionary_id']);
    const words = await entries.where('dictionary_id', '=', userOf(member).id).execute();
    await addHistory(tx, member, words, { answers: words.length, days: 7 });
  }
}

/** All at the hour that has just begun. */
function addReminders(tx: Transaction): Promise<void> {
  const next_at = Date.now() - (Date.now() % HOUR_MS);
  const when = { next_at, hour: new Date(next_at).getUTCHours(), stopped_by: null };
  const rows = MEMBERS.map(userOf).map(({ id }): ReminderRow => {
    const where = { learner_id: id, channel_id: channelOf(id), language: 'fr' } as const;
    return { ...where, ...when, sent_day: '', sent_at: 0, unanswered: 0 };
  });
  return insertRows(tx, 'reminders', rows);
}

async function measure(subject: Subject, database: string, seconds: number): Promise<Run> {
  const { discord } = subject;
  for (const user of MEMBERS.map(userOf)) discord.users.set(user.id, user);
  const readers = new Driver(subject, await view(new Asker(discord), TENTH));
  await untilQuiet(subject);
  await readers.flatOut(500, 4);
  const before = await readers.paced(READS_PER_SECOND, seconds / 2);

  await withStore(openStore(database), ({ write }) => write([], addReminders));
  const since = performance.now();
  const meanwhile = await readers.paced(READS_PER_SECOND, seconds);
  const sent = [...discord.messages.values()].filter((message) => textsOf(message).join().includes('à revoir'));
  const perSecond = sent.length / ((performance.now() - since) / 1000);
  if (new Set(sent.map(({ channel_id }) => channel_id)).size < sent.length) throw new Error('A reminder came twice');
  return { perSecond, p99Before: before.p99, p99Meanwhile: meanwhile.p99 };
}

/** The pace is measured on the real clock for a short while, and the time for all of them follows from it. */
export const reminders: Scenario = async (plan) => {
  const runs = await repeated(plan, async () => {
    const database = await plan.rig.copyOf(TENTH);
    await withStore(openStore(database), ({ write }) => write([], addDueCards, { bulk: true }));
    const launch = { env: { TIME_ZONE: 'UTC' } };
    return plan.rig.withBotOn(database, (subject) => measure(subject, database, SECONDS * plan.share), launch);
  });
  const figures = (['perSecond', 'p99Before', 'p99Meanwhile'] as const).map((name) => median(runs, (run) => run[name]));
  printTable(
    ['5,000 reminders at one hour', 'A second', "Readers' p99 before, ms", 'Meanwhile, ms'],
    [['SQLite', ...figures]],
  );
  const value = median(runs, ({ perSecond }) => MEMBERS.length / perSecond / 60);
  return [{ name: '5,000 reminders, at the measured pace', value, limit: 60, unit: ' min' }];
};
