// A table as a live message: which view and which picture each stage gets, and the job that enforces deadlines.

import { card, picture, text, type Part, type View } from '../../src/core/discord/view.ts';
import { LANGUAGES, type Language } from '../../src/core/i18n/language.ts';
import type { Job, Task } from '../../src/core/jobs/job.ts';
import type { LiveKind, LiveSnapshot } from '../../src/core/live/messages.ts';
import { bySeat } from '../../src/war/cards.ts';
import { historyOf, startClassic, type Classic } from '../../src/war/classic.ts';
import { closeUnpostedTable, enforceDeadline } from '../../src/war/moves.ts';
import { extendDeadlines, findOverdueTables, findTable, TABLE_KIND } from '../../src/war/store.ts';
import {
  isReadableTable,
  type GameOptions,
  type StoredTable,
  type Table,
  type TableOutcome,
} from '../../src/war/table.ts';
import type { Dependencies } from '../feature.ts';
import { optionalPicture } from '../pictures.ts';
import { duelView, tableDuelScene } from './duel-views.ts';
import { warTexts } from './texts.ts';
import { cardName, challengeView, classicView, closedTableView, playerNames, type Scene } from './views.ts';

export function liveTable({ games, painter, log }: Dependencies): LiveKind<StoredTable | undefined> {
  return {
    name: TABLE_KIND,
    load: findTable,
    async view(table, withPictures) {
      // The language is stored in the unreadable state, so the message is shown in every language.
      if (!table || !isReadableTable(table))
        return card('quiet', ...LANGUAGES.map((each) => text(warTexts[each].unreadable)));
      const scene = withPictures ? tableScene(table.language, table) : undefined;
      const file = await optionalPicture({ painter, log }, scene?.picture);
      if (!scene || !file) return tableView(table);
      return { ...tableView(table, picture(file, scene.description)), files: [file] };
    },
    // A game goes on if its message is deleted. Otherwise a losing player could delete it to get their stake back.
    onLost: async (context, id, why) =>
      why === 'neverPosted' ? closeUnpostedTable({ ...context, games }, id) : undefined,
    // Stakes and seats must not stay held for a table that may not exist. Closing it costs nobody anything.
    onUnconfirmed: (context, id) => closeUnpostedTable({ ...context, games }, id),
  };
}

export function tableSnapshot(
  kind: LiveKind<StoredTable | undefined>,
  table: Table,
): LiveSnapshot<StoredTable | undefined> {
  return { kind, subjectId: table.id, version: table.version, subject: table };
}

export function deadlineJob(games: GameOptions): Job {
  return {
    name: 'table-deadlines',
    everyMs: 1000,
    atOnce: 4,
    afterOutage: (context) => extendDeadlines({ ...context, games }, context.shards),
    due: async ({ db, now, shards }, limit) =>
      (await findOverdueTables(db, now, shards, limit)).map((table): Task => ({
        id: table.id,
        lane: table.economy.id,
        run: (context) => enforceDeadline({ ...context, games }, table),
      })),
  };
}

/** Uses the language of whoever opened the table. The picture is optional: the text gives the same information. */
export function tableView(table: Table, picture?: Part): View {
  const { stage } = table;
  if (stage.kind === 'waiting') return challengeView(table, stage);
  if (stage.kind === 'closed') return closedTableView(table, stage);
  return stage.kind === 'duel' ? duelView(table, stage.game, picture) : classicView(table, stage, picture);
}

// Pictures

export function tableScene(language: Language, table: Table): Scene | undefined {
  const { stage, outcome } = table;
  if (stage.kind === 'duel') return tableDuelScene(language, table, stage.game);
  if (stage.kind !== 'classic') return undefined;
  if (outcome && stage.game.tricks > 0) return curveScene(language, table, stage.game, outcome);
  return trickScene(language, table, stage.game);
}

function trickScene(language: Language, table: Table, { tricks, last, piles }: Classic): Scene {
  const t = warTexts[language];
  const names = playerNames(table, language);
  const caption = last ? `${t.trick(tricks)}${last.batailles > 0 ? ` · ${t.tie}` : ''}` : t.dealt;
  const players = bySeat((seat) => ({ name: names[seat], pile: piles[seat].length, laid: last?.laid[seat] ?? [] }));
  const sides = players.map(({ name, pile, laid }) => {
    const faceUp = laid.findLast((_, position) => position % 2 === 0);
    return `${t.pile(name, pile)}${faceUp ? `, ${cardName(language, faceUp)}` : ''}`;
  });
  return {
    picture: { kind: 'classic', letters: t.letters, caption, players, winner: last?.winner ?? null },
    description: [caption, ...sides].join(' · '),
  };
}

/** A finished classic game shows how the two piles rose and fell. */
function curveScene(language: Language, table: Table, { tricks }: Classic, { winner }: TableOutcome): Scene {
  const t = warTexts[language];
  const names = playerNames(table, language);
  const history = historyOf(startClassic(table.terms.size, table.terms.order, table.seed), tricks);
  const words = { tricks: t.tricks(tricks), batailles: t.batailles(history.batailles.length) };
  return {
    picture: { kind: 'curve', words, names, ...history, winner },
    description: t.curve(...names, tricks, history.batailles.length),
  };
}
