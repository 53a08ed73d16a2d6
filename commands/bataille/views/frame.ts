import type { Item } from '../../../src/character/item-rules.ts';
import { nameAndMention, small, timestamp } from '../../../src/discord/markdown.ts';
import { button, text, type Button, type Maybe, type Part } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { bySeat, SEATS, type Pair } from '../../../src/war/rules/cards.ts';
import { isOver, resultOf, type Outcome, type Table } from '../../../src/war/tables/table-rules.ts';
import { isMatch } from '../../../src/war/tournaments/tournament-rules.ts';
import { briefName, effectText } from '../../character/item-text.ts';
import { routes } from '../routes.ts';
import { boldNames } from './names.ts';

// The parts that every kind of table shares.

/** A match names its players with their mentions, without which the one who is waiting would not be notified. */
function matchLine(t: Texts, table: Table): string {
  const names = boldNames(t, table);
  const [first, second] = bySeat((seat) => {
    const player = table.players[seat];
    return player.kind === 'member' ? nameAndMention(player) : names[seat];
  });
  return small(t.tournament.match(t.tournament.versus(first, second)));
}

export function heading(t: Texts, table: Table): Part {
  const { war } = t;
  const { mode, size, order, stake } = table.terms;
  return text(
    war.titles[mode],
    small(`${war.cards(size)} · ${war.orders[order]}`),
    isMatch(table) && matchLine(t, table),
    stake > 0 && !isOver(table) && war.stake(stake),
  );
}

export function gearText(t: Texts, gear: readonly Item[]): string {
  const described = gear.map((item) => briefName(t, item) + (item.effect ? ` (${effectText(t, item.effect)})` : ''));
  return described.join(', ') || t.duel.noGear;
}

function ratingLines({ rating }: Texts, table: Table, names: Pair<string>, outcome: Outcome): Maybe<string>[] {
  const { rated, pastRatedLimit, winner } = outcome;
  if (!rated) return [pastRatedLimit && small(rating.pastLimit)];
  const changes = SEATS.filter((seat) => table.players[seat].kind === 'member').map((seat) => {
    const { from, to, isProvisional } = rated.changes[seat];
    return rating.change(names[seat], to, to < from ? `−${from - to}` : `+${to - from}`, isProvisional);
  });
  return [...changes, SEATS.every((seat) => resultOf(table, winner, seat) === 'loss') && small(rating.bothLeft)];
}

export function payoutLines(t: Texts, table: Table, outcome: Outcome): Maybe<string>[] {
  const { winner, rewards, botLimitOnly } = outcome;
  const { stake } = table.terms;
  const names = boldNames(t, table);
  const limit = botLimitOnly ? t.war.botLimitReached : t.war.limitReached;
  const paid = SEATS.flatMap((seat) => {
    const amount = rewards[seat];
    if (amount === null) return [];
    return amount > 0 ? t.war.rewarded(names[seat], amount) : limit(names[seat]);
  });
  return [
    stake > 0 && (winner === null ? t.war.stakesReturned : t.war.takesStakes(names[winner], 2 * stake)),
    paid.length > 0 && `🎁 ${paid.join(' · ')}`,
    ...ratingLines(t, table, names, outcome),
  ];
}

/** It ends a game's message, so that « Abandonner » is not on the last row, where « Accepter » and « Revanche » were. */
export function footer(t: Texts, { deadline }: Table, hint: string): Part {
  return deadline !== null && text(small(hint), small(t.war.deadline(timestamp(deadline))));
}

/** Never on the left, where the confirmation that it opens has « Confirmer ». */
export function resignButton(t: Texts, { id: tableId }: Table): Button {
  return button(t.war.resign, routes.resign.id({ tableId }), 'danger');
}

/** A tournament replays a drawn match itself, and a challenge would be taken for that. */
export function rematchButton(t: Texts, table: Table): Maybe<Button> {
  const isReplayed = isMatch(table) && table.outcome?.winner === null;
  return !isReplayed && button(t.war.rematch, routes.sequel.id({ tableId: table.id, kind: 'rematch' }), 'primary');
}
