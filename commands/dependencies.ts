import { randomUUID } from 'node:crypto';
import { characterData } from '../src/character/personal-data.ts';
import { dictionaryData } from '../src/dictionary/personal-data.ts';
import { uploadData, Uploads } from '../src/dictionary/uploads.ts';
import { jobData } from '../src/jobs/personal-data.ts';
import { learningData } from '../src/learning/personal-data.ts';
import { reminderData } from '../src/learning/reminders/personal-data.ts';
import { listData } from '../src/lists/personal-data.ts';
import { LiveMessages } from '../src/live/live-messages.ts';
import { liveData } from '../src/live/personal-data.ts';
import { Painter } from '../src/pictures/painter.ts';
import type { DomainData } from '../src/privacy/domain-data.ts';
import { quizData } from '../src/quiz/personal-data.ts';
import { rewardData } from '../src/rewards/personal-data.ts';
import type { Config } from '../src/runtime/config.ts';
import type { Logger } from '../src/runtime/log.ts';
import { savedTextData } from '../src/saved-text/personal-data.ts';
import { serverData } from '../src/servers/personal-data.ts';
import { adventureOrigin } from '../src/war/adventure/ladder-service.ts';
import { warData } from '../src/war/personal-data.ts';
import { challengeOrigin } from '../src/war/tables/reward-service.ts';
import type { GameOptions } from '../src/war/tables/table-context.ts';
import { tournamentOrigin } from '../src/war/tournaments/match-service.ts';
import { tournamentData } from '../src/war/tournaments/personal-data.ts';

/** What commands and jobs share, beyond what comes with each request. */
export interface Dependencies {
  readonly config: Config;
  readonly log: Logger;
  readonly games: GameOptions;
  readonly live: LiveMessages;
  readonly painter: Painter;
  readonly uploads: Uploads;
  readonly domains: readonly DomainData[];
}

export function createDependencies(config: Config, log: Logger, random: () => string = randomUUID): Dependencies {
  const games: GameOptions = {
    challengeMs: config.CHALLENGE_TIMEOUT_SECONDS * 1000,
    moveMs: config.GAME_TIMEOUT_SECONDS * 1000,
    random,
    origins: { challenge: challengeOrigin, adventure: adventureOrigin, tournament: tournamentOrigin },
    log,
  };
  const uploads = new Uploads();
  // Every domain that stores anything, each before those that it leans on.
  const domains = [
    jobData,
    savedTextData,
    tournamentData,
    warData(games),
    quizData,
    liveData,
    rewardData,
    characterData,
    reminderData,
    listData,
    learningData,
    uploadData(uploads),
    dictionaryData,
    serverData,
  ];
  return { config, log, games, live: new LiveMessages(), painter: new Painter(), uploads, domains };
}
