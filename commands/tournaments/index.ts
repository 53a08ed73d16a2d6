import { tournamentData } from '../../src/tournaments/service.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { tournoi } from './handlers.ts';
import { liveTournament, tournamentJob, tournamentOrders } from './live.ts';
import { tournamentTexts } from './texts.ts';

export function tournaments(dependencies: Dependencies): Feature {
  return {
    commands: [tournoi(dependencies)],
    help: { war: ({ language, link }, settings) => settings.games && tournamentTexts[language].help(link, settings) },
    jobs: [tournamentJob(dependencies.games)],
    liveMessages: [liveTournament(dependencies)],
    outbox: tournamentOrders(dependencies),
    data: [tournamentData],
  };
}
