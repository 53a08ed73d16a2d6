// /dico chapitre, where an author hides, dates and renames chapters, and the `chapitre` option of other commands.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { pagingOf } from '../../src/core/db/queries.ts';
import { candidatesView, named, subcommand, typedFirst, type Subcommand } from '../../src/core/discord/command.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import type { CompleteRequest, Request, SlashRequest } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  form,
  formFieldValue,
  LABEL_LIMIT,
  pager,
  refusal,
  row,
  text,
  type Choice,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findByPart, matchName } from '../../src/core/names.ts';
import { Calendar, daysAfter } from '../../src/core/time.ts';
import { allChaptersOf, chaptersOf, type Chapter } from '../../src/dictionary/chapters.ts';
import { changeChapter } from '../../src/dictionary/dictionaries.ts';
import { readDueDay } from '../../src/dictionary/due-day.ts';
import { CHAPTER_NAME_LIMIT } from '../../src/dictionary/limits.ts';
import type { Dictionary } from '../../src/dictionary/rules.ts';
import { loadLearner } from '../../src/study/learners.ts';
import { completeOwn, ownListOption, ownNamedSoFar, withOwnNamed } from '../lists/picker.ts';
import { onDictionaryClick, targetOf } from './access.ts';
import { chapterTexts, dicoTexts } from './texts.ts';
import { chapterHeading, keyText, nameLine, refuseDico } from './views.ts';

// The `chapitre` option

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
  { mayBeNew = false, mayBeEmpty = mayBeNew }: { mayBeNew?: boolean; mayBeEmpty?: boolean } = {},
): Promise<Choice[]> {
  const typed = interaction.options.getFocused();
  const all = dictionary ? await (mayBeEmpty ? allChaptersOf : chaptersOf)(context.db, dictionary) : [];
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
  const typed = request.interaction.options.getString('chapitre');
  if (typed === null) return answer(undefined);
  return withChapterAmong(request, dictionary, await chaptersOf(request.context.db, dictionary), typed, answer);
}

function withChapterAmong(
  request: Request,
  dictionary: Dictionary,
  all: readonly Chapter[],
  typed: string,
  answer: (chapter: Chapter, isExact: boolean) => Promise<void>,
): Promise<void> {
  const { respond, language } = request;
  const { candidates, isExact } = matchName(typed, all, namesOf);
  const [first] = candidates;
  if (candidates.length > 1) return respond.privately(candidatesView(request, typed, candidates.flatMap(namesOf)));
  if (first) return answer(first, isExact);
  const t = dicoTexts[language];
  const reason = all.length > 0 ? t.unknownChapter(keyText(typed)) : t.noChapters;
  return respond.privately(refusal(nameLine(request, dictionary), reason));
}

// /dico chapitre

const CHAPTERS_PER_PAGE = 15;
const DAYS_SUGGESTED = 14;

const CHAPTER = { dictionaryId: ID, chapterId: ID };
const pageRoute = route('dico-chapters', { dictionaryId: ID, page: NUMBER });
const askNameRoute = route('dico-chapter-ask-name', CHAPTER);
const renameRoute = route('dico-chapter-rename', CHAPTER);
const clearDayRoute = route('dico-chapter-undate', CHAPTER);

export const chapterCommand: Subcommand = {
  definition: subcommand(
    ['chapitre', "Tes chapitres : en masquer un, l'ouvrir ou lui donner une date"],
    ['chapter', 'Your chapters: hide one, open it or give it a date'],
  )
    .addStringOption((option) =>
      named(option, ['nom', 'Le chapitre à voir ou à régler'], ['name', 'The chapter to show or to set'])
        .setMaxLength(CHAPTER_NAME_LIMIT)
        .setAutocomplete(true),
    )
    .addBooleanOption((option) =>
      named(option, ['visible', 'Si les autres peuvent le voir'], ['visible', 'Whether others can see it']),
    )
    .addStringOption((option) =>
      named(
        option,
        ['pour', 'Le jour où il faut le savoir : vendredi, 12/03, 1er février, ou aucune'],
        ['due', 'The day to learn it by: friday, 12 March, in 2 weeks, or none'],
      )
        .setMaxLength(LABEL_LIMIT)
        .setAutocomplete(true),
    )
    .addStringOption(ownListOption),
  async complete(request) {
    const { name } = request.interaction.options.getFocused(true);
    if (name === 'dico') return completeOwn(request);
    return name === 'pour'
      ? dayChoices(request)
      : chapterChoices(request, await ownNamedSoFar(request), { mayBeEmpty: true });
  },
  run: (request) => withOwnNamed(request, (dictionary) => showOrSetChapter(request, dictionary)),
  actions: [
    onDictionaryClick(pageRoute, (request, dictionary, { page }) => showChapters(request, dictionary, page)),
    onDictionaryClick(askNameRoute, async (request, dictionary, ids) => {
      const { context, respond, language } = request;
      const chapter = (await allChaptersOf(context.db, dictionary)).find(({ id }) => id === ids.chapterId);
      if (!chapter) return refuseDico(request, { kind: 'chapterGone' });
      const field = { id: 'nom', label: dicoTexts[language].name, maxLength: CHAPTER_NAME_LIMIT, value: chapter.name };
      return respond.openForm(form(renameRoute.id(ids), chapterTexts[language].renameTitle, field));
    }),
    renameRoute.onSubmit((request, ids) =>
      setChapter(request, ids, { name: formFieldValue(request.interaction, 'nom') }),
    ),
    clearDayRoute.onClick((request, ids) => setChapter(request, ids, { due_day: null })),
  ],
};

