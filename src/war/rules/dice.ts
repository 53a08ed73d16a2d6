import { createHash } from 'node:crypto';
import { z } from 'zod';

export const diceStateSchema = z.tuple([z.int(), z.int(), z.int(), z.int()]).readonly();
export type DiceState = z.infer<typeof diceStateSchema>;

export function seedDice(seed: string | number): DiceState {
  const digest = createHash('sha256').update(String(seed)).digest();
  return [digest.readInt32LE(0), digest.readInt32LE(4), digest.readInt32LE(8), digest.readInt32LE(12)];
}

/** Chance that can be saved with a game and resumed (Chris Doty-Humphrey's SFC32 generator). */
export class Dice {
  #a: number;
  #b: number;
  #c: number;
  #counter: number;

  constructor(state: DiceState) {
    [this.#a, this.#b, this.#c, this.#counter] = state;
  }

  get state(): DiceState {
    return [this.#a, this.#b, this.#c, this.#counter];
  }

  /** From 0 included to 1 excluded. */
  fraction(): number {
    const output = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  shuffled<Value>(values: readonly Value[]): Value[] {
    const shuffled: Value[] = [];
    for (const value of values) shuffled.splice(this.below(shuffled.length + 1), 0, value);
    return shuffled;
  }
}
