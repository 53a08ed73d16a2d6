// How a duel is shown, at a table or on a floor of the dungeon: the picture, the last round, the coming blow and both
// hands. What a player needs for a move comes last, so that it fits on a phone's screen (see test/browser/phone.test.ts).

import type { Item } from '../../src/character/items.ts';
import { bold, escapeCut, small, timestamp } from '../../src/core/discord/markdown.ts';
import { button, card, divider, row, text, type Maybe, type Part, type View } from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { shorten } from '../../src/core/text.ts';
import { bySeat, otherSeat, SEATS, type Pair, type Seat } from '../../src/war/cards.ts';
import { OPPONENT_IDS, type OpponentId } from '../../src/war/duel-bots.ts';
import { damageOf, GLOOM_PENALTY, seatsInGloom, type Duel, type Play } from '../../src/war/duel.ts';
import { haveBothLeft, opponentAt, type Table, type TableOutcome } from '../../src/war/table.ts';
import { briefItemName, translatedItem } from '../character/items.ts';
import { powerTexts } from '../character/powers.ts';
import { adventureTexts, duelTexts, warTexts } from './texts.ts';
import {
  boldNames,
  cardLabel,
  cardName,
  gearText,
  payoutLines,
  playerNames,
  rematchButton,
  tableHeading,
  warRoutes,
  type Scene,
} from './views.ts';

const SHORT_PLAYER_NAME = 13;
const SHORT_ITEM_NAME = 24;

export interface DuelScreen {
  /** What its buttons name: a table, or a floor. */
  readonly id: string;
  readonly language: Language;
  /** Not escaped. */
  readonly names: Pair<string>;
  /** The seats that get buttons. */
  readonly members: readonly Seat[];
  readonly game: Duel;
  /** Also true of a duel that was given up, which its own state does not know. */
  readonly isOver: boolean;
}

/** A duel under way, from the last round down. */
export function duelParts(screen: DuelScreen, deadline: number | null = null): Part[] {
  const { id, language, members, game } = screen;
  const t = duelTexts[language];
  const canHeal = members.some((seat) => !game.fighters[seat].healed && game.fighters[seat].powers.healing > 0);
  return [
    pastText(screen),
    text(...announcementLines(screen)),
    ...SEATS.flatMap((seat) => [fighterText(screen, seat), ...(members.includes(seat) ? handRows(screen, seat) : [])]),
    text(
      small(t.hint(warTexts[language].orders[game.order])),
      deadline !== null && small(warTexts[language].deadline(timestamp(deadline))),
    ),
    row(
      button(t.showRules, warRoutes.rules.id({})),
      canHeal && button(t.heal, warRoutes.heal.id({ tableId: id }), 'success'),
    ),
  ];
}

/** Cuts the names for lines that repeat them, unless the two would then look the same. */
function shortNames({ names }: DuelScreen): Pair<string> {
  const short = bySeat((seat) => shorten(names[seat], SHORT_PLAYER_NAME));
  return bySeat((seat) => bold(short[0] === short[1] ? names[seat] : short[seat]));
}

// What has just happened

/** Describes the last round, then any healing since. Earlier healings were shown when they happened. */
export function pastText(screen: DuelScreen): Part {
  const { language, game } = screen;
  const { last, fighters } = game;
  const names = shortNames(screen);
  const order: readonly Seat[] = fighters[0].healed?.isSecond ? [1, 0] : [0, 1];
  const healings = order.map((seat) => {
    const { healed } = fighters[seat];
    const isNews = healed && healed.round > (last?.round ?? 0);
    return (
      isNews && small(duelTexts[language].healed(names[seat], shortItemName(language, healed.item), healed.points))
    );
  });
  const lines = [...roundLines(screen, names), ...healings];
  return lines.some(Boolean) && text(...lines);
}