/** The date on the member's wall, even before their day of study has turned. */
async function todayOf({ context: { db, now, calendar }, memberId }: Request): Promise<string> {
  const { time_zone } = await loadLearner(db, memberId);
  return (time_zone ? new Calendar(time_zone) : calendar).dayOf(now);
}

/** Shows how the text is read or, until there is one, the coming days. */
async function dayChoices(request: CompleteRequest): Promise<Choice[]> {
  const t = chapterTexts[request.language];
  const typed = request.interaction.options.getFocused();
  const today = await todayOf(request);
  const choiceOf = (day: string | null): Choice => ({ name: day ? t.dayChoice(day) : t.noDay, value: day ?? t.noDay });
  const read = await readDueDay(typed, today);
  if (read.kind === 'day') return [choiceOf(read.day)];
  // Enter takes the first suggestion, so a text that was not understood must get none.
  if (typed.trim() !== '') return [];
  return [...Array.from({ length: DAYS_SUGGESTED }, (_, index) => daysAfter(today, index + 1)), null].map(choiceOf);
}

async function showOrSetChapter(request: SlashRequest, dictionary: Dictionary): Promise<void> {
  const {
    context,
    interaction: { options },
    respond,
    language,
    link,
  } = request;
  const t = chapterTexts[language];
  const [typed, isVisible, typedDay] = [
    options.getString('nom'),
    options.getBoolean('visible'),
    options.getString('pour'),
  ];
  const isChange = (isVisible ?? typedDay) !== null;
  if (typed === null) return isChange ? respond.refuse(t.whichOne(link)) : showChapters(request, dictionary, 0);

  return withChapterAmong(
    request,
    dictionary,
    await allChaptersOf(context.db, dictionary),
    typed,
    async (chapter, isExact) => {
      if (!isChange) return respond.privately(chapterView(request, dictionary, chapter));
      if (!isExact) return respond.refuse(t.wholeName(bold(chapter.name)));
      const read = typedDay === null ? undefined : await readDueDay(typedDay, await todayOf(request));
      if (read && read.kind !== 'day') return respond.refuse(t.badDay[read.kind](keyText(typedDay ?? '')));
      const changes = { hidden: isVisible === null ? undefined : Number(!isVisible), due_day: read?.day };
      return setChapter(request, { dictionaryId: dictionary.id, chapterId: chapter.id }, changes);
    },
  );
}

async function setChapter(
  request: Request,
  { dictionaryId, chapterId }: Record<keyof typeof CHAPTER, string>,
  changes: Parameters<typeof changeChapter>[3],
): Promise<void> {
  const result = await changeChapter(request.context, targetOf(request, dictionaryId), chapterId, changes);
  if (result.kind !== 'changed') return refuseDico(request, result);
  const t = chapterTexts[request.language];
  return request.respond.inPlace(
    chapterView(request, result.dictionary, result.chapter, changes.name ? t.renamed : t.saved),
  );
}

function chapterView(i18n: I18n, dictionary: Dictionary, chapter: Chapter, notice?: string): View {
  const t = chapterTexts[i18n.language];
  const { id, name, size, hidden, due_day } = chapter;
  const ids = { dictionaryId: dictionary.id, chapterId: id };
  return card(
    notice ? 'good' : 'plain',
    text(
      notice,
      nameLine(i18n, dictionary),
      `📑 ${bold(name)} · ${dicoTexts[i18n.language].entries(size)}`,
      hidden ? t.isHidden : t.isVisible,
      due_day ? t.isDue(due_day) : t.isUndated,
      small(t.howTo(i18n.link)),
    ),
    row(
      button(dicoTexts[i18n.language].rename, askNameRoute.id(ids)),
      due_day !== null && button(t.clearDay, clearDayRoute.id(ids)),
    ),
  );
}

async function showChapters(request: Request, dictionary: Dictionary, page: number): Promise<void> {
  const { context, respond, language, link } = request;
  const t = chapterTexts[language];
  const all = await allChaptersOf(context.db, dictionary);
  if (all.length === 0) return respond.inPlace(card('quiet', text(nameLine(request, dictionary), t.none(link))));
  const paging = pagingOf(all.length, CHAPTERS_PER_PAGE, page);
  const lines = all
    .slice(paging.offset, paging.offset + CHAPTERS_PER_PAGE)
    .map((chapter) => chapterHeading(request, chapter));
  const loose = all.reduce((left, { size }) => left - size, dictionary.size);
  return respond.inPlace(
    card(
      'plain',
      text(nameLine(request, dictionary), t.title(all.length, all.filter(({ hidden }) => hidden).length)),
      text(
        ...lines,
        loose > 0 && small(t.loose(loose)),
        all.some(({ size }) => size === 0) && small(t.emptied),
        small(t.howTo(link)),
      ),
      pager(paging, (target) => pageRoute.id({ dictionaryId: dictionary.id, page: target })),
    ),
  );
}
