import { slash, type SlashCommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import { followedLists, publishedLists } from '../../src/lists/access-service.ts';
import { isStarter } from '../../src/lists/list-rules.ts';
import { installStarters, STARTER_LISTS } from '../../src/lists/starter-service.ts';
import { serverOf } from '../dico/access.ts';
import { lostListsNotice } from '../dico/list-option.ts';
import { followingActions } from './following.ts';
import { listRoutes } from './routes.ts';
import { sheetActions } from './sheet.ts';
import { shelfView } from './shelf-view.ts';

/** A list keeps its rank once it is followed, so that turning a page skips none. */
async function showShelf(request: Request, page: number): Promise<void> {
  const { context, memberId, respond } = request;
  await installStarters(context);
  const serverId = serverOf(request);
  const followed = await followedLists(context.db, memberId);
  const here = serverId === undefined ? [] : await publishedLists(context.db, serverId);
  const elsewhere = followed.filter(({ dictionary }) => !isStarter(dictionary));
  const byId = new Map(
    [...here, ...elsewhere, ...STARTER_LISTS, ...followed].map((list) => [list.dictionary.id, list]),
  );
  const notice = await lostListsNotice(request);
  return respond.inPlace(shelfView(request, { lists: [...byId.values()], page, memberId, notice }));
}

export const listes: SlashCommand = {
  definition: slash(
    'anywhere',
    ['listes', 'Les listes de mots à suivre : celles du serveur, et des listes toutes prêtes'],
    ['lists', "Word lists to follow: the server's, and ready-made ones"],
  ),
  run: (request) => showShelf(request, 0),
  actions: [
    listRoutes.shelf.onClick((request, { page }) => showShelf(request, page)),
    ...followingActions,
    ...sheetActions,
  ],
};
