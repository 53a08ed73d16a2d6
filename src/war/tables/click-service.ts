import type { TooPoor } from '../../character/bag-rules.ts';
import type { Member } from '../../character/character-rules.ts';
import type { Place } from '../../servers/realm-rules.ts';
import type { Seat } from '../rules/cards.ts';
import { ratingStatus } from './rating-service.ts';
import { withTables, type TableContext, type TableWriteContext } from './table-context.ts';
import { isOver, seatOf, type Table } from './table-rules.ts';
import { leave, loadTable } from './transition-service.ts';

/** Who clicked, and on which table's message. */
export interface Click {
  readonly place: Place;
  readonly member: Member;
  readonly tableId: string;
  /** Null for a press on a private message about the table. */
  readonly messageId: string | null;
}

export type TableRefusal =
  | {
      readonly kind:
        | 'noTable'
        | 'outsider'
        | 'notTheChallenger'
        | 'notTheChallenged'
        | 'ownTable'
        | 'againstOneself'
        | 'againstOtherBot'
        | 'membersInServersOnly'
        | 'opponentInSimulation'
        | 'opponentGone'
        | 'badStake'
        | 'stakeNeedsMember'
        | 'stakesOff'
        | 'notYourCards'
        | 'alreadyChosen'
        | 'noMana'
        | 'alreadyHealed'
        | 'fullHealth'
        | 'nothingToHealWith';
    }
  | { readonly kind: 'tooManyTables' | 'sequelOpen'; readonly tables: readonly Table[] }
  | TooPoor;

/** The table to draw. An outdated click gives it unchanged. */
export interface Shown {
  readonly kind: 'shown';
  readonly table: Table;
}

export type TableResult = Shown | TableRefusal;

export function shown(table: Table): Shown {
  return { kind: 'shown', table };
}

export function atTable<Other = never>(
  context: TableContext,
  click: Click,
  act: (context: TableWriteContext, table: Table) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return withTables<TableResult | Other>(context, click.place, async (locked) => {
    const table = await loadTable(locked, click.tableId);
    // A crash may have come between posting the message and noting its id.
    const messageId = table?.messageId ?? click.messageId;
    if (!table || (click.messageId !== null && messageId !== click.messageId)) return { kind: 'noTable' };
    return act({ drawsItself: true, ...locked }, { ...table, messageId });
  });
}

/** A press by one of the players of a game under way. Any other press on their table only shows it. */
export function asPlayer<Other = never>(
  context: TableContext,
  click: Click,
  act: (context: TableWriteContext, table: Table, seat: Seat) => Promise<TableResult | NoInfer<Other>>,
): Promise<TableResult | NoInfer<Other>> {
  return atTable<Other>(context, click, async (context, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    return isOver(table) || table.stage.kind === 'waiting' ? shown(table) : act(context, table, seat);
  });
}

/** A game that a player is about to give up, and whether that would move their rating. */
export interface Resignation {
  readonly kind: 'unconfirmed';
  readonly table: Table;
  readonly isRated: boolean;
}

/** The table stays as it is unless `isConfirmed` says otherwise. */
export function resign(
  context: TableContext,
  click: Click,
  isConfirmed: (resignation: Resignation) => boolean,
): Promise<TableResult | Resignation> {
  return asPlayer<Resignation>(context, click, async (context, table, seat) => {
    const isRated = (await ratingStatus(context, table)) === 'rated';
    const resignation = { kind: 'unconfirmed', table, isRated } as const;
    return isConfirmed(resignation) ? shown(await leave(context, table, seat)) : resignation;
  });
}
