import { card, picture, text, type Part, type View } from '../../src/core/discord/view.ts';
import { LANGUAGES, type Language } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { LiveKind, Snapshot } from '../../src/core/live/messages.ts';
import type { Picture } from '../../src/pictures/picture.ts';
import { bySeat, SEATS } from '../../src/war/cards.ts';
import { historyOf, startClassic, type Classic } from '../../src/war/classic.ts';
import { GLOOM_PENALTY, seatsInGloom } from '../../src/war/duel.ts';
import type { GameKind, GameStages } from '../../src/war/modes.ts';
import { closeUnposted, enforceDeadline, extendDeadlines } from '../../src/war/moves.ts';
import { findTable, overdueTables, TABLE_KIND } from '../../src/war/store.ts';
import { isReadable, type GameOptions, type Outcome, type StoredTable, type Table } from '../../src/war/table.ts';
import { optionalPicture, type Dependencies } from '../feature.ts';
import { duelView } from './duel-views.ts';
import { duelTexts, warTexts } from './texts.ts';
import { cardName, challengeView, classicView, closedView, plainNames } from './views.ts';

/** What to paint for a table, and its alternative text. */
interface Scene {
  readonly picture: Picture;
  readonly description: string;
}

function trickScene(language: Language, table: Table, { tricks, last, piles }: Classic): Scene {
  const war = warTexts[language];
  const names = plainNames(language, table);
  const caption = last ? `${war.trick(tricks)}${last.batailles > 0 ? ` · ${war.tie}` : ''}` : war.dealt;
  const players = bySeat((seat) => ({ name: names[seat], pile: piles[seat].length, laid: last?.laid[seat] ?? [] }));
  const sides = players.map(({ name, pile, laid }) => {
    const shown = laid.findLast((_, position) => position % 2 === 0);
    return `${war.pile(name, pile)}${shown ? `, ${cardName(language, shown)}` : ''}`;
  });
  return {
    picture: { kind: 'classic', letters: war.letters, caption, players, winner: last?.winner ?? null },
    description: [caption, ...sides].join(' · '),
  };
}

function curveScene(language: Language, table: Table, { tricks }: Classic, { winner }: Outcome): Scene {
  const war = warTexts[language];
  const names = plainNames(language, table);
  const history = historyOf(startClassic(table.terms.size, table.terms.order, table.seed), tricks);
  const words = { tricks: war.tricks(tricks), batailles: war.batailles(history.batailles.length) };
  return {
    picture: { kind: 'curve', words, names, ...history, winner },
    description: war.curve(...names, tricks, history.batailles.length),
  };
}

function classicScene(language: Language, table: Table, { game }: GameStages['classic']): Scene {
  return table.outcome && game.tricks > 0
    ? curveScene(language, table, game, table.outcome)
    : trickScene(language, table, game);
}

function duelScene(language: Language, table: Table, { game }: GameStages['duel']): Scene {
  const { scale, round, blow, fighters, last } = game;
  const inGloom = table.outcome ? [] : seatsInGloom(game);
  const duel = duelTexts[language];
  const { outcome } = table;
  const names = plainNames(language, table);
  const result = outcome
    ? [
        outcome.winner === null
          ? duel.words.draw
          : warTexts[language].turnsUp(duel.words.victory, names[outcome.winner]),
      ]
    : [];
  const sides = SEATS.map((seat) => {
    const { health, hand } = fighters[seat];
    return `${warTexts[language].turnsUp(names[seat], duel.health(health, scale.maxHealth))}, ${hand.map((card) => cardName(language, card)).join(', ')}`;
  });
  return {
    picture: {
      kind: 'duel',
      letters: warTexts[language].letters,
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

interface GameViews<Playing> {
  view(language: Language, table: Table, stage: Playing, picture: Part): View;
  scene(language: Language, table: Table, stage: Playing): Scene;
}

const GAME_VIEWS: { readonly [Kind in GameKind]: GameViews<GameStages[Kind]> } = {
  classic: { view: classicView, scene: classicScene },
  duel: { view: duelView, scene: duelScene },
};

function viewsOf<Kind extends GameKind>({ kind }: { kind: Kind }): GameViews<GameStages[Kind]> {
  return GAME_VIEWS[kind];
}

export function sceneOf(language: Language, table: Table): Scene | undefined {
  const { stage } = table;
  return 'game' in stage ? viewsOf(stage).scene(language, table, stage) : undefined;
}

/** In the language of whoever opened the table. The text says all that the picture does. */
export function tableView(table: Table, picture?: Part): View {
  const language = table.language;
  const { stage } = table;
  if ('game' in stage) return viewsOf(stage).view(language, table, stage, picture);
  return stage.kind === 'waiting' ? challengeView(language, table, stage) : closedView(language, table, stage);
}

/** Its language was lost with the rest. */
function unreadableView(): View {
  return card('quiet', ...LANGUAGES.map((language) => text(warTexts[language].unreadable)));
}

/** A table's message. */
export function liveTable({ games, painter, log }: Dependencies): LiveKind<StoredTable | undefined> {
  return {
    name: TABLE_KIND,
    load: findTable,
    async view(table, withPictures) {
      if (!table || !isReadable(table)) return unreadableView();
      const scene = withPictures ? sceneOf(table.language, table) : undefined;
      const file = await optionalPicture({ painter, log }, scene?.picture);
      return scene && file
        ? { ...tableView(table, picture(file, scene.description)), files: [file] }
        : tableView(table);
    },
    // A game whose message was deleted goes on to its end, or deleting it would save a loser's stake.
    onLost: async (context, id, why) => (why === 'neverPosted' ? closeUnposted({ ...context, games }, id) : undefined),
  };
}

export function snapshotOf(kind: LiveKind<StoredTable | undefined>, table: Table): Snapshot<StoredTable | undefined> {
  return { kind, subjectId: table.id, version: table.version, subject: table };
}

export function deadlineJob(games: GameOptions): Job {
  return {
    name: 'table-deadlines',
    everyMs: 1000,
    atOnce: 4,
    afterOutage: (context) => extendDeadlines({ ...context, games }, context.shards),
    due: async ({ db, now, shards }, limit) =>
      (await overdueTables(db, now, shards, limit)).map((table): Task => ({
        id: table.id,
        run: (context) => enforceDeadline({ ...context, games }, table),
      })),
  };
}
