// Asks « Confirmer » or « Non, ne rien faire » before something costly, and checks that the answer still applies. Nothing is
// stored: the button's id ends with two more parts, a digest of the question and the time when it was asked.

import * as z from 'zod';
import { commonTexts } from '../i18n/texts.ts';
import { MINUTE_MS } from '../time.ts';
import type { ClickRequest, Request } from './request.ts';
import { digestOf, ID, NUMBER, route, type Action, type Facts, type Route } from './route.ts';
import { button, card, row, text, withFiles, type Maybe, type OutgoingFile, type View } from './view.ts';

const CONFIRMATION_MINUTES = 15;

/** If its lines or its facts change before the member confirms, the member is asked again. */
interface ConfirmQuestion {
  readonly lines: readonly Maybe<string>[];
  /** Anything else that the answer depends on, and that the lines do not show. */
  readonly facts?: Facts;
  /** The label of a second way to say yes. */
  readonly alternative?: Maybe<string>;
  readonly files?: readonly OutgoingFile[];
}

export interface ConfirmAnswer<Subject> {
  /** Whether they pressed the question's `alternative` instead of « Confirmer ». */
  readonly isAlternative: boolean;
  /** Whether the member agreed, in time, to the subject as it is now. A service calls it inside its transaction. */
  readonly isConfirmed: (subject: Subject) => boolean;
  /** Replaces the question with an up-to-date one, and says why nothing was done. */
  readonly askAgain: (subject: Subject) => Promise<void>;
}

interface CostlyAction<Ids, Subject> {
  readonly route: Route<Ids>;
  readonly question: (request: Request, subject: Subject, ids: Ids) => ConfirmQuestion;
  /** Handles « Confirmer ». */
  readonly run: (request: ClickRequest, ids: Ids, answer: ConfirmAnswer<Subject>) => Promise<void>;
}

export interface Confirmable<Ids, Subject> {
  /** Asks in a new private message, so only the member who was asked can press. */
  ask(request: Request, ids: Ids, subject: Subject): Promise<void>;
  /** Asks in place of the message that was pressed, which must be private. */
  askInPlace(request: Request, ids: Ids, subject: Subject): Promise<void>;
  /** To list among a command's actions. */
  readonly action: Action;
}

const keepRoute = route('keep', {});
/** Ends the id of the alternative's button. Routes ignore what follows the #. */
const ALTERNATIVE = '#alternative';
const DIGEST_AND_TIME = z.tuple([ID, NUMBER]);

export function confirmable<Ids, Subject>(costly: CostlyAction<Ids, Subject>): Confirmable<Ids, Subject> {
  // A double tap could hit the last row of a new message, so « Confirmer » is never on that row. When the question is
  // asked again, the notice goes below « Confirmer » and pushes that button up, away from where it was just pressed.
  function view(request: Request, ids: Ids, subject: Subject, notice?: string): View {
    const t = commonTexts[request.language];
    const question = costly.question(request, subject, ids);
    const { alternative } = question;
    const confirmId = [costly.route.id(ids), digestOfQuestion(question), request.context.now].join(':');
    const asking = card(
      'bad',
      text(...question.lines),
      row(!!alternative && button(alternative, confirmId + ALTERNATIVE, 'primary')),
      row(button(t.confirm, confirmId, 'danger')),
      notice !== undefined && text(notice),
      row(button(t.doNothing, keepRoute.id({}))),
    );
    return withFiles(asking, question.files ?? []);
  }

  function run(request: ClickRequest, ids: Ids, [digest, askedAt]: [string, number]): Promise<void> {
    const { context, respond, language } = request;
    const t = commonTexts[language];
    const isRecent = context.now - askedAt <= CONFIRMATION_MINUTES * MINUTE_MS;
    const notice = isRecent ? t.changedSinceAsked : t.askedLongAgo(CONFIRMATION_MINUTES);
    return costly.run(request, ids, {
      isAlternative: request.interaction.customId.endsWith(ALTERNATIVE),
      isConfirmed: (subject) => isRecent && digest === digestOfQuestion(costly.question(request, subject, ids)),
      askAgain: (subject) => respond.inPlace(view(request, ids, subject, notice)),
    });
  }

  return {
    ask: (request, ids, subject) => request.respond.privately(view(request, ids, subject)),
    askInPlace: (request, ids, subject) => request.respond.inPlace(view(request, ids, subject)),
    action: {
      name: costly.route.name,
      click(request, parts) {
        const ids = costly.route.parse(parts.slice(0, -2));
        const asked = DIGEST_AND_TIME.safeParse(parts.slice(-2)).data;
        return ids && asked ? run(request, ids, asked) : undefined;
      },
    },
  };
}

function digestOfQuestion({ lines, facts = [] }: ConfirmQuestion): string {
  return digestOf([text(...lines).content, ...facts]);
}

/** Handles « Non, ne rien faire » for every question. The router registers it. */
export const keepAction = keepRoute.onClick(({ respond, language }) =>
  respond.inPlace(card('quiet', text(commonTexts[language].kept))),
);
