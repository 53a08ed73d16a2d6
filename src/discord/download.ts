import type { Attachment } from 'discord.js';

const TIMEOUT_MS = 15_000;

export type Download =
  | { readonly kind: 'downloaded'; readonly bytes: Buffer }
  | { readonly kind: 'tooLarge' }
  | { readonly kind: 'downloadFailed' };

/** Fetches a member's upload. One over the limit is refused by its declared size, before any request. */
export async function download({ url, size }: Attachment, limit: number): Promise<Download> {
  if (size > limit) return { kind: 'tooLarge' };
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) return { kind: 'downloadFailed' };
    const bytes = Buffer.from(await response.arrayBuffer());
    return bytes.length > limit ? { kind: 'tooLarge' } : { kind: 'downloaded', bytes };
  } catch {
    return { kind: 'downloadFailed' };
  }
}
