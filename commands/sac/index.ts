import { rename, train } from '../../src/character/bag-service.ts';
import { ownCharacter, previewCharacter } from '../../src/character/character-service.ts';
import { named, slash, type SlashCommand } from '../../src/discord/command.ts';
import { form, typedIn } from '../../src/discord/form.ts';
import { authorOf, personIn } from '../../src/discord/people.ts';
import type { ClickRequest } from '../../src/discord/request.ts';
import type { Action, Route } from '../../src/discord/route.ts';
import { CHARACTER_NAME_LIMIT } from '../../src/limits/character.ts';
import { placeOf } from '../character/place.ts';
import { reclaim, reclaimRoute, rewardsOfBag } from '../rewards/held.ts';
import { costlySale, report, sellPressed } from './changes.ts';
import { routes } from './routes.ts';
import { bagView } from './view.ts';

function forOwner<Values extends { ownerId: string }>(
  route: Route<Values>,
  act: (request: ClickRequest, values: Values) => Promise<void>,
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
    const announce = interaction.options.getBoolean('public') && respond.reservePublic();
    const isOwner = person.id === memberId;
    const character = await (isOwner ? ownCharacter : previewCharacter)(context, placeOf(request), person);
    const rewards = await rewardsOfBag(request, person.id, Boolean(announce));
    const view = bagView(request, character, person.name, { isOwner, rewards });
    await (announce ? announce(view) : respond.privately(view));
  },
  actions: [
    forOwner(routes.sell, (request, { possessionId }) => sellPressed(request, possessionId)),
    costlySale.action,
    forOwner(reclaimRoute, reclaim),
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
