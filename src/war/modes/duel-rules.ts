import { playBot } from '../rules/duel/bot.ts';
import { withoutLostHealing } from '../rules/duel/gear.ts';
import { playForAbsent, startDuel } from '../rules/duel/moves.ts';
import { OPPONENTS } from '../rules/duel/opponents.ts';
import { withFighter, type Duel } from '../rules/duel/state.ts';
import type { Game, GameStages, Seating } from './stage-rules.ts';

type DuelStage = GameStages['duel'];

/** The bot chooses as each round opens, before the member can. */
export function duelStage({ players: [, guest] }: Seating, game: Duel): DuelStage {
  if (guest.kind !== 'bot') return { kind: 'duel', game };
  return { kind: 'duel', game: playBot(game, 1, guest.opponent && OPPONENTS[guest.opponent]) };
}

export const duelGame: Game<DuelStage> = {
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
