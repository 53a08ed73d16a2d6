import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';

/** Discord did not take a call. What was committed before it stands. */
export class DeliveryError extends Error {}

export function deliver<Result>(call: Promise<Result>): Promise<Result> {
  return call.catch((cause: unknown) => {
    throw cause instanceof DeliveryError ? cause : new DeliveryError('Discord did not take the call', { cause });
  });
}

/** Discord's code, if it refused the call. With none it is an outage, and the call may succeed later. */
export function refusalCodeOf(error: unknown): number | undefined {
  const cause = error instanceof DeliveryError ? error.cause : error;
  if (!(cause instanceof DiscordAPIError)) return undefined;
  return cause.code === RESTJSONErrorCodes.OpeningDirectMessagesTooFast ? undefined : Number(cause.code);
}
