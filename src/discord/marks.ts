import { hash } from 'node:crypto';
import type { MessageComponentInteraction } from 'discord.js';

// After a # that routes ignore, a button's id can say how it was drawn. A button of release 0.1.0 says nothing.

export interface Marks {
  /** The digest of what its message showed. */
  readonly shown?: string;
  /** When it was drawn. */
  readonly at?: number;
  /** It is the higher of its two places, so the redraw knows which one is under the finger. */
  readonly isRaised?: boolean;
}

const MARKS = /#(?:s(?<shown>[a-f0-9]+))?_(?<at>[a-z0-9]+)?_(?<raised>up)?$/;

export function marked(id: string, { shown, at, isRaised }: Marks): string {
  return `${id}#${shown ? `s${shown}` : ''}_${at?.toString(36) ?? ''}_${isRaised ? 'up' : ''}`;
}

export function marksOf({ customId }: MessageComponentInteraction): Marks {
  const { shown, at, raised } = MARKS.exec(customId)?.groups ?? {};
  return { shown, at: at === undefined ? undefined : parseInt(at, 36), isRaised: raised !== undefined };
}

export type Facts = readonly (string | number | null)[];

export function digestOf(facts: Facts): string {
  return hash('sha256', JSON.stringify(facts)).slice(0, 10);
}
