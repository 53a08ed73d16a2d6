// The bracket: seeding and byes, and that any series of events ends it and pays out exactly its fees.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE_MS } from '../../src/core/time.ts';
import {
  afterDeadline,
  afterForfeit,
  afterGame,
  afterOutage,
  currentRound,
  deadlineOf,
  isOpponentWaiting,
  nextWake,
  payoutsOf,
  prizesOf,
  recordArrival,
  replaceMatch,
  roundCount,
  seatsInPlay,
  startBracket,
  tournamentStateSchema,
  winnerOf,
  type Tournament,
} from '../../src/tournaments/rules.ts';

function begun(count: number, fee = 0): Tournament {
  const entrants = Array.from({ length: count }, (_, index) => ({ id: String(index), name: '', hasLeft: false }));
  const record = {
    id: 't',
    economy: { id: '1', isServer: true },
    fee,
    wakeAt: 0,
    version: 1,
    channelId: '1',
    messageId: '1',
  };
  const terms = {
    format: 1,
    language: 'fr',
    mode: 'duel',
    roundMs: 10 * MINUTE_MS,
    host: { id: null, name: '' },
  } as const;
  return startBracket({ ...record, ...terms, entrants, rounds: [], deadline: 0 }, ({ id }) => Number(id), 0);
}

test('for every size, the best rated have the byes and meet as late as can be', () => {
  for (let count = 3; count <= 64; count++) {
    let tournament = begun(count);
    expect(tournament.entrants[0]!.id).toBe(String(count - 1));
    const byes = currentRound(tournament).flatMap((match) => winnerOf(match) ?? []);
    expect(byes.toSorted((a, b) => a - b)).toEqual([...Array(2 ** roundCount(count) - count).keys()]);
    while (!tournament.ending) {
      tournament = afterDeadline(tournament, tournament.deadline);
      const left = currentRound(tournament).flatMap(({ players }) => players.map(Number));
      expect(left.toSorted((a, b) => a - b)).toEqual([...left.keys()]);
    }
    expect(tournament.rounds).toHaveLength(roundCount(count));
  }
});

const KINDS = ['press', 'press', 'meet', 'meet', 'game', 'game', 'game', 'leave', 'wait', 'outage'] as const;
const event = fc.record({ kind: fc.constantFrom(...KINDS), pick: fc.nat(1000), minutes: fc.nat(12) });
type Event = typeof event extends fc.Arbitrary<infer Value> ? Value : never;

function pressing(tournament: Tournament, pick: number, seat: 0 | 1, now: number) {
  const waiting = currentRound(tournament).filter(({ result, tableId }) => !result && !tableId);
  const match = waiting[pick % waiting.length];
  if (!match) return tournament;
  const present = seatsInPlay(tournament, match);
  if (!present.includes(seat)) return tournament;
  const tableId = present.length === 2 && isOpponentWaiting(match, seat, now) ? `${match.players.join()} ${now}` : null;
  return replaceMatch(tournament, match, { ...recordArrival(tournament, match, seat, now), tableId }, now);
}

const tablesOf = (tournament: Tournament) => currentRound(tournament).flatMap(({ tableId }) => tableId ?? []);

function applied(tournament: Tournament, { kind, pick }: Event, now: number): Tournament {
  if (kind === 'press') return pressing(tournament, pick >> 1, pick % 2 ? 1 : 0, now);
  if (kind === 'meet') return pressing(pressing(tournament, pick, 0, now), pick, 1, now);
  if (kind === 'leave') return afterForfeit(tournament, pick % tournament.entrants.length, now);
  if (kind === 'wait') return afterDeadline(tournament, now);
  if (kind === 'outage') return afterOutage(tournament, now);
  const tables = [...tablesOf(tournament), 'of no match'];
  return afterGame(tournament, tables[(pick >> 2) % tables.length]!, ([0, 1, null, 'void'] as const)[pick % 4]!, now);
}

