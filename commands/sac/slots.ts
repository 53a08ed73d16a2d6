import { resalePrice } from '../../src/character/bag-rules.ts';
import type { Character } from '../../src/character/character-rules.ts';
import { small } from '../../src/discord/markdown.ts';
import { button, section, text, type Part } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { BAG_SLOTS } from '../../src/limits/character.ts';
import { itemName, traitsOf } from '../character/item-text.ts';
import { routes } from './routes.ts';

export function slotLines({ t }: I18n, { bag }: Character, slot: number): string[] {
  const item = bag.find((each) => each.slot === slot)?.item;
  if (!item) return [small(`${slot + 1} · ${t.character.bag.freeSlot}`)];
  return [`**${slot + 1} · ${itemName(t, item)}**`, traitsOf(t, item)];
}

export function slotParts(i18n: I18n, character: Character, isOwner: boolean): Part[] {
  return Array.from({ length: BAG_SLOTS }, (_, slot) => {
    const content = text(...slotLines(i18n, character, slot));
    const possession = character.bag.find((each) => each.slot === slot);
    if (!possession || !isOwner) return content;
    const id = routes.sell.id({ ownerId: character.memberId, possessionId: possession.id });
    return section(content, button(i18n.t.character.bag.sell(resalePrice(possession.item)), id));
  });
}
