import type { Character } from '../../src/character/character-rules.ts';
import { findCharacter } from '../../src/character/character-store.ts';
import { DEFAULT_CATALOGUE } from '../../src/character/item-rules.ts';
import { journalOf, type Journal } from '../../src/character/ledger-service.ts';
import { characterNames } from '../../src/character/name-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { bold, escape, nameAndMention, timestamp, withServerEmoji } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import { personWithId, requiredPersonIn } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { card, text, type View } from '../../src/discord/view.ts';
import type { I18n, Texts } from '../../src/i18n/index.ts';
import { itemName } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { memberOption } from './members.ts';

const pageRoute = route('gestion-journal', { memberId: ID, page: NUMBER });

/** The names of the other members on a page, by id. */
type Names = ReadonlyMap<string, string | undefined>;

function lineOf(t: Texts, names: Names, movement: Journal['movements'][number]): string {
  const { at, amount, reason, item, otherMemberId: id } = movement;
  const builtIn = DEFAULT_CATALOGUE.find(({ name }) => name === item);
  return [
    `${timestamp(at, 'd')} **${amount > 0 ? '+' : ''}${t.common.gold(amount)}**`,
    t.managing.reasons[reason],
    builtIn ? itemName(t, builtIn) : item && withServerEmoji(escape(item)),
    id && nameAndMention({ id, name: names.get(id) ?? t.managing.someone }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function journalView({ t }: I18n, { memberId, name, purse }: Character, rows: Journal, names: Names): View {
  return card(
    'plain',
    text(t.managing.journal(nameAndMention({ id: memberId, name })), t.character.purse(purse)),
    text(...rows.movements.map((movement) => lineOf(t, names, movement))),
    pager(rows, (page) => pageRoute.id({ memberId, page })),
  );
}

/** A manager may have no character, and so no stored name. */
async function namesIn(request: Request, { movements }: Journal): Promise<Names> {
  const ids = [...new Set(movements.flatMap(({ otherMemberId }) => otherMemberId ?? []))];
  const stored = await characterNames(request.context.db, placeOf(request).id, ids);
  const nameOf = async (id: string): Promise<[string, string | undefined]> => [
    id,
    stored.get(id) ?? (await personWithId(request.interaction, id))?.name,
  ];
  return new Map(await Promise.all(ids.map(nameOf)));
}

/** A click does not bring the member's name. */
async function showPage(request: Request, memberId: string, wanted: number, name?: string): Promise<void> {
  const { interaction, context, respond, t } = request;
  const realmId = placeOf(request).id;
  const character = await findCharacter(context.db, realmId, memberId);
  if (!character) {
    const known = name ?? (await personWithId(interaction, memberId))?.name;
    return respond.refuse(t.managing.noCharacter(request.link, bold(known ?? t.managing.someone)));
  }
  const rows = await journalOf(context.db, realmId, memberId, wanted);
  return respond.inPlace(journalView(request, character, rows, await namesIn(request, rows)));
}

export const journal: Subcommand = {
  definition: subcommand(
    ['journal', "Tous les mouvements de la bourse d'un membre"],
    ['ledger', "Every movement of a member's purse"],
  ).addUserOption(memberOption),
  run(request) {
    const { id, name } = requiredPersonIn(request.interaction, 'membre');
    return showPage(request, id, 0, name);
  },
  actions: [pageRoute.onClick((request, { memberId, page }) => showPage(request, memberId, page))],
};