test('no order of events makes or loses a coin, or leaves a bracket that cannot end', () => {
  const seen = new Set<string>();
  const size = fc.oneof(fc.integer({ min: 3, max: 9 }), fc.integer({ min: 3, max: 64 }));
  const property = fc.property(
    size,
    fc.nat(1_000_000),
    fc.array(event, { maxLength: 120, size: 'max' }),
    (count, fee, events) => {
      let [tournament, now] = [begun(count, fee), 0];
      const total = (ended: Tournament) => payoutsOf(ended).reduce((sum, { amount }) => sum + amount, 0);
      for (const each of events) {
        if (tournament.ending) break;
        if (each.kind === 'wait' || each.kind === 'outage') now += each.minutes * MINUTE_MS;
        const next = applied(tournament, each, now);
        // An outage at any moment forfeits nobody.
        expect(afterDeadline(afterOutage(tournament, now), now).rounds).toEqual(tournament.rounds);
        // However the players press, a match gets two more minutes at most.
        for (const match of now <= next.deadline ? currentRound(next) : [])
          expect(deadlineOf(next, match)).toBeLessThanOrEqual(next.deadline + 2 * MINUTE_MS);
        tournament = { ...next, wakeAt: nextWake(next, now) };
      }
      expect(total({ ...tournament, ending: 'cancelled' })).toBe(count * fee);

      // Nobody presses any more: tables run out in a draw, and the bot wakes when it said it would.
      for (let wakes = 0; !tournament.ending; wakes++) {
        expect(wakes).toBeLessThan(100);
        for (const tableId of tablesOf(tournament)) tournament = afterGame(tournament, tableId, null, now);
        now = Math.max(now, nextWake(tournament, now) ?? now);
        tournament = afterDeadline(tournament, now);
      }
      const prizes = prizesOf(tournament);
      const final = currentRound(tournament)[0]!;
      const present = seatsInPlay(tournament, final).filter((seat) => final.hasDrawn || final.came[seat] !== null);
      seen.add(tournament.ending);
      expect([total(tournament), prizes.length > 0]).toEqual([count * fee, tournament.ending === 'won']);
      expect(prizes[1]?.amount).toBe(present.length === 2 ? Math.floor((3 * count * fee) / 10) : undefined);
      expect(prizes.length).toBeGreaterThanOrEqual(present.length);
      // No prize goes to someone who left, or who never came.
      for (const { entrant } of prizes) {
        const position = tournament.entrants.indexOf(entrant);
        const hasCome = tournament.rounds
          .flat()
          .some(({ players, came, hasDrawn }) =>
            players.some((each, seat) => each === position && (hasDrawn || came[seat] !== null)),
          );
        expect([entrant.hasLeft, hasCome]).toEqual([false, true]);
      }
      for (const [index, round] of tournament.rounds.slice(1).entries()) {
        expect(round.flatMap(({ players }) => players)).toEqual(tournament.rounds[index]!.map(winnerOf));
        for (const { result, hasDrawn } of round) seen.add(result!.by).add(hasDrawn ? 'replay' : 'once');
      }
      expect(tournament).toMatchObject(tournamentStateSchema.parse(JSON.parse(JSON.stringify(tournament))));
    },
  );
  fc.assert(property, { seed: 19, numRuns: 400 });
  expect(seen).toEqual(
    new Set(['game', 'bye', 'forfeit', 'absence', 'first', 'seed', 'replay', 'once', 'won', 'deserted']),
  );
});

test.for([{ seats: [] }, { seats: [1] }] as const)(
  'finalists who played to a draw both came, whoever turns up for the replay: %j',
  ({ seats }) => {
    let tournament = begun(4, 25);
    tournament = afterDeadline(tournament, tournament.deadline);
    const now = tournament.deadline - 5 * MINUTE_MS;
    const final = () => currentRound(tournament)[0]!;
    tournament = afterGame(
      replaceMatch(tournament, final(), { ...final(), tableId: 'final' }, now),
      'final',
      null,
      now,
    );
    for (const seat of seats)
      tournament = replaceMatch(tournament, final(), recordArrival(tournament, final(), seat, now), now);
    tournament = afterDeadline(tournament, tournament.deadline);
    expect([final().result?.winner, prizesOf(tournament).map(({ amount }) => amount)]).toEqual([
      seats[0] ?? 0,
      [70, 30],
    ]);
  },
);
