import { ComponentType, type APIComponentInContainer, type Message } from 'discord.js';
import { resalePrice } from '../../src/character/bag-rules.ts';
import type { Character } from '../../src/character/character-rules.ts';
import { small } from '../../src/discord/markdown.ts';
import { button, disabled, section, text, type Part } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { BAG_SLOTS } from '../../src/limits/character.ts';
import { itemName, traitsOf } from '../character/item-text.ts';
import { routes } from './routes.ts';

/** What a bag's five rows offer: `locked` shows « Vendre » disabled, for when they have moved under the finger. */
export type Selling = 'open' | 'locked' | 'none';

export function slotLines({ t }: I18n, { bag }: Character, slot: number): string[] {
  const item = bag.find((each) => each.slot === slot)?.item;
  if (!item) return [small(`${slot + 1} · ${t.character.bag.freeSlot}`)];
  return [`**${slot + 1} · ${itemName(t, item)}**`, traitsOf(t, item)];
}

export function slotParts(i18n: I18n, character: Character, selling: Selling): Part[] {
  return Array.from({ length: BAG_SLOTS }, (_, slot) => {
    const content = text(...slotLines(i18n, character, slot));
    const possession = character.bag.find((each) => each.slot === slot);
    if (!possession || selling === 'none') return content;
    const id = routes.sell.id({ ownerId: character.memberId, possessionId: possession.id });
    return section(
      content,
      disabled(button(i18n.t.character.bag.sell(resalePrice(possession.item)), id), selling === 'locked'),
    );
  });
}

/** The rows of a bag as a message shows them, which is between its two dividers. */
function drawnIn(message: Message): APIComponentInContainer[] {
  const container = message.components[0]?.toJSON();
  const parts = container?.type === ComponentType.Container ? container.components : [];
  const first = parts.findIndex(({ type }) => type === ComponentType.Separator) + 1;
  return parts.slice(first, first + BAG_SLOTS);
}

function struck(content: string): string {
  return content.startsWith('~~') ? content : content.replace(/^.+$/gm, '~~$&~~');
}

/**
 * The message's own rows, with what has left the bag struck out. However a phone wraps them, none changes height, so
 * no other « Vendre » comes under the finger. Undefined if the bag holds something that they do not show.
 */
export function slotsAsDrawn(message: Message, { bag, memberId: ownerId }: Character): Part[] | undefined {
  const unseen = new Set(bag.map(({ id }) => routes.sell.id({ ownerId, possessionId: id })));
  const parts = drawnIn(message).map((part): Part => {
    if (part.type === ComponentType.TextDisplay) return text(part.content);
    if (part.type !== ComponentType.Section || !('custom_id' in part.accessory)) return undefined;
    const { label = '', custom_id: id } = part.accessory;
    const content = part.components[0]?.content ?? '';
    const isThere = unseen.delete(id);
    return section(text(isThere ? content : struck(content)), disabled(button(label, id), !isThere));
  });
  return unseen.size === 0 ? parts : undefined;
}
