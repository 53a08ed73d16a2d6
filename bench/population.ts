import { sql } from 'kysely';
import { createUser, type User } from '../playground/discord/index.ts';
import { blankDictionary } from '../src/dictionary/dictionary-rules.ts';
import { characterCount, type Entry } from '../src/dictionary/entry-rules.ts';
import { loadRealm, rememberRealm } from '../src/servers/realm-store.ts';
import { inBatches } from '../src/storage/batches.ts';
import { newId } from '../src/storage/ids.ts';
import { migrate } from '../src/storage/migrate.ts';
import { openStore, withStore } from '../src/storage/open.ts';
import type { CharacterRow, EntryRow, LedgerRow } from '../src/storage/schema.ts';
import type { Transaction } from '../src/storage/store.ts';
import { fold, identityOf } from '../src/text/normalise.ts';
import { Dice, seedDice } from '../src/war/rules/dice.ts';
import { entryOf } from './words.ts';

/** Everyone is in one server, which is the worst case for its ranking. */
export const SERVER = '209715200000000000';
export const OTHER_SERVER = '209715200004194304';
export const ENTRIES_EACH = 20;
const VOCABULARY = 50_000;

export interface Population {
  readonly characters: number;
  /** Those who also keep a dictionary, and who act in the benchmark. */
  readonly members: number;
}

export const LARGE: Population = { characters: 100_000, members: 50_000 };
export const TENTH: Population = { characters: 10_000, members: 5000 };
export const SCHOOL: Population = { characters: 1000, members: 1000 };

export function userOf(member: number): User {
  return createUser(`Membre ${member}`, `3${String(member).padStart(17, '0')}`);
}

function wordNumberOf(member: number, slot: number): number {
  return (member * ENTRIES_EACH + slot) % VOCABULARY;
}

export function storedEntryOf(member: number, slot: number): Entry {
  return entryOf(wordNumberOf(member, slot));
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** Most scores are low and a few very high, so a larger server has more different ones. */
function characterRow(member: number, dice: Dice): CharacterRow {
  const { id, username } = userOf(member);
  const score = (typical: number): number => Math.floor(typical / (1 - dice.fraction()) ** 0.7);
  const record = { wins: score(3) - 3, losses: score(3) - 3, draws: 0 };
  const rewards = { daily_day: '', daily_streak: 0, reward_day: '', rewarded: 0, rewarded_by_bot: 0 };
  const adventure = { adventure_wins: 0, adventure_former_wins: 0, adventure_reset_at: 0 };
  const rating = { rating: null, rating_deviation: 0, rating_volatility: 0, rated_at: 0 };
  const belongings = { force: 10, purse: score(40), bag: '[]', bag_changes: 0 };
  return {
    realm_id: SERVER,
    member_id: id,
    name: username,
    ...belongings,
    ...record,
    ...rating,
    ...rewards,
    ...adventure,
  };
}

function openingRow({ realm_id, member_id, purse }: CharacterRow): LedgerRow {
  return { realm_id, member_id, id: newId(), amount: purse, reason: 'start', item: null, other_member_id: null, at: 0 };
}

async function addCharacters(tx: Transaction, count: number): Promise<void> {
  const dice = new Dice(seedDice('population'));
  await rememberRealm(tx, await loadRealm(tx, { id: SERVER, isServer: true }));
  await inBatches(upTo(count), async (members) => {
    const rows = members.map((member) => characterRow(member, dice));
    await tx.insertInto('characters').values(rows).execute();
    await tx.insertInto('ledger').values(rows.map(openingRow)).execute();
  });
  for (const [measure, score] of Object.entries({ wins: 'wins', purse: 'purse', all: '0' })) {
    await sql`insert into score_counts (realm_id, measure, score, members)
      select realm_id, ${measure}, ${sql.raw(score)}, count(*) from characters group by 1, 3`.execute(tx);
  }
}

async function addDictionaries(tx: Transaction, count: number): Promise<void> {
  const owners = upTo(count).map((member) => ({ member, id: userOf(member).id }));
  const filled = { size: ENTRIES_EACH, first_free: ENTRIES_EACH, revision: 1 };
  await inBatches(owners, (batch) => {
    const rows = batch.map(({ member, id }) => {
      const characters = characterCount(upTo(ENTRIES_EACH).map((slot) => storedEntryOf(member, slot)));
      return { ...blankDictionary(id, id), ...filled, characters };
    });
    return tx.insertInto('dictionaries').values(rows).execute();
  });
  const words = upTo(VOCABULARY).map((number) => {
    const { key, value } = entryOf(number);
    return { key, value, identity: identityOf(key), folded_key: fold(key), folded_value: fold(value) };
  });
  // Members take turns, so that a dictionary is scattered over the file as it would be after years.
  for (const slot of upTo(ENTRIES_EACH)) {
    await inBatches(owners, (batch) => {
      const rows = batch.flatMap(({ member, id }): EntryRow[] => {
        const word = words[wordNumberOf(member, slot)];
        return word ? [{ id: newId(), dictionary_id: id, slot, revision: 1, ...word }] : [];
      });
      return tx.insertInto('entries').values(rows).execute();
    });
  }
}

export function populate(path: string, { characters, members }: Population): Promise<void> {
  return withStore(openStore(path), async (store) => {
    await migrate(store);
    await sql`pragma cache_size = -500000`.execute(store.db);
    await store.write([], async (tx) => {
      await addCharacters(tx, characters);
      await addDictionaries(tx, members);
    });
  });
}
