import type { Item } from '../../src/character/items.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import { button, card, divider, row, text, type Maybe, type Part, type View } from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { otherSeat, SEATS, type Pair, type Seat } from '../../src/war/cards.ts';
import {
  damageOf,
  healingItems,
  isUsual,
  powersOf,
  seatsInGloom,
  type Duel,
  type Play,
  type RoundReport,
} from '../../src/war/duel.ts';
import { opponentAt, type GameStages } from '../../src/war/modes.ts';
import type { Outcome, Table } from '../../src/war/table.ts';
import { briefName, translated } from '../character/items.ts';
import { duelTexts, warTexts } from './texts.ts';
import {
  boldNames,
  cardLabel,
  footer,
  gearText,
  heading,
  lessonLine,
  onwardButton,
  opponentLine,
  payoutLines,
  rematchButton,
  resignButton,
  routes,
  shortNames,
} from './views.ts';

// What a duel's message tells, in the order in which it happened.

const SHORT_ITEM_NAME = 24;

/** The line of the gear has it whole. A server's emoji is long only as typed. */
function shortName(language: Language, item: Item): string {
  const { name } = translated(language, item);
  return name.includes('<') ? briefName(language, item) : escapeCut(name, SHORT_ITEM_NAME);
}

/** What that seat deals with this blow, and the sum that gives it: empty if no gear changes it. */
function damageBy(
  language: Language,
  { fighters }: Duel,
  striker: Seat,
  blow: number,
): { points: number; sum: string } {
  const duel = duelTexts[language];
  const { attack } = powersOf(fighters[striker].gear);
  const { armour } = powersOf(fighters[otherSeat(striker)].gear);
  const points = damageOf(blow, attack, armour);
  const terms = `${blow}${attack ? `\u00a0+\u00a0${attack}` : ''}${armour ? `\u00a0−\u00a0${armour}` : ''}`;
  const sum = points === blow + attack - armour ? terms : duel.atLeast(terms);
  return { points, sum: attack || armour ? ` (${sum})` : '' };
}

function blowText(language: Language, names: Pair<string>, game: Duel, report: RoundReport, isOver: boolean): string {
  const duel = duelTexts[language];
  const { plays, striker, blow, damage, dodged } = report;
  if (striker === null) return isOver ? duel.lastTie : duel.tie;
  const hit = dodged
    ? duel.dodges(names[otherSeat(striker)])
    : duel.strikes(names[striker], damage, damageBy(language, game, striker, blow).sum);
  return plays[0].score === plays[1].score ? `${duel.winsTie(names[striker])} ${hit}` : hit;
}

function matteredLine(language: Language, names: Pair<string>, { mattered }: RoundReport): Maybe<string> {
  const deed = (item: Item): string =>
    shortName(language, item) +
    (item.effect ? ` (${duelTexts[language].deeds[item.effect.kind](item.effect.amount)})` : '');
  const owners = [...new Set(mattered.map(({ seat }) => seat))].map((owner) =>
    duelTexts[language].ownedBy(
      names[owner],
      commonTexts[language].list(mattered.flatMap(({ seat, item }) => (seat === owner ? deed(item) : []))),
    ),
  );
  return owners.length > 0 && small(duelTexts[language].mattered(owners));
}

function roundLines(
  language: Language,
  names: Pair<string>,
  game: Duel,
  report: RoundReport,
  isOver: boolean,
): Maybe<string>[] {
  const { round, gloom, plays } = report;
  const shown = ({ card, mana, score }: Play): string =>
    `${cardLabel(language, card)}${mana ? ' 💧' : ''}${mana || gloom ? ` (${score})` : ''}`;
  const absent = SEATS.filter((seat) => plays[seat].absent).map((seat) => names[seat]);
  return [
    absent.length > 0 && small(duelTexts[language].absent(commonTexts[language].list(absent))),
    `${duelTexts[language].clash(round, shown(plays[0]), shown(plays[1]))} ${blowText(language, names, game, report, isOver)}`,
    matteredLine(language, names, report),
  ];
}

/** The last round, then the healings since. One that came before that round has been told already. */
export function pastLines(language: Language, names: Pair<string>, game: Duel, isOver: boolean): Maybe<string>[] {
  const { last, fighters } = game;
  const order: readonly Seat[] = fighters[0].healed?.isSecond ? [1, 0] : [0, 1];
  const healings = order.map((seat) => {
    const { healed } = fighters[seat];
    const isNews = healed && healed.round > (last?.round ?? 0);
    return isNews && small(duelTexts[language].healed(names[seat], shortName(language, healed.item), healed.points));
  });
  return [...(last ? roundLines(language, names, game, last, isOver) : []), ...healings];
}

