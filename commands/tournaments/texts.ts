// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const tournamentTexts = { fr: fr.tournament, en: en.tournament };

export type TournamentTexts = typeof fr.tournament;
