// What a table's message says: the challenge, the classic game, the refusals, and the parts that every table shares.
// The duel is in duel-views.ts, and live.ts picks the view for each stage.

import { messageLink } from 'discord.js';
import * as z from 'zod';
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
import type { I18n, Language, Link } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import type { Picture } from '../../src/pictures/picture.ts';
import type { Settings } from '../../src/settings/settings.ts';
import { isTournamentMatch } from '../../src/tournaments/rules.ts';
import {
  ACE,
  bySeat,
  JACK,
  KING,
  otherSeat,
  QUEEN,
  SEATS,
  seatSchema,
  type Pair,
  type PlayingCard,
} from '../../src/war/cards.ts';
import { CHALLENGE_ANSWERS, type ChallengeAnswer } from '../../src/war/challenges.ts';
import { startClassic, TRICK_LIMIT, type Classic } from '../../src/war/classic.ts';
import { OPPONENT_IDS } from '../../src/war/duel-bots.ts';
import { BOON_IDS } from '../../src/war/dungeon.ts';
import { awaitedSeats, usesGear, type StageOf } from '../../src/war/modes.ts';
import type { TableRefusal } from '../../src/war/moves.ts';
import { isTableOver, type Table, type TableOutcome } from '../../src/war/table.ts';
import { briefItemName } from '../character/items.ts';
import { totalsText } from '../character/powers.ts';
import { characterTexts, ratingTexts } from '../character/texts.ts';
import { tournamentTexts } from '../tournaments/texts.ts';
import { adventureTexts, duelTexts, warTexts } from './texts.ts';

const DAY = z.iso.date();

export const warRoutes = {
  answer: route('war-answer', { tableId: ID, answer: z.enum(CHALLENGE_ANSWERS) }),
  /** `shown` is the trick on screen when the button was drawn, and `more` is how many tricks to play after it. */
  agree: route('war-agree', { tableId: ID, shown: NUMBER, more: NUMBER }),
  resign: route('war-resign', { tableId: ID }),
  confirmResign: route('war-resign-confirm', { tableId: ID }),
  rematch: route('war-sequel', { tableId: ID, kind: z.enum(['rematch', 'duel']) }),
  deal: route('war-deal', { tableId: ID }),
  /** The `tableId` of these two may also name a floor of the dungeon. */
  card: route('duel-card', { tableId: ID, seat: NUMBER.pipe(seatSchema), round: NUMBER, index: NUMBER, mana: NUMBER }),
  heal: route('duel-heal', { tableId: ID }),
  rules: route('duel-rules', {}),
  fight: route('adventure-fight', { opponent: z.enum(OPPONENT_IDS) }),
  fightOn: route('adventure-again', { tableId: ID }),
  /** `day` and `descents` are as the card showed them. */
  descend: route('dungeon-descend', { day: DAY, descents: NUMBER }),
  resume: route('dungeon-resume', {}),
  boon: route('dungeon-boon', { duelId: ID, boon: z.enum(BOON_IDS) }),
  share: route('dungeon-share', { day: DAY }),
};

/** What to paint for a game, and its alternative text. */
export interface Scene {
  readonly picture: Picture;
  readonly description: string;
}

// The challenge

export function challengeView(table: Table, { gear, maxHealth }: StageOf<'waiting'>): View {
  const { id: tableId, language, players, terms, economy, deadline } = table;
  const t = warTexts[language];
  const [host] = boldNames(table);
  const [, guest] = players;
  const idOf = (answer: ChallengeAnswer): string => warRoutes.answer.id({ tableId, answer });
  return card(
    'plain',
    tableHeading(table),
    usesGear(terms) &&
      text(
        small(duelTexts[language].gearOf(host, gearText(language, gear))),
        small(totalsText(language, { gear, maxHealth })),
      ),
    section(
      text(guest.kind === 'member' ? t.challenges(host, nameAndMention(guest)) : t.seeks(host)),
      button(t.answers.cancel, idOf('cancel')),
    ),
    deadline !== null && text(small(t.expires(timestamp(deadline)))),
    divider(),
    guest.kind === 'anyone'
      ? row(
          economy.isServer && button(t.answers.join, idOf('accept'), 'success'),
          terms.stake === 0 && button(t.answers.bot, idOf('bot'), 'primary'),
        )
      : row(button(t.answers.accept, idOf('accept'), 'success'), button(t.answers.decline, idOf('decline'), 'danger')),
  );
}

export function closedTableView(table: Table, { why }: StageOf<'closed'>): View {
  const t = warTexts[table.language];
  const { stake } = table.terms;
  return card(
    'quiet',
    tableHeading(table),
    text(t.closed[why](...boldNames(table)), stake > 0 && t.stakeReturned(stake)),
  );
}

// The classic game

