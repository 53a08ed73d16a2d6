import { LABEL_LIMIT } from '../../src/discord/choice.ts';
import { choice, named, slash } from '../../src/discord/command.ts';
import type { SlashRequest } from '../../src/discord/request.ts';
import { QUIZ_QUESTIONS, QUIZ_SECONDS } from '../../src/limits/quiz.ts';
import type { Terms } from '../../src/quiz/quiz-rules.ts';
import { sideIn, sideOption } from '../dico/revision-options.ts';

export const definition = slash(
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
  );

export function termsIn(request: SlashRequest): Terms {
  const { options } = request.interaction;
  const within = (name: string, { min, usual, max }: Readonly<Record<'min' | 'usual' | 'max', number>>): number =>
    Math.min(max, Math.max(min, options.getInteger(name) ?? usual));
  return {
    wanted: within('questions', QUIZ_QUESTIONS),
    seconds: within('secondes', QUIZ_SECONDS),
    side: sideIn(request),
    mode: options.getString('mode') === 'ecrit' ? 'typed' : 'choice',
  };
}
