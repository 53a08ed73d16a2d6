import { digestOf, marked, marksOf, type Facts } from '../src/discord/marks.ts';
import type { ClickRequest, Request } from '../src/discord/request.ts';
import { route } from '../src/discord/route.ts';
import { banner, button, card, row, text, type Button, type Maybe, type View } from '../src/discord/view.ts';
import type { I18n } from '../src/i18n/index.ts';
import { CONFIRMATION_MINUTES } from '../src/limits/bot.ts';
import { MINUTE_MS } from '../src/time/calendar.ts';

// « Confirmer » has a row of its own above « Non, garder ». A chat is anchored at the bottom, so a second tap on a
// last row lands on « Non, garder », and one on « Confirmer » misses the last row of the result.

/** What is asked before something costly. The handler of `id` builds it again, inside its transaction. */
export interface Question {
  readonly id: string;
  readonly lines: readonly Maybe<string>[];
  /** All that the answer rests on: if any of it changes, the member is asked again. */
  readonly facts: Facts;
}

const keepRoute = route('keep', {});

interface Notice {
  readonly line: string;
  /** Pushes « Confirmer » up, from under the finger that has just pressed it. */
  readonly isBelow: boolean;
}

export function confirmation({ t }: I18n, now: number, question: Question, notice?: Notice): View {
  const id = marked(question.id, { shown: digestOf(question.facts), at: now, isRaised: notice?.isBelow });
  return card(
    'bad',
    text(notice && !notice.isBelow && notice.line, ...question.lines),
    row(button(t.common.confirm, id, 'danger')),
    ...(notice?.isBelow ? banner(notice.line) : []),
    row(button(t.common.keep, keepRoute.id({}))),
  );
}

/** Always in private, so whoever presses is who was asked. */
export function ask(request: Request, question: Question): Promise<void> {
  return request.respond.privately(confirmation(request, request.context.now, question));
}

/** For an id that serves both a confirmation and a plain button: whether this press answers a question. */
export function isAnswer({ interaction }: ClickRequest): boolean {
  return marksOf(interaction).at !== undefined || interaction.message.resolveComponent(keepRoute.id({})) !== null;
}

/** False too for a button of release 0.1.0, which bears no date. */
function isRecent({ interaction, context }: ClickRequest): boolean {
  const { at } = marksOf(interaction);
  return at !== undefined && context.now - at <= CONFIRMATION_MINUTES * MINUTE_MS;
}

/** Whether the button was pressed in time, and was drawn for the question as it stands now. */
export function confirms(request: ClickRequest, { facts }: Pick<Question, 'facts'>): boolean {
  return isRecent(request) && marksOf(request.interaction).shown === digestOf(facts);
}

/** Replaces a confirmation that no longer stands. */
export function askAgain(request: ClickRequest, question: Question): Promise<void> {
  const { interaction, context, respond, t } = request;
  const { at, isRaised } = marksOf(interaction);
  const line = isRecent(request) ? t.common.changedSinceAsked : t.common.askedLongAgo;
  const isBelow = at !== undefined && !isRaised;
  return respond.inPlace(confirmation(request, context.now, question, { line, isBelow }));
}

/** Takes the place of a confirmation once the thing is done. `next` goes where « Non, garder » was. */
export function confirmedView({ t }: I18n, lines: readonly Maybe<string>[], next?: Button): View {
  return card(
    'good',
    text(...lines),
    row(button(t.common.confirm, `${keepRoute.id({})}#done`, 'danger', true)),
    row(next ?? button(t.common.keep, keepRoute.id({}), 'secondary', true)),
  );
}

export const keepAction = keepRoute.onClick(({ respond, t }) => respond.inPlace(card('quiet', text(t.common.kept))));
