// The `dico` option, with which a command picks one of the member's lists without opening it.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { named } from '../../src/core/discord/command.ts';
import type { CompleteRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import { LABEL_LIMIT, type Choice } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findByName, foldCase, foldForSearch, shorten } from '../../src/core/text.ts';
import { findStudiedList, studiedLists, takeLostLists } from '../../src/lists/service.ts';
import type { List } from '../../src/lists/store.ts';
import { keyText, listName } from '../dictionary/views.ts';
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

export function listChoices(request: CompleteRequest, lists: readonly List[]): Choice[] {
  const typed = foldForSearch(request.interaction.options.getFocused());
  return withLabels(request, lists)
    .filter(({ label }) => foldForSearch(label).includes(typed))
    .slice(0, 25)
    .map(({ list, label }) => ({ name: label, value: list.dictionary.id }));
}

/** A member may pick a suggestion, or type a list's label, its name, or a part of its label that no other has. */
export function findListByName(i18n: I18n, lists: readonly List[], typed: string): List | undefined {
  const all = withLabels(i18n, lists);
  const partly = all.filter(({ label }) => foldForSearch(label).includes(foldForSearch(typed)));
  const found =
    all.find(({ list }) => list.dictionary.id === typed) ??
    findByName(typed, all, ({ label }) => [label])[0] ??
    findByName(typed, all, ({ list }) => [listName(i18n, list.dictionary)])[0] ??
    (partly.length === 1 ? partly[0] : undefined);
  return found?.list;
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
  const notice = await lostListsNotice(request);
  const list =
    typed === null
      ? await findStudiedList(context.db, memberId)
      : findListByName(request, await studiedLists(context.db, memberId), typed);
  return list ? answer(list, notice) : respond.refuse(notice, listTexts[language].unknown(link, keyText(typed ?? '')));
}
