import { inRealm, type RealmWork } from '../../character/access.ts';
import type { TooPoor } from '../../character/carrying.ts';
import type { Member } from '../../character/character.ts';
import type { Place } from '../../character/realm.ts';
import type { Context } from '../../storage/context.ts';
import { findTable } from './store.ts';
import type { Table } from './table.ts';

/** Who clicked, and on which table's message. */
export interface Click {
  readonly place: Place;
  readonly member: Member;
  readonly tableId: string;
  readonly messageId: string;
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

export type Turn = Shown | TableRefusal;

export function shown(table: Table): Shown {
  return { kind: 'shown', table };
}

export function atTable(
  context: Context,
  click: Click,
  act: (work: RealmWork, table: Table) => Promise<Turn>,
): Promise<Turn> {
  return inRealm<Turn>(context, click.place, async (work) => {
    const table = await findTable(work.tx, click.place.id, click.tableId);
    // A crash may have come between posting the message and noting its id.
    const messageId = table?.messageId ?? click.messageId;
    return table && messageId === click.messageId ? act(work, { ...table, messageId }) : { kind: 'noTable' };
  });
}
