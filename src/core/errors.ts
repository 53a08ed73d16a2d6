// Reading errors safely, and the error that stops the bot at start with advice for the host.

import * as z from 'zod';

/** Something that the host must fix. Its message is the one line that they are shown. */
export class StartupError extends Error {}

export function errorCodeOf(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return typeof code === 'string' || typeof code === 'number' ? String(code) : undefined;
}

/** An error's message on one line. Do not use it on an error that may quote a member or a token. */
export function errorMessageOf(error: unknown): string {
  const said = (error instanceof Error && error.message) || errorCodeOf(error) || String(error);
  return said.replaceAll(/\s+/g, ' ').trim();
}

const FIELDS_LISTED = 20;

const refusalSchema = z.object({ rawError: z.object({ errors: z.unknown() }) });
const reasonsSchema = z.array(z.object({ code: z.string().regex(/^\w+$/) }));

/**
 * Lists the fields that Discord refused, as `components.0.label: BASE_TYPE_MAX_LENGTH`. Discord's own wording is left
 * out, because it can quote a member's text.
 */
export function refusedFieldsOf(error: unknown): string[] {
  return fieldsIn(refusalSchema.safeParse(error).data?.rawError.errors, []).slice(0, FIELDS_LISTED);
}

function fieldsIn(node: unknown, path: readonly string[]): string[] {
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, child]: [string, unknown]) => {
    if (key !== '_errors') return fieldsIn(child, [...path, /^[\w-]{1,40}$/.test(key) ? key : '?']);
    return (reasonsSchema.safeParse(child).data ?? []).map(({ code }) => `${path.join('.') || 'body'}: ${code}`);
  });
}
