// The components that Discord accepts in a message and in a form (a modal), as schemas with Discord's limits.
// Each schema is built from those above it.
import * as z from 'zod';
import { distinct, lengthOf, text } from './refusal.ts';

// In a message

const customId = text(1, 100);
const componentId = z.int().optional();

const unicodeEmoji = new RegExp('^\\p{RGI_Emoji}$', 'v');
const emoji = z
  .object({ id: z.string().nullish(), name: z.string() })
  .refine(
    ({ id, name }) => Boolean(id) || unicodeEmoji.test(name) || unicodeEmoji.test(`${name}\uFE0F`),
    'Invalid emoji.',
  );

const LINK_STYLE = 5;
const button = z
  .object({
    type: z.literal(2),
    id: componentId,
    style: z.int().min(1).max(LINK_STYLE),
    label: text(1, 80).optional(),
    emoji: emoji.optional(),
    custom_id: customId.optional(),
    url: z
      .url({ protocol: /^(https?|discord)$/ })
      .max(512)
      .optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ label, emoji }) => label !== undefined || emoji !== undefined, 'A button needs a label or an emoji.')
  .refine(
    ({ style, url, custom_id }) => (style === LINK_STYLE ? url && !custom_id : custom_id && !url),
    'A link button takes a url, and any other a custom_id.',
  );

const menuOption = z.object({
  label: text(1, 100),
  value: text(1, 100),
  description: text(0, 100).optional(),
  emoji: emoji.optional(),
  default: z.boolean().optional(),
});

const select = z
  .object({
    type: z.literal(3),
    id: componentId,
    custom_id: customId,
    options: z.array(menuOption).min(1).max(25),
    placeholder: text(0, 150).optional(),
    min_values: z.int().min(0).max(25).optional(),
    max_values: z.int().min(1).max(25).optional(),
    required: z.boolean().optional(),
    disabled: z.boolean().optional(),
  })
  .refine(({ options }) => distinct(options.map(({ value }) => value)), 'Option values must differ.')
  .refine(({ options, max_values = 1 }) => max_values <= options.length, 'max_values exceeds the number of options.');

const row = z
  .object({
    type: z.literal(1),
    id: componentId,
    components: z
      .array(z.discriminatedUnion('type', [button, select]))
      .min(1)
      .max(5),
  })
  .refine(
    ({ components }) => components.length === 1 || components.every(({ type }) => type === 2),
    'A row holds buttons or one select.',
  );

const textDisplay = z.object({ type: z.literal(10), id: componentId, content: text(1, 4000) });

const picture = z.object({
  media: z.object({
    url: z
      .string()
      .max(2048)
      .regex(/^(https?|attachment):\/\/./),
  }),
  description: text(1, 1024).nullish(),
});

const thumbnail = picture.extend({ type: z.literal(11), id: componentId });

const section = z.object({
  type: z.literal(9),
  id: componentId,
  components: z.array(textDisplay).min(1).max(3),
  accessory: z.discriminatedUnion('type', [button, thumbnail]),
});

const gallery = z.object({ type: z.literal(12), id: componentId, items: z.array(picture).min(1).max(10) });

const file = z.object({
  type: z.literal(13),
  id: componentId,
  file: z.object({ url: z.string().startsWith('attachment://') }),
});

const separator = z.object({
  type: z.literal(14),
  id: componentId,
  divider: z.boolean().optional(),
  spacing: z.literal([1, 2]).optional(),
});

const blocks = [row, section, textDisplay, gallery, file, separator] as const;

const container = z.object({
  type: z.literal(17),
  id: componentId,
  accent_color: z.int().min(0).max(0xffffff).nullish(),
  components: z.array(z.discriminatedUnion('type', blocks)).min(1),
});

export const topLevel = z.discriminatedUnion('type', [...blocks, container]);

export type Button = z.infer<typeof button>;
export type Select = z.infer<typeof select>;
export type Picture = z.infer<typeof picture>;
export type TopLevel = z.infer<typeof topLevel>;
export type Component = TopLevel | Button | Select | z.infer<typeof thumbnail>;

/** Every component, nested ones included, in reading order. */
export function flatten(components: readonly Component[], found: Component[] = []): Component[] {
  for (const component of components) {
    found.push(component);
    if ('components' in component) flatten(component.components, found);
    if ('accessory' in component) found.push(component.accessory);
  }
  return found;
}

// In a form

const input = { id: componentId, custom_id: customId, required: z.boolean().optional() };
const counts = { min_values: z.int().min(0).max(10).optional(), max_values: z.int().min(1).max(10).optional() };

const textInput = z
  .object({
    ...input,
    type: z.literal(4),
    style: z.literal([1, 2]),
    label: z.null('A text input takes its name from its Label.').optional(),
    value: text(0, 4000).optional(),
    placeholder: text(0, 100).optional(),
    min_length: z.int().min(0).max(4000).optional(),
    max_length: z.int().min(1).max(4000).optional(),
  })
  .refine(({ value = '', max_length = 4000 }) => lengthOf(value) <= max_length, 'The value exceeds max_length.');

const field = z
  .discriminatedUnion('type', [
    textInput,
    select,
    z.object({ ...input, ...counts, type: z.literal(19), file_types: z.array(z.string()).max(10).optional() }),
    z.object({ ...input, type: z.literal(21), options: z.array(menuOption).min(2).max(10) }),
    z.object({ ...input, ...counts, type: z.literal(22), options: z.array(menuOption).min(1).max(10) }),
    z.object({ ...input, type: z.literal(23), default: z.boolean().optional() }),
  ])
  .refine((given) => !('disabled' in given && given.disabled), 'Nothing in a modal may be disabled.')
  .refine(
    (given) => !('min_values' in given && given.min_values === 0) || given.required === false,
    'min_values: 0 needs required: false.',
  );

const label = z.object({
  type: z.literal(18),
  id: componentId,
  label: text(1, 45),
  description: text(0, 100).optional(),
  component: field,
});

export const modal = z
  .object({
    custom_id: customId,
    title: text(1, 45),
    components: z
      .array(z.discriminatedUnion('type', [label, textDisplay]))
      .min(1)
      .max(5),
  })
  .refine(
    ({ components }) => distinct(components.flatMap((part) => (part.type === 18 ? [part.component.custom_id] : []))),
    'Each custom_id must be unique.',
  );

export type Field = z.infer<typeof field>;
export type Modal = z.infer<typeof modal>;
