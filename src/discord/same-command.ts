import { isDeepStrictEqual } from 'node:util';
import type { RESTPostAPIApplicationCommandsJSONBody } from 'discord.js';

// Discord adds fields of its own to what it is given; only these are ours.
const DEFINING_FIELDS = new Set(
  `type name description name_localizations description_localizations en-US en-GB options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);

/** What Discord is sure to give back: no default value, and no translation that equals its `original`. */
function essenceOf(value: unknown, original?: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map((each) => essenceOf(each)) : undefined;
  if (value === null || value === false || value === '') return undefined;
  if (typeof value !== 'object') return value;
  const all = new Map<string, unknown>(Object.entries(value));
  const fields = [...all]
    .filter(([name, field]) => DEFINING_FIELDS.has(name) && field !== original)
    .map(([name, field]) => [name, essenceOf(field, all.get(/^(\w+)_localizations$/.exec(name)?.[1] ?? ''))] as const)
    .filter(([, field]) => field !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

export function isSameCommand(wanted: RESTPostAPIApplicationCommandsJSONBody, held: Record<string, unknown>): boolean {
  return (
    isDeepStrictEqual(essenceOf(held), essenceOf(wanted)) &&
    (['contexts', 'integration_types'] as const).every(
      (field) => !wanted[field] || isDeepStrictEqual(held[field], wanted[field]),
    )
  );
}
