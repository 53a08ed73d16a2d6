// /dico reviser, and the buttons and forms of a study session.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { authorOf, type Request, type SlashRequest } from '../../src/core/discord/request.ts';
import { form, formFieldValue } from '../../src/core/discord/view.ts';
import { shorten, tidyLine } from '../../src/core/text.ts';
import { editEntry } from '../../src/dictionary/entries.ts';
import { findStudiedList, studiedLists } from '../../src/lists/service.ts';
import { findAsked, respondInSession, type SessionInput, type SessionStep } from '../../src/study/answers.ts';
import type { Direction } from '../../src/study/cards.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import type { StudyMode } from '../../src/study/learners.ts';
import { startSession, type SessionOptions } from '../../src/study/session.ts';
import { targetOf } from '../dictionary/access.ts';
import { chapterChoices, chapterOption, withChapter } from '../dictionary/chapters.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { entryForm, entryTypedIn, refuseDico } from '../dictionary/views.ts';
import { completeStudied, listNamedSoFar, listOption, withStudied } from '../lists/picker.ts';
import { studyTexts } from './texts.ts';
import { sessionView, studyRoutes } from './views.ts';

const MODE_BY_CHOICE: Readonly<Record<string, StudyMode>> = { cartes: 'cards', choix: 'choice', ecrit: 'typed' };

export function sideOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['sens', 'Le côté que je te montre'], ['direction', 'The side that I show you']).addChoices(
    choice('cle', 'clé → valeur', 'key → value'),
    choice('valeur', 'valeur → clé', 'value → key'),
  );
}

export function sideIn({ interaction }: SlashRequest): Direction {
  return interaction.options.getString('sens') === 'valeur' ? 'value' : 'key';
}

export const reviseCommand: Subcommand = {
  definition: subcommand(
    ['reviser', 'Révise tes mots : avec des cartes, des choix ou par écrit'],
    ['revise', 'Revise your words: with cards, with choices or by typing'],
  )
    .addStringOption(sideOption)
    .addBooleanOption((option) =>
      named(
        option,
        ['tout', 'Tout le dico ou le chapitre, avant un contrôle'],
        ['all', 'The whole dictionary or chapter, before an exam'],
      ),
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
    .addStringOption(listOption)
    .addStringOption(chapterOption()),
  async complete(request) {
    const { context, interaction, memberId } = request;
    if (interaction.options.getFocused(true).name !== 'chapitre') return completeStudied(request);
    const list = interaction.options.getString('dico')
      ? listNamedSoFar(request, await studiedLists(context.db, memberId))
      : await findStudiedList(context.db, memberId);
    return chapterChoices(request, list?.dictionary);
  },
  run(request) {
    const { options } = request.interaction;
    const [side, mode] = [sideIn(request), MODE_BY_CHOICE[options.getString('mode') ?? '']];
    const cards = options.getBoolean('tout') ? 'everything' : undefined;
    return withStudied(request, ({ dictionary }, notice) =>
      withChapter(request, dictionary, (chapter) =>
        startInPlace(request, dictionary.id, { side, mode, cards, chapterId: chapter?.id }, notice),
      ),
    );
  },
  actions: [
    studyRoutes.start.onClick((request, { dictionaryId, ...deck }) => startInPlace(request, dictionaryId, deck)),
    studyRoutes.more.onClick((request, { dictionaryId, ...deck }) =>
      startInPlace(request, dictionaryId, { ...deck, cards: 'more' }),
    ),
    studyRoutes.answer.onClick((request, { response, ...step }) => sendInput(request, step, response)),
    studyRoutes.choose.onClick((request, { choice, ...step }) => sendInput(request, step, { choice })),
    studyRoutes.type.onClick(openAnswerForm),
    studyRoutes.typed.onSubmit((request, step) =>
      sendInput(request, step, { typed: formFieldValue(request.interaction, 'reponse') }),
    ),
    studyRoutes.correct.onClick(openCorrectionForm),
    studyRoutes.corrected.onSubmit(async (request, { entryId, ...step }) => {
      const typed = entryTypedIn(request.interaction);
      const result = await editEntry(request.context, targetOf(request, step.dictionaryId), entryId, typed);
      if (!('entry' in result)) return refuseDico(request, result, typed);
      const { saved } = dicoTexts[request.language];
      const notice = result.kind === 'unchanged' ? undefined : saved[result.kind](result.entry.slot);
      return sendInput(request, step, 'redraw', notice);
    }),
  ],
};

export async function startInPlace(
  request: Request,
  dictionaryId: string,
  options: SessionOptions,
  notice?: string,
): Promise<void> {
  const turn = await startSession(request.context, { learnerId: request.memberId, dictionaryId }, options);
  return 'state' in turn ? request.respond.inPlace(sessionView(request, turn, notice)) : refuseDico(request, turn);
}

/** For a button whose own message must stay, such as a list's card or a reminder. */
export async function startInNewMessage(request: Request, dictionaryId: string, side: Direction): Promise<void> {
  const turn = await startSession(request.context, { learnerId: request.memberId, dictionaryId }, { side });
  return 'state' in turn ? request.respond.privately(sessionView(request, turn)) : refuseDico(request, turn);
}

async function sendInput(request: Request, step: SessionStep, input: SessionInput, notice?: string): Promise<void> {
  const turn = await respondInSession(request.context, authorOf(request.interaction), step, input);
  return 'state' in turn ? request.respond.inPlace(sessionView(request, turn, notice)) : refuseDico(request, turn);
}

/** Discord's limits on a field's label and on its hint. */
const [LABEL_ROOM, HINT_ROOM] = [45, 100];

/** On a phone the form covers the question, so the form repeats it. */
async function openAnswerForm(request: Request, step: SessionStep): Promise<void> {
  const asked = await findAsked(request.context.db, request.memberId, step);
  if (!asked) return sendInput(request, step, 'redraw');
  const { yourAnswer } = studyTexts[request.language];
  const prompt = tidyLine(asked.entry[asked.side]);
  const isShort = prompt.length <= LABEL_ROOM;
  const wording = isShort ? { label: prompt } : { label: yourAnswer, hint: shorten(prompt, HINT_ROOM) };
  // Twice the longest answer leaves room for several meanings.
  const field = { id: 'reponse', maxLength: 2 * TYPED_ANSWER_LIMIT, ...wording };
  return request.respond.openForm(form(studyRoutes.typed.id(step), yourAnswer, field));
}

async function openCorrectionForm(request: Request, step: SessionStep): Promise<void> {
  const asked = await findAsked(request.context.db, request.memberId, step);
  if (!asked) return sendInput(request, step, 'redraw');
  const id = studyRoutes.corrected.id({ ...step, entryId: asked.entry.id });
  return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].editTitle, asked.entry));
}
