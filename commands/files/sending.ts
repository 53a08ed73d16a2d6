import type { Request } from '../../src/discord/request.ts';
import { card, text, withFiles, type Attachment, type View } from '../../src/discord/view.ts';
import { FILE_BYTES_LIMIT } from '../../src/spreadsheet/outcomes.ts';

/** Discord takes 25 MiB in one request, and a part weighs at most five. */
const PARTS_PER_MESSAGE = 4;

export function partBytesFor({ interaction }: Request): number {
  return Math.min(interaction.attachmentSizeLimit || Infinity, FILE_BYTES_LIMIT);
}

/** Sends the parts of an export privately under `view`, over as many messages as it takes. */
export async function sendParts(
  { respond, t }: Request,
  view: View,
  name: string,
  extension: string,
  parts: readonly Buffer[],
): Promise<void> {
  const files = parts.map((bytes, index): Attachment => ({
    name: `${name}${parts.length > 1 ? `-${index + 1}` : ''}.${extension}`,
    bytes,
  }));
  const messages = Math.ceil(files.length / PARTS_PER_MESSAGE);
  for (let index = 0; index < messages; index++) {
    const heading = index === 0 ? view : card('plain', text(t.common.moreFiles(index + 1, messages)));
    await respond.privately(
      withFiles(heading, files.slice(index * PARTS_PER_MESSAGE, (index + 1) * PARTS_PER_MESSAGE)),
    );
  }
}
