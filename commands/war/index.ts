// The card game War: /bataille, in its classic and duel modes, and /aventure with its dungeon.
// Start with src/war/table.ts for the vocabulary, then follow a click from handlers.ts to src/war/moves.ts.

import { dungeonData, warData } from '../../src/war/personal-data.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { aventure } from './adventure.ts';
import { trophyJob } from './dungeon.ts';
import { bataille } from './handlers.ts';
import { deadlineJob, liveTable } from './live.ts';
import { warTexts } from './texts.ts';

export function war(dependencies: Dependencies): Feature {
  return {
    commands: [bataille(dependencies), aventure(dependencies)],
    help: {
      war: ({ language, link }, can) => can.games && warTexts[language].help(link, can),
      character: ({ language, link }, can) => can.games && warTexts[language].rewardsHelp(link, can),
    },
    jobs: [deadlineJob(dependencies.games), trophyJob],
    liveMessages: [liveTable(dependencies)],
    data: [warData(dependencies.games), dungeonData],
  };
}
