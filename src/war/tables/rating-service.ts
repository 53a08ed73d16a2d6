import { characterFor, saveCharacter } from '../../character/character-service.ts';
import { erasedToday } from '../../character/earning-service.ts';
import { isProvisional, ratingAfter, ratingValueOf } from '../../character/rating-rules.ts';
import type { RealmContext } from '../../character/realm-service.ts';
import { RATED_DUELS_PER_PAIR } from '../../limits/rating.ts';
import { bySeat, otherSeat, SEATS, type Seat } from '../rules/cards.ts';
import { countGamesBetween } from './count-store.ts';
import { memberIdOf, resultOf, type Outcome, type Table } from './table-rules.ts';

const SCORES = { win: 1, draw: 0.5, loss: 0 } as const;

/** A duel in which a round has been played, and not only by chance: from then on, leaving it is a loss. */
export function isEngagedDuel({ stage }: Table): boolean {
  return stage.kind === 'duel' && stage.game.last !== undefined && stage.game.fighters.some(({ played }) => played);
}

/** The two members whose records this game can change. An erasure forgets the day's games, so it takes that day off. */
export async function countedPair(context: RealmContext, { players }: Table): Promise<string[] | undefined> {
  const pair = players.flatMap((player) => memberIdOf(player) ?? []);
  if (pair.length < 2) return undefined;
  for (const memberId of pair) if (await erasedToday(context, memberId)) return undefined;
  return pair;
}

/** What it would mean for the ratings if this game ended now. */
export async function ratingStatus(context: RealmContext, table: Table): Promise<'rated' | 'pastLimit' | 'unrated'> {
  const pair = isEngagedDuel(table) && (await countedPair(context, table));
  if (!pair) return 'unrated';
  const today = context.calendar.dayOf(context.now);
  const rated = await countGamesBetween(context.tx, table.place.id, pair, 'rated_day', today);
  return rated < RATED_DUELS_PER_PAIR ? 'rated' : 'pastLimit';
}

/** Moves the ratings of a finished duel's players, if it is rated. */
export async function rateDuel(
  context: RealmContext,
  table: Table,
  winner: Seat | null,
): Promise<Pick<Outcome, 'rated' | 'pastRatedLimit'>> {
  const status = await ratingStatus(context, table);
  if (status === 'pastLimit') return { pastRatedLimit: true };
  const [host, guest] = table.players;
  if (status === 'unrated' || host.kind !== 'member' || guest.kind !== 'member') return {};

  const characters = [await characterFor(context, host), await characterFor(context, guest)] as const;
  const ratings = bySeat((seat) =>
    ratingAfter(
      characters[seat].rating,
      characters[otherSeat(seat)].rating,
      SCORES[resultOf(table, winner, seat)],
      context.now,
    ),
  );
  for (const seat of SEATS)
    await saveCharacter(context, characters[seat], { ...characters[seat], rating: ratings[seat] });
  const changes = bySeat((seat) => ({
    from: ratingValueOf(characters[seat].rating),
    to: ratings[seat].value,
    isProvisional: isProvisional(ratings[seat]),
  }));
  return { rated: { day: context.calendar.dayOf(context.now), changes } };
}
