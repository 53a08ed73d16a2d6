import { DeliveryError, refusalCodeOf } from '../../src/discord/delivery.ts';
import type { Request } from '../../src/discord/request.ts';
import { within } from '../../src/time/within.ts';
import { trialView } from './views.ts';

/** Leaves time to save the setting before a deferred answer is given up. */
const PATIENCE_MS = 6000;

export type Trial = { readonly hour: number; readonly channelId: string } | 'refusal' | 'noAnswer';

/** Nothing tells beforehand whether a direct message will go through, so this one leaves while the member waits. */
export async function sendTrial(request: Request, hour: number, timeZone: string): Promise<Trial> {
  const { api, memberId, interaction, respond, t } = request;
  await respond.defer();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  async function send(): Promise<Trial> {
    const channelId = await api.openDirectMessages(memberId, signal);
    await api.postInChannel(channelId, trialView(t, hour, timeZone), interaction.id, signal);
    return { hour, channelId };
  }
  // The signal keeps a call from leaving late, but does not end its wait for a rate limit.
  return within(PATIENCE_MS, send(), new DeliveryError('The trial took too long')).catch((error: unknown) => {
    if (!(error instanceof DeliveryError)) throw error;
    return refusalCodeOf(error) ? 'refusal' : 'noAnswer';
  });
}
