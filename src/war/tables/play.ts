import type { Item } from '../../character/items.ts';
import { bySeat, SEATS, type Pair, type Seat } from '../cards.ts';
import { playUntil, startClassic, TRICK_LIMIT } from '../classic.ts';
import { Dice, seedDice } from '../dice.ts';
import { botGear } from '../duel/bot-gear.ts';
import { playBot } from '../duel/bot.ts';
import { playForAbsent, startDuel } from '../duel/rules.ts';
import type { Duel } from '../duel/state.ts';
import type { Stage, StageOf, TableState } from './table.ts';

// How a table's game moves on, as pure rules: who has agreed, and what the bot and the absent do.

type ClassicStage = StageOf<'classic'>;

export function firstStage(table: TableState, gear: Pair<readonly Item[]>): Stage {
  const { terms, seed, players } = table;
  if (terms.mode === 'duel') return duelStage(table, startDuel({ ...terms, gear, dice: seed }));
  const agreed = bySeat((seat) => (terms.mode === 'simulation' || players[seat].kind === 'bot' ? TRICK_LIMIT : 0));
  return advanced({
    kind: 'classic',
    game: startClassic(terms.size, terms.order, seed),
    agreed,
    played: [false, false],
  });
}

/** Drawn with dice of its own, so that the bot's gear tells nothing of the deal. */
export function gearForBot({ seed }: TableState, opponentGear: readonly Item[], catalogue: readonly Item[]): Item[] {
  return botGear(opponentGear, catalogue, new Dice(seedDice(seed.join())));
}

/** The bot chooses as each round opens, before the member can. */
export function duelStage({ players }: TableState, game: Duel): Stage {
  return { kind: 'duel', game: players[1].kind === 'bot' ? playBot(game, 1) : game };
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

/** In the classic game an absent player agrees to everything, which costs nothing since there is no choice to make. */
export function withoutTheAbsent(table: TableState, stage: StageOf<'classic' | 'duel'>): Stage {
  if (stage.kind === 'duel') return duelStage(table, playForAbsent(stage.game));
  const absent = awaitedSeats(stage);
  return advanced({ ...stage, agreed: bySeat((seat) => (absent.includes(seat) ? TRICK_LIMIT : stage.agreed[seat])) });
}

function advanced(stage: ClassicStage): ClassicStage {
  return { ...stage, game: playUntil(stage.game, Math.min(...stage.agreed)) };
}
