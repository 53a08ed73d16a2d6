// A duel's message, from top to bottom: the gear, the picture, the last round, the coming blow and both hands.
// What a player needs for a move comes last, so that it fits on a phone's screen (see test/browser/phone.test.ts).

import type { Item } from '../../src/character/items.ts';
import { bold, escapeCut, small } from '../../src/core/discord/markdown.ts';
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
} from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { shorten } from '../../src/core/text.ts';
import { bySeat, otherSeat, SEATS, type Pair, type Seat } from '../../src/war/cards.ts';
import { OPPONENT_IDS, type OpponentId } from '../../src/war/duel-bots.ts';
import {
  damageOf,
  healingItems,
  HEAVIEST_BLOW,
  MAX_HEALTH,
  powersOf,
  seatsInGloom,
  type Duel,
  type Play,
  type RoundReport,
} from '../../src/war/duel.ts';
import { opponentAt, type Table, type TableOutcome } from '../../src/war/table.ts';
import { briefItemName, translatedItem } from '../character/items.ts';
import { adventureTexts, duelTexts, warTexts } from './texts.ts';
import {
  boldNames,
  cardLabel,
  gearText,
  payoutLines,
  playerNames,
  rematchButton,
  tableFooter,
  tableHeading,
  warRoutes,
} from './views.ts';

const SHORT_PLAYER_NAME = 12;
const SHORT_ITEM_NAME = 24;

export function duelView(table: Table, game: Duel, picture: Part): View {
  const { id: tableId, language, players, outcome } = table;
  const t = duelTexts[language];
  const names = shortNames(table);
  const past = pastLines(language, names, game, outcome !== undefined);
  const top = [tableHeading(table), text(...setupLines(table, game)), picture, past.some(Boolean) && text(...past)];
  const rules = button(t.showRules, warRoutes.rules.id({}));
  if (outcome) {
    const opponent = opponentAt(table);
    const { lesson, next } = opponent
      ? afterFight(table, opponent, outcome)
      : { lesson: undefined, next: rematchButton(table) };
    return card(
      'good',
      ...top,
      divider(),
      ...SEATS.map((seat) => fighterText(table, game, seat)),
      text(...verdictLines(table, game, outcome), ...payoutLines(table, outcome), lesson),
      row(next, rules),
    );
  }
  const members = SEATS.filter((seat) => players[seat].kind === 'member');
  const canHeal = members.some((seat) => !game.fighters[seat].healed && healingItems(game, seat).length > 0);
  return card(
    'plain',
    ...top,
    text(...announcementLines(language, names, game)),
    ...SEATS.flatMap((seat) => [
      fighterText(table, game, seat),
      ...(members.includes(seat) ? handRows(table, game, seat) : []),
    ]),
    row(rules, canHeal && button(t.heal, warRoutes.heal.id({ tableId }), 'success')),
    tableFooter(table, t.hint),
  );
}

/** Cuts the names for lines that repeat them, unless the two would then look the same. */
function shortNames(table: Table): Pair<string> {
  const names = playerNames(table, table.language);
  const short = bySeat((seat) =>
    table.players[seat].kind === 'erased' ? names[seat] : shorten(names[seat], SHORT_PLAYER_NAME),
  );
  return bySeat((seat) => bold(short[0] === short[1] ? names[seat] : short[seat]));
}

/** The adventure's opponent, each fighter's gear, and the duel's health and blows if the gear changed them. */
function setupLines(table: Table, { fighters, scale: { maxHealth, heaviestBlow } }: Duel): Maybe<string>[] {
  const { language } = table;
  const t = duelTexts[language];
  const { atTable, opponents } = adventureTexts[language];
  const opponent = opponentAt(table);
  const names = boldNames(table);
  return [
    opponent && small(atTable(OPPONENT_IDS.indexOf(opponent) + 1, opponents[opponent].line)),
    ...SEATS.map((seat) => {
      const { gear, healed } = fighters[seat];
      const consumed = gear.findIndex((item) => item.id === healed?.item.id);
      return small(t.gearOf(names[seat], gearText(language, consumed === -1 ? gear : gear.toSpliced(consumed, 1))));
    }),
    (maxHealth !== MAX_HEALTH || heaviestBlow !== HEAVIEST_BLOW) && small(t.scaled(maxHealth, heaviestBlow)),
  ];
}

