import type { View } from '../../../src/discord/view.ts';
import type { I18n } from '../../../src/i18n/index.ts';
import { otherSeat } from '../../../src/war/rules/cards.ts';
import { seatOf, type Table } from '../../../src/war/tables/table-rules.ts';
import { isMatch } from '../../../src/war/tournaments/tournament-rules.ts';
import { confirmedView, type Question } from '../../confirmation.ts';
import { routes } from '../routes.ts';
import { boldNames } from './names.ts';

function opponentName({ t }: I18n, table: Table, memberId: string): string {
  return boldNames(t, table)[otherSeat(seatOf(table, memberId) ?? 0)];
}

export function resignQuestion(i18n: I18n, table: Table, memberId: string, isRated: boolean): Question {
  const { war, tournament } = i18n.t;
  const { id: tableId, terms } = table;
  return {
    id: routes.confirmResign.id({ tableId }),
    lines: [
      war.askResign(opponentName(i18n, table, memberId), terms.stake),
      isMatch(table) && tournament.resigningLosesMatch,
      isRated && war.resigningIsRated,
    ],
    facts: [tableId, terms.stake, Number(isRated)],
  };
}

/** The game may have ended some other way while the question waited. */
export function resignedView(i18n: I18n, table: Table, memberId: string): View {
  const { war } = i18n.t;
  const { outcome, terms } = table;
  const hasResigned = outcome?.resigned && outcome.winner !== seatOf(table, memberId);
  return confirmedView(i18n, [
    hasResigned ? war.youResigned(opponentName(i18n, table, memberId), terms.stake) : war.alreadyOver,
  ]);
}
