// The games that a table can hold, behind one pure interface.
// To add a game: write its rules in a file of their own, then add its mode to `termsSchema`, its stage to `stageSchema`
// and its `Game` to `GAMES`. Its moves go in moves.ts, its choice and buttons in commands/war/handlers.ts, and the
// compiler asks for its texts and for its view in commands/war/live.ts.
// To add an origin: write an `Origin` (adventure.ts has a short one), name it in `origins` in commands/feature.ts, and
// pass that name to `startTable`. The name is stored with each table, so it must never change.

import * as z from 'zod';
import type { Item } from '../character/items.ts';
import { bySeat, orderSchema, pairSchema, SEATS, withSeat, type DiceState, type Pair, type Seat } from './cards.ts';
import { classicSchema, playUntil, startClassic, TRICK_LIMIT } from './classic.ts';
import { OPPONENT_IDS, OPPONENTS, playBot } from './duel-bots.ts';
import { duelSchema, playForAbsent, startDuel, withFighter, type Duel } from './duel.ts';
import { kitSchema, powersOf, withoutLostHealing, type Kit } from './gear.ts';

export const playerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('member'), id: z.string(), name: z.string() }),
  /** With `opponent`, the bot plays that character of the adventure. */
  z.object({ kind: z.literal('bot'), opponent: z.enum(OPPONENT_IDS).optional() }),
  /** The free seat of a table that anyone can join. */
  z.object({ kind: z.literal('anyone') }),
  z.object({ kind: z.literal('erased') }),
]);
export type Player = z.infer<typeof playerSchema>;

/** What the host chose when opening the table. */
export const termsSchema = z.object({
  /** A simulation is a classic game in which the bot plays both seats. The host watches, and wins nothing. */
  mode: z.enum(['classic', 'duel', 'simulation']),
  size: z.literal([32, 52]),
  order: orderSchema,
  /** The gold that each player puts in; 0 for none. */
  stake: z.int(),
});
export type TableTerms = z.infer<typeof termsSchema>;

export const stageSchema = z.discriminatedUnion('kind', [
  /** The kit is the host's. The challenge shows it, so later purchases do not change it. It is bare outside duels. */
  z.object({ kind: z.literal('waiting'), ...kitSchema.shape }),
  z.object({ kind: z.literal('closed'), why: z.enum(['declined', 'cancelled', 'expired']) }),
  /** `agreed` is the trick up to which each player agrees to play, and `played` is whether they ever clicked. */
  z.object({
    kind: z.literal('classic'),
    game: classicSchema,
    agreed: pairSchema(z.int()),
    played: pairSchema(z.boolean()),
  }),
  z.object({ kind: z.literal('duel'), game: duelSchema }),
]);
type Stage = z.infer<typeof stageSchema>;
export type StageOf<Kind extends Stage['kind']> = Extract<Stage, { kind: Kind }>;
type GameKind = Exclude<Stage['kind'], 'waiting' | 'closed'>;
export type GameStage = StageOf<GameKind>;

/** What a game knows of its table. */
interface Seating {
  readonly terms: TableTerms;
  readonly seed: DiceState;
  readonly players: Pair<Player>;
}

/** What a table needs from a game. */
interface Game<Playing> {
  /** Whether the players bring their bags. */
  readonly usesGear: boolean;
  start(seating: Seating, kits: Pair<Kit>): Playing;
  /** Moves on without the players who let the deadline pass. */
  playForAbsent(seating: Seating, stage: Playing): Playing;
  /** Whether that player ever made a move of their own. */
  hasPlayed(stage: Playing, seat: Seat): boolean;
}

// The classic game. There is no choice to make, so players only say how far they agree to go.

type ClassicStage = StageOf<'classic'>;

