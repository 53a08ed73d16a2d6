// Commands arrive from a private thread that the bot is not in, but it can only answer them: it can post nothing there
// by itself, and edit nothing once the interaction's token has expired.

import { RESTJSONErrorCodes, Routes, userMention } from 'discord.js';
import { commonTexts } from '../i18n/texts.ts';
import { deliverWithin, refusalCodeOf } from './api.ts';
import { threadOf } from './client.ts';
import type { Request } from './request.ts';

/** Short enough that the command can still be answered in public afterwards. */
const LOOKUP_MS = 700;

/**
 * Refuses, and returns true, in a private thread that the bot cannot see. It asks Discord, because the cache lacks
 * threads that were archived, and `appPermissions` may be the parent channel's. With no answer, it does not refuse.
 */
export async function refusedByThread({ interaction, api, respond, language }: Request): Promise<boolean> {
  const { channelId, guild, client } = interaction;
  if (!guild || !channelId || !threadOf(interaction)?.isPrivate) return false;
  const lookup = deliverWithin(LOOKUP_MS, api.asBot.get(Routes.channel(channelId)));
  if ((await lookup.then(() => undefined, refusalCodeOf)) !== RESTJSONErrorCodes.MissingAccess) return false;
  await respond.refuse(commonTexts[language].notInThread(userMention(client.user.id)));
  return true;
}
