import { small, timestamp } from '../../../src/discord/markdown.ts';
import {
  button,
  card,
  divider,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { otherSeat, SEATS, type Pair, type Seat } from '../../../src/war/cards.ts';
import { MANA_BONUS } from '../../../src/war/duel/numbers.ts';
import { healingItems } from '../../../src/war/duel/rules.ts';
import type { Duel, Play, RoundReport } from '../../../src/war/duel/state.ts';
import type { Outcome, Table } from '../../../src/war/tables/table.ts';
import { briefName } from '../../character/item-text.ts';
import { routes } from '../routes.ts';
import { gearText, heading, payoutLines, rematchButton, resignButton } from './frame.ts';
import { boldNames, cardLabel } from './names.ts';

function roundLines(t: Texts, names: Pair<string>, report: RoundReport): Maybe<string>[] {
  const { duel } = t;
  const { round, gloom, plays, striker, damage, dodged, mattered } = report;
  const shown = ({ card: played, mana, score }: Play): string =>
    `${cardLabel(t, played)}${mana ? ' 💧' : ''}${mana || gloom ? ` (${score})` : ''}`;
  const blow =
    striker === null
      ? duel.tie
      : dodged
        ? duel.dodges(names[otherSeat(striker)])
        : duel.strikes(names[striker], damage);
  const items = t.common.list(mattered.map(({ item }) => briefName(t, item)));
  return [
    [duel.clash(round, shown(plays[0]), shown(plays[1])), blow, items && duel.mattered(items)]
      .filter(Boolean)
      .join(' '),
    ...SEATS.map((seat) => plays[seat].absent && duel.absent(names[seat])),
  ];
}

function pastLines(t: Texts, names: Pair<string>, { last, fighters }: Duel): Maybe<string>[] {
  const healings = SEATS.map((seat) => {
    const { healed } = fighters[seat];
    return (
      healed &&
      healed.round >= (last?.round ?? 0) &&
      t.duel.healed(names[seat], briefName(t, healed.item), healed.points)
    );
  });
  return [...(last ? roundLines(t, names, last) : []), ...healings];
}

function fighterText(t: Texts, table: Table, game: Duel, seat: Seat): Part {
  const { duel } = t;
  const { health, mana, choice, gear, hand, healed } = game.fighters[seat];
  const consumed = gear.findIndex((item) => item.id === healed?.item.id);
  const running = !table.outcome;
  return text(
    `${boldNames(t, table)[seat]}${running && choice ? ` · ✅ ${duel.words.ready}` : ''}`,
    `❤️ ${duel.health(health)} · 💧 ${duel.mana(mana)}`,
    running && table.players[seat].kind === 'bot' && duel.hand(hand.map((each) => cardLabel(t, each)).join(' ')),
    small(
      duel.gear(
        gearText(
          t,
          gear.filter((_, index) => index !== consumed),
        ),
      ),
    ),
  );
}

/** Every card is disabled once one is chosen, so that the buttons give nothing away. */
function handRows(t: Texts, { id: tableId, players }: Table, { fighters, round }: Duel, seat: Seat): Part[] {
  const { hand, mana: reserve, choice } = fighters[seat];
  const buttons = (mana: number): Button[] =>
    hand.map((each, index) =>
      button(
        `${cardLabel(t, each)}${mana ? ` 💧+${MANA_BONUS}` : ''}`,
        routes.card.id({ tableId, seat, round, index, mana }),
        mana ? 'secondary' : 'primary',
        choice !== undefined,
      ),
    );
  return players[seat].kind === 'member' ? [row(...buttons(0)), reserve > 0 && row(...buttons(1))] : [];
}

function verdict({ duel, war }: Texts, names: Pair<string>, { round, ending }: Duel, { winner }: Outcome): string {
  if (winner === null) return duel.draw(round, ending?.reason === 'absence' ? duel.bothAbsent : duel.evenHealth);
  const loser = names[otherSeat(winner)];
  return duel.wins(names[winner], round, ending ? duel.winReasons[ending.reason](loser) : war.resigned(loser));
}

export function duelView(t: Texts, table: Table, game: Duel, picture: Part): View {
  const { duel } = t;
  const { id: tableId, players, outcome, deadline } = table;
  const names = boldNames(t, table);
  const past = pastLines(t, names, game);
  const top = [heading(t, table), picture, past.some(Boolean) && text(...past), divider()];
  const rules = button(duel.showRules, routes.rules.id({}));
  if (outcome) {
    return card(
      'good',
      ...top,
      ...SEATS.map((seat) => fighterText(t, table, game, seat)),
      text(verdict(t, names, game, outcome), ...payoutLines(t, table, outcome)),
      row(rematchButton(t, table), rules),
    );
  }
  const healers = SEATS.filter((seat) => players[seat].kind === 'member' && healingItems(game, seat).length > 0);
  const allHealed = healers.every((seat) => game.fighters[seat].healed);
  return card(
    'plain',
    ...top,
    text(
      duel.announcement(game.round, game.blow),
      game.carried > 0 && duel.carried(game.carried),
      game.gloom && duel.gloom,
    ),
    ...SEATS.flatMap((seat) => [fighterText(t, table, game, seat), ...handRows(t, table, game, seat)]),
    divider(),
    deadline !== null && text(small(duel.hint(timestamp(deadline)))),
    row(!allHealed && button(duel.heal, routes.heal.id({ tableId }), 'success'), rules, resignButton(t, table)),
  );
}
