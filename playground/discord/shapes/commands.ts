import { z } from 'zod';
import { distinct, lengthOf, text } from './text.ts';

export const OptionType = {
  subcommand: 1,
  group: 2,
  string: 3,
  integer: 4,
  boolean: 5,
  user: 6,
  channel: 7,
  role: 8,
  number: 10,
  attachment: 11,
} as const;

export const CommandType = { slash: 1, user: 2, message: 3, entryPoint: 4 } as const;

const locale = z.enum(
  'id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko'.split(
    ' ',
  ),
);

type Translations = Partial<Record<string, string>> | null;

function translations(original: z.ZodString): z.ZodOptional<z.ZodType<Translations>> {
  return z.partialRecord(locale, original).nullable().optional();
}

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((given) => given === given.toLowerCase(), 'Must be in lower case.');

const described = {
  name,
  name_localizations: translations(name),
  description: text(1, 100),
  description_localizations: translations(text(1, 100)),
};

export const choice = z.object({
  name: text(1, 100),
  name_localizations: translations(text(1, 100)),
  value: z.union([text(0, 100), z.number()]),
});

export type Choice = z.infer<typeof choice>;

export interface Named {
  name: string;
  name_localizations?: Translations;
  description?: string;
  description_localizations?: Translations;
}

export interface Option extends Named {
  type: number;
  required?: boolean;
  autocomplete?: boolean;
  choices?: Choice[];
  options?: Option[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
  file_types?: string[];
}

export function fitsType({ value }: Choice, type: number): boolean {
  if (type === OptionType.integer) return Number.isInteger(value);
  return type === OptionType.number
    ? typeof value === 'number'
    : type === OptionType.string && typeof value === 'string';
}

function namesDiffer(siblings: Option[]): boolean {
  const languages = new Set(siblings.flatMap((option) => Object.keys(option.name_localizations ?? {})));
  return ['default', ...languages].every((language) =>
    distinct(
      siblings.flatMap((option) => [...new Set([option.name, option.name_localizations?.[language] ?? option.name])]),
    ),
  );
}

function siblings(option: z.ZodType<Option>): z.ZodOptional<z.ZodType<Option[]>> {
  return z
    .array(option)
    .max(25)
    .refine(namesDiffer, 'Option names must differ, in every language.')
    .refine(
      (all) => all.every(({ required }, index) => !required || index === 0 || all[index - 1]?.required),
      'Required options must come first.',
    )
    .refine(
      (all) => new Set(all.map(({ type }) => type <= OptionType.group)).size <= 1,
      'Subcommands do not mix with other options.',
    )
    .optional();
}

const parameter = z
  .object({
    ...described,
    type: z.literal([3, 4, 5, 6, 7, 8, 9, 10, 11]),
    required: z.boolean().optional(),
    autocomplete: z.boolean().optional(),
    choices: z.array(choice).max(25).optional(),
    min_value: z.number().optional(),
    max_value: z.number().optional(),
    min_length: z.int().min(0).max(6000).optional(),
    max_length: z.int().min(1).max(6000).optional(),
    file_types: z.array(z.string()).max(10).optional(),
  })
  .refine(
    ({ choices, autocomplete }) => !(autocomplete && choices?.length),
    'choices and autocomplete exclude each other.',
  )
  .refine(
    ({ choices = [], type }) => choices.every((one) => fitsType(one, type)),
    "A choice is not of its option's type.",
  );

const subcommand = z.object({ ...described, type: z.literal(OptionType.subcommand), options: siblings(parameter) });
const group = z.object({ ...described, type: z.literal(OptionType.group), options: siblings(subcommand) });

const placement = {
  default_member_permissions: z.string().regex(/^\d+$/).nullish(),
  integration_types: z
    .array(z.literal([0, 1]))
    .min(1)
    .nullish(),
  contexts: z
    .array(z.literal([0, 1, 2]))
    .min(1)
    .nullish(),
  nsfw: z.boolean().optional(),
};

const slashCommand = z.object({
  ...described,
  ...placement,
  type: z.literal(CommandType.slash).default(CommandType.slash),
  options: siblings(z.discriminatedUnion('type', [parameter, subcommand, group])),
});

const menuCommand = z.object({
  ...placement,
  type: z.literal([CommandType.user, CommandType.message]),
  name: text(1, 32),
  name_localizations: translations(text(1, 32)),
  description: z.literal('').default(''),
  options: z.array(z.never()).optional(),
});

const entryPoint = z.object({
  ...described,
  ...placement,
  type: z.literal(CommandType.entryPoint),
  description: text(0, 100).default(''),
  handler: z.literal([1, 2]),
  options: z.array(z.never()).optional(),
});

function longest(original = '', others?: Translations): number {
  return Math.max(...[original, ...Object.values(others ?? {})].map((version = '') => lengthOf(version)));
}

function sizeOf(part: Named & { value?: string | number; options?: Option[]; choices?: Choice[] }): number {
  const own = longest(part.name, part.name_localizations) + longest(part.description, part.description_localizations);
  const children = [...(part.options ?? []), ...(part.choices ?? [])];
  return children.reduce((sum, child) => sum + sizeOf(child), own + lengthOf(String(part.value ?? '')));
}

const definition = z
  .discriminatedUnion('type', [slashCommand, menuCommand, entryPoint])
  .refine((command) => sizeOf(command) <= 8000, 'A command holds 8000 characters at most.');

export const definitions = z
  .array(definition)
  .refine((all) => distinct(all.map((command) => `${command.type} ${command.name}`)), 'Command names must differ.')
  .refine(
    (all) => [100, 15, 15, 1].every((most, index) => all.filter(({ type }) => type === index + 1).length <= most),
    'Too many commands of one type.',
  );

export type Definition = z.infer<typeof definition>;
