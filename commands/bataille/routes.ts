import { z } from 'zod';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { seatSchema } from '../../src/war/rules/cards.ts';
import { ANSWERS } from '../../src/war/tables/challenge-service.ts';

export const routes = {
  answer: route('war-answer', { tableId: ID, answer: z.enum(ANSWERS) }),
  /** `shown` is the trick that the button was drawn at. */
  agree: route('war-agree', { tableId: ID, shown: NUMBER, more: NUMBER }),
  resign: route('war-resign', { tableId: ID }),
  confirmResign: route('war-resign-confirm', { tableId: ID }),
  sequel: route('war-sequel', { tableId: ID, kind: z.enum(['rematch', 'duel']) }),
  deal: route('war-deal', { tableId: ID }),
  card: route('duel-card', { tableId: ID, seat: NUMBER.pipe(seatSchema), round: NUMBER, index: NUMBER, mana: NUMBER }),
  heal: route('duel-heal', { tableId: ID }),
  rules: route('duel-rules', {}),
};
