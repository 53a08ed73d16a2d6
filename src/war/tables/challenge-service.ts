import { loadCatalogue } from '../../character/catalogue-store.ts';
import { firstStage, gearForBot } from '../modes/mode-rules.ts';
import { atTable, shown, type Click, type TableRefusal, type TableResult } from './click-service.ts';
import { takeSeat } from './seat-service.ts';
import { takeStake } from './stake-service.ts';
import type { TableContext } from './table-context.ts';
import { seatOf, type Table } from './table-rules.ts';
import { amendTable } from './table-store.ts';
import { leave, moveOn } from './transition-service.ts';

export const ANSWERS = ['accept', 'decline', 'cancel', 'bot'] as const;
export type Answer = (typeof ANSWERS)[number];

function refusalOf(table: Table, memberId: string, answer: Answer): TableRefusal | undefined {
  const seat = seatOf(table, memberId);
  const isOpenToAll = table.players[1].kind === 'anyone';
  if (seat === undefined && 'game' in table.stage) return { kind: 'outsider' };
  if (answer === 'accept' && isOpenToAll) return seat === 0 ? { kind: 'ownTable' } : undefined;
  if (answer === 'accept' || answer === 'decline') return seat === 1 ? undefined : { kind: 'notTheChallenged' };
  if (seat !== 0) return { kind: 'notTheChallenger' };
  return answer === 'bot' && table.terms.stake > 0 ? { kind: 'stakeNeedsMember' } : undefined;
}

/** Of two answers that cross, the first to take the lock counts and the other only redraws. */
export function answerChallenge(context: TableContext, click: Click, answer: Answer): Promise<TableResult> {
  return atTable(context, click, async (context, table) => {
    const refusal = refusalOf(table, click.member.id, answer);
    if (refusal) return refusal;
    const { stage, players, terms } = table;
    if (stage.kind !== 'waiting' || (answer === 'bot' && players[1].kind !== 'anyone')) return shown(table);
    if (answer === 'cancel' || answer === 'decline')
      return shown(await leave(context, table, answer === 'cancel' ? 0 : 1));

    const guest =
      answer === 'bot'
        ? ({
            kind: 'seated',
            player: { kind: 'bot' },
            gear: gearForBot(table, stage.gear, await loadCatalogue(context.tx, table.place)),
          } as const)
        : await takeSeat(context, click.member, terms);
    if (guest.kind !== 'seated') return guest;
    const full = await takeStake(context, { ...table, players: [players[0], guest.player] }, 1);
    await amendTable(context.tx, full);
    return shown(await moveOn(context, full, firstStage(full, [stage.gear, guest.gear])));
  });
}
