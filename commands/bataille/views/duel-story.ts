import type { Item } from '../../../src/character/item-rules.ts';
import { escapeCut, small } from '../../../src/discord/markdown.ts';
import type { Maybe } from '../../../src/discord/view.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { otherSeat, SEATS, type Pair, type Seat } from '../../../src/war/rules/cards.ts';
import { damageOf } from '../../../src/war/rules/duel/clash.ts';
import { powersOf } from '../../../src/war/rules/duel/gear.ts';
import { seatsInGloom } from '../../../src/war/rules/duel/round.ts';
import type { Duel, Play, RoundReport } from '../../../src/war/rules/duel/state.ts';
import type { Outcome } from '../../../src/war/tables/table-rules.ts';
import { briefName, translated } from '../../character/item-text.ts';
import { cardLabel } from './names.ts';

// What a duel's message tells, in the order in which it happened.

const SHORT_ITEM_NAME = 24;

/** The line of the gear has it whole. A server's emoji is long only as typed. */
function shortName(t: Texts, item: Item): string {
  const { name } = translated(t, item);
  return name.includes('<') ? briefName(t, item) : escapeCut(name, SHORT_ITEM_NAME);
}

/** What that seat deals with this blow, and the sum that gives it: empty if no gear changes it. */
function damageBy({ duel }: Texts, { fighters }: Duel, striker: Seat, blow: number): { points: number; sum: string } {
  const { attack } = powersOf(fighters[striker].gear);
  const { armour } = powersOf(fighters[otherSeat(striker)].gear);
  const points = damageOf(blow, attack, armour);
  const terms = `${blow}${attack ? `\u00a0+\u00a0${attack}` : ''}${armour ? `\u00a0−\u00a0${armour}` : ''}`;
  const sum = points === blow + attack - armour ? terms : duel.atLeast(terms);
  return { points, sum: attack || armour ? ` (${sum})` : '' };
}

function blowText(t: Texts, names: Pair<string>, game: Duel, report: RoundReport, isOver: boolean): string {
  const { duel } = t;
  const { plays, striker, blow, damage, dodged } = report;
  if (striker === null) return isOver ? duel.lastTie : duel.tie;
  const hit = dodged
    ? duel.dodges(names[otherSeat(striker)])
    : duel.strikes(names[striker], damage, damageBy(t, game, striker, blow).sum);
  return plays[0].score === plays[1].score ? `${duel.winsTie(names[striker])} ${hit}` : hit;
}

function matteredLine(t: Texts, names: Pair<string>, { mattered }: RoundReport): Maybe<string> {
  const deed = (item: Item): string =>
    shortName(t, item) + (item.effect ? ` (${t.duel.deeds[item.effect.kind](item.effect.amount)})` : '');
  const owners = [...new Set(mattered.map(({ seat }) => seat))].map((owner) =>
    t.duel.ownedBy(
      names[owner],
      t.common.list(mattered.flatMap(({ seat, item }) => (seat === owner ? deed(item) : []))),
    ),
  );
  return owners.length > 0 && small(t.duel.mattered(owners));
}

function roundLines(t: Texts, names: Pair<string>, game: Duel, report: RoundReport, isOver: boolean): Maybe<string>[] {
  const { round, gloom, plays } = report;
  const shown = ({ card, mana, score }: Play): string =>
    `${cardLabel(t, card)}${mana ? ' 💧' : ''}${mana || gloom ? ` (${score})` : ''}`;
  const absent = SEATS.filter((seat) => plays[seat].absent).map((seat) => names[seat]);
  return [
    absent.length > 0 && small(t.duel.absent(t.common.list(absent))),
    `${t.duel.clash(round, shown(plays[0]), shown(plays[1]))} ${blowText(t, names, game, report, isOver)}`,
    matteredLine(t, names, report),
  ];
}

/** The last round, then the healings since. One that came before that round has been told already. */
export function pastLines(t: Texts, names: Pair<string>, game: Duel, isOver: boolean): Maybe<string>[] {
  const { last, fighters } = game;
  const order: readonly Seat[] = fighters[0].healed?.isSecond ? [1, 0] : [0, 1];
  const healings = order.map((seat) => {
    const { healed } = fighters[seat];
    const isNews = healed && healed.round > (last?.round ?? 0);
    return isNews && small(t.duel.healed(names[seat], shortName(t, healed.item), healed.points));
  });
  return [...(last ? roundLines(t, names, game, last, isOver) : []), ...healings];
}

export function announcementLines(t: Texts, names: Pair<string>, game: Duel): Maybe<string>[] {
  const { duel } = t;
  const { round, blow, carried, gloom } = game;
  const damages = SEATS.map((seat) => ({ name: names[seat], ...damageBy(t, game, seat, blow) }));
  const inGloom = seatsInGloom(game).map((seat) => names[seat]);
  return [
    duel.announcement(round, blow, carried),
    damages.some(({ sum }) => sum) &&
      small(damages.map(({ name, points, sum }) => duel.wouldDeal(name, points, sum)).join(' · ')),
    gloom && (inGloom.length > 0 ? duel.gloom(t.common.list(inGloom)) : small(duel.gloomSparesBoth)),
    round === 1 && duel.howToWin,
  ];
}

export function verdictLines(
  { duel, war }: Texts,
  names: Pair<string>,
  game: Duel,
  { winner }: Outcome,
): Maybe<string>[] {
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
