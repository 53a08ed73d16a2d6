// How the loopback Discord says no: Discord's error codes, and the checks that every request body goes through.
import * as z from 'zod';

/** The HTTP status, error code and message of each refusal. */
const REFUSALS = {
  unauthorised: [401, 0, '401: Unauthorized'],
  unknownRoute: [404, 0, '404: Not Found'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownGuild: [404, 10004, 'Unknown Guild'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownUser: [404, 10013, 'Unknown User'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  openedTooFast: [400, 40003, 'You are opening direct messages too fast'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  missingAccess: [403, 50001, 'Missing Access'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  closedDirectMessages: [403, 50007, 'Cannot send messages to this user'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  invalidToken: [401, 50027, 'Invalid Webhook Token'],
  invalidRole: [400, 50028, 'Invalid Role'],
  invalidBody: [400, 50035, 'Invalid Form Body'],
  invalidJson: [400, 50109, 'The request body contains invalid JSON.'],
  entryPointRemoved: [400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation."],
  noSharedServer: [403, 50278, 'Cannot send messages to this user due to having no mutual guilds'],
} as const;

/** One of Discord's error answers, thrown from wherever a request turns out to be wrong. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: object;

  constructor(kind: keyof typeof REFUSALS, cause: string | readonly FieldError[] = []) {
    const errors = typeof cause === 'string' ? [{ path: [], code: 'INVALID', message: cause }] : cause;
    const [status, code, message] = REFUSALS[kind];
    const detail = errors.map((error) => error.message).join(' ');
    super(`${code} ${message}${detail ? ` (${detail})` : ''}`);
    this.status = status;
    this.body = { code, message, errors: detail ? nestErrors(errors) : undefined };
  }
}

/** What is wrong with one field of a request. */
interface FieldError {
  path: readonly PropertyKey[];
  code: string;
  message: string;
}

/** Discord's `errors` object has the shape of the request: one key for each step of a path, then `_errors`. */
function nestErrors(errors: readonly FieldError[], depth = 0): object {
  const own = errors.filter(({ path }) => path.length === depth).map(({ code, message }) => ({ code, message }));
  const keys = new Set(errors.flatMap(({ path }) => path[depth] ?? []));
  const below = [...keys].map((key): [PropertyKey, object] => [
    key,
    nestErrors(
      errors.filter(({ path }) => path[depth] === key),
      depth + 1,
    ),
  ]);
  return { ...Object.fromEntries(below), _errors: own.length > 0 ? own : undefined };
}

// Checking a body

/** Refuses the request as an invalid body unless the condition holds. */
export function assertValid(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Refusal('invalidBody', message);
}

/** Discord documents few field error codes. A length error gets the real one, and any other gets `INVALID`. */
function codeOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_big') return 'BASE_TYPE_MAX_LENGTH';
  const code: unknown = issue.code === 'custom' ? issue.params?.code : undefined;
  return typeof code === 'string' ? code : 'INVALID';
}

/** Returns the body as the schema reads it, or refuses the request and names each wrong field. */
export function parseBody<Shape>(schema: z.ZodType<Shape>, body: unknown): Shape {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new Refusal(
    'invalidBody',
    result.error.issues.map((issue) => ({
      path: issue.path,
      message: `${issue.path.join('.')}: ${issue.message}`,
      code: codeOf(issue),
    })),
  );
}

/** The value that some JSON holds, or undefined if it is not JSON. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** The schema of a string whose length is counted as Discord counts it. */
export function text(min: number, max: number): z.ZodString {
  const message = `Must be between ${min} and ${max} in length.`;
  return z
    .string()
    .refine((value) => value.isWellFormed(), 'Must not hold half of a surrogate pair.')
    .refine((value) => lengthOf(value) <= max, { message, params: { code: 'BASE_TYPE_MAX_LENGTH' } })
    .refine((value) => value.trim().length >= min, { message, params: { code: 'BASE_TYPE_BAD_LENGTH' } });
}

/** Discord counts code points, where JavaScript counts UTF-16 units. */
export function lengthOf(value: string): number {
  return value.length - (value.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

export function distinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}
