import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { entriesBySlot } from '../../src/dictionary/entry-store.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { bold } from '../../src/discord/markdown.ts';
import { digestOf, marksOf } from '../../src/discord/marks.ts';
import { authorOf, managesServer } from '../../src/discord/people.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import { NAME_LIMIT } from '../../src/limits/dictionary.ts';
import { findOffered } from '../../src/lists/access-service.ts';
import { publicationRefusal, publish, withdraw, type Publisher } from '../../src/lists/publication-service.ts';
import { lastPostedAt } from '../../src/lists/publication-store.ts';
import { clip } from '../../src/text/normalise.ts';
import { ask, askAgain, confirmedView, confirms, type Question } from '../confirmation.ts';
import { serverOf, withDictionary } from '../dico/access.ts';
import { listName } from '../dico/lines.ts';
import { refuse } from '../dico/refusals.ts';
import { cardView, FIRST_WORDS, previewFacts, previewView, type ListCard } from './card-views.ts';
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

function post(request: ClickRequest, { dictionaryId }: { dictionaryId: string }): Promise<void> {
  const announce = request.respond.reservePublic();
  return asPublisher(request, async (publisher) => {
    const { shown, at: postedAt } = marksOf(request.interaction);
    const target = { dictionaryId, postedAt, fallbackName: fallbackNameOf(request, publisher) };
    const result = await publish(request.context, publisher, target, (now) => digestOf(previewFacts(now)) === shown);
    if (result.kind === 'unconfirmed') return preview(request, publisher, result.dictionary, true);
    if (result.kind !== 'published') return refuse(request, result);
    await announce(cardView(request, await cardOf(request, publisher, result.dictionary)));
  });
}

function onWithdrawal(
  act: (request: ClickRequest, question: Question, confirm: () => Promise<void>) => Promise<void>,
): (request: ClickRequest, ids: { dictionaryId: string }) => Promise<void> {
  return (request, ids) =>
    asPublisher(request, async (publisher) => {
      const { context, respond, t } = request;
      const list = await findOffered(context.db, publisher.serverId, ids.dictionaryId);
      if (!list) return refuse(request, { kind: 'noList' });
      const name = bold(listName(request, list.dictionary));
      const question = { id: listRoutes.withdraw.id(ids), lines: [t.lists.confirmWithdrawal(name)], facts: [name] };
      return act(request, question, async () => {
        const result = await withdraw(context, publisher, ids.dictionaryId);
        if (result.kind !== 'withdrawn') return refuse(request, result);
        return respond.inPlace(confirmedView(request, [t.lists.withdrawn(name)]));
      });
    });
}

export const publishing: Subcommand = {
  definition: subcommand(
    ['publier', 'Propose ton dico ouvert aux membres de ce serveur'],
    ['publish', 'Offer your open dictionary to the members of this server'],
  ),
  run: (request) =>
    asPublisher(request, (publisher) =>
      withDictionary(request, ({ dictionary }) => preview(request, publisher, dictionary)),
    ),
  actions: [
    listRoutes.publish.onClick(post),
    listRoutes.askWithdrawal.onClick(onWithdrawal(ask)),
    listRoutes.withdraw.onClick(
      onWithdrawal((request, question, confirm) =>
        confirms(request, question) ? confirm() : askAgain(request, question),
      ),
    ),
  ],
};
