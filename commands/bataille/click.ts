import { authorOf } from '../../src/discord/people.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Click } from '../../src/war/tables/click-service.ts';
import { placeOf } from '../character/place.ts';

export function clickOf(request: ClickRequest, tableId: string): Click {
  const { interaction } = request;
  return { place: placeOf(request), member: authorOf(interaction), tableId, messageId: interaction.message.id };
}