function roundLines({ language, game, isOver }: DuelScreen, names: Pair<string>): Maybe<string>[] {
  if (!game.last) return [];
  const t = duelTexts[language];
  const { round, gloom, plays, striker, blow, damage, dodged } = game.last;
  const playText = ({ card, mana, score }: Play): string =>
    `${cardLabel(language, card)}${mana ? ' 💧' : ''}${mana || gloom ? ` (${score})` : ''}`;

  function blowText(): string {
    if (striker === null) return isOver ? t.lastTie : t.tie;
    const hit = dodged
      ? t.dodges(names[otherSeat(striker)])
      : t.strikes(names[striker], damage, sumText(language, game, striker, blow));
    return plays[0].score === plays[1].score ? `${t.winsTie(names[striker])} ${hit}` : hit;
  }

  const absent = SEATS.filter((seat) => plays[seat].absent).map((seat) => names[seat]);
  return [
    absent.length > 0 && small(t.absent(commonTexts[language].list(absent))),
    `${t.clash(round, playText(plays[0]), playText(plays[1]))} ${blowText()}`,
  ];
}

/** The sum behind a blow's damage, which is empty if no gear changes it. */
function sumText(language: Language, { fighters }: Duel, striker: Seat, blow: number): string {
  const [{ attack }, { armour }] = [fighters[striker].powers, fighters[otherSeat(striker)].powers];
  const terms = [attack, -armour].flatMap((term) => (term ? `${term > 0 ? '+' : '−'}\u00a0${Math.abs(term)}` : []));
  if (terms.length === 0) return '';
  const sum = [blow, ...terms].join('\u00a0');
  return ` (${damageOf(blow, attack, armour) === blow + attack - armour ? sum : duelTexts[language].atLeast(sum)})`;
}

/** A name with a server emoji is cut by `briefItemName`, because the emoji's long code displays as one character. */
function shortItemName(language: Language, item: Item): string {
  const { name } = translatedItem(language, item);
  return name.includes('<') ? briefItemName(language, item) : escapeCut(name, SHORT_ITEM_NAME);
}

// The round to play

function announcementLines(screen: DuelScreen): Maybe<string>[] {
  const { language, game } = screen;
  const t = duelTexts[language];
  const { round, blow, carried } = game;
  const names = shortNames(screen);
  const inGloom = seatsInGloom(game).map((seat) => names[seat]);
  return [
    t.announcement(round, blow, carried),
    inGloom.length > 0 && t.gloom(commonTexts[language].list(inGloom)),
    round === 1 && small(t.howToWin),
  ];
}

/** Under the name is what gear does this round. A light and a healing item show in the gloom's line and the buttons. */
function fighterText(screen: DuelScreen, seat: Seat): Part {
  const { language, members, game, isOver } = screen;
  const t = duelTexts[language];
  const { health, maxHealth, mana, powers, hand, choice } = game.fighters[seat];
  const status = `${shortNames(screen)[seat]} · ${t.status(health, maxHealth, mana)}`;
  if (isOver) return text(status);
  const isMember = members.includes(seat);
  const sum = sumText(language, game, seat, game.blow);
  const damage = damageOf(game.blow, powers.attack, game.fighters[otherSeat(seat)].powers.armour);
  const traits = [...(sum ? [t.wouldDeal(damage, sum)] : []), ...powerTexts(language, powers, ['dodge', 'initiative'])];
  return text(
    isMember && choice ? `${status} · ✅\u00a0${t.words.ready}` : status,
    traits.length > 0 && small(traits.join(' · ')),
    !isMember && t.hand(hand.map((held) => cardLabel(language, held)).join(' ')),
  );
}

/**
 * One row for the hand, and one for the same cards with mana. Once a card is chosen, all are disabled so as not to
 * reveal which. They are not removed, or the other player's buttons would move while they choose.
 */
