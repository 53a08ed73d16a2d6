import { small } from '../../../src/discord/markdown.ts';
import { ID, route } from '../../../src/discord/route.ts';
import { button, type Button, type Maybe } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { OPPONENT_IDS, type OpponentId } from '../../../src/war/rules/duel/opponents.ts';
import type { Outcome, Table } from '../../../src/war/tables/table-rules.ts';

// What a duel of the adventure adds to its table. /aventure answers these buttons.

export const adventureRoutes = {
  again: route('adventure-again', { tableId: ID }),
  next: route('adventure-next', {}),
};

function isLast(opponent: OpponentId): boolean {
  return opponent === OPPONENT_IDS.at(-1);
}

export function opponentLine({ adventure }: Texts, opponent: OpponentId): string {
  return small(adventure.atTable(OPPONENT_IDS.indexOf(opponent) + 1, adventure.opponents[opponent].line));
}

export function lessonLine({ adventure }: Texts, opponent: OpponentId, { winner }: Outcome): Maybe<string> {
  if (winner !== 0) return `💡 ${adventure.opponents[opponent].lesson}`;
  return isLast(opponent) && adventure.finished;
}

export function onwardButton(t: Texts, { id: tableId }: Table, opponent: OpponentId, { winner }: Outcome): Button {
  if (winner === 0 && !isLast(opponent)) return button(t.adventure.next, adventureRoutes.next.id({}), 'primary');
  return button(winner === 0 ? t.war.rematch : t.adventure.again, adventureRoutes.again.id({ tableId }), 'primary');
}
