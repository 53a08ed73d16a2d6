// How other features obey a server's settings: what is switched off, and the one channel for games and quizzes.

import { ComponentType } from 'discord.js';
import { isInChannel } from '../../src/core/discord/client.ts';
import { economyOf, type Request } from '../../src/core/discord/request.ts';
import { text, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { loadEconomy, type SettingName, type Settings, type Switch } from '../../src/settings/settings.ts';
import { settingsTexts } from './texts.ts';

export async function settingsIn(request: Request): Promise<Settings> {
  return (await loadEconomy(request.context.db, economyOf(request))).settings;
}

export function refuseAsOff({ respond, language, link }: Request, feature: Switch): Promise<void> {
  return respond.refuse(settingsTexts[language].off[feature](link));
}

/**
 * Refuses, and returns true, if the server does not allow this feature here. Call it before opening a game, a quiz or
 * the shop, but never before a move: what is under way may always finish.
 */
export async function refusedBySwitch(request: Request, feature: Switch): Promise<boolean> {
  const { interaction, respond, language } = request;
  if (!interaction.guildId) return false;
  const settings = await settingsIn(request);
  const { channelId } = settings;
  if (!settings[feature]) await refuseAsOff(request, feature);
  else if (feature === 'shop' || channelId === null || isInChannel(interaction, channelId)) return false;
  else await respond.refuse(settingsTexts[language].elsewhere[feature](`<#${channelId}>`));
  return true;
}

// No hint points to a command that the server has switched off.

/** The setting that switches a command or an option off, when it is false or 0. */
const GOVERNED_BY: Readonly<Record<string, SettingName>> = {
  bataille: 'games',
  aventure: 'games',
  tournoi: 'games',
  shop: 'shop',
  quiz: 'quiz',
  quotidien: 'dailyGold',
  donner: 'gifts',
  'bataille mise': 'stakes',
  'tournoi entree': 'stakes',
};

function isOff(settings: Settings, path: string): boolean {
  return [path, path.replace(/ .*/, '')].some((name) => GOVERNED_BY[name] && !settings[GOVERNED_BY[name]]);
}

const OFF = '\0';

function sentencesBeforeOff(line: string): string[] {
  const end = line.indexOf(OFF);
  if (end < 0) return [line];
  const kept = /^.*[.!?](?= )/.exec(line.slice(0, end));
  return kept ? [kept[0]] : [];
}

/** A paragraph of which only the bold heading is left goes too. */
function pruned(content: string): string {
  if (!content.includes(OFF)) return content;
  return content
    .split('\n\n')
    .map((paragraph) => paragraph.split('\n').flatMap(sentencesBeforeOff).join('\n'))
    .filter((paragraph) => !/^(?:\*\*[^*]+\*\*)?$/.test(paragraph))
    .join('\n\n');
}

/** Cuts each line from the sentence that names what is off, so a text puts its hint last, or on a line of its own. */
function drawnFor(settings: Settings, { language, link }: I18n, draw: (i18n: I18n) => View): View {
  const marking = Object.assign((path: string) => (isOff(settings, path) ? OFF : link(path)), {
    option: (path: string, value?: string | number) => (isOff(settings, path) ? OFF : link.option(path, value)),
    menu: link.menu,
  });
  const view = draw({ language, link: marking });
  const components = view.container.components.map((part) =>
    part.type === ComponentType.TextDisplay ? text(pruned(part.content)) : part,
  );
  return { ...view, container: { ...view.container, components } };
}

/** For a view that may suggest another command than the one that was used. */
export async function drawnHere<Data>(
  request: Request,
  draw: (i18n: I18n, data: Data) => View,
  data: Data,
): Promise<View> {
  return drawnFor(await settingsIn(request), request, (i18n) => draw(i18n, data));
}
