// How other features obey a server's settings: what is switched off, and the one channel for games and quizzes.

import { isInChannel } from '../../src/core/discord/client.ts';
import { economyOf, type Request } from '../../src/core/discord/request.ts';
import { loadEconomy, type Settings, type Switch } from '../../src/settings/settings.ts';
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
