import { z } from 'zod';
import { componentId, customId, menuOption, select, textDisplay } from './components.ts';
import { distinct, lengthOf, text } from './text.ts';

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
