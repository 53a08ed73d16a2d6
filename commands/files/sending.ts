import { ApplicationIntegrationType } from 'discord.js';
import { small } from '../../src/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/discord/request.ts';
import { card, extended, text, withFiles, type Attachment, type View } from '../../src/discord/view.ts';
import { FILE_BYTES_LIMIT } from '../../src/limits/spreadsheet.ts';

export const PARTS_PER_MESSAGE = 4;
/** Discord takes 25 MiB in one request, and the message itself needs a little. */
export const MESSAGE_BYTES = 25_000_000;

export function partBytesFor({ interaction }: Request, limit = FILE_BYTES_LIMIT): number {
  return Math.min(interaction.attachmentSizeLimit || Infinity, limit);
}

export interface ExportParts {
  readonly name: string;
  readonly extension: string;
  readonly parts: AsyncIterable<Buffer>;
}

/** Left until the turn in the queue is over, so that whoever has their export can ask for the next thing. */
export type LastMessage = () => Promise<void>;

/** Where only a member's own install reaches, Discord allows a reply and five more messages. */
function messageLimitFor({ interaction }: Request): number {
  return interaction.authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] === undefined ? 6 : Infinity;
}

/** Sends the parts of an export privately as they are made, over as many messages as it takes. */
export async function sendParts(
  request: Request,
  { setStep }: BulkContext,
  { name, extension, parts }: ExportParts,
  heading: (isSplit: boolean) => View,
): Promise<LastMessage> {
  const { respond, t } = request;
  const waiting: Buffer[] = [];
  let [messages, sent] = [0, 0];

  async function send(isLast: boolean): Promise<boolean> {
    const before = sent;
    messages++;
    sent += waiting.length;
    const isSplit = sent > 1 || !isLast;
    const files = waiting.splice(0).map((bytes, index): Attachment => ({
      name: `${name}${isSplit ? `-${before + index + 1}` : ''}.${extension}`,
      bytes,
    }));
    const view = before === 0 ? heading(isSplit) : card('plain', text(t.common.moreFiles));
    const isCut = !isLast && messages === messageLimitFor(request);
    const ending = isLast ? [] : [text(isCut ? t.common.tooManyFiles : small(t.common.filesFollow))];
    return (await respond.deliverFiles(withFiles(extended(view, ending), files))) && !isCut;
  }

  for await (const part of parts) {
    const bytes = waiting.reduce((total, { length }) => total + length, part.length);
    if ((waiting.length === PARTS_PER_MESSAGE || bytes > MESSAGE_BYTES) && !(await send(false))) return async () => {};
    setStep(t.bulk.steps.filesReady(sent + waiting.push(part)));
  }
  return async () => {
    await send(true);
  };
}
