import { bold } from '../../../src/discord/markdown.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { shorten } from '../../../src/text/normalise.ts';
import { modeOf } from '../../../src/war/modes/mode-rules.ts';
import { ACE, bySeat, JACK, KING, QUEEN, type Card, type Pair } from '../../../src/war/rules/cards.ts';
import type { TableState } from '../../../src/war/tables/table-rules.ts';

const FACES: Readonly<Record<number, keyof Texts['war']['faces']>> = {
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
export function cardName({ war }: Texts, { rank, suit }: Card): string {
  const face = FACES[rank];
  return war.card(face ? war.faces[face] : String(rank), war.suits[suit]);
}

/** « D♥ » */
export function cardLabel({ war }: Texts, { rank, suit }: Card): string {
  const face = FACES[rank];
  return `${face ? war.letters[face] : rank}${SYMBOLS[suit]}${AS_TEXT}`;
}

/** As typed, for a picture. */
export function plainNames({ war, adventure }: Texts, { terms, players }: TableState): Pair<string> {
  if (modeOf(terms).playsItself) return [war.players.north, war.players.south];
  return bySeat((seat) => {
    const player = players[seat];
    if (player.kind === 'bot' && player.opponent) return adventure.opponents[player.opponent].name;
    return player.kind === 'member' ? player.name : war.players[player.kind];
  });
}

export function boldNames(t: Texts, table: TableState): Pair<string> {
  const names = plainNames(t, table);
  return bySeat((seat) => bold(names[seat]));
}

/** For lines that name each player many times, and must still fit on a phone. Whole if cut they would be the same. */
export function shortNames(t: Texts, table: TableState): Pair<string> {
  const names = plainNames(t, table);
  const short = bySeat((seat) =>
    table.players[seat].kind === 'erased' ? names[seat] : shorten(names[seat], SHORT_NAME),
  );
  return bySeat((seat) => bold(short[0] === short[1] ? names[seat] : short[seat]));
}
