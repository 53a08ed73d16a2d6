import { studyData } from '../../src/study/personal-data.ts';
import { reminderData } from '../../src/study/reminders.ts';
import { dico } from '../dictionary/index.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { revise } from './handlers.ts';
import { followerReport, progress } from './progress.ts';
import { reminderJob, reminderOrder, studySettings } from './reminders.ts';
import { revisionTexts } from './texts.ts';

export function study(dependencies: Dependencies): Feature {
  return {
    commands: [dico.with(revise, progress(dependencies), followerReport(dependencies), studySettings)],
    help: { study: ({ language, link }) => revisionTexts[language].help(link) },
    jobs: [reminderJob],
    outbox: [reminderOrder(dependencies.config)],
    data: [studyData, reminderData],
  };
}
