import { z } from 'zod';
import { itemSchema, type Item } from '../character/items.ts';
import {
  bySeat,
  Dice,
  orderSchema,
  pairSchema,
  SEATS,
  seedDice,
  type DiceState,
  type Pair,
  type Seat,
} from './cards.ts';
import { classicSchema, playUntil, startClassic, TRICK_LIMIT } from './classic.ts';
import { botGear, OPPONENT_IDS, OPPONENTS, playBot, type OpponentId } from './duel-bots.ts';
import { duelSchema, playForAbsent, startDuel, withFighter, withoutLostHealing, type Duel } from './duel.ts';

export const playerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('member'), id: z.string(), name: z.string() }),
  /** With `opponent`, it plays that character of the adventure. */
  z.object({ kind: z.literal('bot'), opponent: z.enum(OPPONENT_IDS).optional() }),
  /** The empty chair of an open table. */
  z.object({ kind: z.literal('anyone') }),
  z.object({ kind: z.literal('erased') }),
]);

export type Player = z.infer<typeof playerSchema>;

export const termsSchema = z.object({
  mode: z.enum(['classic', 'duel', 'simulation']),
  size: z.literal([32, 52]),
  order: orderSchema,
  /** What each player puts in; 0 for none. */
  stake: z.int(),
});

export type Terms = z.infer<typeof termsSchema>;

