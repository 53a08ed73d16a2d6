import {
  button,
  card,
  divider,
  row,
  section,
  text,
  type Maybe,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { TRICK_LIMIT } from '../../../src/limits/war.ts';
import { awaitedSeats } from '../../../src/war/modes/classic-rules.ts';
import type { StageOf } from '../../../src/war/modes/stage-rules.ts';
import { bySeat, otherSeat, SEATS, type Card, type Pair } from '../../../src/war/rules/cards.ts';
import { startClassic, type Classic, type Trick } from '../../../src/war/rules/classic.ts';
import type { Outcome, Table } from '../../../src/war/tables/table-rules.ts';
import { routes } from '../routes.ts';
import { footer, heading, payoutLines, rematchButton, resignButton } from './frame.ts';
import { boldNames, cardLabel, cardName } from './names.ts';

function faceUpPairs({ laid }: Trick): Pair<Card>[] {
  return laid[0].flatMap((first, position): Pair<Card>[] => {
    const second = laid[1][position];
    return position % 2 === 0 && second ? [[first, second]] : [];
  });
}

function trickLines(t: Texts, names: Pair<string>, { tricks, last }: Classic): Maybe<string>[] {
  if (!last) return [`${t.war.dealt}.`];
  const pairs = faceUpPairs(last);
  const deciding = pairs[last.batailles];
  return [
    `**${t.war.trick(tricks)}**`,
    ...pairs.slice(0, last.batailles).map(([first, second]) => t.war.tied(cardName(t, first), cardName(t, second))),
    ...SEATS.map((seat) => deciding && t.war.turnsUp(names[seat], cardName(t, deciding[seat]))),
    last.winner !== null && t.war.takes(names[last.winner], 2 * last.laid[0].length),
  ];
}

function verdict({ war }: Texts, names: Pair<string>, { tricks, ending }: Classic, { winner }: Outcome): string {
  if (ending?.reason === 'unplayed') return war.unplayed;
  if (winner === null) return war.draw(tricks, ending?.reason === 'ranOut' ? war.bothRanOut : war.evenPiles);
  const loser = names[otherSeat(winner)];
  if (tricks === 0) return war.winsAtOnce(names[winner], loser);
  return war.wins(names[winner], tricks, ending ? war.winReasons[ending.reason](loser) : war.resigned(loser));
}

export function classicView(t: Texts, table: Table, stage: StageOf<'classic'>, picture: Part): View {
  const { war } = t;
  const { id: tableId, outcome } = table;
  const { game } = stage;
  const names = boldNames(t, table);
  const piles = `🃏 ${SEATS.map((seat) => war.pile(names[seat], game.piles[seat].length)).join(' · ')}`;
  const top = [heading(t, table), picture, text(...trickLines(t, names, game), piles), divider()];
  if (outcome) {
    return card(
      'good',
      ...top,
      text(verdict(t, names, game, outcome), ...payoutLines(t, table, outcome)),
      row(button(war.showDeal, routes.deal.id({ tableId }))),
      row(rematchButton(t, table), button(war.tryDuel, routes.sequel.id({ tableId, kind: 'duel' }))),
    );
  }
  const agreeTo = (more: number): string => routes.agree.id({ tableId, shown: game.tricks, more });
  return card(
    'plain',
    ...top,
    section(text(war.awaited(t.common.list(awaitedSeats(stage).map((seat) => names[seat])))), resignButton(t, table)),
    row(button(war.play, agreeTo(1), 'primary'), button('×10', agreeTo(10)), button(war.playAll, agreeTo(TRICK_LIMIT))),
    footer(t, table, stage.played.includes(true) ? war.playsItself : war.voidsItself),
  );
}

export function dealView(t: Texts, table: Table): View {
  const { piles } = startClassic(table.terms.size, table.terms.order, table.seed);
  const names = boldNames(t, table);
  const hands = bySeat((seat) => text(names[seat], piles[seat].map((each) => cardLabel(t, each)).join(' ')));
  return card('plain', text(t.war.deal), ...hands);
}
