import type { slots as french } from '../fr/slots.ts';

export const slots: typeof french = {
  words: { keys: 'Keys', values: 'Values', free: 'free' },
  firstFree: (slot) => `The next key will take the first free slot: ${slot}.`,
  description: (first, last) =>
    `The array of keys and the array of values, side by side, from slot ${first} to slot ${last}.`,
};
