import type { Part, View } from '../../../src/discord/view.ts';
import { TEXTS } from '../../../src/i18n/index.ts';
import type { Table } from '../../../src/war/tables/table.ts';
import { challengeView, closedView } from './challenge.ts';
import { classicView } from './classic.ts';
import { duelView } from './duel.ts';

/** In the language of whoever opened the table. The text says all that the picture does. */
export function tableView(table: Table, picture?: Part): View {
  const t = TEXTS[table.language];
  const { stage } = table;
  switch (stage.kind) {
    case 'waiting':
      return challengeView(t, table, stage);
    case 'closed':
      return closedView(t, table, stage);
    case 'classic':
      return classicView(t, table, stage, picture);
    case 'duel':
      return duelView(t, table, stage.game, picture);
  }
}
