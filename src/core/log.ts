// The log: one JSON object a line, which never holds a token or a member's text.

import { readFileSync } from 'node:fs';
import { SourceMap, type SourceOrigin } from 'node:module';
import { pino, type DestinationStream, type Logger } from 'pino';
import * as z from 'zod';
import { errorCodeOf, refusedFieldsOf } from './errors.ts';
import { memoize } from './text.ts';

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
  /** Of Discord's response, which may have no code. */
  readonly status?: number;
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
    status: 'status' in error && typeof error.status === 'number' ? error.status : undefined,
    fields: fields.length > 0 ? fields : undefined,
    frames: inSources(stack.match(/(?<=^ {4}at ).*/gm) ?? []),
  };
}

/** A file of the bundle, with a line and a column. */
const BUILT_PLACE = /(file:\S+\/dist\/bin\/[\w-]+\.js):(\d+):(\d+)/;
const sourcePlaces = new Map<string, string>();

/**
 * Replaces each place in the bundle with its source file and line. Node's own support would keep the maps in memory for
 * ever, so this keeps only the places that it has looked up.
 */
function inSources(frames: readonly string[]): string[] {
  const mapOf = memoize(readSourceMap);
  return frames.map((frame) =>
    frame.replace(BUILT_PLACE, (place, file: string, line: string, column: string) => {
      const known = sourcePlaces.get(place);
      if (known) return known;
      const origin: Partial<SourceOrigin> = mapOf(file)?.findOrigin(Number(line), Number(column)) ?? {};
      const source = origin.fileName ? `${origin.fileName.replace(/^(?:\.\.\/)+/, '')}:${origin.lineNumber}` : place;
      sourcePlaces.set(place, source);
      return source;
    }),
  );
}

const sourceMapSchema = z.object({
  version: z.number(),
  sources: z.array(z.string()),
  names: z.array(z.string()),
  mappings: z.string(),
  file: z.string().default(''),
  sourceRoot: z.string().default(''),
  sourcesContent: z.array(z.string()).default([]),
});

/** The map is gone if the bot was built again while it ran. */
function readSourceMap(file: string): SourceMap | undefined {
  try {
    return new SourceMap(sourceMapSchema.parse(JSON.parse(readFileSync(new URL(`${file}.map`), 'utf8'))));
  } catch {
    return undefined;
  }
}
