import { messageLink } from 'discord.js';
import { z } from 'zod';
import type { Item } from '../../src/character/items.ts';
import { bold, nameAndMention, small, timestamp } from '../../src/core/discord/markdown.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  refusal,
  row,
  section,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { shorten } from '../../src/core/text.ts';
import { isMatch } from '../../src/tournaments/rules.ts';
import {
  ACE,
  bySeat,
  JACK,
  KING,
  otherSeat,
  QUEEN,
  SEATS,
  seatSchema,
  type Card,
  type Pair,
} from '../../src/war/cards.ts';
import { ANSWERS, type Answer } from '../../src/war/challenges.ts';
import { startClassic, TRICK_LIMIT, type Classic, type Trick } from '../../src/war/classic.ts';
import { OPPONENT_IDS, type OpponentId } from '../../src/war/duel-bots.ts';
import { awaitedSeats, modeOf, usesGear, type StageOf } from '../../src/war/modes.ts';
import type { TableRefusal } from '../../src/war/moves.ts';
import { isOver, resultOf, type Outcome, type Table, type TableState } from '../../src/war/table.ts';
import { briefName, effectText } from '../character/items.ts';
import { characterTexts, ratingTexts } from '../character/texts.ts';
import { tournamentTexts } from '../tournaments/texts.ts';
import { adventureTexts, duelTexts, warTexts } from './texts.ts';

export const routes = {
  answer: route('war-answer', { tableId: ID, answer: z.enum(ANSWERS) }),
  /** `shown` is the trick that the button was drawn at. */
  agree: route('war-agree', { tableId: ID, shown: NUMBER, more: NUMBER }),
  resign: route('war-resign', { tableId: ID }),
  confirmResign: route('war-resign-confirm', { tableId: ID }),
  rematch: route('war-sequel', { tableId: ID, kind: z.enum(['rematch', 'duel']) }),
  deal: route('war-deal', { tableId: ID }),
  card: route('duel-card', { tableId: ID, seat: NUMBER.pipe(seatSchema), round: NUMBER, index: NUMBER, mana: NUMBER }),
  heal: route('duel-heal', { tableId: ID }),
  rules: route('duel-rules', {}),
};

const FACES: Readonly<Record<number, keyof (typeof warTexts)[Language]['faces']>> = {
  [JACK]: 'jack',
  [KING]: 'king',
  [QUEEN]: 'queen',
  [ACE]: 'ace',
};
const SHORT_NAME = 12;
const SYMBOLS = { spades: '♠', diamonds: '♦', hearts: '♥', clubs: '♣' } as const;
/** Without it a phone draws a suit as an emoji, and black ones vanish in the dark theme. */
const AS_TEXT = '\uFE0E';

/** « Dame de cœur » */
export function cardName(language: Language, { rank, suit }: Card): string {
  const war = warTexts[language];
  const face = FACES[rank];
  return war.card(face ? war.faces[face] : String(rank), war.suits[suit]);
}

/** « D♥ » */
export function cardLabel(language: Language, { rank, suit }: Card): string {
  const war = warTexts[language];
  const face = FACES[rank];
  return `${face ? war.letters[face] : rank}${SYMBOLS[suit]}${AS_TEXT}`;
}

/** As typed, for a picture. */
export function plainNames(language: Language, { terms, players }: TableState): Pair<string> {
  const war = warTexts[language];
  const adventure = adventureTexts[language];
  if (modeOf(terms).playsItself) return [war.players.north, war.players.south];
  return bySeat((seat) => {
    const player = players[seat];
    if (player.kind === 'bot' && player.opponent) return adventure.opponents[player.opponent].name;
    return player.kind === 'member' ? player.name : war.players[player.kind];
  });
}

export function boldNames(language: Language, table: TableState): Pair<string> {
  const names = plainNames(language, table);
  return bySeat((seat) => bold(names[seat]));
}

/** For lines that name each player many times, and must still fit on a phone. Whole if cut they would be the same. */
export function shortNames(language: Language, table: TableState): Pair<string> {
  const names = plainNames(language, table);
  const short = bySeat((seat) =>
    table.players[seat].kind === 'erased' ? names[seat] : shorten(names[seat], SHORT_NAME),
  );
  return bySeat((seat) => bold(short[0] === short[1] ? names[seat] : short[seat]));
}

// The parts that every kind of table shares.

/** A match names its players with their mentions, without which the one who is waiting would not be notified. */
function matchLine(language: Language, table: Table): string {
  const names = boldNames(language, table);
  const [first, second] = bySeat((seat) => {
    const player = table.players[seat];
    return player.kind === 'member' ? nameAndMention(player) : names[seat];
  });
  return small(tournamentTexts[language].match(tournamentTexts[language].versus(first, second)));
}

export function heading(language: Language, table: Table): Part {
  const war = warTexts[language];
  const { mode, size, order, stake } = table.terms;
  return text(
    war.titles[mode],
    small(`${war.cards(size)} · ${war.orders[order]}`),
    isMatch(table) && matchLine(language, table),
    stake > 0 && !isOver(table) && war.stake(stake),
  );
}

