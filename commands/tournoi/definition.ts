import type { SharedSlashCommand } from '@discordjs/builders';
import { choice, named, slash } from '../../src/discord/command.ts';
import type { SlashRequest } from '../../src/discord/request.ts';
import { TEXTS } from '../../src/i18n/index.ts';
import { GOLD_LIMIT } from '../../src/limits/servers.ts';
import { DEFAULT_ROUND_MINUTES, LONGEST_ROUND_MINUTES } from '../../src/limits/tournaments.ts';
import type { TournamentTerms } from '../../src/war/tournaments/host-service.ts';

const ROUND_MINUTES = [
  2,
  5,
  DEFAULT_ROUND_MINUTES,
  30,
  60,
  6 * 60,
  24 * 60,
  2 * 24 * 60,
  3 * 24 * 60,
  LONGEST_ROUND_MINUTES,
];

export const definition: SharedSlashCommand = slash(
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
        choice(minutes, TEXTS.fr.tournament.duration(minutes), TEXTS.en.tournament.duration(minutes)),
      ),
    ),
  );

export function termsIn({ interaction: { options } }: SlashRequest): TournamentTerms {
  return {
    mode: options.getString('mode') === 'classique' ? 'classic' : 'duel',
    fee: options.getInteger('entree') ?? 0,
    roundMinutes: options.getInteger('delai') ?? DEFAULT_ROUND_MINUTES,
  };
}
