// The `dico` option, with which a command picks one of the member's lists without opening it.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { candidatesView, named } from '../../src/core/discord/command.ts';
import type { CompleteRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import { LABEL_LIMIT, type Choice } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findByPart, matchName, type NameMatch } from '../../src/core/names.ts';
import { foldCase, shorten } from '../../src/core/text.ts';
import type { Dictionary, Entry } from '../../src/dictionary/rules.ts';
import { loadDictionaries } from '../../src/dictionary/store.ts';
import { findStudiedList, studiedLists, takeLostLists } from '../../src/lists/service.ts';
import type { List } from '../../src/lists/store.ts';
import { currentDictionary } from '../dictionary/access.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { keyText, listName, typedLines } from '../dictionary/views.ts';
import { listTexts } from './texts.ts';

export function listOption(option: SlashCommandStringOption): SlashCommandStringOption {
  const french = ['dico', 'Un de tes dicos, ou une liste que tu suis'] as const;
  const english = ['dictionary', 'One of your dictionaries, or a list that you follow'] as const;
  return named(option, french, english).setMaxLength(LABEL_LIMIT).setAutocomplete(true);
}

/** Gives each list once, with a label that no other has. */
function withLabels(i18n: I18n, lists: readonly List[]): { list: List; label: string }[] {
  const taken = new Map<string, number>();
  const unique = new Map(lists.toReversed().map((list) => [list.dictionary.id, list]));
  return lists
    .filter((list) => unique.get(list.dictionary.id) === list)
    .map((list) => {
      const name = [listName(i18n, list.dictionary), list.authorName].filter(Boolean).join(' · ');
      const rank = (taken.get(foldCase(name)) ?? 0) + 1;
      taken.set(foldCase(name), rank);
      return { list, label: shorten(name, LABEL_LIMIT - 6) + (rank > 1 ? ` (${rank})` : '') };
    });
}

type Labelled = ReturnType<typeof withLabels>[number];

/** A member may pick a suggestion, or type a list's label or its name. */
function matchList(request: Request, all: readonly Labelled[], typed: string): NameMatch<Labelled> {
  const picked = all.filter(({ list }) => list.dictionary.id === typed);
  if (picked.length > 0) return { candidates: picked, isExact: true };
  const namesOf = ({ list, label }: Labelled): string[] => [label, listName(request, list.dictionary)];
  return matchName(typed, all, namesOf, { isOwn: ({ list }) => list.dictionary.owner_id === request.memberId });
}

/** Enter takes the first suggestion, so what the typed name means by itself comes first. */
export function listChoices(request: CompleteRequest, lists: readonly List[]): Choice[] {
  const typed = request.interaction.options.getFocused();
  const all = withLabels(request, lists);
  const fitting = [...matchList(request, all, typed).candidates, ...findByPart(typed, all, ({ label }) => [label])];
  return [...new Set(fitting)].slice(0, 25).map(({ list, label }) => ({ name: label, value: list.dictionary.id }));
}

/** Calls `answer` with the list that the name means, or with nothing if none fits. If several do, it offers them. */
export function withListNamed(
  request: Request,
  lists: readonly List[],
  typed: string,
  answer: (list: List | undefined) => Promise<void>,
): Promise<void> {
  const { candidates } = matchList(request, withLabels(request, lists), typed);
  if (candidates.length <= 1) return answer(candidates[0]?.list);
  const labels = candidates.map(({ label }) => label);
  return request.respond.privately(candidatesView(request, typed, labels));
}

export async function completeStudied(request: CompleteRequest): Promise<Choice[]> {
  return listChoices(request, await studiedLists(request.context.db, request.memberId));
}

/** Tells a follower, once, that lists which they followed have gone. */
export async function lostListsNotice({ context, memberId, language }: Request): Promise<string | undefined> {
  const lost = await takeLostLists(context, memberId);
  return lost > 0 ? listTexts[language].lost(lost) : undefined;
}

/** Answers from the list that the option names, or else from the member's default list. */
export async function withStudied(
  request: SlashRequest,
  answer: (list: List, notice: string | undefined) => Promise<void>,
): Promise<void> {
  const { context, interaction, memberId, respond, language, link } = request;
  const typed = interaction.options.getString('dico');
  async function answerFrom(list: List | undefined): Promise<void> {
    const notice = await lostListsNotice(request);
    return list
      ? answer(list, notice)
      : respond.refuse(notice, listTexts[language].unknown(link, keyText(typed ?? '')));
  }
  if (typed === null) return answerFrom(await findStudiedList(context.db, memberId));
  return withListNamed(request, await studiedLists(context.db, memberId), typed, answerFrom);
}

// The same option, for commands that act only on the member's own dictionaries

export function ownListOption(option: SlashCommandStringOption): SlashCommandStringOption {
  const french = ['dico', 'Un de tes dicos ; sinon, celui qui est ouvert'] as const;
  const english = ['dictionary', 'One of your dictionaries; otherwise, the open one'] as const;
  return named(option, french, english).setMaxLength(LABEL_LIMIT).setAutocomplete(true);
}

async function ownLists({ context, memberId }: Request): Promise<List[]> {
  return (await loadDictionaries(context.db, memberId)).map((dictionary) => ({ dictionary }));
}

export async function completeOwn(request: CompleteRequest): Promise<Choice[]> {
  return listChoices(request, await ownLists(request));
}

/** While another option is being typed: the list that `dico` names so far, or the first of `lists` if it is left out. */
export function listNamedSoFar(request: CompleteRequest, lists: readonly List[]): List | undefined {
  const typed = request.interaction.options.getString('dico');
  return typed ? matchList(request, withLabels(request, lists), typed).candidates[0]?.list : lists[0];
}

export async function ownNamedSoFar(request: CompleteRequest): Promise<Dictionary | undefined> {
  return listNamedSoFar(request, await ownLists(request))?.dictionary;
}

/** Calls `answer` with the dictionary that the option names, or else the open one. A part of a name is not enough. */
export async function withOwnNamed(
  request: SlashRequest,
  answer: (dictionary: Dictionary) => Promise<void>,
  entry?: Entry,
): Promise<void> {
  const { interaction, respond, language, link } = request;
  const typed = interaction.options.getString('dico');
  if (typed === null) return answer(await currentDictionary(request));
  const { candidates, isExact } = matchList(request, withLabels(request, await ownLists(request)), typed);
  const [only] = candidates;
  if (only && isExact && candidates.length === 1) return answer(only.list.dictionary);
  return respond.refuse(dicoTexts[language].unknownDictionary(link, keyText(typed)), ...typedLines(request, entry));
}
