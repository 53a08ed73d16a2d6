import { z } from 'zod';
import type { ClickRequest, FormRequest } from './request.ts';

/** The parts of a button's id: record ids and small numbers, never a word or a price. */
export const ID = z.string().regex(/^[a-z0-9]{1,20}$/);
export const NUMBER = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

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
  id(values: Values): string;
  onClick(handler: Handler<ClickRequest, Values>): Action;
  onSubmit(handler: Handler<FormRequest, Values>): Action;
}

/** Ids live on in messages: once released, a route keeps its name and the order of its parts. */
export function route<Shape extends z.ZodRawShape>(name: string, shape: Shape): Route<z.output<z.ZodObject<Shape>>> {
  const schema = z.object(shape);
  const keys = Object.keys(shape);
  const decoding =
    <Kind>(handler: Handler<Kind, z.output<typeof schema>>): Decoder<Kind> =>
    (request, parts) => {
      const parsed = schema.safeParse(Object.fromEntries(keys.map((key, index) => [key, parts[index]])));
      return parsed.success && parts.length === keys.length ? handler(request, parsed.data) : undefined;
    };
  return {
    id: (values: Readonly<Record<string, unknown>>) => [name, ...keys.map((key) => values[key])].join(':'),
    onClick: (handler) => ({ name, click: decoding(handler) }),
    onSubmit: (handler) => ({ name, submit: decoding(handler) }),
  };
}

export function splitId(customId: string): { name: string; parts: string[] } {
  const [name = '', ...parts] = customId.replace(/#\w+$/, '').split(':');
  return { name, parts };
}
