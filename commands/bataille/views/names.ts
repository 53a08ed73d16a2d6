import { bold } from '../../../src/discord/markdown.ts';
import type { Texts } from '../../../src/i18n/index.ts';
import { ACE, bySeat, JACK, KING, QUEEN, type Card, type Pair } from '../../../src/war/cards.ts';
import type { TableState } from '../../../src/war/tables/table.ts';

const FACES: Readonly<Record<number, keyof Texts['war']['faces']>> = {
  [JACK]: 'jack',
  [KING]: 'king',
  [QUEEN]: 'queen',
  [ACE]: 'ace',
};
const SYMBOLS = { spades: '♠', diamonds: '♦', hearts: '♥', clubs: '♣' } as const;

/** « Dame de cœur » */
export function cardName({ war }: Texts, { rank, suit }: Card): string {
  const face = FACES[rank];
  return war.card(face ? war.faces[face] : String(rank), war.suits[suit]);
}

/** « D♥ » */
export function cardLabel({ war }: Texts, { rank, suit }: Card): string {
  const face = FACES[rank];
  return `${face ? war.letters[face] : rank}${SYMBOLS[suit]}`;
}

/** As typed, for a picture. */
export function plainNames({ war }: Texts, { terms, players }: TableState): Pair<string> {
  if (terms.mode === 'simulation') return [war.players.north, war.players.south];
  return bySeat((seat) => {
    const player = players[seat];
    return player.kind === 'member' ? player.name : war.players[player.kind];
  });
}

export function boldNames(t: Texts, table: TableState): Pair<string> {
  const names = plainNames(t, table);
  return bySeat((seat) => bold(names[seat]));
}
