import { snowflake } from './ids.ts';
import type { Command } from './model.ts';
import { checked, demand, Refusal } from './refusal.ts';
import { CommandType, definitions, type Definition, type Option } from './shapes/commands.ts';

/** Discord leaves out of an option whatever has its default value. */
function tidy(options: Option[] | undefined): Option[] | undefined {
  if (!options?.length) return undefined;
  return options.map((option) => ({
    ...option,
    name_localizations: option.name_localizations ?? null,
    description_localizations: option.description_localizations ?? null,
    required: option.required || undefined,
    autocomplete: option.autocomplete || undefined,
    choices: option.choices?.length ? option.choices : undefined,
    options: tidy(option.options),
  }));
}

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

  /** Discord then holds a command that launches the Activity, and that no bulk overwrite may omit. */
  enableActivities(): void {
    const launch = { type: CommandType.entryPoint, name: 'launch', description: 'Launch an activity', handler: 2 };
    this.commands.push(...checked(definitions, [launch]).map((definition) => this.#complete(definition, undefined)));
  }

  list(guildId: string | undefined, withLocalisations: boolean): unknown {
    const commands = this.commands.filter((command) => command.guild_id === guildId);
    // A translation that equals its default is ignored, and may well not come back.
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
    const commands = checked(definitions, body).map((definition) => this.#complete(definition, guildId));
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
    demand(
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
      options: tidy(definition.options),
      default_member_permissions: definition.default_member_permissions ?? null,
      nsfw: definition.nsfw ?? false,
      ...(guildId
        ? { guild_id: guildId }
        : { dm_permission: true, contexts: contexts ?? null, integration_types: installs }),
    };
  }
}