function handRows({ id: tableId, language, game: { fighters, round } }: DuelScreen, seat: Seat): Part[] {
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

// The picture

export function duelScene(
  { language, names, members, game, isOver }: DuelScreen,
  ending?: { readonly winner: Seat | null; readonly caption: string },
): Scene {
  const t = duelTexts[language];
  const { letters, labelled } = warTexts[language];
  const { round, blow, last } = game;
  const inGloom = isOver ? [] : seatsInGloom(game);
  const fighters = bySeat((seat) => {
    const { health, maxHealth, mana, hand, choice } = game.fighters[seat];
    const ready = !isOver && members.includes(seat) && choice !== undefined;
    const penalty = inGloom.includes(seat) ? GLOOM_PENALTY : 0;
    return { name: names[seat], health, maxHealth, mana, hand, ready, penalty };
  });
  const words = { ...t.words, round: t.round(round), last: t.round(last?.round ?? round) };
  const result = ending && (ending.winner === null ? ending.caption : labelled(ending.caption, names[ending.winner]));
  const sides = fighters.map(({ name, health, maxHealth, hand }) => {
    const cards = hand.map((held) => cardName(language, held));
    return `${labelled(name, t.health(health, maxHealth))}, ${cards.join(', ')}`;
  });
  return {
    picture: { kind: 'duel', letters, words, fighters, blow, gloom: inGloom.length > 0, last, ending },
    description: [words.round, result, ...sides].filter(Boolean).join(' · '),
  };
}

// At a table

function tableScreen(table: Table, game: Duel, language: Language = table.language): DuelScreen {
  const members = SEATS.filter((seat) => table.players[seat].kind === 'member');
  return { id: table.id, language, names: playerNames(table, language), members, game, isOver: !!table.outcome };
}

export function tableDuelScene(language: Language, table: Table, game: Duel): Scene {
  const { victory, draw, forsaken } = duelTexts[language].words;
  const { winner } = table.outcome ?? {};
  const caption = winner !== null ? victory : haveBothLeft(table) ? forsaken : draw;
  return duelScene(tableScreen(table, game, language), winner === undefined ? undefined : { winner, caption });
}

export function duelView(table: Table, game: Duel, picture: Part): View {
  const { language, outcome, deadline } = table;
  const t = duelTexts[language];
  const screen = tableScreen(table, game);
  const opponent = opponentAt(table);
  const { atTable, opponents } = adventureTexts[language];
  const setup = [
    opponent && atTable(OPPONENT_IDS.indexOf(opponent) + 1, opponents[opponent].line),
    // The bags are named once. After the first round, the duel's own figures say what they do.
    ...SEATS.map(
      (seat) => !game.last && t.gearOf(boldNames(table)[seat], gearText(language, game.fighters[seat].gear)),
    ),
  ].flatMap((line) => (line ? small(line) : []));
  const top = [tableHeading(table), setup.length > 0 && text(...setup), picture];
  if (!outcome) return card('plain', ...top, ...duelParts(screen, deadline));

  const { lesson, label } = opponent ? afterFight(language, opponent, outcome) : {};
  const next = label ? button(label, warRoutes.fightOn.id({ tableId: table.id }), 'primary') : rematchButton(table);
  return card(
    'good',
    ...top,
    pastText(screen),
    divider(),
    ...SEATS.map((seat) => fighterText(screen, seat)),
    text(...verdictLines(table, game, outcome), ...payoutLines(table, outcome), lesson),
    row(next, button(t.showRules, warRoutes.rules.id({}))),
  );
}

function verdictLines(table: Table, { round, ending, fighters }: Duel, { winner }: TableOutcome): Maybe<string>[] {
  const t = duelTexts[table.language];
  const names = boldNames(table);
  // A knockout does not count if the striker had left the duel.
  const spared = SEATS.find((seat) => fighters[seat].health === 0 && winner !== otherSeat(seat));
  const voided = spared !== undefined && t.voidKnockout(names[otherSeat(spared)]);
  if (haveBothLeft(table))
    return [voided, fighters.some(({ played }) => played) ? t.bothLeft(round) : warTexts[table.language].unplayed];
  if (winner === null) return [t.draw(round)];
  const loser = names[otherSeat(winner)];
  const why = ending ? t.winReasons[ending.reason](loser) : warTexts[table.language].resigned(loser);
  return [voided, t.wins(names[winner], round, why)];
}

/** In the adventure, a loss brings a tip and another try, and a win leads to the next opponent. */
function afterFight(
  language: Language,
  opponent: OpponentId,
  { winner }: TableOutcome,
): { lesson?: string; label?: string } {
  const t = adventureTexts[language];
  if (winner !== 0) return { lesson: `💡 ${t.opponents[opponent].lesson}`, label: t.again };
  return opponent === OPPONENT_IDS.at(-1)
    ? { lesson: t.finished, label: warTexts[language].rematch }
    : { label: t.next };
}