export function gearText(language: Language, gear: readonly Item[]): string {
  const described = gear.map(
    (item) => briefName(language, item) + (item.effect ? ` (${effectText(language, item.effect)})` : ''),
  );
  return described.join(', ') || duelTexts[language].noGear;
}

function ratingLines(language: Language, table: Table, names: Pair<string>, outcome: Outcome): Maybe<string>[] {
  const rating = ratingTexts[language];
  const { rated, pastRatedLimit, winner } = outcome;
  if (!rated) return [pastRatedLimit && small(rating.pastLimit)];
  const changes = SEATS.filter((seat) => table.players[seat].kind === 'member').map((seat) => {
    const { from, to, isProvisional } = rated.changes[seat];
    return rating.change(names[seat], to, to < from ? `−${from - to}` : `+${to - from}`, isProvisional);
  });
  return [...changes, SEATS.every((seat) => resultOf(table, winner, seat) === 'loss') && small(rating.bothLeft)];
}

export function payoutLines(language: Language, table: Table, outcome: Outcome): Maybe<string>[] {
  const { winner, rewards, botLimitOnly } = outcome;
  const { stake } = table.terms;
  const names = boldNames(language, table);
  const limit = botLimitOnly ? warTexts[language].botLimitReached : warTexts[language].limitReached;
  const paid = SEATS.flatMap((seat) => {
    const amount = rewards[seat];
    if (amount === null) return [];
    return amount > 0 ? warTexts[language].rewarded(names[seat], amount) : limit(names[seat]);
  });
  return [
    stake > 0 &&
      (winner === null ? warTexts[language].stakesReturned : warTexts[language].takesStakes(names[winner], 2 * stake)),
    paid.length > 0 && `🎁 ${paid.join(' · ')}`,
    ...ratingLines(language, table, names, outcome),
  ];
}

/** It ends a game's message, so that « Abandonner » is not on the last row, where « Accepter » and « Revanche » were. */
export function footer(language: Language, { deadline }: Table, hint: string): Part {
  return deadline !== null && text(small(hint), small(warTexts[language].deadline(timestamp(deadline))));
}

/** Never on the left, where the confirmation that it opens has « Confirmer ». */
export function resignButton(language: Language, { id: tableId }: Table): Button {
  return button(warTexts[language].resign, routes.resign.id({ tableId }), 'danger');
}

/** A tournament replays a drawn match itself, and a challenge would be taken for that. */
export function rematchButton(language: Language, table: Table): Maybe<Button> {
  const isReplayed = isMatch(table) && table.outcome?.winner === null;
  return (
    !isReplayed &&
    button(warTexts[language].rematch, routes.rematch.id({ tableId: table.id, kind: 'rematch' }), 'primary')
  );
}

function tableLinks({ language }: I18n, tables: readonly Table[]): string {
  const urls = tables.flatMap(({ economy, channelId, messageId }) =>
    messageId ? messageLink(channelId, messageId, economy.isServer ? economy.id : '@me') : [],
  );
  return urls.map((url, index) => `[${warTexts[language].tableLink(index + 1)}](${url})`).join(' · ');
}

export function refusalView(i18n: I18n, refused: TableRefusal): View {
  const { language, link } = i18n;
  if (refused.kind === 'tooPoor') return refusal(characterTexts[language].tooPoor(link, refused.missing));
  if ('tables' in refused) return refusal(warTexts[language][refused.kind], tableLinks(i18n, refused.tables));
  return refusal(warTexts[language].refusals[refused.kind](link));
}

// What a duel of the adventure adds to its table. /aventure answers these buttons.

export const adventureRoutes = {
  again: route('adventure-again', { tableId: ID }),
  next: route('adventure-next', {}),
};

function isLast(opponent: OpponentId): boolean {
  return opponent === OPPONENT_IDS.at(-1);
}

export function opponentLine(language: Language, opponent: OpponentId): string {
  const adventure = adventureTexts[language];
  return small(adventure.atTable(OPPONENT_IDS.indexOf(opponent) + 1, adventure.opponents[opponent].line));
}

export function lessonLine(language: Language, opponent: OpponentId, { winner }: Outcome): Maybe<string> {
  const adventure = adventureTexts[language];
  if (winner !== 0) return `💡 ${adventure.opponents[opponent].lesson}`;
  return isLast(opponent) && adventure.finished;
}

export function onwardButton(
  language: Language,
  { id: tableId }: Table,
  opponent: OpponentId,
  { winner }: Outcome,
): Button {
  if (winner === 0 && !isLast(opponent))
    return button(adventureTexts[language].next, adventureRoutes.next.id({}), 'primary');
  return button(
    winner === 0 ? warTexts[language].rematch : adventureTexts[language].again,
    adventureRoutes.again.id({ tableId }),
    'primary',
  );
}

