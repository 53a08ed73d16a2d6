import type { SlashCommandStringOption } from '@discordjs/builders';
import { ApplicationIntegrationType } from 'discord.js';
import { leaveToPruning } from '../../src/core/db/faults.ts';
import { named } from '../../src/core/discord/command.ts';
import type { BulkContext, CompleteRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import type { Choice } from '../../src/core/discord/view.ts';
import { readDictionary, type OpenedDictionary } from '../../src/dictionary/entries.ts';
import { KEY_LIMIT } from '../../src/dictionary/limits.ts';
import { purgeDropped } from '../../src/dictionary/personal-data.ts';
import type { Target } from '../../src/dictionary/rules.ts';
import { completeKey } from '../../src/dictionary/search.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { findReadable } from '../../src/lists/service.ts';
import type { List, Visitor } from '../../src/lists/store.ts';
import { refuse } from './views.ts';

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

/** Changes many entries through the queue, then frees what that pushed out of the undo history. */
export function changeInBulk<Result>(
  { inBulk }: Request,
  change: (context: BulkContext) => Promise<Result>,
  report: (result: Result) => Promise<void>,
): Promise<void> {
  return inBulk(async (context) => {
    const result = await change(context);
    await purgeDropped(context).catch(leaveToPruning);
    return result;
  }, report);
}

export function keyOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['cle', "Le mot ou l'expression"], ['key', 'The word or phrase'])
    .setRequired(true)
    .setMaxLength(KEY_LIMIT)
    .setAutocomplete(true);
}

export function keyIn({ interaction }: SlashRequest): string {
  return interaction.options.getString('cle', true);
}

export async function completeKeys({ interaction, context: { db }, memberId }: CompleteRequest): Promise<Choice[]> {
  const [open] = await loadDictionaries(db, memberId);
  const keys = await completeKey(db, open, interaction.options.getFocused());
  return keys.map((key) => ({ name: key, value: key }));
}
