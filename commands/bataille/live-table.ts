import { picture } from '../../src/discord/view.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import type { LiveKind, Snapshot } from '../../src/live/live-kind.ts';
import { closeUnposted } from '../../src/war/tables/deadline-service.ts';
import { isReadable, type StoredTable, type Table } from '../../src/war/tables/table-rules.ts';
import { findTable, TABLE_KIND } from '../../src/war/tables/table-store.ts';
import type { Dependencies } from '../dependencies.ts';
import { optionalPicture } from '../pictures.ts';
import { sceneOf, tableView, unreadableView } from './views/table.ts';

/** A table's message. */
export function liveTable({ games, painter, log }: Dependencies): LiveKind<StoredTable | undefined> {
  return {
    name: TABLE_KIND,
    load: findTable,
    async view(table, withPictures) {
      if (!table || !isReadable(table)) return unreadableView();
      const scene = withPictures ? sceneOf(TEXTS[table.language], table) : undefined;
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