// What has just happened

/** Describes the last round, then any healing since. Earlier healings were shown when they happened. */
export function pastLines(language: Language, names: Pair<string>, game: Duel, isOver: boolean): Maybe<string>[] {
  const { last, fighters } = game;
  const order: readonly Seat[] = fighters[0].healed?.isSecond ? [1, 0] : [0, 1];
  const healings = order.map((seat) => {
    const { healed } = fighters[seat];
    const isNews = healed && healed.round > (last?.round ?? 0);
    return (
      isNews && small(duelTexts[language].healed(names[seat], shortItemName(language, healed.item), healed.points))
    );
  });
  return [...roundLines(language, names, game, isOver), ...healings];
}

function roundLines(language: Language, names: Pair<string>, game: Duel, isOver: boolean): Maybe<string>[] {
  if (!game.last) return [];
  const t = duelTexts[language];
  const { round, gloom, plays, striker, blow, damage, dodged } = game.last;
  const playText = ({ card, mana, score }: Play): string =>
    `${cardLabel(language, card)}${mana ? ' 💧' : ''}${mana || gloom ? ` (${score})` : ''}`;

  function blowText(): string {
    if (striker === null) return isOver ? t.lastTie : t.tie;
    const { sum } = damageBy(language, game, striker, blow);
    const hit = dodged ? t.dodges(names[otherSeat(striker)]) : t.strikes(names[striker], damage, sum);
    return plays[0].score === plays[1].score ? `${t.winsTie(names[striker])} ${hit}` : hit;
  }

  const absent = SEATS.filter((seat) => plays[seat].absent).map((seat) => names[seat]);
  return [
    absent.length > 0 && small(t.absent(commonTexts[language].list(absent))),
    `${t.clash(round, playText(plays[0]), playText(plays[1]))} ${blowText()}`,
    matteredLine(language, names, game.last),
  ];
}

/** Names the items that changed the round, grouped by owner. */
function matteredLine(language: Language, names: Pair<string>, { mattered }: RoundReport): Maybe<string> {
  const t = duelTexts[language];
  const describe = (item: Item): string =>
    shortItemName(language, item) + (item.effect ? ` (${t.deeds[item.effect.kind](item.effect.amount)})` : '');
  const owners = [...new Set(mattered.map(({ seat }) => seat))].map((owner) => {
    const items = mattered.flatMap(({ seat, item }) => (seat === owner ? describe(item) : []));
    return t.ownedBy(names[owner], commonTexts[language].list(items));
  });
  return owners.length > 0 && small(t.mattered(owners));
}

/**
 * Cuts an item's name, which the gear line already shows in full. A name with a server emoji is cut by `briefItemName`
 * instead, because the emoji's long code displays as one character.
 */
function shortItemName(language: Language, item: Item): string {
  const { name } = translatedItem(language, item);
  return name.includes('<') ? briefItemName(language, item) : escapeCut(name, SHORT_ITEM_NAME);
}

// The round to play

export function announcementLines(language: Language, names: Pair<string>, game: Duel): Maybe<string>[] {
  const t = duelTexts[language];
  const { round, blow, carried, gloom } = game;
  const damages = SEATS.map((seat) => ({ name: names[seat], ...damageBy(language, game, seat, blow) }));
  const inGloom = seatsInGloom(game).map((seat) => names[seat]);
  return [
    t.announcement(round, blow, carried),
    damages.some(({ sum }) => sum) &&
      small(damages.map(({ name, points, sum }) => t.wouldDeal(name, points, sum)).join(' · ')),
    gloom && (inGloom.length > 0 ? t.gloom(commonTexts[language].list(inGloom)) : small(t.gloomSparesBoth)),
    round === 1 && t.howToWin,
  ];
}

