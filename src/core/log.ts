// The log: one JSON object a line, which never holds a token or a member's text.

import { pino, type DestinationStream, type Logger } from 'pino';
import { errorCodeOf, refusedFieldsOf } from './errors.ts';

export type { Logger };

/** Log an error under the key `error`, so that it is summarised. */
export function createLogger(level: string, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { error: summarise },
    },
    destination,
  );
}

interface ErrorSummary {
  readonly name: string;
  readonly code?: string;
  readonly fields?: readonly string[];
  readonly frames?: readonly string[];
}

/** An error's message and properties can quote a token or a member's text, so only its type and stack are kept. */
function summarise(error: unknown): ErrorSummary {
  if (!(error instanceof Error)) return { name: typeof error };
  const stack = error.stack?.replace(error.message, '') ?? '';
  const fields = refusedFieldsOf(error);
  return {
    name: error.name,
    code: errorCodeOf(error),
    fields: fields.length > 0 ? fields : undefined,
    frames: stack.match(/(?<=^ {4}at ).*/gm) ?? [],
  };
}
