import { heavyItemSection, lightItemSection } from './balance-items.ts';
import { firstFightSection, ladderSection } from './balance-ladder.ts';
import { bagSection, lengthSection, searchLevels, skillSection } from './balance-levels.ts';
import { markdownOf, missedTargets } from './balance-report.ts';
import { seasonSection } from './rating-season.ts';

const DUELS = 5000;
const SEASONS = 20;

const best = searchLevels(2 * DUELS);
const sections = [
  bagSection(best),
  lengthSection(best, DUELS),
  skillSection(best, DUELS / 2),
  lightItemSection(DUELS),
  // Their targets are three points wide.
  heavyItemSection(best, 4 * DUELS),
  ladderSection(best, DUELS / 2),
  firstFightSection(DUELS / 5),
  seasonSection(SEASONS),
];
for (const section of sections) console.log(markdownOf(section));

const missed = missedTargets(sections);
console.log(missed.length === 0 ? 'Every target is met.' : `Missed:\n${missed.join('\n')}`);
if (missed.length > 0) process.exitCode = 1;
