import { firstStage, gearForBot } from './play.ts';
import { takeSeat } from './seating.ts';
import { moveStakes } from './settlement.ts';
import { amendTable } from './store.ts';
import { seatOf, type Table, type TableContext } from './table.ts';
import { leave, moveOn } from './transitions.ts';
import { atTable, shown, type Click, type TableRefusal, type Turn } from './turn.ts';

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
export function answerChallenge(context: TableContext, click: Click, answer: Answer): Promise<Turn> {
  return atTable(context, click, async (work, table) => {
    const refusal = refusalOf(table, click.member.id, answer);
    if (refusal) return refusal;
    const { stage, players, terms } = table;
    if (stage.kind !== 'waiting' || (answer === 'bot' && players[1].kind !== 'anyone')) return shown(table);
    if (answer === 'cancel' || answer === 'decline')
      return shown(await leave(work, table, answer === 'cancel' ? 0 : 1));

    const guest =
      answer === 'bot'
        ? ({
            kind: 'seated',
            player: { kind: 'bot' },
            gear: gearForBot(table, stage.gear, work.realm.catalogue),
          } as const)
        : await takeSeat(work, click.member, terms);
    if (guest.kind !== 'seated') return guest;
    const full: Table = { ...table, players: [players[0], guest.player] };
    await amendTable(work.tx, full);
    await moveStakes(work, full, 1, -1, 'stake');
    return shown(await moveOn(work, full, firstStage(full, [stage.gear, guest.gear]), context.moveMs));
  });
}
