import { TRICK_LIMIT } from '../../limits/war.ts';
import { bySeat, SEATS, type Seat } from '../rules/cards.ts';
import { playUntil, startClassic } from '../rules/classic.ts';
import type { Game, GameStages } from './stage-rules.ts';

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

export const classicGame: Game<ClassicStage> = {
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
