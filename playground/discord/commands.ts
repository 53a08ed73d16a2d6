// Application commands: their types, the registry that holds them, and the definitions that Discord accepts.
import * as z from 'zod';
import { snowflake } from './model.ts';
import { assertValid, distinct, lengthOf, parseBody, Refusal, text } from './refusal.ts';

export const CommandType = { slash: 1, user: 2, message: 3, entryPoint: 4 } as const;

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

type Translations = Partial<Record<string, string>> | null;

export interface Named {
  name: string;
  name_localizations?: Translations;
  description?: string;
  description_localizations?: Translations;
}

export interface Command extends Named {
  id: string;
  application_id: string;
  version: string;
  type: number;
  guild_id?: string;
  options?: Option[];
  default_member_permissions: string | null;
  dm_permission?: boolean;
  contexts?: number[] | null;
  integration_types?: number[];
  nsfw: boolean;
  /** Who launches the Activity of an Entry Point command. */
  handler?: number;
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

export type Choice = z.infer<typeof choice>;

/** The commands that the application registered, globally and in each server. */
export class Registry {
  commands: Command[] = [];
  registrations = 0;
  readonly integrationTypes: number[];
  readonly #applicationId: string;

  constructor(applicationId: string, userInstall: boolean) {
    this.#applicationId = applicationId;
    this.integrationTypes = userInstall ? [0, 1] : [0];
  }

  /**
   * Adds the Entry Point command that launches an Activity. Discord refuses a later list of commands that leaves it
   * out.
   */
  enableActivities(): void {
    const launch = { type: CommandType.entryPoint, name: 'launch', description: 'Launch an activity', handler: 2 };
    this.commands.push(...parseBody(definitions, [launch]).map((definition) => this.#complete(definition, undefined)));
  }

  list(guildId: string | undefined, withLocalisations: boolean): unknown {
    const commands = this.commands.filter((command) => command.guild_id === guildId);
    // Discord ignores a translation that equals the default name, so it is not listed back.
    function listed(this: Record<string, unknown>, key: string, value: unknown): unknown {
      if (!key.endsWith('_localizations')) return value;
      if (!withLocalisations) return undefined;
      const original = this[key.replace('_localizations', '')];
      const differing = Object.entries(value ?? {}).filter(([, translation]) => translation !== original);
      return differing.length > 0 ? Object.fromEntries(differing) : null;
    }
    return JSON.parse(JSON.stringify(commands, listed));
  }

  replace(guildId: string | undefined, body: unknown): unknown {
    const commands = parseBody(definitions, body).map((definition) => this.#complete(definition, guildId));
    const isEntryPoint = ({ type }: Command): boolean => type === CommandType.entryPoint;
    if (!guildId && this.commands.some(isEntryPoint) && !commands.some(isEntryPoint))
      throw new Refusal('entryPointRemoved');
    this.commands = [...this.commands.filter((command) => command.guild_id !== guildId), ...commands];
    this.registrations += 1;
    return this.list(guildId, true);
  }

  #complete(definition: Definition, guildId: string | undefined): Command {
    const { integration_types, contexts, ...rest } = definition;
    const installs = integration_types ?? this.integrationTypes;
    assertValid(
      installs.every((type) => this.integrationTypes.includes(type)),
      'The application does not allow user installs.',
    );
    const previous = this.commands.find(
      ({ name, type, guild_id }) => name === definition.name && type === definition.type && guild_id === guildId,
    );
    return {
      name_localizations: null,
      description_localizations: null,
      ...rest,
      id: previous?.id ?? snowflake(),
      application_id: this.#applicationId,
      version: snowflake(),
      options: withoutDefaults(definition.options),
      default_member_permissions: definition.default_member_permissions ?? null,
      nsfw: definition.nsfw ?? false,
      ...(guildId
        ? { guild_id: guildId }
        : { dm_permission: true, contexts: contexts ?? null, integration_types: installs }),
    };
  }
}

/** Discord leaves out of an option whatever has its default value. */
function withoutDefaults(options: Option[] | undefined): Option[] | undefined {
  if (!options?.length) return undefined;
  return options.map((option) => ({
    ...option,
    name_localizations: option.name_localizations ?? null,
    description_localizations: option.description_localizations ?? null,
    required: option.required || undefined,
    autocomplete: option.autocomplete || undefined,
    choices: option.choices?.length ? option.choices : undefined,
    options: withoutDefaults(option.options),
  }));
}

// What Discord accepts, from the smallest part up to the whole list

const locale = z.enum(
  'id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko'.split(
    ' ',
  ),
);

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

const definitions = z
  .array(definition)
  .refine((all) => distinct(all.map((command) => `${command.type} ${command.name}`)), 'Command names must differ.')
  .refine(
    (all) => [100, 15, 15, 1].every((most, index) => all.filter(({ type }) => type === index + 1).length <= most),
    'Too many commands of one type.',
  );

type Definition = z.infer<typeof definition>;
