import { CHOICE_COUNT, CHOICE_LENGTH_LIMIT } from '../limits/questions.ts';
import { clip, identityOf } from '../text/normalise.ts';
import { meaningsOf } from './judge-meaning-rules.ts';
import { shareAMeaning } from './judge-rules.ts';
import { plain, splitArticle, startsAsEnglish } from './judge-spelling-rules.ts';

/** An entry, turned the way that it is asked. */
export interface Sides {
  readonly prompt: string;
  readonly answer: string;
}

export interface Choices {
  readonly answers: string[];
  /** The index of the right one. */
  readonly right: number;
}

/** How much chance weighs beside resemblance, so that a word does not always meet the same three. */
const CHANCE = 0.75;

function cut(answer: string): string {
  return clip(answer, CHOICE_LENGTH_LIMIT);
}

/** What would let someone rule an answer out without knowing the word. */
function traitsOf(answer: string): unknown[] {
  const start = answer.slice(0, 20).toLowerCase().replace(/['’]/, ' ');
  return [
    splitArticle(start).article !== '',
    startsAsEnglish(start) && start.startsWith('to '),
    /\d/.test(answer),
    /^\p{Lu}/u.test(answer),
    /^\P{L}*\p{sc=Latin}/u.test(answer),
    /[.!?]$/.exec(answer)?.[0],
    Math.min(answer.split(' ', 4).length, 4),
    /(?:er|ir|re)$/.test(answer),
  ];
}

function byResemblance(answer: string, candidates: readonly Sides[], random: () => number): Sides[] {
  const model = cut(answer);
  const traits = traitsOf(model);
  const distanceTo = (other: string): number =>
    Math.abs(Math.log2(other.length / model.length)) +
    traitsOf(other).filter((trait, index) => trait !== traits[index]).length / 2;
  return candidates
    .map((candidate) => ({ candidate, distance: distanceTo(cut(candidate.answer)) + CHANCE * random() }))
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ candidate }) => candidate);
}

/** « grand » asks nothing that « grand ; gros » does not. Parentheses count: they are what tells two prompts apart. */
function askTheSame(prompt: string, other: string): boolean {
  const [ours, theirs] = [new Set(meaningsOf(plain(prompt))), new Set(meaningsOf(plain(other)))];
  const shared = [...ours].filter((meaning) => theirs.has(meaning)).length;
  return shared > 0 && shared === Math.min(ours.size, theirs.size);
}

/** `chosen`, filled up with the candidates that are most like the answer, wrong, and different once cut. */
export function withWrongAnswers(
  chosen: readonly string[],
  asked: Sides & { readonly accepted: readonly string[] },
  candidates: readonly Sides[],
  random: () => number,
): string[] {
  const wrong = [...chosen];
  const shown = new Set([...asked.accepted.map(cut), ...wrong].map(identityOf));
  for (const { prompt, answer } of byResemblance(asked.answer, candidates, random)) {
    if (wrong.length === CHOICE_COUNT - 1) break;
    const identity = identityOf(cut(answer));
    if (shown.has(identity) || askTheSame(asked.prompt, prompt) || shareAMeaning(asked.accepted, answer)) continue;
    shown.add(identity);
    wrong.push(cut(answer));
  }
  return wrong;
}

/** In any order: the closest wrong answer must not always come first. */
export function dealt(answer: string, wrong: readonly string[], random: () => number): Choices {
  const answers = wrong
    .map((each) => ({ each, place: random() }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ each }) => each);
  const right = Math.floor(random() * (answers.length + 1));
  return { answers: answers.toSpliced(right, 0, cut(answer)), right };
}
