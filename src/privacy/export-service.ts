import type { Context } from '../storage/context.ts';
import { isoDate } from '../time/calendar.ts';
import type { DomainData } from './domain-data.ts';
import { ExportFile } from './export-file.ts';

/** Everything held about a member, as whole JSON files within `limit` bytes. Only one is in memory at a time. */
export async function* exportMember(
  context: Context,
  domains: readonly DomainData[],
  memberId: string,
  limit: number,
): AsyncGenerator<Buffer> {
  const heading = { format: 1, memberId, exportedAt: isoDate(context.now) };
  let file = new ExportFile(heading, limit);
  for (const domain of domains.toReversed()) {
    for await (const piece of domain.export?.(context, memberId) ?? []) {
      if ('fields' in piece) {
        file.addFields(piece.fields);
        continue;
      }
      for (const row of piece.rows.length > 0 ? piece.rows : [undefined]) {
        if (file.add(piece.section, piece.group, row)) continue;
        yield file.toBuffer();
        file = new ExportFile(heading, limit);
        file.add(piece.section, piece.group, row);
      }
    }
  }
  yield file.toBuffer();
}
