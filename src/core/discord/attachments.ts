// Files in both directions: downloading a member's upload, and sending an export over as many messages as it takes.

import { ApplicationIntegrationType, type Attachment } from 'discord.js';
import { bulkTexts, commonTexts } from '../i18n/texts.ts';
import { small } from './markdown.ts';
import type { BulkContext, Request } from './request.ts';
import { card, text, withFiles, withParts, type OutgoingFile, type View } from './view.ts';

const DOWNLOAD_TIMEOUT_MS = 15_000;
const PARTS_PER_MESSAGE = 4;
/** Discord takes 25 MiB in one request, and the message itself needs a little. */
export const MESSAGE_BYTES = 25_000_000;
/** Where only the member has installed the app, Discord allows a reply and five more messages. */
const USER_INSTALL_MESSAGES = 6;

export type Download =
  | { readonly kind: 'downloaded'; readonly bytes: Buffer }
  | { readonly kind: 'tooLarge' }
  | { readonly kind: 'downloadFailed' };

/** Fetches a member's upload. One over the limit is refused by its declared size, before any request. */
export async function download(
  { url, size }: Attachment,
  limit: number,
  timeoutMs = DOWNLOAD_TIMEOUT_MS,
): Promise<Download> {
  if (size > limit) return { kind: 'tooLarge' };
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
    if (!response.ok) return { kind: 'downloadFailed' };
    const bytes = Buffer.from(await response.arrayBuffer());
    return bytes.length > limit ? { kind: 'tooLarge' } : { kind: 'downloaded', bytes };
  } catch {
    return { kind: 'downloadFailed' };
  }
}

/** The largest file that can be sent here, up to `limit`. */
export function maxPartBytes({ interaction }: Request, limit: number): number {
  return Math.min(interaction.attachmentSizeLimit || Infinity, limit);
}

interface ExportParts {
  readonly name: string;
  readonly extension: string;
  readonly parts: AsyncIterable<Buffer>;
}

/** Sends an export's last message. Call it after leaving the bulk queue, so the member's next request is accepted. */
export type LastMessage = () => Promise<void>;

/** Sends the parts of an export privately as they are made. Stops early if Discord takes no more. */
export async function sendParts(
  request: Request,
  { setStep }: BulkContext,
  { name, extension, parts }: ExportParts,
  heading: (isSplit: boolean) => View,
): Promise<LastMessage> {
  const { interaction, respond, language } = request;
  const t = commonTexts[language];
  const isUserInstall = interaction.authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] === undefined;
  const waiting: Buffer[] = [];
  let [messages, sent] = [0, 0];

  async function send(isLast: boolean): Promise<boolean> {
    const before = sent;
    messages++;
    sent += waiting.length;
    const isSplit = sent > 1 || !isLast;
    const files = waiting.splice(0).map((bytes, index): OutgoingFile => ({
      name: `${name}${isSplit ? `-${before + index + 1}` : ''}.${extension}`,
      bytes,
    }));
    const view = before === 0 ? heading(isSplit) : card('plain', text(t.moreFiles));
    const isCut = !isLast && isUserInstall && messages === USER_INSTALL_MESSAGES;
    const ending = isLast ? [] : [text(isCut ? t.tooManyFiles : small(t.filesFollow))];
    return (await respond.deliverFiles(withFiles(withParts(view, ending), files))) && !isCut;
  }

  for await (const part of parts) {
    const bytes = waiting.reduce((total, { length }) => total + length, part.length);
    if ((waiting.length === PARTS_PER_MESSAGE || bytes > MESSAGE_BYTES) && !(await send(false))) return async () => {};
    setStep(bulkTexts[language].steps.filesReady(sent + waiting.push(part)));
  }
  return async () => {
    await send(true);
  };
}
