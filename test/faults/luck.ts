import { Dice, seedDice } from '../../src/war/cards.ts';

/** Random choices that a seed replays. */
export class Luck extends Dice {
  constructor(seed: string) {
    super(seedDice(seed));
  }

  percent(odds: number) {
    return this.below(100) < odds;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }
}
