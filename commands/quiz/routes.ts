import { z } from 'zod';
import { ID, NUMBER, route } from '../../src/discord/route.ts';

export const routes = {
  join: route('quiz-join', { id: ID }),
  start: route('quiz-start', { id: ID }),
  choose: route('quiz-choose', { id: ID, position: NUMBER, choice: NUMBER }),
  write: route('quiz-write', { id: ID, position: NUMBER }),
  submit: route('quiz-submit', { id: ID, position: NUMBER }),
  steer: route('quiz-steer', { id: ID, position: NUMBER, order: z.enum(['pause', 'resume', 'skip', 'stop']) }),
  mistakes: route('quiz-mistakes', { id: ID }),
  turn: route('quiz-turn', { id: ID, page: NUMBER }),
  add: route('quiz-add', { id: ID, page: NUMBER }),
  results: route('quiz-results', { id: ID }),
  replay: route('quiz-replay', { id: ID }),
};
