// /quiz, which a whole channel plays on one message. This file declares the command and the feature.
// To follow an answer from the press to the pay, read handlers.ts, then src/quiz/service.ts and src/quiz/rules.ts.

import { choice, guarded, inServers, named, slash } from '../../src/core/discord/command.ts';
import { LABEL_LIMIT } from '../../src/core/discord/view.ts';
import { quizData } from '../../src/quiz/personal-data.ts';
import { QUIZ_QUESTIONS, QUIZ_SECONDS } from '../../src/quiz/rules.ts';
import { chapterOption } from '../dictionary/chapters.ts';
import type { Dependencies, Feature } from '../feature.ts';
import { sideOption } from '../study/handlers.ts';
import { completeQuiz, quizActions, runQuiz } from './handlers.ts';
import { liveQuiz, quizJob } from './live.ts';
import { quizTexts } from './texts.ts';

const definition = slash(
  'servers',
  ['quiz', 'Fais jouer tout le salon sur une liste de mots'],
  ['quiz', 'Quiz the whole channel on a list of words'],
)
  .addStringOption((option) =>
    named(
      option,
      ['dico', 'Une liste du serveur, ou un de tes dicos'],
      ['dictionary', "One of the server's lists, or of your dictionaries"],
    )
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['questions', `Combien de questions (${QUIZ_QUESTIONS.usual} par défaut)`],
      ['questions', `How many questions (${QUIZ_QUESTIONS.usual} by default)`],
    )
      .setMinValue(QUIZ_QUESTIONS.min)
      .setMaxValue(QUIZ_QUESTIONS.max),
  )
  .addIntegerOption((option) =>
    named(
      option,
      ['secondes', `Le temps pour répondre (${QUIZ_SECONDS.usual} par défaut)`],
      ['seconds', `The time to answer (${QUIZ_SECONDS.usual} by default)`],
    )
      .setMinValue(QUIZ_SECONDS.min)
      .setMaxValue(QUIZ_SECONDS.max),
  )
  .addStringOption(sideOption)
  .addStringOption((option) =>
    named(
      option,
      ['mode', 'Choisir parmi quatre réponses, ou écrire la sienne'],
      ['mode', 'Choose among four answers, or type one'],
    ).addChoices(choice('choix', 'choix', 'choice'), choice('ecrit', 'écrit', 'typed')),
  )
  .addStringOption(chapterOption());

export function quiz(dependencies: Dependencies): Feature {
  const command = guarded(inServers, {
    definition,
    complete: completeQuiz,
    run: (request) => runQuiz(dependencies, request),
    actions: quizActions(dependencies),
  });
  return {
    commands: [command],
    help: { study: ({ language, link }, can) => can.quiz && quizTexts[language].help(link) },
    jobs: [quizJob(dependencies)],
    liveMessages: [liveQuiz(dependencies)],
    data: [quizData],
  };
}
