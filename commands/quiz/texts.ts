// The sentences of fr.ts and en.ts, to look up by language.

import * as en from './en.ts';
import * as fr from './fr.ts';

export const quizTexts = { fr: fr.quiz, en: en.quiz };

export type QuizTexts = typeof fr.quiz;
