import type { Item } from '../../character/item-rules.ts';
import { bySeat, type Pair, type Seat } from '../rules/cards.ts';
import { Dice, seedDice } from '../rules/dice.ts';
import { botGear } from '../rules/duel/bot-gear.ts';
import { withoutLostHealing } from '../rules/duel/gear.ts';
import { classicGame } from './classic-rules.ts';
import { duelGame } from './duel-rules.ts';
import type { Game, GameKind, GameStage, GameStages, Player, Seating, Stage, Terms } from './stage-rules.ts';

/** What a member chooses when opening a table. */
export interface Mode {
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
