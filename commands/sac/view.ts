import { BAG_SLOTS } from '../../src/character/bag.ts';
import { resalePrice, trainingPrice } from '../../src/character/carrying.ts';
import type { Character } from '../../src/character/character.ts';
import { escape, mention, small } from '../../src/discord/markdown.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { button, card, divider, row, section, text, type Part, type Tone, type View } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { itemName, traitsOf } from '../character/item-text.ts';
import { purseLines } from '../character/purse.ts';

// A bag can be shown in public, so each button names its owner.
export const routes = {
  sell: route('sac-sell', { ownerId: ID, possessionId: ID }),
  train: route('sac-train', { ownerId: ID, force: NUMBER }),
  askName: route('sac-ask-name', { ownerId: ID }),
  rename: route('sac-rename', {}),
};

export interface Notice {
  readonly tone: Tone;
  readonly line: string;
}

function slotPart({ t }: Voice, { bag, memberId: ownerId }: Character, slot: number, isOwner: boolean): Part {
  const possession = bag.find((each) => each.slot === slot);
  if (!possession) return text(small(`${slot + 1} · ${t.character.bag.freeSlot}`));
  const { id: possessionId, item } = possession;
  const content = text(`**${slot + 1} · ${itemName(t, item)}**`, traitsOf(t, item));
  const sell = button(t.character.bag.sell(resalePrice(item)), routes.sell.id({ ownerId, possessionId }));
  return isOwner ? section(content, sell) : content;
}

export function bagView(voice: Voice, character: Character, isOwner: boolean, notice?: Notice): View {
  const { bag } = voice.t.character;
  const { memberId: ownerId, name, force, wins, losses, draws } = character;
  const price = trainingPrice(character);
  return card(
    notice?.tone ?? 'plain',
    text(`### 🎒 ${escape(name)}`, small(mention(ownerId)), bag.force(force), bag.record(wins, losses, draws)),
    divider(),
    ...Array.from({ length: BAG_SLOTS }, (_, slot) => slotPart(voice, character, slot, isOwner)),
    divider(),
    text(
      notice && `${notice.line}\n`,
      ...purseLines(voice, character),
      isOwner && price !== undefined && small(bag.trainingHint),
    ),
    isOwner &&
      row(
        price !== undefined && button(bag.train(price), routes.train.id({ ownerId, force }), 'primary'),
        button(bag.rename, routes.askName.id({ ownerId })),
      ),
  );
}
