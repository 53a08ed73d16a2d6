// Studying alone: /dico reviser (handlers.ts, views.ts), /dico progres (progress.ts), /dico suivi (report.ts), and
// /dico reglages with the daily reminder (reminders.ts). The rules start in src/study/session.ts and answers.ts.

import { studyData } from '../../src/study/personal-data.ts';
import { dico } from '../dictionary/index.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { withMembershipCheck } from '../lists/membership.ts';
import { reviseCommand } from './handlers.ts';
import { progressCommand } from './progress.ts';
import { reminderJob, reminderKind, studySettingsCommand } from './reminders.ts';
import { reportCommand } from './report.ts';
import { studyTexts } from './texts.ts';

export function study(dependencies: Dependencies): Feature {
  return {
    commands: [
      dico.with(withMembershipCheck(reviseCommand), withMembershipCheck(progressCommand(dependencies))),
      dico.with(reportCommand(dependencies), withMembershipCheck(studySettingsCommand)),
    ],
    help: { study: ({ language, link }) => studyTexts[language].help(link) },
    jobs: [reminderJob],
    outbox: [reminderKind(dependencies.config)],
    data: [studyData],
  };
}
