import type { Opened } from '../../src/dictionary/access.ts';
import { workloadOf } from '../../src/dictionary/revision/flashcards.ts';
import { capacityOf, type Dictionary } from '../../src/dictionary/shelf.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { escape } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { button, card, divider, menu, row, text, type Maybe, type Part } from '../../src/discord/view.ts';
import type { Voice } from '../../src/i18n/index.ts';
import { reading } from './access.ts';
import { historyAction, historyMenu } from './history.ts';
import { nameLine, sizeLine } from './lines.ts';
import { routes } from './routes.ts';

function fullness({ t }: Voice, dictionary: Dictionary): string {
  const free = capacityOf(dictionary) - dictionary.size;
  if (dictionary.size === 0) return t.dico.empty;
  return free === 0 ? t.dico.full : t.dico.freeSlots(free);
}

async function workloadLines({ context, t }: Request, { db, dictionary }: Opened): Promise<Maybe<string>[]> {
  if (dictionary.size === 0) return [];
  const { due, fresh } = await workloadOf(db, context, dictionary, 'key');
  const reverse = await workloadOf(db, context, dictionary, 'value');
  return [t.revision.workload(due, fresh), reverse.due > 0 && t.revision.reverseDue(reverse.due)];
}

function shelfParts({ t }: Voice, { shelf, dictionary }: Opened): Part[] {
  if (dictionary.name === null) return [];
  const [open] = shelf;
  const ids = { dictionaryId: dictionary.id };
  const lineOf = ({ id, name, size }: Dictionary): string =>
    `- ${escape(name ?? '')} · ${t.dico.entries(size)}${id === open.id ? ` · **${t.dico.isOpen}**` : ''}`;
  const others = shelf
    .filter(({ id }) => id !== dictionary.id)
    .map(({ id, name }) => ({ label: name ?? '', value: id }));
  return [
    row(
      dictionary.id !== open.id && button(t.dico.open, routes.open.id(ids), 'primary'),
      button(t.dico.rename, routes.askName.id(ids)),
      shelf.length > 1 && button(t.dico.remove, routes.askDeletion.id(ids)),
    ),
    divider(),
    text(`**${t.dico.shelf}**`, ...shelf.map(lineOf)),
    menu(routes.inspect.id({}), t.dico.pickDictionary, others),
  ];
}

export function showState(request: Request, dictionaryId?: string, notice?: string): Promise<void> {
  return reading(
    request,
    async (opened) => {
      const { dictionary } = opened;
      const workload = await workloadLines(request, opened);
      return request.respond.inPlace(
        card(
          notice ? 'good' : 'plain',
          text(notice, nameLine(dictionary), sizeLine(request, dictionary), fullness(request, dictionary), ...workload),
          await historyMenu(request, opened),
          ...shelfParts(request, opened),
        ),
      );
    },
    dictionaryId,
  );
}

export const state: Subcommand = {
  definition: subcommand(
    ['etat', 'La taille de ton dico, ce qui est à réviser, et tes autres dicos'],
    ['status', "Your dictionary's size, what is due, and your other dictionaries"],
  ),
  run: (request) => showState(request),
  actions: [routes.inspect.onClick((request) => showState(request, chosenIn(request.interaction))), historyAction],
};
