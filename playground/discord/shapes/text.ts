import { z } from 'zod';

/** Discord counts code points, where JavaScript counts UTF-16 units. */
export function lengthOf(value: string): number {
  return value.length - (value.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

export function text(min: number, max: number): z.ZodString {
  const message = `Must be between ${min} and ${max} in length.`;
  return z
    .string()
    .refine((value) => value.isWellFormed(), 'Must not hold half of a surrogate pair.')
    .refine((value) => lengthOf(value) <= max, { message, params: { code: 'BASE_TYPE_MAX_LENGTH' } })
    .refine((value) => value.trim().length >= min, { message, params: { code: 'BASE_TYPE_BAD_LENGTH' } });
}

export function distinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}
