import { samples, type Sample } from '../../src/discord/sample.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ADVENTURE_LENGTH } from '../../src/limits/adventure.ts';
import type { Table } from '../../src/war/tables/table-rules.ts';
import { sampleTables } from '../bataille/sample-tables.ts';
import { tableView } from '../bataille/views/table.ts';
import { ladderView } from './view.ts';

export function aventureSamples(i18n: I18n): Sample[] {
  const { trick, duel = trick } = sampleTables(i18n.language);
  const lost: Table = {
    ...duel,
    terms: { ...duel.terms, stake: 0 },
    players: [duel.players[0], { kind: 'bot', opponent: 'knight' }],
    deadline: null,
    outcome: { winner: 1, resigned: true, rewards: [null, null], countedDay: null },
  };
  return samples({
    aventure: () => ladderView(i18n, { wins: ADVENTURE_LENGTH - 3, unpaidUntil: Date.now() }),
    'aventure: finished': () => ladderView(i18n, { wins: ADVENTURE_LENGTH }),
    'aventure: lost duel': () => tableView(lost),
  });
}
