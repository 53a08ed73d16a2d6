// /tournoi, a single-elimination tournament of War for a server. This file declares the command and the feature.
// handlers.ts answers the presses, live.ts has the background work, and the bracket is in src/tournaments/rules.ts.

import { choice, guarded, inServers, named, slash } from '../../src/core/discord/command.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { tournamentData } from '../../src/tournaments/personal-data.ts';
import { DEFAULT_ROUND_MINUTES, LONGEST_ROUND_MINUTES } from '../../src/tournaments/rules.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { runTournament, tournamentActions } from './handlers.ts';
import { announcementKind, liveTournament, repostKind, tournamentJob } from './live.ts';
import { tournamentTexts } from './texts.ts';

const DAY = 24 * 60;
const ROUND_MINUTES = [2, 5, DEFAULT_ROUND_MINUTES, 30, 60, 6 * 60, DAY, 2 * DAY, 3 * DAY, LONGEST_ROUND_MINUTES];

const definition = slash(
  'servers',
  ['tournoi', 'Organise un tournoi à élimination directe'],
  ['tournament', 'Host a single-elimination tournament'],
)
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'En duels par défaut, ou en parties classiques'],
      ['mode', 'Duels by default, or classic games'],
    ).addChoices(choice('duel', 'duel', 'duel'), choice('classique', 'classique', 'classic')),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['entree', "L'or que chacun paie ; les deux finalistes se le partagent"],
      ['fee', 'The gold that each pays; the two finalists share it'],
    )
      .setMinValue(0)
      .setMaxValue(GOLD_LIMIT),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['delai', `Le temps laissé pour chaque tour ; ${DEFAULT_ROUND_MINUTES} minutes par défaut`],
      ['time', `How long a round may take; ${DEFAULT_ROUND_MINUTES} minutes by default`],
    ).addChoices(
      ROUND_MINUTES.map((minutes) =>
        choice(minutes, tournamentTexts.fr.duration(minutes), tournamentTexts.en.duration(minutes)),
      ),
    ),
  );

export function tournaments(dependencies: Dependencies): Feature {
  const command = guarded(inServers, {
    definition,
    run: (request) => runTournament(dependencies, request),
    actions: tournamentActions(dependencies),
  });
  return {
    commands: [command],
    help: { war: ({ language, link }, can) => can.games && can.inServer && tournamentTexts[language].help(link, can) },
    jobs: [tournamentJob(dependencies)],
    liveMessages: [liveTournament(dependencies)],
    outbox: [announcementKind, repostKind(dependencies)],
    data: [tournamentData],
  };
}
