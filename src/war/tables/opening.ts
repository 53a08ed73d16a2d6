import { inRealm, type RealmWork } from '../../character/access.ts';
import type { Member } from '../../character/character.ts';
import type { Place } from '../../character/realm.ts';
import { newId } from '../../storage/ids.ts';
import { otherSeat } from '../cards.ts';
import { seedDice } from '../dice.ts';
import { firstStage, gearForBot } from './play.ts';
import { takeSeat } from './seating.ts';
import { moveStakes } from './settlement.ts';
import { amendTable, findTable, insertTable } from './store.ts';
import {
  isOver,
  memberIdOf,
  seatOf,
  type House,
  type Player,
  type Table,
  type TableContext,
  type Terms,
} from './table.ts';
import { reaching } from './transitions.ts';
import { atTable, shown, type Click, type TableRefusal, type Turn } from './turn.ts';

/** Where the new table's message is about to be posted, and in which language. */
export interface Posting {
  readonly language: Table['language'];
  readonly mayAttach: boolean;
  readonly channelId: string;
  readonly token: string;
}

export interface Challenge {
  readonly host: Member;
  readonly opponent: Player;
  readonly terms: Terms;
}

function refusalOf({ isServer }: Place, { host, opponent, terms }: Challenge): TableRefusal | undefined {
  const isMember = opponent.kind === 'member';
  if (memberIdOf(opponent) === host.id) return { kind: 'againstOneself' };
  if (opponent.kind === 'erased') return { kind: 'opponentGone' };
  if (isMember && terms.mode === 'simulation') return { kind: 'opponentInSimulation' };
  if (isMember && !isServer) return { kind: 'membersInServersOnly' };
  if (!Number.isSafeInteger(terms.stake) || terms.stake < 0) return { kind: 'badStake' };
  const noMemberCanPlay = opponent.kind === 'bot' || terms.mode === 'simulation' || !isServer;
  return terms.stake > 0 && noMemberCanPlay ? { kind: 'stakeNeedsMember' } : undefined;
}

async function open(work: RealmWork, house: House, challenge: Challenge, posting: Posting): Promise<Turn> {
  const { place, catalogue } = work.realm;
  const { terms } = challenge;
  const host = refusalOf(place, challenge) ?? (await takeSeat(work, challenge.host, terms));
  if (host.kind !== 'seated') return host;

  const opponent: Player = terms.mode === 'simulation' ? { kind: 'bot' } : challenge.opponent;
  const waiting: Table = {
    format: 1,
    id: newId(),
    place,
    version: 1,
    language: posting.language,
    mayAttach: posting.mayAttach,
    channelId: posting.channelId,
    messageId: null,
    terms,
    seed: seedDice(house.random()),
    players: [host.player, opponent],
    stage: { kind: 'waiting', gear: host.gear },
    deadline: work.now + house.challengeMs,
  };
  await moveStakes(work, waiting, 0, -1, 'stake');
  const table =
    opponent.kind === 'bot'
      ? await reaching(
          work,
          waiting,
          firstStage(waiting, [host.gear, gearForBot(waiting, host.gear, catalogue)]),
          house.moveMs,
        )
      : waiting;
  await insertTable(work.tx, work.now, table, posting.token);
  return shown(table);
}

export function openTable(context: TableContext, place: Place, challenge: Challenge, posting: Posting): Promise<Turn> {
  return inRealm(context, place, (work) => open(work, context, challenge, posting));
}

/** A new challenge from a finished table, to the same opponent: on the same terms, or as a duel with no stake. */
export function openSequel(
  context: TableContext,
  click: Click,
  kind: 'rematch' | 'duel',
  posting: Posting,
): Promise<Turn> {
  return atTable(context, click, async (work, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    // A double click, or both players at once, must not open two tables and take two stakes.
    const running = table.sequelId ? await findTable(work.tx, table.place.id, table.sequelId) : table;
    if (running && !isOver(running)) return { kind: 'sequelOpen', tables: [running] };

    const terms: Terms = kind === 'duel' ? { ...table.terms, mode: 'duel', stake: 0 } : table.terms;
    const turn = await open(
      work,
      context,
      { host: click.member, opponent: table.players[otherSeat(seat)], terms },
      posting,
    );
    if (turn.kind === 'shown') await amendTable(work.tx, { ...table, sequelId: turn.table.id });
    return turn;
  });
}
