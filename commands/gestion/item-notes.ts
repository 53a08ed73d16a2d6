import { EFFECT_KINDS, EFFECT_LIMITS } from '../../src/character/effect-rules.ts';
import type { CatalogueFault } from '../../src/character/files/catalogue-file.ts';
import type { ItemFault } from '../../src/character/item-draft-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { small } from '../../src/discord/markdown.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { briefName, effectText } from '../character/item-text.ts';

// What a manager is told about the items that they typed, one at a time or in a file.

const DECORATIONS_NAMED = 10;

export function faultText(t: Texts, fault: ItemFault | CatalogueFault): string {
  const { managing } = t;
  switch (fault.cause) {
    case 'effectOutOfBounds':
      return managing.outOfBounds(
        t.items.effects[fault.effect](1),
        t.items.effects[fault.effect](EFFECT_LIMITS[fault.effect]),
      );
    case 'duplicate':
      return managing.duplicate(fault.firstLine);
    case 'missingColumn':
      return managing.missingColumn(managing.columns[fault.column]);
    case 'tooManyItems':
      return managing.tooManyItems(fault.count);
    default:
      return managing.faults[fault.cause];
  }
}

/** Names the items whose effect was not understood, in case it was meant to be one. */
export function decorationLines(t: Texts, items: readonly Item[]): string[] {
  const names = items.filter(({ caption, effect }) => caption && !effect).map((item) => briefName(t, item));
  if (names.length === 0) return [];
  const others = names.length - DECORATIONS_NAMED;
  const examples = EFFECT_KINDS.map((kind) => effectText(t, { kind, amount: kind === 'dodge' ? 10 : 2 }));
  return [
    t.managing.decorations(names.slice(0, DECORATIONS_NAMED).join(', ') + (others > 0 ? ` (+${others})` : '')),
    small(t.managing.knownEffects(examples.join(', '))),
  ];
}
