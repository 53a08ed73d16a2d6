import { characterFor, type RealmWork } from '../../character/access.ts';
import { unstowed } from '../../character/carrying.ts';
import { updateCharacter } from '../../character/character-store.ts';
import type { Seat } from '../cards.ts';
import {
  choose,
  heal,
  healingItems,
  healingRefusal,
  type ChoiceRefusal,
  type HealingRefusal,
  type Move,
} from '../duel/rules.ts';
import { agreeing, duelStage } from './play.ts';
import { isOver, seatOf, type Table, type TableContext } from './table.ts';
import { leave, moveOn } from './transitions.ts';
import { atTable, shown, type Click, type Turn } from './turn.ts';

function asPlayer(
  context: TableContext,
  click: Click,
  act: (work: RealmWork, table: Table, seat: Seat) => Promise<Turn>,
): Promise<Turn> {
  return atTable(context, click, async (work, table) => {
    const seat = seatOf(table, click.member.id);
    if (seat === undefined) return { kind: 'outsider' };
    return isOver(table) || table.stage.kind === 'waiting' ? shown(table) : act(work, table, seat);
  });
}

export function agree(context: TableContext, click: Click, shownTrick: number, more: number): Promise<Turn> {
  return asPlayer(context, click, async (work, table, seat) => {
    const stage = table.stage.kind === 'classic' && agreeing(table.stage, seat, shownTrick, more);
    return shown(stage ? await moveOn(work, table, stage, context.moveMs) : table);
  });
}

export function resign(context: TableContext, click: Click): Promise<Turn> {
  return asPlayer(context, click, async (work, table, seat) => shown(await leave(work, table, seat)));
}

function refusing(table: Table, { kind }: ChoiceRefusal | HealingRefusal): Turn {
  switch (kind) {
    case 'already-chosen':
      return { kind: 'alreadyChosen' };
    case 'no-mana':
      return { kind: 'noMana' };
    case 'already-healed':
      return { kind: 'alreadyHealed' };
    case 'full-health':
      return { kind: 'fullHealth' };
    case 'no-healing-item':
      return { kind: 'nothingToHealWith' };
    default:
      return shown(table);
  }
}

/** `owner` is the seat whose hand the clicked card is in. */
export function playCard(context: TableContext, click: Click, owner: Seat, move: Move): Promise<Turn> {
  return asPlayer(context, click, async (work, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    if (owner !== seat) return { kind: 'notYourCards' };
    const game = choose(table.stage.game, seat, move);
    return 'kind' in game
      ? refusing(table, game)
      : shown(await moveOn(work, table, duelStage(table, game), context.moveMs));
  });
}

/** Uses the best healing item that the fighter came with and still has, and takes it from their real bag. */
export function healFighter(context: TableContext, click: Click): Promise<Turn> {
  return asPlayer(context, click, async (work, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    const refusal = healingRefusal(table.stage.game, seat);
    if (refusal) return refusing(table, refusal);
    const character = await characterFor(work, click.member);
    const [possession] = healingItems(table.stage.game, seat).flatMap(({ id }) =>
      character.bag.filter(({ item }) => item.id === id),
    );
    if (!possession) return { kind: 'nothingToHealWith' };
    const game = heal(table.stage.game, seat, possession.item);
    if ('kind' in game) return refusing(table, game);
    await updateCharacter(work.tx, character, unstowed(character, possession.id));
    return shown(await moveOn(work, table, { kind: 'duel', game }, context.moveMs));
  });
}
