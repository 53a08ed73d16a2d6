import { ApplicationCommandType, type LocalizationMap } from 'discord.js';
import type { Language, Links } from '../i18n/index.ts';
import type { Link } from '../text/grammar.ts';
import type { Command } from './command.ts';

/** A command, a subcommand, an option or a choice, as it is registered. */
interface Named {
  readonly name: string;
  readonly name_localizations?: LocalizationMap | null;
  readonly options?: readonly Named[];
  readonly choices?: readonly Named[];
}

/** The part that each name designates, from the command down. */
function partsAlong(siblings: readonly Named[], [name, ...below]: readonly string[]): Named[] {
  if (name === undefined) return [];
  const part = siblings.find((each) => each.name === name);
  if (!part) throw new Error(`A text names ${name}, which no command has`);
  return [part, ...partsAlong(part.options ?? [], below)];
}

/** `ids` has the id that Discord gave each slash command. */
export function linksTo(commands: readonly Command[], ids: ReadonlyMap<string, string>): Links {
  const definitions = commands.map(({ definition }) => definition.toJSON());
  const menus = definitions.filter(({ type }) => type === ApplicationCommandType.Message);

  function linkIn(picker: Language): Link {
    const nameOf = (part: Named): string => (picker === 'en' && part.name_localizations?.['en-US']) || part.name;
    const namesAlong = (path: string): string[] => partsAlong(definitions, path.split(' ')).map(nameOf);
    const command = (path: string): string => {
      const offered = namesAlong(path).join(' ');
      const id = ids.get(path.replace(/ .*/, ''));
      // A mention shows its own text to every reader, and only the default name makes it clickable.
      return offered === path && id ? `</${path}:${id}>` : `\`/${offered}\``;
    };
    const option = (path: string, value?: string | number): string => {
      const { choices } = partsAlong(definitions, path.split(' ')).at(-1) ?? {};
      const choice = choices?.find(({ name }) => name === value);
      return `\`${namesAlong(path).at(-1)}${value === undefined ? '' : `:${choice ? nameOf(choice) : value}`}\``;
    };
    return Object.assign(command, {
      option,
      menu: (name: string) => partsAlong(menus, [name]).map(nameOf).join(''),
    });
  }

  return { fr: linkIn('fr'), en: linkIn('en') };
}
