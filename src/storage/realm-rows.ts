/** A server, or one member's direct messages with the bot. */
export interface RealmRow {
  id: string;
  /** The server's id without its 22 low bits, from which Discord derives its shard. Null for direct messages. */
  shard_key: number | null;
  /** As JSON. One that is absent has its default. */
  settings: string;
  /** When the bot left the server, or was last used there since. Null while it is a member. */
  left_at: number | null;
}

export interface CharacterRow {
  realm_id: string;
  member_id: string;
  name: string;
  force: number;
  purse: number;
  bag: string;
  bag_changes: number;
  wins: number;
  losses: number;
  draws: number;
  daily_day: string;
  daily_streak: number;
  reward_day: string;
  rewarded: number;
  rewarded_by_bot: number;
  adventure_wins: number;
  adventure_former_wins: number;
  adventure_reset_at: number;
  /** Null until the first rated duel, and the next three then mean nothing. */
  rating: number | null;
  rating_deviation: number;
  rating_volatility: number;
  rated_at: number;
}

export interface LedgerRow {
  realm_id: string;
  member_id: string;
  id: string;
  amount: number;
  reason: string;
  item: string | null;
  other_member_id: string | null;
  at: number;
}

export interface GameTableRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  guest_id: string | null;
  /** The gold that the table holds for each. It is outside `state`, so as to be returned if that cannot be read. */
  host_stake: number;
  guest_stake: number;
  /** What opened the table and is told its result, and the record of that, if it has one. */
  origin: string;
  origin_id: string | null;
  state: string;
  /** Null once the table is over. */
  deadline: number | null;
  /** The day on which this game counted as a win, if it did. */
  counted_day: string | null;
  /** The day on which it was rated, if it was. */
  rated_day: string | null;
  updated_at: number;
}

export interface TournamentRow {
  id: string;
  realm_id: string;
  shard_key: number;
  host_id: string | null;
  /** What each entrant paid. It is outside `state`, so as to be returned if that cannot be read. */
  fee: number;
  state: string;
  /** When the bot next looks at it; null once it is over. */
  wake_at: number | null;
  updated_at: number;
}

export interface RealmTables {
  realms: RealmRow;
  /** A realm's own items, as JSON. One with the default catalogue has no row. */
  catalogues: { realm_id: string; items: string };
  characters: CharacterRow;
  ledger: LedgerRow;
  game_tables: GameTableRow;
  tournaments: TournamentRow;
  tournament_entrants: { tournament_id: string; member_id: string };
}
