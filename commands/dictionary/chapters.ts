// The `chapitre` option, with which a command picks one chapter of a list or names a new one.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { candidatesView, named, typedFirst } from '../../src/core/discord/command.ts';
import type { CompleteRequest, SlashRequest } from '../../src/core/discord/request.ts';
import { refusal, type Choice } from '../../src/core/discord/view.ts';
import { findByPart, matchName } from '../../src/core/names.ts';
import { chaptersOf, type Chapter } from '../../src/dictionary/chapters.ts';
import { CHAPTER_NAME_LIMIT } from '../../src/dictionary/limits.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { dicoTexts } from './texts.ts';
import { keyText, nameLine } from './views.ts';

const namesOf = ({ name }: Chapter): string[] => [name];

export function chapterOption(
  french = 'Un seul chapitre',
  english = 'Only one chapter',
): (option: SlashCommandStringOption) => SlashCommandStringOption {
  return (option) =>
    named(option, ['chapitre', french], ['chapter', english]).setMaxLength(CHAPTER_NAME_LIMIT).setAutocomplete(true);
}

/** Suggests the dictionary's chapters. With `mayBeNew`, what was typed comes first, so that Enter makes a new one. */
export async function chapterChoices(
  { context, interaction }: CompleteRequest,
  dictionary: Dictionary | undefined,
  { mayBeNew = false } = {},
): Promise<Choice[]> {
  const typed = interaction.options.getFocused();
  const all = dictionary ? await chaptersOf(context.db, dictionary) : [];
  const fitting = new Set([...matchName(typed, all, namesOf).candidates, ...findByPart(typed, all, namesOf)]);
  const choices = [...fitting].slice(0, 25).map(({ name }) => ({ name, value: name }));
  return mayBeNew ? typedFirst(typed, choices) : choices;
}

/** Calls `answer` with the chapter that the option names, or with nothing if it was left out. Otherwise refuses. */
export async function withChapter(
  request: SlashRequest,
  dictionary: Dictionary,
  answer: (chapter: Chapter | undefined) => Promise<void>,
): Promise<void> {
  const { interaction, context, respond, language } = request;
  const typed = interaction.options.getString('chapitre');
  if (typed === null) return answer(undefined);
  const all = await chaptersOf(context.db, dictionary);
  const { candidates } = matchName(typed, all, namesOf);
  if (candidates.length === 1) return answer(candidates[0]);
  if (candidates.length > 1) return respond.privately(candidatesView(request, typed, candidates.flatMap(namesOf)));
  const t = dicoTexts[language];
  const reason = all.length > 0 ? t.unknownChapter(keyText(typed)) : t.noChapters;
  return respond.privately(refusal(nameLine(request, dictionary), reason));
}
