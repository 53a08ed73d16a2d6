import { messageLink } from 'discord.js';
import { refusal, type View } from '../../../src/discord/view.ts';
import type { I18n } from '../../../src/i18n/index.ts';
import type { TableRefusal } from '../../../src/war/tables/click-service.ts';
import type { Table } from '../../../src/war/tables/table-rules.ts';

function tableLinks({ t }: I18n, tables: readonly Table[]): string {
  const urls = tables.flatMap(({ place, channelId, messageId }) =>
    messageId ? messageLink(channelId, messageId, place.isServer ? place.id : '@me') : [],
  );
  return urls.map((url, index) => `[${t.war.tableLink(index + 1)}](${url})`).join(' · ');
}

export function refusalView(i18n: I18n, refused: TableRefusal): View {
  const { t, link } = i18n;
  if (refused.kind === 'tooPoor') return refusal(t.character.tooPoor(link, refused.missing));
  if ('tables' in refused) return refusal(t.war[refused.kind], tableLinks(i18n, refused.tables));
  return refusal(t.war.refusals[refused.kind](link));
}
