import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { entriesBySlot } from '../../src/dictionary/entry-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { bold } from '../../src/discord/markdown.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { Request } from '../../src/discord/request.ts';
import { card, text } from '../../src/discord/view.ts';
import { NAME_LIMIT } from '../../src/limits/dictionary.ts';
import { findOffered } from '../../src/lists/access-service.ts';
import { publicationRefusal, publish, withdraw, type Publisher } from '../../src/lists/publication-service.ts';
import { lastPostedAt } from '../../src/lists/publication-store.ts';
import { clip } from '../../src/text/normalise.ts';
import { confirmable } from '../confirmation.ts';
import { serverOf, withDictionary } from '../dico/access.ts';
import { listName } from '../dico/lines.ts';
import { refuse } from '../dico/refusals.ts';
import { cardView, digestOfPreview, FIRST_WORDS, previewView, type ListCard } from './card-views.ts';
import { listRoutes } from './routes.ts';

function asPublisher(request: Request, act: (publisher: Publisher) => Promise<void>): Promise<void> {
  const { interaction, memberId, respond, t } = request;
  const serverId = serverOf(request);
  if (serverId === undefined) return respond.refuse(t.lists.needsAServer);
  return act({ memberId, serverId, name: authorOf(interaction).name, isManager: managesServer(interaction) });
}

function fallbackNameOf({ t }: Request, { name }: Publisher): string {
  return clip(t.lists.fallbackName(name), NAME_LIMIT);
}

async function cardOf({ context }: Request, publisher: Publisher, dictionary: Dictionary): Promise<ListCard> {
  const firstWords = await entriesBySlot(context.db, dictionary, 0, FIRST_WORDS);
  return { dictionary, authorName: publisher.name, firstWords };
}

async function preview(
  request: Request,
  publisher: Publisher,
  dictionary: Dictionary,
  hasChanged = false,
): Promise<void> {
  const { db } = request.context;
  const refusal = await publicationRefusal(db, publisher, dictionary);
  if (refusal) return refuse(request, refusal);
  const name = dictionary.name ?? fallbackNameOf(request, publisher);
  const postedAt = await lastPostedAt(db, { dictionary_id: dictionary.id, realm_id: publisher.serverId });
  const shown = { ...(await cardOf(request, publisher, dictionary)), name, postedAt, hasChanged };
  return request.respond.inPlace(previewView(request, shown));
}

const publishAction = listRoutes.publish.onClick((request, { dictionaryId, shown, postedAt }) => {
  const announce = request.respond.reservePublic();
  return asPublisher(request, async (publisher) => {
    const target = { dictionaryId, postedAt, fallbackName: fallbackNameOf(request, publisher) };
    const result = await publish(request.context, publisher, target, (now) => digestOfPreview(now) === shown);
    if (result.kind === 'unconfirmed') return preview(request, publisher, result.dictionary, true);
    if (result.kind !== 'published') return refuse(request, result);
    await announce(cardView(request, await cardOf(request, publisher, result.dictionary)));
  });
});

const withdrawal = confirmable({
  route: listRoutes.withdraw,
  question: (request, dictionary: Dictionary) => ({
    lines: [request.t.lists.confirmWithdrawal(bold(listName(request, dictionary)))],
  }),
  run: (request, { dictionaryId }, { isConfirmed, askAgain }) =>
    asPublisher(request, async (publisher) => {
      const { context, respond, t } = request;
      const result = await withdraw(context, publisher, dictionaryId, isConfirmed);
      if (result.kind === 'unconfirmed') return askAgain(result.dictionary);
      if (result.kind !== 'withdrawn') return refuse(request, result);
      return respond.inPlace(card('good', text(t.lists.withdrawn(bold(listName(request, result.dictionary))))));
    }),
});

const askWithdrawalAction = listRoutes.askWithdrawal.onClick((request, ids) =>
  asPublisher(request, async ({ serverId }) => {
    const list = await findOffered(request.context.db, serverId, ids.dictionaryId);
    return list ? withdrawal.ask(request, ids, list.dictionary) : refuse(request, { kind: 'noList' });
  }),
);

export const publishing: Subcommand = {
  definition: subcommand(
    ['publier', 'Propose ton dico ouvert aux membres de ce serveur'],
    ['publish', 'Offer your open dictionary to the members of this server'],
  ),
  run: (request) =>
    asPublisher(request, (publisher) =>
      withDictionary(request, ({ dictionary }) => preview(request, publisher, dictionary)),
    ),
  actions: [publishAction, askWithdrawalAction, withdrawal.action],
};
