import { withoutItem } from '../../character/bag-rules.ts';
import { characterFor, saveCharacter } from '../../character/character-service.ts';
import { duelStage } from '../modes/duel-rules.ts';
import { opponentAt } from '../modes/stage-rules.ts';
import type { Seat } from '../rules/cards.ts';
import {
  choose,
  heal,
  healingItems,
  healingRefusal,
  type ChoiceRefusal,
  type HealingRefusal,
  type Move,
} from '../rules/duel/moves.ts';
import { asPlayer, shown, type Click, type TableResult } from './click-service.ts';
import { followBag } from './gear-service.ts';
import type { TableContext } from './table-context.ts';
import type { Table } from './table-rules.ts';
import { moveOn } from './transition-service.ts';

function refusing(table: Table, { kind }: ChoiceRefusal | HealingRefusal): TableResult {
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
export function playCard(context: TableContext, click: Click, owner: Seat, move: Move): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    if (owner !== seat) return { kind: 'notYourCards' };
    const game = choose(table.stage.game, seat, move);
    return 'kind' in game ? refusing(table, game) : shown(await moveOn(context, table, duelStage(table, game)));
  });
}

/** Uses the best healing item that the fighter came with and still has, and takes it from their real bag. */
export function healFighter(context: TableContext, click: Click): Promise<TableResult> {
  return asPlayer(context, click, async (context, table, seat) => {
    if (table.stage.kind !== 'duel') return shown(table);
    const refusal = healingRefusal(table.stage.game, seat);
    if (refusal) return refusing(table, refusal);
    const character = await characterFor(context, click.member);
    const [possession] = healingItems(table.stage.game, seat).flatMap(({ id }) =>
      character.bag.filter(({ item }) => item.id === id),
    );
    if (!possession) {
      await followBag(context, click.member.id);
      return { kind: 'nothingToHealWith' };
    }
    const game = heal(table.stage.game, seat, possession.item);
    if ('kind' in game) return refusing(table, game);
    // Losing in the adventure costs nothing, not even a potion.
    if (!opponentAt(table)) await saveCharacter(context, character, withoutItem(character, possession.id));
    const healed = await moveOn(context, table, { kind: 'duel', game });
    // The member may have brought the same item to other tables.
    await followBag(context, click.member.id);
    return shown(healed);
  });
}
