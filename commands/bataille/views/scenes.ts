import type { Texts } from '../../../src/i18n/index.ts';
import { GLOOM_PENALTY } from '../../../src/limits/war.ts';
import type { Picture } from '../../../src/pictures/picture.ts';
import type { GameStages } from '../../../src/war/modes/stage-rules.ts';
import { bySeat, SEATS } from '../../../src/war/rules/cards.ts';
import { historyOf, startClassic, type Classic } from '../../../src/war/rules/classic.ts';
import { seatsInGloom } from '../../../src/war/rules/duel/round.ts';
import type { Outcome, Table } from '../../../src/war/tables/table-rules.ts';
import { cardName, plainNames } from './names.ts';

/** What to paint for a table, and its alternative text. */
export interface Scene {
  readonly picture: Picture;
  readonly description: string;
}

function trickScene(t: Texts, table: Table, { tricks, last, piles }: Classic): Scene {
  const { war } = t;
  const names = plainNames(t, table);
  const caption = last ? `${war.trick(tricks)}${last.batailles > 0 ? ` · ${war.tie}` : ''}` : war.dealt;
  const players = bySeat((seat) => ({ name: names[seat], pile: piles[seat].length, laid: last?.laid[seat] ?? [] }));
  const sides = players.map(({ name, pile, laid }) => {
    const shown = laid.findLast((_, position) => position % 2 === 0);
    return `${war.pile(name, pile)}${shown ? `, ${cardName(t, shown)}` : ''}`;
  });
  return {
    picture: { kind: 'classic', letters: war.letters, caption, players, winner: last?.winner ?? null },
    description: [caption, ...sides].join(' · '),
  };
}

function curveScene(t: Texts, table: Table, { tricks }: Classic, { winner }: Outcome): Scene {
  const { war } = t;
  const names = plainNames(t, table);
  const history = historyOf(startClassic(table.terms.size, table.terms.order, table.seed), tricks);
  const words = { tricks: war.tricks(tricks), batailles: war.batailles(history.batailles.length) };
  return {
    picture: { kind: 'curve', words, names, ...history, winner },
    description: war.curve(...names, tricks, history.batailles.length),
  };
}

export function classicScene(t: Texts, table: Table, { game }: GameStages['classic']): Scene {
  return table.outcome && game.tricks > 0 ? curveScene(t, table, game, table.outcome) : trickScene(t, table, game);
}

export function duelScene(t: Texts, table: Table, { game }: GameStages['duel']): Scene {
  const { scale, round, blow, fighters, last } = game;
  const inGloom = table.outcome ? [] : seatsInGloom(game);
  const { duel } = t;
  const { outcome } = table;
  const names = plainNames(t, table);
  const result = outcome
    ? [outcome.winner === null ? duel.words.draw : t.war.turnsUp(duel.words.victory, names[outcome.winner])]
    : [];
  const sides = SEATS.map((seat) => {
    const { health, hand } = fighters[seat];
    return `${t.war.turnsUp(names[seat], duel.health(health, scale.maxHealth))}, ${hand.map((card) => cardName(t, card)).join(', ')}`;
  });
  return {
    picture: {
      kind: 'duel',
      letters: t.war.letters,
      words: { ...duel.words, round: duel.round(round), last: duel.round(last?.round ?? round) },
      maxHealth: scale.maxHealth,
      fighters: bySeat((seat) => {
        const { health, mana, hand, choice } = fighters[seat];
        const ready = !outcome && choice !== undefined;
        const penalty = inGloom.includes(seat) ? GLOOM_PENALTY : 0;
        return { name: names[seat], health, mana, hand, ready, penalty };
      }),
      blow,
      gloom: inGloom.length > 0,
      last,
      ending: outcome && {
        winner: outcome.winner,
        caption: outcome.winner === null ? duel.words.draw : duel.words.victory,
      },
    },
    description: [duel.round(round), ...result, ...sides].join(' · '),
  };
}