export function classicView(table: Table, stage: StageOf<'classic'>, picture: Part): View {
  const { id: tableId, language, outcome, deadline } = table;
  const t = warTexts[language];
  const { game } = stage;
  const names = boldNames(table);
  const piles = `🃏 ${SEATS.map((seat) => t.pile(names[seat], game.piles[seat].length)).join(' · ')}`;
  const top = [tableHeading(table), picture, text(...trickLines(language, names, game), piles), divider()];
  if (outcome) {
    return card(
      'good',
      ...top,
      text(classicVerdict(language, names, game, outcome), ...payoutLines(table, outcome)),
      row(button(t.showDeal, warRoutes.deal.id({ tableId }))),
      row(rematchButton(table), button(t.tryDuel, warRoutes.rematch.id({ tableId, kind: 'duel' }))),
    );
  }
  const awaited = commonTexts[language].list(awaitedSeats(stage).map((seat) => names[seat]));
  const agreeTo = (more: number): string => warRoutes.agree.id({ tableId, shown: game.tricks, more });
  return card(
    'plain',
    ...top,
    text(t.awaited(awaited)),
    row(button(t.play, agreeTo(1), 'primary'), button('×10', agreeTo(10)), button(t.playAll, agreeTo(TRICK_LIMIT))),
    deadline !== null &&
      text(small(stage.played.includes(true) ? t.playsItself : t.voidsItself), small(t.deadline(timestamp(deadline)))),
  );
}

function trickLines(language: Language, names: Pair<string>, { tricks, last }: Classic): Maybe<string>[] {
  const t = warTexts[language];
  if (!last) return [`${t.dealt}.`];
  const faceUpPairs = last.laid[0].flatMap((first, position): Pair<string>[] => {
    const second = last.laid[1][position];
    return position % 2 === 0 && second ? [[cardName(language, first), cardName(language, second)]] : [];
  });
  const deciding = faceUpPairs[last.batailles];
  return [
    `**${t.trick(tricks)}**`,
    ...faceUpPairs.slice(0, last.batailles).map((pair) => t.tied(...pair)),
    ...SEATS.map((seat) => deciding && t.labelled(names[seat], deciding[seat])),
    last.winner !== null && t.takes(names[last.winner], 2 * last.laid[0].length),
  ];
}

function classicVerdict(language: Language, names: Pair<string>, game: Classic, { winner }: TableOutcome): string {
  const t = warTexts[language];
  const { tricks, ending } = game;
  if (ending?.reason === 'unplayed') return t.unplayed;
  if (winner === null) return t.draw(tricks, ending?.reason === 'ranOut' ? t.bothRanOut : t.evenPiles);
  const loser = names[otherSeat(winner)];
  if (tricks === 0) return t.winsAtOnce(names[winner], loser);
  return t.wins(names[winner], tricks, ending ? t.winReasons[ending.reason](loser) : t.resigned(loser));
}

export function dealView(language: Language, table: Table): View {
  const { piles } = startClassic(table.terms.size, table.terms.order, table.seed);
  const names = boldNames(table, language);
  const hands = bySeat((seat) => text(names[seat], piles[seat].map((each) => cardLabel(language, each)).join(' ')));
  return card('plain', text(warTexts[language].deal), ...hands);
}

// Refusals

export function tableRefusalView({ language, link }: I18n, settings: Settings, refused: TableRefusal): View {
  const t = warTexts[language];
  if (refused.kind === 'tooPoor') return refusal(characterTexts[language].tooPoor(link, refused.missing, settings));
  const { kind } = refused;
  if ('tables' in refused) {
    const urls = refused.tables.flatMap(({ economy, channelId, messageId }) =>
      messageId ? messageLink(channelId, messageId, economy.isServer ? economy.id : '@me') : [],
    );
    const links = urls.map((url, index) => `[${kind === 'fighting' ? t.toTheDuel : t.tableLink(index + 1)}](${url})`);
    return refusal(t.refusals[kind], links.join(' · '));
  }
  // A hint suggests the shop or another game, so it is left out where the server has switched that off.
  const hints: Partial<Record<typeof kind, (link: Link) => string>> = t.hints;
  const hint = (kind === 'nothingToHealWith' ? settings.shop : settings.games) && hints[kind]?.(link);
  return refusal(hint ? `${t.refusals[kind]} ${hint}` : t.refusals[kind]);
}

// The parts that every table shares

/** « Abandonner » is at the top right, away from moves, answers and « Confirmer », so that a double tap misses it. */
export function tableHeading(table: Table): Part {
  const t = warTexts[table.language];
  const { mode, size, order, stake } = table.terms;
  const heading = text(
    t.titles[mode],
    small(`${t.cards(size)} · ${t.orders[order]}`),
    isTournamentMatch(table) && matchLine(table),
    stake > 0 && !isTableOver(table) && t.stake(stake),
  );
  if (table.stage.kind === 'waiting' || isTableOver(table)) return heading;
  return section(heading, button(t.resign, warRoutes.resign.id({ tableId: table.id }), 'danger'));
}

