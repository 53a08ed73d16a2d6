import type { Entry } from '../src/dictionary/entry-rules.ts';

const SYLLABLES =
  'ba ché di fo gue la mè nou pi ra son té vi cra bru plo an ri cœu mon tra lé vo sa gi pré du fen co ja ti me'.split(
    ' ',
  );
const WORDS = SYLLABLES.length ** 4;

/** A made-up French word of four syllables. Neighbouring numbers give words far apart in the alphabet. */
function wordOf(number: number): string {
  const scattered = (number * 618_031) % WORDS;
  return [0, 1, 2, 3]
    .map((rank) => SYLLABLES[Math.floor(scattered / SYLLABLES.length ** rank) % SYLLABLES.length])
    .join('');
}

/** A word, and a definition of about sixty characters. */
export function entryOf(number: number): Entry {
  const [first, second, third] = [3, 5, 7].map((factor) => wordOf(number * factor + 1));
  return { key: wordOf(number), value: `Se dit du ${first} qui ${second} près de la ${third}.` };
}
