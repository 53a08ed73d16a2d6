import { small } from '../../../src/discord/markdown.ts';
import { button, card, divider, row, text, type Part, type View } from '../../../src/discord/view.ts';
import type { I18n, Texts } from '../../../src/i18n/index.ts';
import { opponentAt, type GameStages } from '../../../src/war/modes/stage-rules.ts';
import { SEATS, type Seat } from '../../../src/war/rules/cards.ts';
import { healingItems } from '../../../src/war/rules/duel/moves.ts';
import { isUsual } from '../../../src/war/rules/duel/scale.ts';
import type { Duel } from '../../../src/war/rules/duel/state.ts';
import type { Table } from '../../../src/war/tables/table-rules.ts';
import { routes } from '../routes.ts';
import { lessonLine, onwardButton, opponentLine } from './adventure.ts';
import { announcementLines, pastLines, verdictLines } from './duel-story.ts';
import { footer, gearText, heading, payoutLines, rematchButton, resignButton } from './frame.ts';
import { boldNames, cardLabel, shortNames } from './names.ts';

function gearLine(t: Texts, name: string, { fighters }: Duel, seat: Seat): string {
  const { gear, healed } = fighters[seat];
  const consumed = gear.findIndex((item) => item.id === healed?.item.id);
  return small(t.duel.gearOf(name, gearText(t, consumed === -1 ? gear : gear.toSpliced(consumed, 1))));
}

function fighterText(t: Texts, table: Table, { fighters, scale }: Duel, seat: Seat): Part {
  const { duel } = t;
  const { health, mana, choice } = fighters[seat];
  const running = !table.outcome;
  const hand = fighters[seat].hand.map((each) => cardLabel(t, each));
  return text(
    boldNames(t, table)[seat],
    `${duel.status(health, scale.maxHealth, mana)}${running && choice ? ` · ✅ ${duel.words.ready}` : ''}`,
    running && table.players[seat].kind === 'bot' && duel.hand(hand.join(' ')),
  );
}

/**
 * The hand, then the same cards with mana. All are disabled once one is chosen: that gives nothing away, and the other
 * player's cards do not move while they choose.
 */
function handRows(t: Texts, { id: tableId }: Table, { fighters, round }: Duel, seat: Seat): Part[] {
  const { hand, mana: reserve, choice } = fighters[seat];
  const handRow = (mana: number): Part =>
    row(
      ...hand.map((held, index) =>
        button(
          `${cardLabel(t, held)}${mana ? '💧' : ''}`,
          routes.card.id({ tableId, seat, round, index, mana }),
          // A card is never grey: a phone that draws ♠ as an emoji all the same draws it black.
          mana ? 'success' : 'primary',
          choice !== undefined,
        ),
      ),
    );
  return [handRow(0), reserve > 0 && handRow(1)];
}

/** What a move needs comes last, to fit on a phone's screen together. The gear and the picture can scroll away. */
export function duelView(t: Texts, table: Table, { game }: GameStages['duel'], picture: Part): View {
  const { duel } = t;
  const { id: tableId, players, outcome } = table;
  const names = boldNames(t, table);
  const past = pastLines(t, shortNames(t, table), game, outcome !== undefined);
  const opponent = opponentAt(table);
  const top = [
    heading(t, table),
    text(
      opponent && opponentLine(t, opponent),
      ...SEATS.map((seat) => gearLine(t, names[seat], game, seat)),
      !isUsual(game.scale) && small(duel.scaled(game.scale.maxHealth, game.scale.heaviestBlow)),
    ),
    picture,
    past.some(Boolean) && text(...past),
  ];
  const rules = button(duel.showRules, routes.rules.id({}));
  if (outcome) {
    return card(
      'good',
      ...top,
      divider(),
      ...SEATS.map((seat) => fighterText(t, table, game, seat)),
      text(
        ...verdictLines(t, names, game, outcome),
        ...payoutLines(t, table, outcome),
        opponent && lessonLine(t, opponent, outcome),
      ),
      row(opponent ? onwardButton(t, table, opponent, outcome) : rematchButton(t, table), rules),
    );
  }
  const members = SEATS.filter((seat) => players[seat].kind === 'member');
  const canHeal = members.some((seat) => !game.fighters[seat].healed && healingItems(game, seat).length > 0);
  return card(
    'plain',
    ...top,
    text(...announcementLines(t, shortNames(t, table), game)),
    ...SEATS.flatMap((seat) => [
      fighterText(t, table, game, seat),
      ...(members.includes(seat) ? handRows(t, table, game, seat) : []),
    ]),
    // Healing comes last, so that « Abandonner » stays in place when it goes.
    row(rules, resignButton(t, table), canHeal && button(duel.heal, routes.heal.id({ tableId }), 'success')),
    footer(t, table, duel.hint),
  );
}

export function rulesView({ t, link }: I18n): View {
  return card('plain', text(t.duel.rules(link)));
}
