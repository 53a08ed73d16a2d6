import { interruptedNotice } from '../src/bot/interrupted.ts';
import type { Job } from '../src/jobs/job.ts';
import { outboxJobs } from '../src/jobs/outbox.ts';
import { redrawJob } from '../src/live/redraw-job.ts';
import { deadlineJob } from './bataille/deadline-job.ts';
import { liveTable } from './bataille/live-table.ts';
import type { Dependencies } from './dependencies.ts';
import { quizJob } from './quiz/job.ts';
import { liveQuiz } from './quiz/live-quiz.ts';
import { reminderJob, reminderOrder } from './reminders/jobs.ts';
import { expiredServersJob, pruningJob } from './retention.ts';
import { rewardOrders } from './rewards/orders.ts';
import { tournamentJob, tournamentOrders } from './tournoi/jobs.ts';
import { liveTournament } from './tournoi/live-tournament.ts';

/** Every job, with every kind of live message and of order. A new one is added here. */
export function createJobs(dependencies: Dependencies): readonly Job[] {
  const { games, live, domains } = dependencies;
  return [
    deadlineJob(games),
    tournamentJob(games),
    quizJob(dependencies),
    redrawJob(live, [liveTable(dependencies), liveTournament(dependencies), liveQuiz(dependencies)]),
    reminderJob,
    ...outboxJobs([
      ...rewardOrders,
      reminderOrder(dependencies.config),
      ...tournamentOrders(dependencies),
      interruptedNotice,
    ]),
    pruningJob(domains),
    expiredServersJob(domains),
  ];
}
