// How a handler reaches a dictionary or a list, and the `cle` option that most subcommands share.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { ignoreStorageFault } from '../../src/core/db/faults.ts';
import type { Reader } from '../../src/core/db/store.ts';
import { named } from '../../src/core/discord/command.ts';
import { bold, escape, small } from '../../src/core/discord/markdown.ts';
import {
  isGuildInstall,
  type BulkContext,
  type CompleteRequest,
  type Request,
} from '../../src/core/discord/request.ts';
import type { Action, Route } from '../../src/core/discord/route.ts';
import type { Choice } from '../../src/core/discord/view.ts';
import { KEY_LIMIT } from '../../src/dictionary/limits.ts';
import { purgeDropped } from '../../src/dictionary/personal-data.ts';
import {
  findTarget,
  isPublished,
  type Dictionaries,
  type Dictionary,
  type Target,
} from '../../src/dictionary/rules.ts';
import { completeKey } from '../../src/dictionary/search.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { findReadableList } from '../../src/lists/service.ts';
import type { List, Visitor } from '../../src/lists/store.ts';
import { checkMembership } from '../lists/membership.ts';
import { dicoTexts } from './texts.ts';
import { listName, refuseDico } from './views.ts';

/** The member's open dictionary, or the one of theirs that a button names. */
export function targetOf({ memberId }: Request, dictionaryId?: string): Target {
  return { ownerId: memberId, dictionaryId };
}

/** The same for what a button or the message command adds « à mon dico », which never goes to a published one. */
export function unpublishedTargetOf(request: Request, dictionaryId?: string): Target {
  return { ...targetOf(request, dictionaryId), unpublishedName: dicoTexts[request.language].firstName };
}

/** Names the dictionary that such an addition went to, and says why if it is not the open one. */
export async function destinationLine(request: Request, dictionary: Dictionary): Promise<string> {
  const open = await currentDictionary(request);
  const name = listName(request, dictionary);
  if (!isPublished(open)) return small(`📖 ${escape(name)}`);
  return dicoTexts[request.language].keptApart(bold(name), escape(listName(request, open)));
}

/** The dictionary that commands act on. A newcomer gets a blank one, so there always is one. */
export async function currentDictionary({ context, memberId }: Request): Promise<Dictionary> {
  const [open] = await loadDictionaries(context.db, memberId);
  return open;
}

export interface FoundDictionary {
  readonly db: Reader;
  readonly dictionaries: Dictionaries;
  readonly dictionary: Dictionary;
}

/** Calls `answer` with one of the member's dictionaries, the open one by default. Refuses if it is gone. */
export async function withDictionary(
  request: Request,
  answer: (found: FoundDictionary) => Promise<void>,
  dictionaryId?: string,
): Promise<void> {
  const { db } = request.context;
  const dictionaries = await loadDictionaries(db, request.memberId);
  const dictionary = findTarget(dictionaries, targetOf(request, dictionaryId));
  return dictionary ? answer({ db, dictionaries, dictionary }) : refuseDico(request, { kind: 'noDictionary' });
}

/** Handles a button that names one of the member's dictionaries. */
export function onDictionaryClick<Ids extends { dictionaryId: string }>(
  route: Route<Ids>,
  handle: (request: Request, dictionary: Dictionary, ids: Ids) => Promise<void>,
): Action {
  return route.onClick((request, ids) =>
    withDictionary(request, ({ dictionary }) => handle(request, dictionary, ids), ids.dictionaryId),
  );
}

/** Undefined in direct messages, and in a server where only the member has installed the bot. */
export function serverOf({ interaction }: Request): string | undefined {
  return (isGuildInstall(interaction) && interaction.guildId) || undefined;
}

export function visitorOf(request: Request): Visitor {
  return { memberId: request.memberId, serverId: serverOf(request) };
}

/** Calls `answer` with the list, which may be someone else's, if the member may read it here. Otherwise refuses. */
export async function withReadableList(
  request: Request,
  dictionaryId: string,
  answer: (list: List) => Promise<void>,
): Promise<void> {
  await checkMembership(request);
  const list = await findReadableList(request.context.db, visitorOf(request), dictionaryId);
  return list ? answer(list) : refuseDico(request, { kind: 'noList' });
}

/** Runs a large change in the bulk queue, then deletes the old changes that no longer fit in the undo history. */
export function changeInBulk<Result>(
  { inBulk }: Request,
  change: (context: BulkContext) => Promise<Result>,
  report: (result: Result) => Promise<void>,
): Promise<void> {
  return inBulk(async (context) => {
    const result = await change(context);
    await purgeDropped(context).catch(ignoreStorageFault);
    return result;
  }, report);
}

export function keyOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['cle', "Le mot ou l'expression"], ['key', 'The word or phrase'])
    .setRequired(true)
    .setMaxLength(KEY_LIMIT)
    .setAutocomplete(true);
}

export async function completeKeys(request: CompleteRequest): Promise<Choice[]> {
  return keyChoices(request, await currentDictionary(request));
}

export async function keyChoices(request: CompleteRequest, dictionary: Dictionary | undefined): Promise<Choice[]> {
  const typed = request.interaction.options.getFocused();
  const keys = dictionary ? await completeKey(request.context.db, dictionary, typed) : [];
  return keys.map((key) => ({ name: key, value: key }));
}
