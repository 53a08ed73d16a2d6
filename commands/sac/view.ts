import { trainingPrice } from '../../src/character/bag-rules.ts';
import type { Character } from '../../src/character/character-rules.ts';
import { isProvisional, ratingValueOf } from '../../src/character/rating-rules.ts';
import { escape, nameAndMention, small } from '../../src/discord/markdown.ts';
import { button, card, divider, row, text, type Part, type Tone, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ADVENTURE_LENGTH } from '../../src/limits/adventure.ts';
import { purseLines } from '../character/purse.ts';
import { routes } from './routes.ts';
import { slotParts } from './slots.ts';

export interface Notice {
  readonly tone: Tone;
  readonly line: string;
}

interface Drawing {
  readonly isOwner: boolean;
  readonly notice?: Notice;
  readonly rewards?: Part;
}

export function bagView(
  i18n: I18n,
  character: Character,
  ownerName: string,
  { isOwner, notice, rewards }: Drawing,
): View {
  const { bag } = i18n.t.character;
  const { memberId: ownerId, name, force, wins, losses, draws, rating } = character;
  const price = trainingPrice(character);
  return card(
    notice?.tone ?? 'plain',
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
    ...slotParts(i18n, character, isOwner),
    divider(),
    text(...purseLines(i18n, character), isOwner && small(bag.trainingHint)),
    isOwner &&
      row(
        button(bag.train(price), routes.train.id({ ownerId, force }), 'primary', price === undefined),
        button(bag.rename, routes.askName.id({ ownerId })),
      ),
  );
}
