export interface RewardRow {
  realm_id: string;
  id: string;
  /** New each time that what a buyer pays or gets changes. */
  offer_id: string;
  name: string;
  price: number;
  /** Null for a voucher. */
  role_id: string | null;
  /** Null for a role that is kept. */
  days: number | null;
  /** Null for no limit. */
  stock: number | null;
  /** Why its role could last not be given or taken back. */
  failure: string | null;
}

/** A reward that a member bought, as it was then. */
export interface HoldingRow {
  id: string;
  realm_id: string;
  member_id: string;
  reward_id: string;
  name: string;
  price: number;
  role_id: string | null;
  days: number | null;
  took_stock: number;
  state: string;
  at: number;
  /** When a timed role is taken back, or a refund no longer shown. */
  ends_at: number | null;
}
