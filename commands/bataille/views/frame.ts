import type { Item } from '../../../src/character/items.ts';
import { small } from '../../../src/discord/markdown.ts';
import { button, text, type Button, type Maybe, type Part } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { SEATS } from '../../../src/war/cards.ts';
import { isOver, type Outcome, type Table } from '../../../src/war/tables/table.ts';
import { briefName, effectText } from '../../character/item-text.ts';
import { routes } from '../routes.ts';
import { boldNames } from './names.ts';

// The parts that every kind of table shares.

export function heading({ war }: Texts, table: Table): Part {
  const { mode, size, order, stake } = table.terms;
  return text(
    war.titles[mode],
    small(`${war.cards(size)} · ${war.orders[order]}`),
    stake > 0 && !isOver(table) && war.stake(stake),
  );
}

export function gearText(t: Texts, gear: readonly Item[]): string {
  const described = gear.map((item) => briefName(t, item) + (item.effect ? ` (${effectText(t, item.effect)})` : ''));
  return described.join(', ') || t.duel.noGear;
}

export function payoutLines(t: Texts, table: Table, { winner, rewards }: Outcome): Maybe<string>[] {
  const { stake } = table.terms;
  const names = boldNames(t, table);
  const paid = SEATS.flatMap((seat) => (rewards[seat] === null ? [] : t.war.rewarded(names[seat], rewards[seat])));
  return [
    stake > 0 && (winner === null ? t.war.stakesReturned : t.war.takesStakes(names[winner], 2 * stake)),
    paid.length > 0 && `🎁 ${paid.join(' · ')}`,
  ];
}

export function resignButton(t: Texts, { id: tableId }: Table): Button {
  return button(t.war.resign, routes.resign.id({ tableId }), 'danger');
}

export function rematchButton(t: Texts, { id: tableId }: Table): Button {
  return button(t.war.rematch, routes.sequel.id({ tableId, kind: 'rematch' }), 'primary');
}
