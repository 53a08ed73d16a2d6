import { readDictionary, type Opened } from '../../src/dictionary/access.ts';
import type { Target } from '../../src/dictionary/shelf.ts';
import type { Request } from '../../src/discord/request.ts';
import { refuse } from './refusals.ts';

/** The member's open dictionary, or the one of theirs that a button names. */
export function targetOf({ memberId }: Request, dictionaryId?: string): Target {
  return { ownerId: memberId, dictionaryId };
}

/** Answers from that dictionary, or says that it is gone. */
export async function reading(
  request: Request,
  answer: (opened: Opened) => Promise<void>,
  dictionaryId?: string,
): Promise<void> {
  const missing = await readDictionary(request.context.db, targetOf(request, dictionaryId), answer);
  if (missing) await refuse(request, missing);
}
