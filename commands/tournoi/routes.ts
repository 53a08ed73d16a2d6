import { ID, route } from '../../src/discord/route.ts';

export const routes = {
  enter: route('tournoi-enter', { tournamentId: ID }),
  leave: route('tournoi-leave', { tournamentId: ID }),
  start: route('tournoi-start', { tournamentId: ID }),
  cancel: route('tournoi-cancel', { tournamentId: ID }),
  confirmCancel: route('tournoi-cancel-confirm', { tournamentId: ID }),
  play: route('tournoi-play', { tournamentId: ID }),
};
