import { messageLink } from 'discord.js';
import { refusal, type View } from '../../../src/discord/view.ts';
import type { Voice } from '../../../src/i18n/index.ts';
import type { Table } from '../../../src/war/tables/table.ts';
import type { TableRefusal } from '../../../src/war/tables/turn.ts';

function tableLinks({ t }: Voice, tables: readonly Table[]): string {
  const urls = tables.flatMap(({ place, channelId, messageId }) =>
    messageId ? messageLink(channelId, messageId, place.isServer ? place.id : '@me') : [],
  );
  return urls.map((url, index) => `[${t.war.tableLink(index + 1)}](${url})`).join(' · ');
}

export function refusalView(voice: Voice, refused: TableRefusal): View {
  const { t, link } = voice;
  if (refused.kind === 'tooPoor') return refusal(t.character.tooPoor(link, refused.missing));
  if ('tables' in refused) return refusal(t.war[refused.kind], tableLinks(voice, refused.tables));
  return refusal(t.war.refusals[refused.kind](link));
}
