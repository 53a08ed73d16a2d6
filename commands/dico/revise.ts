import { choice, named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import type { Request } from '../../src/discord/request.ts';
import type { Mode } from '../../src/learning/learner-store.ts';
import { startSitting, type Wish } from '../../src/learning/sitting-service.ts';
import { completeStudied, listOption, withStudied } from './list-option.ts';
import { sideIn, sideOption } from './revision-options.ts';
import { routes } from './routes.ts';
import { showTurn, sittingActions } from './sitting.ts';

const MODES: Readonly<Record<string, Mode>> = { cartes: 'cards', choix: 'choice', ecrit: 'typed' };

export async function sit(request: Request, dictionaryId: string, wish: Wish, notice?: string): Promise<void> {
  const study = { learnerId: request.memberId, dictionaryId };
  return showTurn(request, await startSitting(request.context, study, wish), notice);
}

export const revise: Subcommand = {
  definition: subcommand(
    ['reviser', 'Révise tes mots : avec des cartes, des choix ou par écrit'],
    ['revise', 'Revise your words: with cards, with choices or by typing'],
  )
    .addStringOption(sideOption)
    .addBooleanOption((option) =>
      named(option, ['tout', 'Tout le dico, avant un contrôle'], ['all', 'The whole dictionary, before an exam']),
    )
    .addStringOption((option) =>
      named(
        option,
        ['mode', 'Ta façon de répondre ; sinon, la dernière'],
        ['mode', 'How you answer; otherwise, as last time'],
      ).addChoices(
        choice('cartes', 'cartes', 'cards'),
        choice('choix', 'choix', 'choice'),
        choice('ecrit', 'écrit', 'typed'),
      ),
    )
    .addStringOption(listOption),
  complete: completeStudied,
  run(request) {
    const { options } = request.interaction;
    const cards = options.getBoolean('tout') ? 'everything' : undefined;
    const wish: Wish = { side: sideIn(request), mode: MODES[options.getString('mode') ?? ''], cards };
    return withStudied(request, ({ dictionary }, notice) => sit(request, dictionary.id, wish, notice));
  },
  actions: [
    routes.sit.onClick((request, { dictionaryId, side }) => sit(request, dictionaryId, { side })),
    routes.more.onClick((request, { dictionaryId, side }) => sit(request, dictionaryId, { side, cards: 'more' })),
    ...sittingActions,
  ],
};
