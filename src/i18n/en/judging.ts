import type { judging as french } from '../fr/judging.ts';

export const judging: typeof french = {
  verdicts: { right: '✅ **Right**', almost: '🟡 **Almost**', wrong: '❌ **Wrong**' },
  answer: (verdict, answer) => `${verdict} · The answer: ${answer}`,
  typed: (typed) => `You answered: ${typed}`,
  differences: {
    missingArticle: 'The article is missing.',
    accents: 'Mind the accents.',
    letter: 'One letter is off.',
    empty: 'There is no word in your answer.',
    otherEntry: 'That is another word of the list.',
    wrongArticle: 'That is not the right article.',
    extraArticle: 'The expected answer has no article.',
    wrongMeaning: 'One of the meanings is wrong.',
    number: 'That is not the right number.',
    part: 'That is only part of the answer.',
  },
};
