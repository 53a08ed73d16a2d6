import { ownCharacter, previewCharacter } from '../../src/character/access.ts';
import { CHARACTER_NAME_LIMIT } from '../../src/character/character.ts';
import { rename, sell, train, type Upkeep } from '../../src/character/upkeep.ts';
import { named, slash, type SlashCommand } from '../../src/discord/command.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { authorOf, personIn } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { itemName } from '../character/item-text.ts';
import { placeOf } from '../character/place.ts';
import { bagView, routes, type Notice } from './view.ts';

function report(request: Request, upkeep: Upkeep): Promise<void> {
  const { respond, t, link } = request;
  const { bag } = t.character;
  const redraw = (notice: Notice): Promise<void> => respond.inPlace(bagView(request, upkeep.character, true, notice));
  switch (upkeep.kind) {
    case 'sold':
      return redraw({ tone: 'good', line: bag.sold(itemName(t, upkeep.item), upkeep.price) });
    case 'trained':
      return redraw({ tone: 'good', line: bag.trained(upkeep.character.force) });
    case 'renamed':
      return redraw({ tone: 'good', line: bag.renamed });
    case 'itemGone':
    case 'outdated':
      return redraw({ tone: 'bad', line: bag[upkeep.kind] });
    case 'tooPoor':
      return respond.refuse(t.character.tooPoor(link, upkeep.missing));
    default:
      return respond.refuse(bag[upkeep.kind]);
  }
}

function forOwner<Values extends { ownerId: string }>(
  route: Route<Values>,
  act: (request: Request, values: Values) => Promise<void>,
): Action {
  return route.onClick((request, values) =>
    values.ownerId === request.memberId
      ? act(request, values)
      : request.respond.refuse(request.t.character.bag.notYours(request.link)),
  );
}

export const sac: SlashCommand = {
  definition: slash(
    'withTheBot',
    ['sac', 'Ton personnage, ton sac et ta bourse'],
    ['bag', 'Your character, your bag and your purse'],
  )
    .addUserOption((option) =>
      named(option, ['membre', "Voir le sac de quelqu'un d'autre"], ['member', "See someone else's bag"]),
    )
    .addBooleanOption((option) =>
      named(option, ['public', 'Le montrer à tout le salon'], ['public', 'Show it to the whole channel']),
    ),
  async run(request) {
    const { interaction, context, memberId, respond, t } = request;
    const person = personIn(interaction, 'membre') ?? authorOf(interaction);
    if (person.isBot) return respond.refuse(t.character.noBots);
    const isOwner = person.id === memberId;
    const character = await (isOwner ? ownCharacter : previewCharacter)(context, placeOf(request), person);
    const view = bagView(request, character, isOwner);
    await (interaction.options.getBoolean('public') ? respond.publicly(view) : respond.privately(view));
  },
  actions: [
    forOwner(routes.sell, async (request, { possessionId }) =>
      report(request, await sell(request.context, placeOf(request), authorOf(request.interaction), possessionId)),
    ),
    forOwner(routes.train, async (request, { force }) =>
      report(request, await train(request.context, placeOf(request), authorOf(request.interaction), force)),
    ),
    forOwner(routes.askName, async (request) => {
      const { bag } = request.t.character;
      const { name } = await previewCharacter(request.context, placeOf(request), authorOf(request.interaction));
      const field = { id: 'nom', label: bag.name, maxLength: CHARACTER_NAME_LIMIT, value: name };
      return request.respond.openForm(form(routes.rename.id({}), bag.renameTitle, field));
    }),
    routes.rename.onSubmit(async (request) => {
      const { interaction, context } = request;
      return report(
        request,
        await rename(context, placeOf(request), authorOf(interaction), typedIn(interaction, 'nom')),
      );
    }),
  ],
};
