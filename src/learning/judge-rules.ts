import { z } from 'zod';
import { TYPED_ANSWER_LIMIT } from '../limits/questions.ts';
import { mistakeBetween, MISTAKES, SLIPS, slipsBetween, type Mistake, type Slip } from './judge-difference-rules.ts';
import { meaningsOf, readingsOf } from './judge-meaning-rules.ts';
import { joined, plain, spellingOf, spellingsOf, splitArticle, startsAsEnglish } from './judge-spelling-rules.ts';

export const VERDICTS = ['right', 'almost', 'wrong'] as const;
export type Verdict = (typeof VERDICTS)[number];
export type Difference = Slip | Mistake;

/** An answer that is almost right has its slips, and a wrong one has one mistake, or none that can be named. */
export const judgementSchema = z
  .object({ verdict: z.enum(VERDICTS), differences: z.array(z.enum([...SLIPS, ...MISTAKES])).readonly() })
  .readonly();
export type Judgement = z.infer<typeof judgementSchema>;

const RIGHT: Judgement = { verdict: 'right', differences: [] };
/** Each is compared with every meaning, so their number bounds the cost. */
const INEXACT_MEANINGS_LIMIT = 5;

/** The spellings of each answer, whole and meaning by meaning. */
function rightSpellings(answers: readonly string[]): string[] {
  const texts = new Set(answers.map(plain).flatMap((answer) => [answer, ...meaningsOf(answer)]));
  return [...new Set([...texts].flatMap(spellingsOf))];
}

function wrong(mistake?: Mistake): Judgement {
  return { verdict: 'wrong', differences: mistake ? [mistake] : [] };
}

function spellsOneOf(answers: readonly string[], typed: readonly string[]): boolean {
  const spellings = rightSpellings(answers).flatMap((spelling) => [spelling, splitArticle(spelling).noun]);
  const taken = new Set(spellings.map(joined));
  return typed.some((spelling) => taken.has(joined(spelling)));
}

/** Far longer is something else. Leaving it out keeps a long text from being read again for each short meaning. */
function mayResemble(wanted: string, typed: string): boolean {
  return typed.length <= 2 * wanted.length + 10;
}

/** For one meaning that is not right as it stands. */
function judgeInexact(wanted: readonly string[], typed: readonly string[], others: readonly string[]): Judgement {
  const pairs = wanted.flatMap((one) =>
    typed.filter((other) => mayResemble(one, other)).map((other) => [one, other] as const),
  );
  const hasEnglishArticle = typed.some(startsAsEnglish);
  const [slips] = pairs
    .map(([one, other]) => slipsBetween(one, other))
    .filter((each) => each !== undefined)
    .filter((each) => !(hasEnglishArticle && each.includes('missingArticle')))
    .toSorted((a, b) => a.length - b.length || Number(b[0] === 'missingArticle') - Number(a[0] === 'missingArticle'));
  if (!slips) {
    const mistakes = new Set(pairs.map(([one, other]) => mistakeBetween(one, other)));
    return wrong(MISTAKES.find((mistake) => mistakes.has(mistake)));
  }
  const isMisspelt = slips.some((slip) => slip !== 'missingArticle');
  return isMisspelt && spellsOneOf(others, typed) ? wrong('otherEntry') : { verdict: 'almost', differences: slips };
}

function judgeReading(wanted: readonly string[], meanings: readonly string[], others: readonly string[]): Judgement {
  const exact = new Set(wanted.map(joined));
  const given = [...new Set(meanings)].map(spellingsOf).filter((spellings) => spellings.length > 0);
  if (given.length === 0) return wrong('empty');
  const inexact = given.filter((spellings) => !spellings.some((spelling) => exact.has(joined(spelling))));
  if (inexact.length === 0) return RIGHT;
  if (inexact.length > INEXACT_MEANINGS_LIMIT) return wrong();

  const judgements = inexact.map((spellings) => judgeInexact(wanted, spellings, others));
  const wrongs = judgements.filter(({ verdict }) => verdict === 'wrong');
  const found = new Set((wrongs.length > 0 ? wrongs : judgements).flatMap(({ differences }) => differences));
  if (wrongs.length === 0) return { verdict: 'almost', differences: SLIPS.filter((slip) => found.has(slip)) };
  if (wrongs.length < given.length) found.add('wrongMeaning');
  return wrong(MISTAKES.find((mistake) => found.has(mistake)));
}

/** One meaning, or several with nothing but spaces between them. */
function listsMeanings(wanted: readonly string[], given: string): boolean {
  const left = new Set(wanted.map(joined));
  const rest = spellingOf(given)
    .split(' ')
    .reduce(
      (pending, word) => (pending.length < TYPED_ANSWER_LIMIT && left.delete(pending + word) ? '' : pending + word),
      '',
    );
  return rest === '';
}

/** Lower is better. A slip that spells another entry's answer is wrong however else the text could be read. */
function rankOf({ verdict, differences: [first] }: Judgement): number {
  if (verdict === 'right') return 0;
  if (first === 'otherEntry') return 1;
  if (verdict === 'almost') return 2;
  return first ? 3 : 4;
}

/**
 * Judges what a member typed against the answers that are right.
 * `others` are answers of other entries of the list: a slip that spells one of them is no slip.
 */
export function judge(accepted: readonly string[], typed: string, others: readonly string[] = []): Judgement {
  const given = plain(typed);
  if (accepted.some((answer) => plain(answer) === given)) return RIGHT;
  if (spellingOf(given) === '') return wrong('empty');
  const wanted = rightSpellings(accepted);
  if (listsMeanings(wanted, given)) return RIGHT;
  return readingsOf(given)
    .map((meanings) => judgeReading(wanted, meanings, others))
    .reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best));
}

/** Whether any meaning of one is a right answer to the other. */
export function shareAMeaning(answers: readonly string[], other: string): boolean {
  const meanings = new Set([...answers.map(plain), ...rightSpellings(answers).map(joined)]);
  return [plain(other), ...rightSpellings([other]).map(joined)].some((meaning) => meanings.has(meaning));
}
