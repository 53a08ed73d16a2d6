import { resalePrice, trainingPrice } from '../../src/character/bag-rules.ts';
import type { Character } from '../../src/character/character-rules.ts';
import type { Item } from '../../src/character/item-rules.ts';
import { isProvisional, ratingValueOf } from '../../src/character/rating-rules.ts';
import { escape, nameAndMention, small } from '../../src/discord/markdown.ts';
import type { Facts } from '../../src/discord/marks.ts';
import { button, card, disabled, divider, row, text, type Part, type Tone, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ADVENTURE_LENGTH } from '../../src/limits/adventure.ts';
import { BAG_SLOTS } from '../../src/limits/character.ts';
import { itemName } from '../character/item-text.ts';
import { purseLines } from '../character/purse.ts';
import type { Question } from '../confirmation.ts';
import { routes } from './routes.ts';
import { slotLines, slotParts } from './slots.ts';

export interface Notice {
  readonly tone: Tone;
  readonly line: string;
}

interface Drawing {
  readonly isOwner: boolean;
  readonly notice?: Notice;
  readonly slots?: readonly Part[];
  readonly rewards?: Part;
}

export function bagView(
  i18n: I18n,
  character: Character,
  ownerName: string,
  { isOwner, notice, slots, rewards }: Drawing,
): View {
  const { bag } = i18n.t.character;
  const { memberId: ownerId, name, force, wins, losses, draws, rating } = character;
  const price = trainingPrice(character);
  return card(
    notice?.tone ?? 'plain',
    // The notice goes above the buttons, so that what lies below them keeps its height.
    text(
      `### 🎒 ${escape(name)}`,
      small(nameAndMention({ id: ownerId, name: ownerName })),
      character.adventure.wins >= ADVENTURE_LENGTH && i18n.t.adventure.title,
      bag.force(force),
      bag.record(wins, losses, draws),
      // Nobody can be met in direct messages, whose realm bears its member's id.
      character.realmId !== ownerId && i18n.t.rating.own(ratingValueOf(rating), isProvisional(rating)),
      notice && `\n${notice.line}`,
    ),
    rewards,
    divider(),
    ...(slots ?? slotParts(i18n, character, isOwner ? 'open' : 'none')),
    divider(),
    text(...purseLines(i18n, character), isOwner && small(bag.trainingHint)),
    isOwner &&
      row(
        disabled(button(bag.train(price), routes.train.id({ ownerId, force }), 'primary'), price === undefined),
        button(bag.rename, routes.askName.id({ ownerId })),
      ),
  );
}

export function saleFacts({ id, price }: Item): Facts {
  return [id, price];
}

/** It lists the bag, and so is tall enough to push every « Vendre » from under the finger. */
export function saleQuestion(i18n: I18n, character: Character, possessionId: string, item: Item): Question {
  const slots = Array.from({ length: BAG_SLOTS }, (_, slot) => slotLines(i18n, character, slot));
  const asked = i18n.t.character.bag.confirmSale(itemName(i18n.t, item), resalePrice(item), item.price);
  return {
    id: routes.sell.id({ ownerId: character.memberId, possessionId }),
    lines: [...slots.flat(), `\n${asked}`],
    facts: saleFacts(item),
  };
}