function answerButton(
  { id: tableId }: Table,
  label: string,
  answer: Answer,
  style?: 'success' | 'danger' | 'primary',
): Button {
  return button(label, routes.answer.id({ tableId, answer }), style);
}

function answers(language: Language, table: Table): Part {
  const war = warTexts[language];
  const { players, terms, economy } = table;
  if (players[1].kind !== 'anyone') {
    return row(
      answerButton(table, war.answers.accept, 'accept', 'success'),
      answerButton(table, war.answers.decline, 'decline', 'danger'),
    );
  }
  return row(
    economy.isServer && answerButton(table, war.answers.join, 'accept', 'success'),
    terms.stake === 0 && answerButton(table, war.answers.bot, 'bot', 'primary'),
  );
}

export function challengeView(language: Language, table: Table, { gear }: StageOf<'waiting'>): View {
  const [host] = boldNames(language, table);
  const [, guest] = table.players;
  return card(
    'plain',
    heading(language, table),
    usesGear(table.terms) && text(small(duelTexts[language].gearOf(host, gearText(language, gear)))),
    section(
      text(
        guest.kind === 'member'
          ? warTexts[language].challenges(host, nameAndMention(guest))
          : warTexts[language].seeks(host),
      ),
      answerButton(table, warTexts[language].answers.cancel, 'cancel'),
    ),
    table.deadline !== null && text(small(warTexts[language].expires(timestamp(table.deadline)))),
    divider(),
    answers(language, table),
  );
}

export function closedView(language: Language, table: Table, { why }: StageOf<'closed'>): View {
  const { stake } = table.terms;
  return card(
    'quiet',
    heading(language, table),
    text(
      warTexts[language].closed[why](...boldNames(language, table)),
      stake > 0 && warTexts[language].stakeReturned(stake),
    ),
  );
}

function faceUpPairs({ laid }: Trick): Pair<Card>[] {
  return laid[0].flatMap((first, position): Pair<Card>[] => {
    const second = laid[1][position];
    return position % 2 === 0 && second ? [[first, second]] : [];
  });
}

function trickLines(language: Language, names: Pair<string>, { tricks, last }: Classic): Maybe<string>[] {
  if (!last) return [`${warTexts[language].dealt}.`];
  const pairs = faceUpPairs(last);
  const deciding = pairs[last.batailles];
  return [
    `**${warTexts[language].trick(tricks)}**`,
    ...pairs
      .slice(0, last.batailles)
      .map(([first, second]) => warTexts[language].tied(cardName(language, first), cardName(language, second))),
    ...SEATS.map((seat) => deciding && warTexts[language].turnsUp(names[seat], cardName(language, deciding[seat]))),
    last.winner !== null && warTexts[language].takes(names[last.winner], 2 * last.laid[0].length),
  ];
}

function verdict(language: Language, names: Pair<string>, { tricks, ending }: Classic, { winner }: Outcome): string {
  const war = warTexts[language];
  if (ending?.reason === 'unplayed') return war.unplayed;
  if (winner === null) return war.draw(tricks, ending?.reason === 'ranOut' ? war.bothRanOut : war.evenPiles);
  const loser = names[otherSeat(winner)];
  if (tricks === 0) return war.winsAtOnce(names[winner], loser);
  return war.wins(names[winner], tricks, ending ? war.winReasons[ending.reason](loser) : war.resigned(loser));
}

export function classicView(language: Language, table: Table, stage: StageOf<'classic'>, picture: Part): View {
  const war = warTexts[language];
  const { id: tableId, outcome } = table;
  const { game } = stage;
  const names = boldNames(language, table);
  const piles = `🃏 ${SEATS.map((seat) => war.pile(names[seat], game.piles[seat].length)).join(' · ')}`;
  const top = [heading(language, table), picture, text(...trickLines(language, names, game), piles), divider()];
  if (outcome) {
    return card(
      'good',
      ...top,
      text(verdict(language, names, game, outcome), ...payoutLines(language, table, outcome)),
      row(button(war.showDeal, routes.deal.id({ tableId }))),
      row(rematchButton(language, table), button(war.tryDuel, routes.rematch.id({ tableId, kind: 'duel' }))),
    );
  }
  const agreeTo = (more: number): string => routes.agree.id({ tableId, shown: game.tricks, more });
  return card(
    'plain',
    ...top,
    section(
      text(war.awaited(commonTexts[language].list(awaitedSeats(stage).map((seat) => names[seat])))),
      resignButton(language, table),
    ),
    row(button(war.play, agreeTo(1), 'primary'), button('×10', agreeTo(10)), button(war.playAll, agreeTo(TRICK_LIMIT))),
    footer(language, table, stage.played.includes(true) ? war.playsItself : war.voidsItself),
  );
}

export function dealView(language: Language, table: Table): View {
  const { piles } = startClassic(table.terms.size, table.terms.order, table.seed);
  const names = boldNames(language, table);
  const hands = bySeat((seat) => text(names[seat], piles[seat].map((each) => cardLabel(language, each)).join(' ')));
  return card('plain', text(warTexts[language].deal), ...hands);
}