export const stageSchema = z.discriminatedUnion('kind', [
  /** `gear` is the challenger's, shown and fixed from now on. Empty outside duels. */
  z.object({ kind: z.literal('waiting'), gear: z.array(itemSchema).readonly() }),
  z.object({ kind: z.literal('closed'), why: z.enum(['declined', 'cancelled', 'expired']) }),
  /** `agreed` is the trick up to which each is willing to go, and `played` whether they ever said so themselves. */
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

/** The stage of each game, by its kind. */
export type GameStages = { [Kind in Exclude<Stage['kind'], 'waiting' | 'closed'>]: StageOf<Kind> };
export type GameKind = keyof GameStages;
export type GameStage = GameStages[GameKind];

/** What a game knows of its table. */
interface Seating {
  readonly terms: Terms;
  readonly seed: DiceState;
  readonly players: Pair<Player>;
}

/** Whom the member faces, at a table of the adventure. */
export function opponentAt({ players: [, guest] }: Pick<Seating, 'players'>): OpponentId | undefined {
  return guest.kind === 'bot' ? guest.opponent : undefined;
}

/** What a table asks of a game. All of it is pure. */
interface Game<Playing> {
  /** Whether the players bring their bags. */
  readonly usesGear: boolean;
  start(seating: Seating, gear: Pair<readonly Item[]>): Playing;
  /** Moves on without those who let the deadline pass. */
  playForAbsent(seating: Seating, stage: Playing): Playing;
  /** Whether that player ever made a move of their own. */
  hasPlayed(stage: Playing, seat: Seat): boolean;
  /** The game without what that player can no longer use, now that this is their bag. Undefined if they lost nothing. */
  withBag?(stage: Playing, seat: Seat, bag: readonly Item[]): Playing | undefined;
}

type ClassicStage = GameStages['classic'];

function advanced(stage: ClassicStage): ClassicStage {
  return { ...stage, game: playUntil(stage.game, Math.min(...stage.agreed)) };
}

/** `shown` is the trick that the clicked button was drawn at, so the same click twice agrees to no more than once. */
export function agreeing(stage: ClassicStage, seat: Seat, shown: number, more: number): ClassicStage | undefined {
  const wanted = Math.min(Math.min(shown, stage.game.tricks) + more, TRICK_LIMIT);
  if (wanted <= stage.agreed[seat] && stage.played[seat]) return undefined;
  return advanced({
    ...stage,
    agreed: bySeat((each) => (each === seat ? Math.max(stage.agreed[each], wanted) : stage.agreed[each])),
    played: bySeat((each) => each === seat || stage.played[each]),
  });
}

export function awaitedSeats({ game, agreed }: ClassicStage): Seat[] {
  return SEATS.filter((seat) => agreed[seat] <= game.tricks);
}

const classicGame: Game<ClassicStage> = {
  usesGear: false,
  start: ({ terms, seed, players }) =>
    advanced({
      kind: 'classic',
      game: startClassic(terms.size, terms.order, seed),
      agreed: bySeat((seat) => (players[seat].kind === 'bot' ? TRICK_LIMIT : 0)),
      played: [false, false],
    }),
  /** An absent player agrees to everything, which costs nothing since there is no choice to make. If nobody came, nobody wins. */
  playForAbsent(_seating, stage) {
    if (!stage.played.includes(true))
      return { ...stage, game: { ...stage.game, ending: { winner: null, reason: 'unplayed' } } };
    const absent = awaitedSeats(stage);
    return advanced({ ...stage, agreed: bySeat((seat) => (absent.includes(seat) ? TRICK_LIMIT : stage.agreed[seat])) });
  },
  hasPlayed: ({ played }, seat) => played[seat],
};

type DuelStage = GameStages['duel'];

/** The bot chooses as each round opens, before the member can. */
export function duelStage({ players: [, guest] }: Seating, game: Duel): DuelStage {
  if (guest.kind !== 'bot') return { kind: 'duel', game };
  return { kind: 'duel', game: playBot(game, 1, guest.opponent && OPPONENTS[guest.opponent]) };
}

const duelGame: Game<DuelStage> = {
  usesGear: true,
  start: (seating, gear) => duelStage(seating, startDuel({ ...seating.terms, gear, dice: seating.seed })),
  playForAbsent: (seating, { game }) => duelStage(seating, playForAbsent(game)),
  hasPlayed: ({ game }, seat) => game.fighters[seat].played,
  withBag({ game }, seat, bag) {
    const fighter = game.fighters[seat];
    const gear = withoutLostHealing(fighter.gear, fighter.healed ? [...bag, fighter.healed.item] : bag);
    if (gear.length === fighter.gear.length) return undefined;
    return { kind: 'duel', game: withFighter(game, seat, { ...fighter, gear }) };
  },
};

/** What a member chooses when opening a table. */
interface Mode {
  readonly game: GameKind;
  /** The bot plays both seats while the member watches: nobody else sits, and nothing is staked or won. */
  readonly playsItself: boolean;
}

const GAMES: { readonly [Kind in GameKind]: Game<GameStages[Kind]> } = { classic: classicGame, duel: duelGame };

const MODES: Readonly<Record<Terms['mode'], Mode>> = {
  classic: { game: 'classic', playsItself: false },
  duel: { game: 'duel', playsItself: false },
  simulation: { game: 'classic', playsItself: true },
};

export function modeOf({ mode }: Terms): Mode {
  return MODES[mode];
}

export function gameOf<Kind extends GameKind>({ kind }: { kind: Kind }): Game<GameStages[Kind]> {
  return GAMES[kind];
}

export function usesGear(terms: Terms): boolean {
  return GAMES[modeOf(terms).game].usesGear;
}

export function firstStage(seating: Seating, gear: Pair<readonly Item[]>): GameStage {
  const { game, playsItself } = modeOf(seating.terms);
  const players = playsItself ? bySeat((): Player => ({ kind: 'bot' })) : seating.players;
  return GAMES[game].start({ ...seating, players }, gear);
}

/** The stage without what a player can no longer use, now that this is their bag. Undefined if they lost nothing. */
export function stageWithBag(stage: Stage, seat: Seat, bag: readonly Item[]): Stage | undefined {
  if ('game' in stage) return gameOf(stage).withBag?.(stage, seat, bag);
  if (stage.kind !== 'waiting' || seat !== 0) return undefined;
  const gear = withoutLostHealing(stage.gear, bag);
  return gear.length < stage.gear.length ? { ...stage, gear } : undefined;
}

/** Drawn with dice of its own, so that the bot's gear tells nothing of the deal. */
export function gearForBot({ seed }: Seating, opponentGear: readonly Item[], catalogue: readonly Item[]): Item[] {
  return botGear(opponentGear, catalogue, new Dice(seedDice(seed.join())));
}