const classicGame: Game<ClassicStage> = {
  usesGear: false,
  start: ({ terms, seed, players }) =>
    playAgreedTricks({
      kind: 'classic',
      game: startClassic(terms.size, terms.order, seed),
      agreed: bySeat((seat) => (terms.mode === 'simulation' || players[seat].kind === 'bot' ? TRICK_LIMIT : 0)),
      played: [false, false],
    }),
  /** An absent player agrees to all tricks, as there is no choice to miss. If nobody ever played, nobody wins. */
  playForAbsent(_seating, stage) {
    if (!stage.played.includes(true))
      return { ...stage, game: { ...stage.game, ending: { winner: null, reason: 'unplayed' } } };
    const absent = awaitedSeats(stage);
    const agreed = bySeat((seat) => (absent.includes(seat) ? TRICK_LIMIT : stage.agreed[seat]));
    return playAgreedTricks({ ...stage, agreed });
  },
  hasPlayed: ({ played }, seat) => played[seat],
};

/**
 * Agrees to `more` tricks after `shown`, the trick on screen when the player clicked. A repeated click therefore adds
 * nothing, and returns undefined.
 */
export function withAgreement(stage: ClassicStage, seat: Seat, shown: number, more: number): ClassicStage | undefined {
  const wanted = Math.min(Math.min(shown, stage.game.tricks) + more, TRICK_LIMIT);
  if (wanted <= stage.agreed[seat] && stage.played[seat]) return undefined;
  const agreed = withSeat(stage.agreed, seat, Math.max(stage.agreed[seat], wanted));
  return playAgreedTricks({ ...stage, agreed, played: withSeat(stage.played, seat, true) });
}

function playAgreedTricks(stage: ClassicStage): ClassicStage {
  return { ...stage, game: playUntil(stage.game, Math.min(...stage.agreed)) };
}

export function awaitedSeats({ game, agreed }: ClassicStage): Seat[] {
  return SEATS.filter((seat) => agreed[seat] <= game.tricks);
}

// The duel

const duelGame: Game<StageOf<'duel'>> = {
  usesGear: true,
  start: (seating, kits) => duelStage(seating, startDuel({ ...seating.terms, kits, dice: seating.seed })),
  playForAbsent: (seating, { game }) => duelStage(seating, playForAbsent(game)),
  hasPlayed: ({ game }, seat) => game.fighters[seat].played,
};

/** If the guest is the bot, it chooses its card as each round opens, before the member can. */
export function duelStage({ players: [, guest] }: Seating, game: Duel): StageOf<'duel'> {
  if (guest.kind !== 'bot') return { kind: 'duel', game };
  return { kind: 'duel', game: playBot(game, 1, guest.opponent && OPPONENTS[guest.opponent]) };
}

/** Takes away the healing items that have left a player's bag. Returns undefined if none has. */
export function stageWithBag(stage: Stage, seat: Seat, bag: readonly Item[]): Stage | undefined {
  if (stage.kind === 'waiting' && seat === 0) {
    const gear = withoutLostHealing(stage.gear, bag);
    return gear.length < stage.gear.length ? { ...stage, gear } : undefined;
  }
  if (stage.kind !== 'duel') return undefined;
  const fighter = stage.game.fighters[seat];
  const gear = withoutLostHealing(fighter.gear, fighter.healed ? [...bag, fighter.healed.item] : bag);
  if (gear.length === fighter.gear.length) return undefined;
  return { kind: 'duel', game: withFighter(stage.game, seat, { ...fighter, gear, powers: powersOf(gear) }) };
}

// Finding a table's game

const GAMES: { readonly [Kind in GameKind]: Game<StageOf<Kind>> } = { classic: classicGame, duel: duelGame };

export function gameOf<Kind extends GameKind>({ kind }: { kind: Kind }): Game<StageOf<Kind>> {
  return GAMES[kind];
}

function gameKindOf({ mode }: TableTerms): GameKind {
  return mode === 'simulation' ? 'classic' : mode;
}

export function usesGear(terms: TableTerms): boolean {
  return GAMES[gameKindOf(terms)].usesGear;
}

export function firstStage(seating: Seating, kits: Pair<Kit>): GameStage {
  return GAMES[gameKindOf(seating.terms)].start(seating, kits);
}
