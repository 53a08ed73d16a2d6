// A route is one kind of button, menu or form. Its custom id holds the route's name and a few typed parts, such as
// `page:k3f9:2`. Nothing is kept in memory, so a button works after a restart and from any process. Anyone who sees
// a button can press it, so its handler checks who did.

import { hash } from 'node:crypto';
import * as z from 'zod';
import type { ClickRequest, FormRequest } from './request.ts';

// The usual parts. An id holds record ids and small numbers, never a member's text or an amount to be trusted.
export const ID = z.string().regex(/^[a-z0-9]{1,20}$/);
export const NUMBER = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

/** A view calls `id` to draw the button, and a command lists `onClick` or `onSubmit` among its actions. */
export interface Route<Values> {
  readonly name: string;
  id(values: Values): string;
  /** Returns undefined if these are not the parts of this route. */
  parse(parts: readonly string[]): Values | undefined;
  onClick(handler: Handler<ClickRequest, Values>): Action;
  onSubmit(handler: Handler<FormRequest, Values>): Action;
}

/** A route with its handler, which the router finds by name. */
export interface Action {
  readonly name: string;
  readonly click?: RawHandler<ClickRequest>;
  readonly submit?: RawHandler<FormRequest>;
}

type Handler<Kind, Values> = (request: Kind, values: Values) => Promise<void>;

/** Parses an id's parts and calls the handler. If they do not parse, it does nothing and returns undefined. */
type RawHandler<Kind> = (request: Kind, parts: readonly string[]) => Promise<void> | undefined;

/** Defines a route. If its name or parts change, buttons already posted tell members to run the command again. */
export function route<Shape extends z.ZodRawShape>(name: string, shape: Shape): Route<z.output<z.ZodObject<Shape>>> {
  const schema = z.object(shape);
  const keys = Object.keys(shape);

  function parse(parts: readonly string[]): z.output<typeof schema> | undefined {
    if (parts.length !== keys.length) return undefined;
    return schema.safeParse(Object.fromEntries(keys.map((key, index) => [key, parts[index]]))).data;
  }

  function withParsing<Kind>(handler: Handler<Kind, z.output<typeof schema>>): RawHandler<Kind> {
    return (request, parts) => {
      const values = parse(parts);
      return values && handler(request, values);
    };
  }

  return {
    name,
    parse,
    id: (values: Readonly<Record<string, unknown>>) => [name, ...keys.map((key) => values[key])].join(':'),
    onClick: (handler) => ({ name, click: withParsing(handler) }),
    onSubmit: (handler) => ({ name, submit: withParsing(handler) }),
  };
}

/** Splits a custom id. A suffix such as `#next` only makes the id unique within its message, and is dropped. */
export function splitId(customId: string): { name: string; parts: string[] } {
  const [name = '', ...parts] = customId.replace(/#\w+$/, '').split(':');
  return { name, parts };
}

export type Facts = readonly (string | number | null)[];

/** Hashes what a message shows into an `ID` part, so that its button can tell whether that has changed since. */
export function digestOf(facts: Facts): string {
  return hash('sha256', JSON.stringify(facts)).slice(0, 10);
}
