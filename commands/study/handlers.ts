import type { SlashCommandStringOption } from '@discordjs/builders';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { authorOf, type Request, type SlashRequest } from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import { form, typedIn, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { shorten, tidyLine } from '../../src/core/text.ts';
import { editEntry } from '../../src/dictionary/entries.ts';
import { respondInSession, type Response } from '../../src/study/answers.ts';
import type { Direction } from '../../src/study/cards.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import type { Mode } from '../../src/study/learners.ts';
import type { Revising, Step, Turn } from '../../src/study/session-rules.ts';
import { askedAt, startSession, type Wish } from '../../src/study/session.ts';
import { targetOf } from '../dictionary/access.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { entryForm, entryTypedIn, refuse } from '../dictionary/views.ts';
import { completeStudied, listOption, withStudied } from '../lists/picker.ts';
import { revisionTexts } from './texts.ts';
import { questionView, studyRoutes, summaryView } from './views.ts';

export function sideOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['sens', 'Le côté que je te montre'], ['direction', 'The side that I show you']).addChoices(
    choice('cle', 'clé → valeur', 'key → value'),
    choice('valeur', 'valeur → clé', 'value → key'),
  );
}

export function sideIn({ interaction }: SlashRequest): Direction {
  return interaction.options.getString('sens') === 'valeur' ? 'value' : 'key';
}

const [LABEL_ROOM, HINT_ROOM] = [45, 100];

export function turnView(i18n: I18n, turn: Turn, notice?: string): View {
  return turn.kind === 'question' ? questionView(i18n, turn, notice) : summaryView(i18n, turn, notice);
}

function showTurn(request: Request, turn: Revising, notice?: string): Promise<void> {
  return 'session' in turn ? request.respond.inPlace(turnView(request, turn, notice)) : refuse(request, turn);
}

async function respond(request: Request, step: Step, response: Response, notice?: string): Promise<void> {
  const member = authorOf(request.interaction);
  return showTurn(request, await respondInSession(request.context, member, step, response), notice);
}

/** The form covers the question on a phone, so it repeats it. */
async function askForAnswer(request: Request, step: Step): Promise<void> {
  const asked = await askedAt(request.context.db, request.memberId, step);
  if (!asked) return respond(request, step, 'redraw');
  const { yourAnswer } = revisionTexts[request.language];
  const prompt = tidyLine(asked.entry[asked.side]);
  const isShort = prompt.length <= LABEL_ROOM;
  const wording = isShort ? { label: prompt } : { label: yourAnswer, hint: shorten(prompt, HINT_ROOM) };
  // Twice the longest answer leaves room for several meanings.
  const field = { id: 'reponse', maxLength: 2 * TYPED_ANSWER_LIMIT, ...wording };
  return request.respond.openForm(form(studyRoutes.typed.id(step), yourAnswer, field));
}

/** The buttons and forms of a session. */
const sessionActions: readonly Action[] = [
  studyRoutes.answer.onClick((request, { response, ...step }) => respond(request, step, response)),
  studyRoutes.choose.onClick((request, { choice, ...step }) => respond(request, step, { choice })),
  studyRoutes.type.onClick(askForAnswer),
  studyRoutes.typed.onSubmit((request, step) =>
    respond(request, step, { typed: typedIn(request.interaction, 'reponse') }),
  ),
  studyRoutes.correct.onClick(async (request, step) => {
    const asked = await askedAt(request.context.db, request.memberId, step);
    if (!asked) return respond(request, step, 'redraw');
    const id = studyRoutes.corrected.id({ ...step, entryId: asked.entry.id });
    return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].editTitle, asked.entry));
  }),
  studyRoutes.corrected.onSubmit(async (request, { entryId, ...step }) => {
    const typed = entryTypedIn(request.interaction);
    const result = await editEntry(request.context, targetOf(request, step.dictionaryId), entryId, typed);
    if (!('entry' in result)) return refuse(request, result, typed);
    const notice =
      result.kind === 'unchanged' ? undefined : dicoTexts[request.language].saved[result.kind](result.entry.slot);
    return respond(request, step, 'redraw', notice);
  }),
];

const MODES: Readonly<Record<string, Mode>> = { cartes: 'cards', choix: 'choice', ecrit: 'typed' };

export async function sit(request: Request, dictionaryId: string, wish: Wish, notice?: string): Promise<void> {
  const study = { learnerId: request.memberId, dictionaryId };
  return showTurn(request, await startSession(request.context, study, wish), notice);
}

export const revise: Subcommand = {
  definition: subcommand(
    ['reviser', 'Révise tes mots : avec des cartes, des choix ou par écrit'],
    ['revise', 'Revise your words: with cards, with choices or by typing'],
  )
    .addStringOption(sideOption)
    .addBooleanOption((option) =>
      named(option, ['tout', 'Tout le dico, avant un contrôle'], ['all', 'The whole dictionary, before an exam']),
    )
    .addStringOption((option) =>
      named(
        option,
        ['mode', 'Ta façon de répondre ; sinon, la dernière'],
        ['mode', 'How you answer; otherwise, as last time'],
      ).addChoices(
        choice('cartes', 'cartes', 'cards'),
        choice('choix', 'choix', 'choice'),
        choice('ecrit', 'écrit', 'typed'),
      ),
    )
    .addStringOption(listOption),
  complete: completeStudied,
  run(request) {
    const { options } = request.interaction;
    const cards = options.getBoolean('tout') ? 'everything' : undefined;
    const wish: Wish = { side: sideIn(request), mode: MODES[options.getString('mode') ?? ''], cards };
    return withStudied(request, ({ dictionary }, notice) => sit(request, dictionary.id, wish, notice));
  },
  actions: [
    studyRoutes.sit.onClick((request, { dictionaryId, side }) => sit(request, dictionaryId, { side })),
    studyRoutes.more.onClick((request, { dictionaryId, side }) => sit(request, dictionaryId, { side, cards: 'more' })),
    ...sessionActions,
  ],
};
