import { z } from 'zod';
import type { Place } from '../../servers/realm-rules.ts';
import { pairSchema, seatSchema } from '../rules/cards.ts';
import type { TableRecord } from '../tables/table-rules.ts';

/** The name of its live message, and of the origin of its tables. */
export const TOURNAMENT_KIND = 'tournament';

/** An erasure leaves no id and no name. */
const personSchema = z.object({ id: z.string().nullable(), name: z.string() });

/** `hasLeft` once they have forfeited by an erasure or a reset. Their fee stays in. */
const entrantSchema = personSchema.extend({ hasLeft: z.boolean() }).readonly();
export type Entrant = z.infer<typeof entrantSchema>;

const matchSchema = z
  .object({
    /** Positions among the entrants, so the lower is the better seed. Null where nobody comes up. */
    players: pairSchema(z.int().nullable()),
    /** When each last pressed « Jouer mon match ». */
    came: pairSchema(z.int().nullable()),
    /** When one last called the other back. */
    calledAt: z.int().nullable(),
    /** Of the game under way. */
    tableId: z.string().nullable(),
    hasDrawn: z.boolean(),
    result: z
      .object({ winner: seatSchema.nullable(), by: z.enum(['game', 'bye', 'forfeit', 'absence', 'seed']) })
      .optional(),
  })
  .readonly();
export type Match = z.infer<typeof matchSchema>;

/** A change of shape takes a new `format`, and this one must still be read. */
export const tournamentStateSchema = z.object({
  format: z.literal(1),
  language: z.enum(['fr', 'en']),
  mode: z.enum(['duel', 'classic']),
  roundMs: z.int(),
  host: personSchema,
  /** In the order in which they came, then from the start by seed. */
  entrants: z.array(entrantSchema).readonly(),
  /** Those that have begun: none in the lobby. */
  rounds: z.array(z.array(matchSchema).readonly()).readonly(),
  /** Of the lobby, or of the latest round. */
  deadline: z.int(),
  /** `unseen` if its message could not be posted. */
  ending: z.enum(['won', 'cancelled', 'expired', 'unseen']).optional(),
});
export type TournamentState = Readonly<z.infer<typeof tournamentStateSchema>>;

/** What is stored beside the state, and so is known even when that cannot be read. */
export interface TournamentRecord {
  readonly id: string;
  readonly place: Place;
  readonly fee: number;
  /** When the bot next looks at it; null once it is over. */
  readonly wakeAt: number | null;
  /** Of its live message, as are the next two. */
  readonly version: number;
  readonly channelId: string;
  readonly messageId: string | null;
}

export interface Tournament extends TournamentRecord, TournamentState {}

export type StoredTournament = Tournament | TournamentRecord;

export function isReadable(tournament: StoredTournament): tournament is Tournament {
  return 'rounds' in tournament;
}

export function isLobby({ rounds, ending }: TournamentState): boolean {
  return rounds.length === 0 && !ending;
}

/** The member's position among the entrants, if they are one. */
export function positionOf({ entrants }: TournamentState, memberId: string): number | undefined {
  const position = entrants.findIndex(({ id }) => id === memberId);
  return position === -1 ? undefined : position;
}

export function isMatch({ origin }: TableRecord): boolean {
  return origin.kind === TOURNAMENT_KIND;
}

/** With nobody in this member's place. */
export function withoutName(tournament: Tournament, memberId: string): Tournament {
  const blanked = <Person extends Tournament['host']>(person: Person): Person =>
    person.id === memberId ? { ...person, id: null, name: '' } : person;
  return { ...tournament, host: blanked(tournament.host), entrants: tournament.entrants.map(blanked) };
}