/** A tournament match mentions its players, or the one who is waiting would not be notified. */
function matchLine(table: Table): string {
  const t = tournamentTexts[table.language];
  const names = bySeat((seat) => {
    const player = table.players[seat];
    return player.kind === 'member' ? nameAndMention(player) : boldNames(table)[seat];
  });
  return small(t.match(t.versus(...names)));
}

export function payoutLines(table: Table, outcome: TableOutcome): Maybe<string>[] {
  const t = warTexts[table.language];
  const { winner, rewards, botLimitOnly } = outcome;
  const { stake } = table.terms;
  const names = boldNames(table);
  const limitReached = botLimitOnly ? t.botLimitReached : t.limitReached;
  const paid = SEATS.flatMap((seat) => {
    const amount = rewards[seat];
    if (amount === null) return [];
    return amount > 0 ? t.rewarded(names[seat], amount) : limitReached(names[seat]);
  });
  return [
    stake > 0 && (winner === null ? t.stakesReturned : t.takesStakes(names[winner], 2 * stake)),
    paid.length > 0 && `🎁 ${paid.join(' · ')}`,
    uncountedLine(table, outcome),
    ...ratingLines(table, names, outcome),
  ];
}

/** Says why a result is in nobody's record, where a player would expect it to be. */
function uncountedLine({ language, terms }: Table, { uncounted, winner }: TableOutcome): Maybe<string> {
  const hasHostWon = winner === 0 && terms.mode !== 'simulation';
  if (uncounted === 'againstBot' && !hasHostWon) return undefined;
  // With no winner, the verdict already says that nobody played.
  if (uncounted === 'tooEarly' && winner === null) return undefined;
  return uncounted && small(warTexts[language].uncounted[uncounted]);
}

function ratingLines(table: Table, names: Pair<string>, { rated, pastRatedLimit }: TableOutcome): Maybe<string>[] {
  const t = ratingTexts[table.language];
  if (!rated) return [pastRatedLimit && small(t.pastLimit)];
  return SEATS.filter((seat) => table.players[seat].kind === 'member').map((seat) => {
    const { from, to, isProvisional } = rated.changes[seat];
    return t.change(names[seat], to, to < from ? `−${from - to}` : `+${to - from}`, isProvisional);
  });
}

/** No button after a drawn tournament match: the tournament replays it, and a rematch would look like that replay. */
export function rematchButton(table: Table): Maybe<Button> {
  if (isTournamentMatch(table) && table.outcome?.winner === null) return false;
  return button(
    warTexts[table.language].rematch,
    warRoutes.rematch.id({ tableId: table.id, kind: 'rematch' }),
    'primary',
  );
}

// The names of players, gear and cards

/** The names are not escaped, so they suit a picture. A message needs `boldNames`. */
export function playerNames({ terms, players }: Table, language: Language): Pair<string> {
  const t = warTexts[language].players;
  if (terms.mode === 'simulation') return [t.north, t.south];
  return bySeat((seat) => {
    const player = players[seat];
    if (player.kind === 'bot' && player.opponent) return adventureTexts[language].opponents[player.opponent].name;
    return player.kind === 'member' ? player.name : t[player.kind];
  });
}

export function boldNames(table: Table, language: Language = table.language): Pair<string> {
  const [host, guest] = playerNames(table, language);
  return [bold(host), bold(guest)];
}

export function gearText(language: Language, gear: readonly Item[]): string {
  return gear.map((item) => briefItemName(language, item)).join(', ') || duelTexts[language].noGear;
}

const FACES: Readonly<Record<number, 'jack' | 'king' | 'queen' | 'ace'>> = {
  [JACK]: 'jack',
  [KING]: 'king',
  [QUEEN]: 'queen',
  [ACE]: 'ace',
};
const SUIT_SYMBOLS = { spades: '♠', diamonds: '♦', hearts: '♥', clubs: '♣' } as const;
/** Without this character a phone draws a suit as an emoji, and the black ones vanish in the dark theme. */
const AS_TEXT = '\uFE0E';

/** « Dame de cœur » */
export function cardName(language: Language, { rank, suit }: PlayingCard): string {
  const t = warTexts[language];
  const face = FACES[rank];
  return t.card(face ? t.faces[face] : String(rank), t.suits[suit]);
}

/** « D♥ » */
export function cardLabel(language: Language, { rank, suit }: PlayingCard): string {
  const face = FACES[rank];
  return `${face ? warTexts[language].letters[face] : rank}${SUIT_SYMBOLS[suit]}${AS_TEXT}`;
}
