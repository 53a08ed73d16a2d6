import type { Texts } from '../../../src/i18n/index.ts';
import type { Picture } from '../../../src/pictures/picture.ts';
import { bySeat, SEATS } from '../../../src/war/cards.ts';
import { historyOf, startClassic, type Classic } from '../../../src/war/classic.ts';
import { MAX_HEALTH } from '../../../src/war/duel/numbers.ts';
import type { Duel } from '../../../src/war/duel/state.ts';
import type { Outcome, Table } from '../../../src/war/tables/table.ts';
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

function duelScene(t: Texts, table: Table, { round, blow, gloom, fighters, last }: Duel): Scene {
  const { duel } = t;
  const { outcome } = table;
  const names = plainNames(t, table);
  const sides = SEATS.map((seat) => {
    const { health, hand } = fighters[seat];
    return `${t.war.turnsUp(names[seat], duel.health(health))}, ${hand.map((card) => cardName(t, card)).join(', ')}`;
  });
  return {
    picture: {
      kind: 'duel',
      letters: t.war.letters,
      words: { ...duel.words, round: duel.round(round), last: duel.round(last?.round ?? round) },
      maxHealth: MAX_HEALTH,
      fighters: bySeat((seat) => {
        const { health, mana, hand, choice } = fighters[seat];
        return { name: names[seat], health, mana, hand, ready: !outcome && choice !== undefined };
      }),
      blow,
      gloom,
      last,
      ending: outcome && {
        winner: outcome.winner,
        caption: outcome.winner === null ? duel.words.draw : duel.words.victory,
      },
    },
    description: [duel.round(round), ...sides].join(' · '),
  };
}

export function sceneOf(t: Texts, table: Table): Scene | undefined {
  const { stage, outcome } = table;
  if (stage.kind === 'duel') return duelScene(t, table, stage.game);
  if (stage.kind !== 'classic') return undefined;
  return outcome && stage.game.tricks > 0
    ? curveScene(t, table, stage.game, outcome)
    : trickScene(t, table, stage.game);
}
