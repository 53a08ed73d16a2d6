import { hash } from 'node:crypto';
import { z } from 'zod';
import type { ClickRequest, FormRequest } from './request.ts';

/** The parts of a button's id: record ids and small numbers, never a word or a price. */
export const ID = z.string().regex(/^[a-z0-9]{1,20}$/);
export const NUMBER = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

export type Facts = readonly (string | number | null)[];

/** Sums up what a message shows as an `ID`, so that its button can tell whether that has changed since. */
export function digestOf(facts: Facts): string {
  return hash('sha256', JSON.stringify(facts)).slice(0, 10);
}

type Handler<Kind, Values> = (request: Kind, values: Values) => Promise<void>;

/** Gives undefined, and does nothing, when the id's parts are not those of its route. */
type Decoder<Kind> = (request: Kind, parts: readonly string[]) => Promise<void> | undefined;

export interface Action {
  readonly name: string;
  readonly click?: Decoder<ClickRequest>;
  readonly submit?: Decoder<FormRequest>;
}

/** One kind of button, menu or form. Views call `id`, and a command lists `onClick` or `onSubmit` in its actions. */
export interface Route<Values> {
  readonly name: string;
  id(values: Values): string;
  /** Undefined when these are not the parts of this route. */
  parse(parts: readonly string[]): Values | undefined;
  onClick(handler: Handler<ClickRequest, Values>): Action;
  onSubmit(handler: Handler<FormRequest, Values>): Action;
}

/** Ids live on in messages: changing a route's name or parts makes its old buttons answer `unknownButton`. */
export function route<Shape extends z.ZodRawShape>(name: string, shape: Shape): Route<z.output<z.ZodObject<Shape>>> {
  const schema = z.object(shape);
  const keys = Object.keys(shape);
  const parse = (parts: readonly string[]): z.output<typeof schema> | undefined =>
    parts.length === keys.length
      ? schema.safeParse(Object.fromEntries(keys.map((key, index) => [key, parts[index]]))).data
      : undefined;
  const decoding =
    <Kind>(handler: Handler<Kind, z.output<typeof schema>>): Decoder<Kind> =>
    (request, parts) => {
      const values = parse(parts);
      return values && handler(request, values);
    };
  return {
    name,
    parse,
    id: (values: Readonly<Record<string, unknown>>) => [name, ...keys.map((key) => values[key])].join(':'),
    onClick: (handler) => ({ name, click: decoding(handler) }),
    onSubmit: (handler) => ({ name, submit: decoding(handler) }),
  };
}

/** What follows a # only makes an id unique, as Discord requires of a pager's buttons, and is dropped. */
export function splitId(customId: string): { name: string; parts: string[] } {
  const [name = '', ...parts] = customId.replace(/#\w+$/, '').split(':');
  return { name, parts };
}
