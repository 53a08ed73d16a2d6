import { card, text, type Part, type View } from '../../../src/discord/view.ts';
import { TEXTS, type Texts } from '../../../src/i18n/index.ts';
import type { GameKind, GameStages } from '../../../src/war/modes/stage-rules.ts';
import type { Table } from '../../../src/war/tables/table-rules.ts';
import { challengeView, closedView } from './challenge.ts';
import { classicView } from './classic.ts';
import { duelView } from './duel.ts';
import { classicScene, duelScene, type Scene } from './scenes.ts';

interface GameViews<Playing> {
  view(t: Texts, table: Table, stage: Playing, picture: Part): View;
  scene(t: Texts, table: Table, stage: Playing): Scene;
}

const GAME_VIEWS: { readonly [Kind in GameKind]: GameViews<GameStages[Kind]> } = {
  classic: { view: classicView, scene: classicScene },
  duel: { view: duelView, scene: duelScene },
};

function viewsOf<Kind extends GameKind>({ kind }: { kind: Kind }): GameViews<GameStages[Kind]> {
  return GAME_VIEWS[kind];
}

export function sceneOf(t: Texts, table: Table): Scene | undefined {
  const { stage } = table;
  return 'game' in stage ? viewsOf(stage).scene(t, table, stage) : undefined;
}

/** In the language of whoever opened the table. The text says all that the picture does. */
export function tableView(table: Table, picture?: Part): View {
  const t = TEXTS[table.language];
  const { stage } = table;
  if ('game' in stage) return viewsOf(stage).view(t, table, stage, picture);
  return stage.kind === 'waiting' ? challengeView(t, table, stage) : closedView(t, table, stage);
}

/** Its language was lost with the rest. */
export function unreadableView(): View {
  return card('quiet', ...Object.values(TEXTS).map(({ war }) => text(war.unreadable)));
}
