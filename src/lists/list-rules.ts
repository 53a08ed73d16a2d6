import type { Dictionary } from '../dictionary/dictionary-rules.ts';

/** The owner of the starter lists. No member has such an id. */
export const STARTERS_OWNER = 'besace';
/** The realm of their publications, which every place can read. */
export const EVERYWHERE = '';

export const FOLLOWINGS = ['open', 'private'] as const;
export type Following = (typeof FOLLOWINGS)[number];

/** A dictionary as one member may read it: their own, one that they follow, or one that is published where they are. */
export interface List {
  readonly dictionary: Dictionary;
  /** Absent for their own, unless it is shown as published, and empty for a starter list. */
  readonly authorName?: string;
  readonly following?: Following;
  /** The server where their study of it pays. */
  readonly paysIn?: string;
}

/** Who reads, and in which server if any. */
export interface Visitor {
  readonly memberId: string;
  readonly serverId?: string;
}

/** It was withdrawn or deleted, or was never this member's to read. */
export interface NoList {
  readonly kind: 'noList';
}

export function isStarter({ owner_id }: Dictionary): boolean {
  return owner_id === STARTERS_OWNER;
}
