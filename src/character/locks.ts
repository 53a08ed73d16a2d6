// How a write locks an economy: all of it, for a game or a manager's change, or only some members' characters.

import type { Context, Scope, WriteContext } from '../core/db/store.ts';
import type { Economy } from '../core/economy.ts';
import { loadEconomy, type LoadedEconomy } from '../settings/settings.ts';
import type { Member } from './rules.ts';

/** A transaction that holds the lock on an economy or on some of its characters, with that economy's settings. */
export interface EconomyContext extends WriteContext {
  readonly economy: LoadedEconomy;
}

/** Loads an economy's settings inside a transaction that has already locked it. */
export async function withEconomy<Value>(
  { tx, now, calendar }: WriteContext,
  economy: Economy,
  use: (locked: EconomyContext) => Promise<Value>,
): Promise<Value> {
  return use({ tx, now, calendar, economy: await loadEconomy(tx, economy) });
}

/** Opens a transaction that locks all the gold and the games of an economy. */
export function lockEconomy<Value>(
  { write, now, calendar }: Context,
  economy: Economy,
  use: (locked: EconomyContext) => Promise<Value>,
): Promise<Value> {
  return write([`economy:${economy.id}`], (tx) => withEconomy({ tx, now, calendar }, economy, use));
}

/** Opens a transaction that locks only these members' characters, so that other members do not wait for it. */
export function lockCharacters<Value>(
  { write, now, calendar }: Context,
  economy: Economy,
  members: readonly Member[],
  use: (locked: EconomyContext) => Promise<Value>,
): Promise<Value> {
  const characters = members.map(({ id }): Scope => `character:${economy.id}:${id}`);
  const locks = [{ shared: `economy:${economy.id}` } as const, ...characters];
  return write(locks, (tx) => withEconomy({ tx, now, calendar }, economy, use));
}
