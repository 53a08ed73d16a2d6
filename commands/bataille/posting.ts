import type { ClickRequest, SlashRequest } from '../../src/discord/request.ts';
import type { TablePosting } from '../../src/war/tables/opening-service.ts';

export function postingOf({ interaction: { channelId, token }, language }: SlashRequest | ClickRequest): TablePosting {
  return { language, channelId, token };
}
