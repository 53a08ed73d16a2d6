import { small, timestamp } from '../../src/discord/markdown.ts';
import { button, card, row, text, type Button, type Maybe, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import type { Summary } from '../../src/learning/turn-rules.ts';
import { listingLines, nameLine } from './lines.ts';
import { routes } from './routes.ts';
import { backButton, feedbackParts } from './sitting-parts.ts';

/** Leaves room for the last verdict. */
const MISSES_ROOM = 2500;

function outlook({ t, link }: I18n, { list, sitting, workload, reverseDue }: Summary): Maybe<string>[] {
  const { due, fresh, nextAt } = workload;
  if (due + fresh > 0) return [t.revision.workload(due, fresh)];
  if (list.dictionary.size === 0) return [list.following ? t.lists.isEmpty : t.revision.nothingYet(link)];
  if (reverseDue > 0) return [t.revision.reverseDue(reverseDue), small(t.revision.turnAround(link))];
  return [
    nextAt !== undefined && t.revision.next(timestamp(nextAt)),
    small(sitting.seen > 0 || nextAt === undefined ? t.revision.afterwards(link) : t.revision.beforeAnExam(link)),
  ];
}

function onwardButton({ t }: I18n, { list, sitting, workload }: Summary): Maybe<Button> {
  const deck = { dictionaryId: list.dictionary.id, side: sitting.side };
  if (workload.due + workload.fresh > 0) return button(t.revision.resume, routes.sit.id(deck), 'primary');
  return workload.unseen > 0 && button(t.revision.more, routes.more.id(deck), 'primary');
}

export function summaryView(i18n: I18n, summary: Summary, notice?: string): View {
  const { revision } = i18n.t;
  const { list, sitting, misses, workload, reverseDue } = summary;
  const done = reverseDue > 0 ? revision.nothingThisWay : revision.nothingDue;
  const idle = workload.due + workload.fresh > 0 ? revision.stopped : done;
  return card(
    sitting.seen > 0 ? 'good' : 'quiet',
    ...(notice ? [text(notice)] : feedbackParts(i18n, summary)),
    text(nameLine(i18n, list.dictionary), sitting.seen > 0 ? revision.summary(sitting.seen, sitting.missed) : idle),
    misses.length > 0 && text(revision.misses, ...listingLines(misses, MISSES_ROOM)),
    text(...outlook(i18n, summary)),
    row(backButton(i18n, summary), onwardButton(i18n, summary)),
  );
}
