import { ApplicationIntegrationType } from 'discord.js';
import { readDictionary, type OpenedDictionary } from '../../src/dictionary/access-service.ts';
import type { Target } from '../../src/dictionary/dictionary-rules.ts';
import type { Request } from '../../src/discord/request.ts';
import { findReadable } from '../../src/lists/access-service.ts';
import type { List, Visitor } from '../../src/lists/list-rules.ts';
import { refuse } from './refusals.ts';

/** The member's open dictionary, or the one of theirs that a button names. */
export function targetOf({ memberId }: Request, dictionaryId?: string): Target {
  return { ownerId: memberId, dictionaryId };
}

/** Answers from that dictionary, or says that it is gone. */
export async function withDictionary(
  request: Request,
  answer: (opened: OpenedDictionary) => Promise<void>,
  dictionaryId?: string,
): Promise<void> {
  const missing = await readDictionary(request.context.db, targetOf(request, dictionaryId), answer);
  if (missing) await refuse(request, missing);
}

/** None in direct messages, nor in a server that only the member's own install reaches. */
export function serverOf({ interaction }: Request): string | undefined {
  const isInstalled = interaction.authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] !== undefined;
  return (isInstalled && interaction.guildId) || undefined;
}

export function visitorOf(request: Request): Visitor {
  return { memberId: request.memberId, serverId: serverOf(request) };
}

/** Answers from a list that the member may read here, which may be someone else's. */
export async function withReadable(
  request: Request,
  dictionaryId: string,
  answer: (list: List) => Promise<void>,
): Promise<void> {
  const list = await findReadable(request.context.db, visitorOf(request), dictionaryId);
  return list ? answer(list) : refuse(request, { kind: 'noList' });
}
