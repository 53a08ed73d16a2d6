import { findCharacter } from '../../src/character/character-store.ts';
import { DEFAULT_CATALOGUE } from '../../src/character/items.ts';
import { journalOf, type Journal } from '../../src/character/ledger.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { escape, mention, timestamp, withServerEmoji } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { requiredPersonIn } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import type { Texts } from '../../src/i18n/index.ts';
import { itemName } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { memberOption } from './members.ts';

const pageRoute = route('gestion-journal', { memberId: ID, page: NUMBER });

function lineOf(t: Texts, { at, amount, reason, item, otherMemberId }: Journal['movements'][number]): string {
  const builtIn = DEFAULT_CATALOGUE.find(({ name }) => name === item);
  return [
    `${timestamp(at, 'd')} **${amount > 0 ? '+' : ''}${t.common.gold(amount)}**`,
    t.managing.reasons[reason],
    builtIn ? itemName(t, builtIn) : item && withServerEmoji(escape(item)),
    otherMemberId && mention(otherMemberId),
  ]
    .filter(Boolean)
    .join(' · ');
}

async function showPage(request: Request, memberId: string, wanted: number): Promise<void> {
  const { context, respond, t } = request;
  const realmId = placeOf(request).id;
  const character = await findCharacter(context.db, realmId, memberId);
  if (!character) return respond.refuse(t.managing.noCharacter(mention(memberId)));
  const rows = await journalOf(context.db, realmId, memberId, wanted);
  return respond.inPlace(
    card(
      'plain',
      text(t.managing.journal(mention(memberId)), t.character.purse(character.purse)),
      text(...rows.movements.map((movement) => lineOf(t, movement))),
      pager(rows, (page) => pageRoute.id({ memberId, page })),
    ),
  );
}

export const journal: Subcommand = {
  definition: subcommand(
    ['journal', "Tous les mouvements de la bourse d'un membre"],
    ['ledger', "Every movement of a member's purse"],
  ).addUserOption(memberOption),
  run: (request) => showPage(request, requiredPersonIn(request.interaction, 'membre').id, 0),
  actions: [pageRoute.onClick((request, { memberId, page }) => showPage(request, memberId, page))],
};
