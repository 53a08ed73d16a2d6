import { inRealm, type RealmContext } from '../../character/realm-service.ts';
import type { Logger } from '../../runtime/log.ts';
import type { Place } from '../../servers/realm-rules.ts';
import type { Context } from '../../storage/context.ts';
import type { Outcome, Table, TableRecord } from './table-rules.ts';

export type GameResult = Pick<Outcome, 'winner' | 'resigned'>;

/** What opened a table. It hears how the table ended in the transaction that ends it. */
export interface Origin {
  /** Gives what it paid and counted. The stakes are already settled. */
  onResult(context: RealmContext, table: Table, result: GameResult): Promise<Omit<Outcome, keyof GameResult>>;
  /** The table ended with no result: it never began, nobody could see it, or it could not be read. */
  onVoid?(context: RealmContext, table: TableRecord): Promise<void>;
  /** A member is about to be reset or erased. It comes before they give up their tables. */
  onDeparture?(context: RealmContext, memberId: string): Promise<void>;
}

/** How this bot runs its tables. */
export interface GameOptions {
  readonly challengeMs: number;
  readonly moveMs: number;
  /** Seeds each new table. */
  readonly random: () => string;
  /** By the name that is stored with a table. */
  readonly origins: Readonly<Record<string, Origin>>;
  readonly log: Logger;
}

export type TableContext = Context & { readonly games: GameOptions };

export interface TableWriteContext extends RealmContext {
  readonly games: GameOptions;
  /** The change comes from a press, whose handler will draw it. */
  readonly drawsItself?: boolean;
}

/** One transaction, which locks the gold and the games of a realm. */
export function withTables<Value>(
  context: TableContext,
  place: Place,
  use: (context: TableWriteContext) => Promise<Value>,
): Promise<Value> {
  return inRealm(context, place, (locked) => use({ games: context.games, ...locked }));
}

export function originOf({ games }: TableWriteContext, { origin }: TableRecord): Origin {
  const found = games.origins[origin.kind];
  if (!found) throw new Error('No such origin of tables');
  return found;
}
