// /dico reviser, and the buttons and forms of a study session.

import type { SlashCommandStringOption } from '@discordjs/builders';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { authorOf, type Request, type SlashRequest } from '../../src/core/discord/request.ts';
import { form, formFieldValue, selectedValue } from '../../src/core/discord/view.ts';
import { onOneLine, shorten } from '../../src/core/text.ts';
import { editEntry } from '../../src/dictionary/entries.ts';
import { findStudiedList, studiedLists } from '../../src/lists/service.ts';
import {
  findAsked,
  respondInSession,
  SESSION_BUTTONS,
  type SessionInput,
  type SessionStep,
} from '../../src/study/answers.ts';
import type { Direction } from '../../src/study/cards.ts';
import { TYPED_ANSWER_LIMIT } from '../../src/study/judge.ts';
import type { StudyMode } from '../../src/study/learners.ts';
import { startSession, type SessionOptions } from '../../src/study/session.ts';
import { targetOf } from '../dictionary/access.ts';
import { chapterChoices, chapterOption, withChapter } from '../dictionary/chapters.ts';
import { dicoTexts } from '../dictionary/texts.ts';
import { entryForm, entryTypedIn, refuseDico } from '../dictionary/views.ts';
import { completeStudied, listNamedSoFar, listOption, lostListsNotice, withStudied } from '../lists/picker.ts';
import { secondDescentLine } from '../war/dungeon.ts';
import { studyTexts } from './texts.ts';
import { sessionView, studyRoutes } from './views.ts';

const MODE_BY_CHOICE: Readonly<Record<string, StudyMode>> = { cartes: 'cards', choix: 'choice', ecrit: 'typed' };

export function sideOption(option: SlashCommandStringOption): SlashCommandStringOption {
  return named(option, ['sens', 'Le côté que je te montre'], ['direction', 'The side that I show you']).addChoices(
    choice('cle', 'mot → traduction', 'word → translation'),
    choice('valeur', 'traduction → mot', 'translation → word'),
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
        ['tout', 'Tout le dico ou le chapitre, dans le désordre, avant un contrôle'],
        ['all', 'The whole dictionary or chapter, shuffled, before an exam'],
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
  async run(request) {
    const { options } = request.interaction;
    const wanted: SessionOptions = {
      side: options.getString('sens') === null ? undefined : sideIn(request),
      mode: MODE_BY_CHOICE[options.getString('mode') ?? ''],
      cards: options.getBoolean('tout') ? 'everything' : undefined,
    };
    if (!wanted.cards && (options.getString('dico') ?? options.getString('chapitre')) === null)
      return startInPlace(request, wanted, await lostListsNotice(request));
    return withStudied(request, ({ dictionary }, notice) =>
      withChapter(request, dictionary, (chapter) =>
        startInPlace(request, { ...wanted, dictionaryId: dictionary.id, chapterId: chapter?.id }, notice),
      ),
    );
  },
  actions: [
    studyRoutes.start.onClick((request, deck) => startInPlace(request, { ...deck, side: deck.side || undefined })),
    studyRoutes.more.onClick((request, deck) =>
      startInPlace(request, { ...deck, side: deck.side || undefined, cards: 'more' }),
    ),
    studyRoutes.answer.onClick((request, { response, ...step }) => sendInput(request, step, response)),
    studyRoutes.menu.onClick((request, step) => {
      const picked = selectedValue(request.interaction);
      if (picked === 'correct') return openCorrectionForm(request, step);
      return sendInput(request, step, SESSION_BUTTONS.find((response) => response === picked) ?? 'redraw');
    }),
    studyRoutes.choose.onClick((request, { choice, ...step }) => sendInput(request, step, { choice })),
    studyRoutes.type.onClick(openAnswerForm),
    studyRoutes.typed.onSubmit((request, step) =>
      sendInput(request, step, { typed: formFieldValue(request.interaction, 'reponse') }),
    ),
    studyRoutes.corrected.onSubmit(async (request, { listId, entryId, ...step }) => {
      const typed = entryTypedIn(request.interaction);
      const result = await editEntry(request.context, targetOf(request, listId), entryId, typed);
      if (!('entry' in result)) return refuseDico(request, result, typed);
      const { saved } = dicoTexts[request.language];
      const notice = result.kind === 'unchanged' ? undefined : saved[result.kind];
      return sendInput(request, step, 'redraw', notice);
    }),
  ],
};

export async function startInPlace(request: Request, options: SessionOptions, notice?: string): Promise<void> {
  const turn = await startSession(request.context, request.memberId, options);
  return 'state' in turn ? request.respond.inPlace(sessionView(request, turn, notice)) : refuseDico(request, turn);
}

/** For a button whose own message must stay, such as a list's card or a reminder. */
export async function startInNewMessage(request: Request, options: SessionOptions): Promise<void> {
  const turn = await startSession(request.context, request.memberId, options);
  return 'state' in turn ? request.respond.privately(sessionView(request, turn)) : refuseDico(request, turn);
}

async function sendInput(request: Request, step: SessionStep, input: SessionInput, notice?: string): Promise<void> {
  const turn = await respondInSession(request.context, authorOf(request.interaction), step, input);
  if (!('state' in turn)) return refuseDico(request, turn);
  const footnote = turn.kind === 'summary' && turn.state.seen > 0 && (await secondDescentLine(request));
  return request.respond.inPlace(sessionView(request, turn, notice, footnote));
}

/** Discord's limits on a field's label and on its hint. */
const [LABEL_ROOM, HINT_ROOM] = [45, 100];

/** On a phone the form covers the question, so the form repeats it. */
async function openAnswerForm(request: Request, step: SessionStep): Promise<void> {
  const asked = await findAsked(request.context, request.memberId, step);
  if (!asked) return sendInput(request, step, 'redraw');
  const { yourAnswer } = studyTexts[request.language];
  const prompt = onOneLine(asked.entry[asked.ref.side]);
  const isShort = prompt.length <= LABEL_ROOM;
  const wording = isShort ? { label: prompt } : { label: yourAnswer, hint: shorten(prompt, HINT_ROOM) };
  // Twice the longest answer leaves room for several meanings.
  const field = { id: 'reponse', maxLength: 2 * TYPED_ANSWER_LIMIT, ...wording };
  return request.respond.openForm(form(studyRoutes.typed.id(step), yourAnswer, field));
}

async function openCorrectionForm(request: Request, step: SessionStep): Promise<void> {
  const asked = await findAsked(request.context, request.memberId, step);
  if (!asked) return sendInput(request, step, 'redraw');
  const id = studyRoutes.corrected.id({ ...step, listId: asked.ref.dictionaryId, entryId: asked.entry.id });
  return request.respond.openForm(entryForm(request, id, dicoTexts[request.language].editTitle, asked.entry));
}
