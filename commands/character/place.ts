import type { Guard } from '../../src/discord/guard.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Place } from '../../src/servers/realm-rules.ts';

export function placeOf({ interaction: { guildId }, memberId }: Request): Place {
  return guildId ? { id: guildId, isServer: true } : { id: memberId, isServer: false };
}

export const inServers: Guard = ({ interaction, t }) => (interaction.guildId ? undefined : t.common.serversOnly);
