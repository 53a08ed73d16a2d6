import { ADVENTURE_LENGTH } from '../../limits/adventure.ts';
import type { adventure as french } from '../fr/adventure.ts';
import { gold, quoted } from './grammar.ts';
import { opponents } from './opponents.ts';

const TITLE = 'Legend of the duel';

export const adventure: typeof french = {
  opponents,
  heading: '### 🗺️ The adventure',
  wins: (wins) => `Wins: ${wins} / ${ADVENTURE_LENGTH}`,
  prize: (amount) => `🎁 First win: ${gold(amount)}`,
  unpaid: (date) => `Your character started over, so this win pays no gold before ${date}.`,
  forGlory: 'You can fight her again, for the glory.',
  costsNothing: 'Losing costs nothing, and your healing items stay in your bag.',
  fight: 'Fight',
  again: 'Try again',
  next: 'Next opponent',
  atTable: (rung, line) => `🗺️ Adventure, ${rung} / ${ADVENTURE_LENGTH}. ${line}`,
  title: `👑 ${TITLE}`,
  finished: `👑 The adventure is over: you hold the title ${quoted(TITLE)}.`,
  refusals: {
    fighting: 'You already have a duel of the adventure under way. Finish it or give it up: that costs nothing.',
    toTheDuel: 'Go to the duel',
    notReached: (link) => `You have not reached that opponent yet. Find yours with ${link('aventure')}.`,
    noTable: (link) => `That table no longer exists. Carry on with ${link('aventure')}.`,
    outsider: (link) => `This is not your duel. Set out with ${link('aventure')}!`,
  },
};
