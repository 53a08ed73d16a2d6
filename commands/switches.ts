import type { Request } from '../src/discord/request.ts';
import { isInChannel } from '../src/discord/threads.ts';
import { loadRealm } from '../src/servers/realm-store.ts';
import type { Settings, Switch } from '../src/servers/settings-rules.ts';
import { placeOf } from './character/place.ts';

export async function settingsIn(request: Request): Promise<Settings> {
  return (await loadRealm(request.context.db, placeOf(request))).settings;
}

export function refuseAsOff({ respond, t, link }: Request, feature: Switch): Promise<void> {
  return respond.refuse(t.settings.off[feature](link));
}

/**
 * Goes before whatever opens something, by command or by button, and never before a move in what is under way.
 * True if the server does not allow it here, in which case the member has been told.
 */
export async function refusedBySwitch(request: Request, feature: Switch): Promise<boolean> {
  const { interaction, respond, t } = request;
  if (!interaction.guildId) return false;
  const settings = await settingsIn(request);
  const { channelId } = settings;
  if (!settings[feature]) await refuseAsOff(request, feature);
  else if (feature === 'shop' || channelId === null || isInChannel(interaction, channelId)) return false;
  else await respond.refuse(t.settings.elsewhere[feature](`<#${channelId}>`));
  return true;
}
