/** A message that follows a stored state, its subject. */
export interface LiveMessageRow {
  kind: string;
  subject_id: string;
  realm_id: string;
  shard_key: number;
  /** Rises with each change of the subject. */
  version: number;
  channel_id: string;
  /** Null until the message is known to be posted. */
  message_id: string | null;
  /** The latest interaction token that can edit the message, and when it was issued. */
  token: string | null;
  token_at: number;
  /** Discord refused to edit it through its channel. */
  channel_refused: number;
  /** When to draw it again; null while it shows the latest version, or once that is given up. */
  redraw_at: number | null;
}

/** Something that must reach Discord, written in the transaction that caused it. */
export interface OutboxRow {
  key: string;
  kind: string;
  /** As JSON. */
  payload: string;
  /** Whose erasure cancels it. */
  member_id: string | null;
  shard_key: number;
  due_at: number;
  /** Until when a process is sending it. */
  claimed_until: number;
  /** A run of the bot that will not send it: it is for whichever comes after a crash. */
  held_by: string | null;
}

export interface DeliveryTables {
  live_messages: LiveMessageRow;
  outbox: OutboxRow;
}
