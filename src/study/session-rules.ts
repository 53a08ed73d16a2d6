import { z } from 'zod';
import type { StoredEntry } from '../dictionary/rules.ts';
import type { List, NoList } from '../lists/store.ts';
import type { Deck, Direction, Grade } from './cards.ts';
import type { Judgement } from './judge.ts';
import type { Mode, StudyDay, Workload } from './learners.ts';

/** How many other cards come before a missed one returns. */
const RETURN_AFTER = 3;
const MISSES_REMEMBERED = 10;

const MODES = ['cards', 'choice', 'typed'] as const;
const VERDICTS = ['right', 'almost', 'wrong'] as const;

/** Where a session stands: all that an answer changes, and that « Revenir » puts back. */
const positionSchema = z.object({
  /** Where to look for the next card: in the whole dictionary, among the new ones, or in `only`. */
  nextSlot: z.int(),
  nextNewSlot: z.int(),
  /** Counts the answers, so that a second click on one card is told from the first on the next. */
  step: z.int(),
  /** The entry being asked; none once the session is over. */
  current: z.string().optional(),
  returning: z.array(z.object({ id: z.string(), step: z.int() })).readonly(),
  seen: z.int(),
  missed: z.int(),
  /** The first few entries missed, for the summary. */
  misses: z.array(z.string()).readonly(),
  /** How many cards it expects to show. */
  total: z.int(),
});

/** It holds ids and numbers, never a word: the list may be someone else's. */
export const sessionSchema = positionSchema
  .extend({
    format: z.literal(2),
    side: z.enum(['key', 'value']),
    mode: z.enum(MODES),
    /** Runs the whole dictionary in slot order, whatever is due. */
    everything: z.boolean(),
    /** Runs these entries, and no other. */
    only: z.array(z.string()).readonly().optional(),
    /** Replaces the learner's new cards a day. */
    newLimit: z.int().optional(),
    /** What the question was drawn from: its entry's revision, and the place of the right choice. */
    shown: z.object({ revision: z.int(), right: z.int().optional() }).optional(),
    /** The step that « Revenir » last led to. Its answer earns no gold. */
    rewoundTo: z.int().optional(),
    /** The last answer or, with no review, the last card set aside. */
    last: z
      .object({
        entryId: z.string(),
        reviewId: z.string().optional(),
        outcome: z.enum([...VERDICTS, 'graded', 'unknown', 'overruled', 'setAside']),
        before: positionSchema,
      })
      .optional(),
  })
  .readonly();
export type Session = z.infer<typeof sessionSchema>;
export type Last = NonNullable<Session['last']>;
type Terms = Pick<Session, 'side' | 'mode' | 'everything' | 'only' | 'newLimit' | 'total'>;

export function newSession(terms: Terms): Session {
  return { format: 2, ...terms, nextSlot: 0, nextNewSlot: 0, step: 0, returning: [], seen: 0, missed: 0, misses: [] };
}

export function isReturning({ returning }: Session, entryId: string): boolean {
  return returning.some(({ id }) => id === entryId);
}

function without(session: Session, entryId: string): Session {
  return { ...session, step: session.step + 1, returning: session.returning.filter(({ id }) => id !== entryId) };
}

/** For a card that has gone, or is set aside. */
export function skipped(session: Session, entryId: string): Session {
  const total = session.total - Number(!isReturning(session, entryId));
  return { ...without(session, entryId), total };
}

/** Only a card's first showing counts in the summary. */
export function answered(session: Session, entryId: string, grade: Grade, returns: boolean): Session {
  const first = !isReturning(session, entryId);
  const missed = first && grade === 'again';
  const next = without(session, entryId);
  return {
    ...next,
    returning: returns ? [...next.returning, { id: entryId, step: next.step + RETURN_AFTER }] : next.returning,
    seen: session.seen + Number(first),
    missed: session.missed + Number(missed),
    misses: missed ? [...session.misses, entryId].slice(0, MISSES_REMEMBERED) : session.misses,
  };
}

export function remembering(after: Session, before: Session, last: Omit<Last, 'before'>): Session {
  return { ...after, last: { ...last, before: positionSchema.parse(before) } };
}

/** As it was before its last answer. Steps only rise, so that no earlier button counts again. */
export function rewound(session: Session, { before }: Last): Session {
  const step = session.step + 1;
  const returning = before.returning.map((card) => ({ ...card, step: card.step + step - before.step }));
  return { ...session, ...before, step, returning, last: undefined, rewoundTo: step };
}

export function canOverrule({ mode, last }: Session): boolean {
  return mode === 'typed' && (last?.outcome === 'wrong' || last?.outcome === 'almost');
}

// What a session shows after each press.

/** How the last card went. */
export interface Feedback {
  readonly outcome: Last['outcome'];
  readonly entry: StoredEntry;
  /** Only in reply to the form: what was typed is not kept. */
  readonly typed?: { readonly text: string; readonly judgement: Judgement };
  readonly earnedCoin?: boolean;
}

export interface Progress {
  readonly id: string;
  readonly day: StudyDay;
  readonly list: List;
  readonly session: Session;
  readonly feedback?: Feedback;
}

export interface Question extends Progress {
  readonly kind: 'question';
  readonly entry: StoredEntry;
  /** The session's, or a card where that one cannot ask this entry. */
  readonly mode: Mode;
  readonly choices?: readonly string[];
  /** Once the answer is revealed: how long each grade would put the card away, in milliseconds. */
  readonly intervals?: readonly (readonly [Grade, number])[];
}

export interface Summary extends Progress {
  readonly kind: 'summary';
  readonly misses: readonly StoredEntry[];
  readonly workload: Workload;
  /** Cards due today in the other direction. */
  readonly reverseDue: number;
}

export type Turn = Question | Summary;
export type Revising = Turn | NoList | { readonly kind: 'sessionOver' };

export function deckOf({ day, list, session }: Progress): Deck {
  return { learnerId: day.learner.id, dictionaryId: list.dictionary.id, side: session.side };
}

export function answerOf(entry: StoredEntry, shown: Direction): string {
  return shown === 'key' ? entry.value : entry.key;
}

/** The question that a button was drawn for. */
export interface Step {
  readonly dictionaryId: string;
  readonly sessionId: string;
  readonly step: number;
}
