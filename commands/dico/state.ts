import type { OpenedDictionary } from '../../src/dictionary/access-service.ts';
import { capacityOf, type Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { chosenIn } from '../../src/discord/form.ts';
import { escape } from '../../src/discord/markdown.ts';
import type { Request } from '../../src/discord/request.ts';
import { button, card, divider, menu, row, text, type Maybe, type Part, type View } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { studyDayOf, workloadOf } from '../../src/learning/workload-service.ts';
import { withDictionary } from './access.ts';
import { historyAction, historyMenu } from './history.ts';
import { nameLine, sizeLine } from './lines.ts';
import { routes } from './routes.ts';

function fullness({ t, link }: I18n, dictionary: Dictionary): string {
  const free = capacityOf(dictionary) - dictionary.size;
  if (dictionary.size === 0) return `${t.dico.empty} ${t.dico.addHint(link)}`;
  return free === 0 ? t.dico.full : t.dico.freeSlots(free);
}

async function workloadLines(
  { context, memberId, t }: Request,
  { db, dictionary }: OpenedDictionary,
): Promise<Maybe<string>[]> {
  if (dictionary.size === 0) return [];
  const day = await studyDayOf(db, context, memberId);
  const { due, fresh } = await workloadOf(db, day, dictionary, 'key');
  const reverse = await workloadOf(db, day, dictionary, 'value');
  return [t.revision.workload(due, fresh), reverse.due > 0 && t.revision.reverseDue(reverse.due)];
}

type Shown = Pick<OpenedDictionary, 'dictionaries' | 'dictionary'>;

function dictionaryList({ t }: I18n, { dictionaries, dictionary }: Shown): Part[] {
  if (dictionary.name === null) return [];
  const [open] = dictionaries;
  const ids = { dictionaryId: dictionary.id };
  const lineOf = ({ id, name, size }: Dictionary): string =>
    `- ${escape(name ?? '')} · ${t.dico.entries(size)}${id === open.id ? ` · **${t.dico.isOpen}**` : ''}`;
  const others = dictionaries
    .filter(({ id }) => id !== dictionary.id)
    .map(({ id, name }) => ({ label: name ?? '', value: id }));
  return [
    row(
      dictionary.id !== open.id && button(t.dico.open, routes.open.id(ids), 'primary'),
      button(t.dico.rename, routes.askName.id(ids)),
      dictionaries.length > 1 && button(t.dico.remove, routes.askDeletion.id(ids)),
    ),
    divider(),
    text(`**${t.dico.dictionaries}**`, ...dictionaries.map(lineOf)),
    menu(routes.inspect.id({}), t.dico.pickDictionary, others),
  ];
}

interface Details {
  readonly notice: string | undefined;
  readonly workload: readonly Maybe<string>[];
  readonly history: Part;
}

export function stateView(i18n: I18n, shown: Shown, { notice, workload, history }: Details): View {
  const { dictionary } = shown;
  return card(
    notice ? 'good' : 'plain',
    text(notice, nameLine(i18n, dictionary), sizeLine(i18n, dictionary), fullness(i18n, dictionary), ...workload),
    history,
    ...dictionaryList(i18n, shown),
  );
}

export function showState(request: Request, dictionaryId?: string, notice?: string): Promise<void> {
  return withDictionary(
    request,
    async (opened) => {
      const workload = await workloadLines(request, opened);
      const history = await historyMenu(request, opened);
      return request.respond.inPlace(stateView(request, opened, { notice, workload, history }));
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
