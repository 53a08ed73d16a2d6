import type { z } from 'zod';

const REFUSALS = {
  unauthorised: [401, 0, '401: Unauthorized'],
  unknownRoute: [404, 0, '404: Not Found'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  missingAccess: [403, 50001, 'Missing Access'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  invalidToken: [401, 50027, 'Invalid Webhook Token'],
  invalidBody: [400, 50035, 'Invalid Form Body'],
  invalidJson: [400, 50109, 'The request body contains invalid JSON.'],
} as const;

/** One of Discord's error answers, thrown from wherever a request turns out to be wrong. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object;

  constructor(kind: keyof typeof REFUSALS, detail?: string) {
    const [status, code, message] = REFUSALS[kind];
    super(`${code} ${message}${detail ? ` (${detail})` : ''}`);
    this.status = status;
    this.body = { code, message, errors: detail && { _errors: [{ code: 'INVALID', message: detail }] } };
  }
}

export function demand(condition: unknown, detail: string): asserts condition {
  if (!condition) throw new Refusal('invalidBody', detail);
}

export function checked<Shape>(schema: z.ZodType<Shape>, body: unknown): Shape {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new Refusal(
    'invalidBody',
    result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join(' '),
  );
}
