import type { Language } from '../../src/i18n/index.ts';
import { BAG_SLOTS } from '../../src/limits/character.ts';
import { GOLD_LIMIT } from '../../src/limits/servers.ts';
import { MAX_HEALTH, TRICK_LIMIT } from '../../src/limits/war.ts';
import type { Stage, Terms } from '../../src/war/modes/stage-rules.ts';
import { bySeat } from '../../src/war/rules/cards.ts';
import { playUntil, startClassic, type Classic } from '../../src/war/rules/classic.ts';
import { seedDice } from '../../src/war/rules/dice.ts';
import { playForAbsent, startDuel } from '../../src/war/rules/duel/moves.ts';
import type { Duel } from '../../src/war/rules/duel/state.ts';
import type { Table } from '../../src/war/tables/table-rules.ts';
import { TOURNAMENT_KIND } from '../../src/war/tournaments/tournament-rules.ts';
import { recordId, sampleItem, sampleMember, several } from '../sample-data.ts';

const SEED = seedDice('sample');
const TERMS = { size: 52, order: 'queen', stake: GOLD_LIMIT } as const;
const GEAR = [
  ...several(BAG_SLOTS - 1, (index) => sampleItem(index)),
  sampleItem(BAG_SLOTS, { kind: 'healing', amount: MAX_HEALTH }),
];

const RATED = { day: '', changes: bySeat(() => ({ from: 1500, to: 1338, isProvisional: true })) };

/** The one place where samples know a table's shape. */
function tableAt(language: Language, mode: Terms['mode'], stage: Stage, winner?: 0): Table {
  return {
    format: 1,
    id: recordId(),
    place: { id: sampleMember().id, isServer: true },
    version: 0,
    deadline: winner === undefined ? Date.now() : null,
    channelId: '',
    messageId: null,
    language,
    origin: { kind: 'challenge', id: null },
    stakes: [0, 0],
    terms: { ...TERMS, mode },
    seed: SEED,
    players: bySeat((seat) => ({ kind: 'member', ...sampleMember(seat) })),
    stage,
    outcome:
      winner === undefined ? undefined : { winner, resigned: false, rewards: [0, 0], countedDay: null, rated: RATED },
  };
}

function classicStage(game: Classic): Stage {
  return { kind: 'classic', game, agreed: [game.tricks, game.tricks], played: [true, true] };
}

function atFirstTie(game: Classic): Classic {
  return game.ending || game.last?.batailles ? game : atFirstTie(playUntil(game, game.tricks + 1));
}

/** One round in, with every line that a round can have. */
function busiestDuel(): Duel {
  const game = playForAbsent(startDuel({ ...TERMS, gear: [GEAR, GEAR], dice: SEED }));
  const healed = { item: sampleItem(), points: MAX_HEALTH, round: game.round };
  const mattered = GEAR.map((item) => ({ seat: 0, item }) as const);
  const fighters = bySeat((seat) => ({ ...game.fighters[seat], healed }));
  return { ...game, fighters, gloom: true, carried: game.blow, last: game.last && { ...game.last, mattered } };
}

export function sampleTables(language: Language): Record<string, Table> & { trick: Table } {
  const dealt = startClassic(TERMS.size, TERMS.order, SEED);
  const duel = busiestDuel();
  return {
    challenge: tableAt(language, 'duel', { kind: 'waiting', gear: GEAR }),
    'declined challenge': tableAt(language, 'duel', { kind: 'closed', why: 'declined' }),
    trick: tableAt(language, 'classic', classicStage(atFirstTie(dealt))),
    'end of a game': tableAt(language, 'classic', classicStage(playUntil(dealt, TRICK_LIMIT)), 0),
    duel: tableAt(language, 'duel', { kind: 'duel', game: duel }),
    match: { ...tableAt(language, 'duel', { kind: 'duel', game: duel }), origin: { kind: TOURNAMENT_KIND, id: null } },
    'end of a duel': tableAt(
      language,
      'duel',
      { kind: 'duel', game: { ...duel, ending: { winner: 0, reason: 'knockout' } } },
      0,
    ),
  };
}