export function announcementLines(language: Language, names: Pair<string>, game: Duel): Maybe<string>[] {
  const duel = duelTexts[language];
  const { round, blow, carried, gloom } = game;
  const damages = SEATS.map((seat) => ({ name: names[seat], ...damageBy(language, game, seat, blow) }));
  const inGloom = seatsInGloom(game).map((seat) => names[seat]);
  return [
    duel.announcement(round, blow, carried),
    damages.some(({ sum }) => sum) &&
      small(damages.map(({ name, points, sum }) => duel.wouldDeal(name, points, sum)).join(' · ')),
    gloom && (inGloom.length > 0 ? duel.gloom(commonTexts[language].list(inGloom)) : small(duel.gloomSparesBoth)),
    round === 1 && duel.howToWin,
  ];
}

function verdictLines(language: Language, names: Pair<string>, game: Duel, { winner }: Outcome): Maybe<string>[] {
  const duel = duelTexts[language];
  const war = warTexts[language];
  const { round, ending, fighters } = game;
  const spared = SEATS.find((seat) => fighters[seat].health === 0 && winner !== otherSeat(seat));
  const voided = spared !== undefined && duel.voidKnockout(names[otherSeat(spared)]);
  if (winner === null)
    return [voided, duel.draw(round, ending?.reason === 'absence' ? duel.bothAbsent : duel.evenHealth)];
  const loser = names[otherSeat(winner)];
  return [
    voided,
    duel.wins(names[winner], round, ending ? duel.winReasons[ending.reason](loser) : war.resigned(loser)),
  ];
}

function gearLine(language: Language, name: string, { fighters }: Duel, seat: Seat): string {
  const { gear, healed } = fighters[seat];
  const consumed = gear.findIndex((item) => item.id === healed?.item.id);
  return small(
    duelTexts[language].gearOf(name, gearText(language, consumed === -1 ? gear : gear.toSpliced(consumed, 1))),
  );
}

function fighterText(language: Language, table: Table, { fighters, scale }: Duel, seat: Seat): Part {
  const duel = duelTexts[language];
  const { health, mana, choice } = fighters[seat];
  const running = !table.outcome;
  const hand = fighters[seat].hand.map((each) => cardLabel(language, each));
  return text(
    boldNames(language, table)[seat],
    `${duel.status(health, scale.maxHealth, mana)}${running && choice ? ` · ✅ ${duel.words.ready}` : ''}`,
    running && table.players[seat].kind === 'bot' && duel.hand(hand.join(' ')),
  );
}

/**
 * The hand, then the same cards with mana. All are disabled once one is chosen: that gives nothing away, and the other
 * player's cards do not move while they choose.
 */
function handRows(language: Language, { id: tableId }: Table, { fighters, round }: Duel, seat: Seat): Part[] {
  const { hand, mana: reserve, choice } = fighters[seat];
  const handRow = (mana: number): Part =>
    row(
      ...hand.map((held, index) =>
        button(
          `${cardLabel(language, held)}${mana ? '💧' : ''}`,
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
export function duelView(language: Language, table: Table, { game }: GameStages['duel'], picture: Part): View {
  const duel = duelTexts[language];
  const { id: tableId, players, outcome } = table;
  const names = boldNames(language, table);
  const past = pastLines(language, shortNames(language, table), game, outcome !== undefined);
  const opponent = opponentAt(table);
  const top = [
    heading(language, table),
    text(
      opponent && opponentLine(language, opponent),
      ...SEATS.map((seat) => gearLine(language, names[seat], game, seat)),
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
      ...SEATS.map((seat) => fighterText(language, table, game, seat)),
      text(
        ...verdictLines(language, names, game, outcome),
        ...payoutLines(language, table, outcome),
        opponent && lessonLine(language, opponent, outcome),
      ),
      row(opponent ? onwardButton(language, table, opponent, outcome) : rematchButton(language, table), rules),
    );
  }
  const members = SEATS.filter((seat) => players[seat].kind === 'member');
  const canHeal = members.some((seat) => !game.fighters[seat].healed && healingItems(game, seat).length > 0);
  return card(
    'plain',
    ...top,
    text(...announcementLines(language, shortNames(language, table), game)),
    ...SEATS.flatMap((seat) => [
      fighterText(language, table, game, seat),
      ...(members.includes(seat) ? handRows(language, table, game, seat) : []),
    ]),
    // Healing comes last, so that « Abandonner » stays in place when it goes.
    row(rules, resignButton(language, table), canHeal && button(duel.heal, routes.heal.id({ tableId }), 'success')),
    footer(language, table, duel.hint),
  );
}

export function rulesView({ language, link }: I18n): View {
  return card('plain', text(duelTexts[language].rules(link)));
}