/** The damage that a seat deals with this blow, and the sum behind it, which is empty if no gear changes it. */
function damageBy(language: Language, game: Duel, striker: Seat, blow: number): { points: number; sum: string } {
  const { attack } = powersOf(game.fighters[striker].gear);
  const { armour } = powersOf(game.fighters[otherSeat(striker)].gear);
  const points = damageOf(blow, attack, armour);
  const terms = `${blow}${attack ? `\u00a0+\u00a0${attack}` : ''}${armour ? `\u00a0−\u00a0${armour}` : ''}`;
  const sum = points === blow + attack - armour ? terms : duelTexts[language].atLeast(terms);
  return { points, sum: attack || armour ? ` (${sum})` : '' };
}

function fighterText(table: Table, { fighters, scale }: Duel, seat: Seat): Part {
  const { language, players, outcome } = table;
  const t = duelTexts[language];
  const { health, mana, hand, choice } = fighters[seat];
  return text(
    boldNames(table)[seat],
    `${t.status(health, scale.maxHealth, mana)}${!outcome && choice ? ` · ✅ ${t.words.ready}` : ''}`,
    !outcome && players[seat].kind === 'bot' && t.hand(hand.map((held) => cardLabel(language, held)).join(' ')),
  );
}

/**
 * One row for the hand, and one for the same cards with mana. Once a card is chosen, all are disabled so as not to
 * reveal which. They are not removed, or the other player's buttons would move while they choose.
 */
function handRows({ id: tableId, language }: Table, { fighters, round }: Duel, seat: Seat): Part[] {
  const { hand, mana: reserve, choice } = fighters[seat];
  return (reserve > 0 ? [0, 1] : [0]).map((mana) => {
    // Card buttons are never grey: some phones always draw ♠ as a black emoji, which is hard to see on grey.
    const style = mana ? 'success' : 'primary';
    const buttons = hand.map((held, index) => {
      const id = warRoutes.card.id({ tableId, seat, round, index, mana });
      return button(`${cardLabel(language, held)}${mana ? '💧' : ''}`, id, style, choice !== undefined);
    });
    return row(...buttons);
  });
}

// The end

function verdictLines(table: Table, { round, ending, fighters }: Duel, { winner }: TableOutcome): Maybe<string>[] {
  const t = duelTexts[table.language];
  const names = boldNames(table);
  // A knockout does not count if the striker had left the duel.
  const spared = SEATS.find((seat) => fighters[seat].health === 0 && winner !== otherSeat(seat));
  const voided = spared !== undefined && t.voidKnockout(names[otherSeat(spared)]);
  if (winner === null) return [voided, t.draw(round, ending?.reason === 'absence' ? t.bothAbsent : t.evenHealth)];
  const loser = names[otherSeat(winner)];
  const why = ending ? t.winReasons[ending.reason](loser) : warTexts[table.language].resigned(loser);
  return [voided, t.wins(names[winner], round, why)];
}

/** In the adventure, a loss brings a tip and another try, and a win leads to the next opponent. */
function afterFight(table: Table, opponent: OpponentId, { winner }: TableOutcome): { lesson?: string; next: Button } {
  const t = adventureTexts[table.language];
  const again = (label: string): Button => button(label, warRoutes.fightAgain.id({ tableId: table.id }), 'primary');
  if (winner !== 0) return { lesson: `💡 ${t.opponents[opponent].lesson}`, next: again(t.again) };
  if (opponent === OPPONENT_IDS.at(-1)) return { lesson: t.finished, next: again(warTexts[table.language].rematch) };
  return { next: button(t.next, warRoutes.nextOpponent.id({}), 'primary') };
}
