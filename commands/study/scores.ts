// The part of /dico progres that a follower reads by chapter: the figures that the list's author sees, and « Me tester ».

import { nextTurn } from '../../src/core/db/queries.ts';
import { small, escapeCut } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, route, type Action } from '../../src/core/discord/route.ts';
import { button, divider, menu, pager, row, selectedValue, text, type Part } from '../../src/core/discord/view.ts';
import { NO_CHAPTER, type Chapter } from '../../src/dictionary/chapters.ts';
import { tableOfContents } from '../../src/lists/contents.ts';
import type { List } from '../../src/lists/store.ts';
import { studyDayOf } from '../../src/study/learners.ts';
import { scoresOf, sumScores } from '../../src/study/results.ts';
import { listName } from '../dictionary/views.ts';
import { listTexts } from '../lists/texts.ts';
import { startInPlace } from './handlers.ts';
import { progressTexts } from './texts.ts';

const CHAPTERS_PER_PAGE = 10;
const NAME_ROOM = 40;

/** A button for the whole list, or a menu of its chapters. */
const testRoute = route('dico-test', { dictionaryId: ID });

export const testAction: Action = testRoute.onClick((request, { dictionaryId }) =>
  startInPlace(request, { dictionaryId, chapterId: selectedValue(request.interaction), cards: 'test' }),
);

/** Each page keeps to one list. */
async function pagesOf({ context }: Request, lists: readonly List[]): Promise<{ list: List; chapters: Chapter[] }[]> {
  const pages = [];
  for (const list of lists.filter(({ following }) => following)) {
    const chapters = await tableOfContents(context.db, list.dictionary);
    do pages.push({ list, chapters: chapters.splice(0, CHAPTERS_PER_PAGE) });
    while (chapters.length > 0);
  }
  return pages.toSorted((a, b) => Number(b.chapters.length > 0) - Number(a.chapters.length > 0));
}

/** Nothing unless one of the lists is followed. With no `wanted` page, it opens on the next chapter to fall due. */
export async function scoreParts(
  request: Request,
  lists: readonly List[],
  idOfPage: (page: number) => string,
  wanted?: number,
): Promise<Part[]> {
  const { context, memberId, language } = request;
  const t = progressTexts[language];
  const pages = await pagesOf(request, lists);
  const { today } = await studyDayOf(context.db, context, memberId);
  const comingDay = ({ due_day }: Chapter): string => (due_day && due_day >= today ? due_day : '');
  const [soonest] = pages
    .flatMap(({ chapters }) => chapters.map(comingDay))
    .filter(Boolean)
    .toSorted();
  const soonestPage = pages.findIndex(({ chapters }) => chapters.some(({ due_day }) => due_day === soonest));
  const page = Math.min(pages.length - 1, wanted ?? Math.max(0, soonestPage));
  const { list, chapters = [] } = pages[page] ?? {};
  if (!list) return [];

  const { dictionary, authorName } = list;
  await nextTurn();
  const scores = await scoresOf(context.db, memberId, list);
  const whole = sumScores(scores.values());
  const rows = chapters.map((chapter) => ({ ...chapter, seen: 0, passed: 0, ...scores.get(chapter.id) }));
  const lines = rows.map((chapter) => {
    const { name, size, seen, passed } = chapter;
    const label = escapeCut(name || listTexts[language].noChapter, NAME_ROOM);
    const day = comingDay(chapter) && ` · ${t.due(comingDay(chapter))}`;
    return `${passed === size ? '✅' : day ? '📅' : '📑'} ${label} · ${t.score(seen, passed, size)}${day}`;
  });
  const testable = rows.filter(({ id, size, passed }) => id !== NO_CHAPTER && passed < size);
  const testId = testRoute.id({ dictionaryId: dictionary.id });
  const author = lists.length > 1 && authorName ? ` (${escapeCut(authorName, NAME_ROOM)})` : '';
  const title = `**${escapeCut(listName(request, dictionary), NAME_ROOM)}**${author}`;
  return [
    divider(),
    text(
      `${title} · ${t.score(whole.seen, whole.passed, dictionary.size)}`,
      ...lines,
      small(`${t.passedMeans} ${t.selfGraded}`),
    ),
    pager({ page, pages: pages.length, offset: page }, idOfPage),
    menu(
      `${testId}#chapter`,
      t.testChapter,
      testable.map(({ id, name }) => ({ label: name, value: id })),
    ),
    row(whole.passed < dictionary.size && button(t.test, testId, 'primary')),
  ];
}
