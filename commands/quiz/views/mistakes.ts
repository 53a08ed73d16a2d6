import { bold, small } from '../../../src/discord/markdown.ts';
import { pager } from '../../../src/discord/pager.ts';
import { button, card, row, text, type Maybe, type Part, type View } from '../../../src/discord/view.ts';
import type { I18n } from '../../../src/i18n/index.ts';
import { isStarter, type List } from '../../../src/lists/list-rules.ts';
import { hasText } from '../../../src/quiz/question-rules.ts';
import type { OwnResult } from '../../../src/quiz/result-service.ts';
import { pagingOf } from '../../../src/storage/page.ts';
import { followButtons } from '../../listes/buttons.ts';
import { routes } from '../routes.ts';
import { pairLine } from './lines.ts';

const PER_PAGE = 15;

export interface MistakesOptions {
  readonly page: number;
  /** What adding the words has just done. */
  readonly added?: readonly Maybe<string>[];
}

function followingParts(i18n: I18n, list: List): Part[] {
  const { t } = i18n;
  const means = isStarter(list.dictionary)
    ? []
    : [t.lists.means.open(bold(list.authorName ?? '…')), t.lists.means.private];
  return [text(t.quiz.wholeList, ...means.map(small)), row(...followButtons(i18n, list))];
}

export function mistakesView(i18n: I18n, result: OwnResult, { page, added }: MistakesOptions): View {
  const { t } = i18n;
  const {
    quiz,
    standing: { rank, points, reward },
    counted,
    missed,
    offered,
  } = result;
  const { id } = quiz;
  const words = missed.filter(hasText);
  const paging = pagingOf(words.length, PER_PAGE, page);
  const shown = words.slice(paging.offset, paging.offset + PER_PAGE);
  return card(
    missed.length > 0 ? 'plain' : 'good',
    text(
      t.quiz.own(rank, quiz.players, points, counted),
      reward !== null && `💰 ${t.quiz.reward(reward)}`,
      counted > 0 && missed.length === 0 && t.quiz.flawless,
      words.length < missed.length && t.quiz.wordsErased,
    ),
    words.length > 0 && text(t.quiz.missed(words.length), ...shown.map((word) => pairLine(quiz, word))),
    added && text(...added),
    row(words.length > 0 && !added && button(t.quiz.add, routes.add.id({ id, page: paging.page }), 'primary')),
    pager(paging, (other) => routes.turn.id({ id, page: other })),
    ...(offered ? followingParts(i18n, offered) : []),
  );
}
