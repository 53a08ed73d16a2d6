import type { Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import { subcommand, type Subcommand } from '../../src/discord/command.ts';
import { chosenIn } from '../../src/discord/form.ts';
import type { ClickRequest, Request } from '../../src/discord/request.ts';
import { bringAllBack, bringBack } from '../../src/learning/aside-service.ts';
import { figuresOf, hardestCards } from '../../src/learning/figures-service.ts';
import { findStudied } from '../../src/lists/access-service.ts';
import type { Painting } from '../pictures.ts';
import { painted } from './illustration.ts';
import { keyText } from './lines.ts';
import { completeStudied, listOption, withStudied } from './list-option.ts';
import { noProgressView, progressMessage, progressRoutes, type Notices } from './progress-views.ts';
import { refuse } from './refusals.ts';
import { sit } from './revise.ts';

async function reviseHardest(request: ClickRequest, dictionaryId: string): Promise<void> {
  const { context, memberId, respond, t } = request;
  if (!(await findStudied(context.db, memberId, dictionaryId))) return refuse(request, { kind: 'noList' });
  const cards = await hardestCards(context.db, { learnerId: memberId, dictionaryId });
  const [hardest] = cards;
  if (!hardest) return respond.refuse(t.progress.noHardest);
  return sit(request, dictionaryId, { side: hardest.side, cards: cards.map(({ id }) => id) });
}

export function progress(painting: Painting): Subcommand {
  async function show(request: Request, dictionary: Dictionary, notices: Notices): Promise<void> {
    const figures = await figuresOf(request.context, request.memberId, dictionary);
    const message = progressMessage(request, dictionary, figures, notices);
    return request.respond.inPlace(await painted(painting, message));
  }
  return {
    definition: subcommand(
      ['progres', 'Tes mots sus, ta série de jours et tes mots difficiles'],
      ['progress', 'The words that you know, your streak and your hardest words'],
    ).addStringOption(listOption),
    complete: completeStudied,
    run: (request) =>
      withStudied(request, (list, notice) =>
        list.dictionary.size > 0
          ? show(request, list.dictionary, { notice })
          : request.respond.inPlace(noProgressView(request, list)),
      ),
    actions: [
      progressRoutes.reviseHardest.onClick((request, { dictionaryId }) => reviseHardest(request, dictionaryId)),
      progressRoutes.bringOneBack.onClick(async (request, { dictionaryId }) => {
        const study = { learnerId: request.memberId, dictionaryId };
        const result = await bringBack(request.context, study, chosenIn(request.interaction) ?? '');
        if (result.kind !== 'broughtBack') return refuse(request, result);
        return show(request, result.dictionary, {
          broughtBack: request.t.progress.broughtBack(keyText(result.entry.key)),
        });
      }),
      progressRoutes.bringAllBack.onClick(async (request, { dictionaryId }) => {
        const result = await bringAllBack(request.context, { learnerId: request.memberId, dictionaryId });
        if (result.kind !== 'broughtBack') return refuse(request, result);
        return show(request, result.dictionary, { broughtBack: request.t.progress.allBroughtBack });
      }),
    ],
  };
}
