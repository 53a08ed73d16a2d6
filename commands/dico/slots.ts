import { capacityOf, type Dictionary } from '../../src/dictionary/dictionary-rules.ts';
import type { StoredEntry } from '../../src/dictionary/entry-rules.ts';
import { entriesAt } from '../../src/dictionary/entry-store.ts';
import { named, subcommand, type Subcommand } from '../../src/discord/command.ts';
import { escapeCut, small } from '../../src/discord/markdown.ts';
import { pager } from '../../src/discord/pager.ts';
import type { Request } from '../../src/discord/request.ts';
import { ID, NUMBER, route } from '../../src/discord/route.ts';
import { card, text } from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { POWER_LIMIT } from '../../src/limits/dictionary.ts';
import { pagingOf, type Paging } from '../../src/storage/page.ts';
import { withDictionary } from './access.ts';
import type { Painting } from '../pictures.ts';
import { painted, type Illustrated } from './illustration.ts';
import { keyText, nameLine, sizeLine } from './lines.ts';

/** The lesson's capacity, 2^3, is one page. */
export const SLOTS_PER_PAGE = 8;
const VALUE_ROOM = 60;

const turn = route('dico-slots', { dictionaryId: ID, page: NUMBER });

function slotsOn(dictionary: Dictionary, { offset }: Paging): number[] {
  return Array.from({ length: Math.min(SLOTS_PER_PAGE, capacityOf(dictionary)) }, (_, line) => offset + line);
}

export function slotsMessage(
  i18n: I18n,
  dictionary: Dictionary,
  paging: Paging,
  entries: readonly StoredEntry[],
): Illustrated {
  const { t } = i18n;
  const slots = slotsOn(dictionary, paging).map((slot) => ({
    slot,
    entry: entries.find((each) => each.slot === slot),
  }));
  const lines = slots.map(({ slot, entry }) =>
    entry
      ? `\`${slot}\` ${keyText(entry.key)} : ${escapeCut(entry.value, VALUE_ROOM)}`
      : `\`${slot}\` *${t.slots.words.free}*`,
  );
  const isFull = dictionary.size >= capacityOf(dictionary);
  return {
    picture: { kind: 'slots', words: t.slots.words, slots, firstFree: dictionary.first_free },
    description: t.slots.description(paging.offset, paging.offset + slots.length - 1),
    view: (picture) =>
      card(
        'plain',
        text(nameLine(i18n, dictionary), sizeLine(i18n, dictionary)),
        picture,
        text(...lines, small(isFull ? t.dico.full : t.slots.firstFree(dictionary.first_free))),
        pager(paging, (page) => turn.id({ dictionaryId: dictionary.id, page })),
      ),
  };
}

export function slotArrays(painting: Painting): Subcommand {
  const show = (request: Request, page: number, dictionaryId?: string): Promise<void> =>
    withDictionary(
      request,
      async ({ db, dictionary }) => {
        const paging = pagingOf(capacityOf(dictionary), SLOTS_PER_PAGE, page);
        const entries = await entriesAt(db, dictionary, slotsOn(dictionary, paging));
        return request.respond.inPlace(await painted(painting, slotsMessage(request, dictionary, paging, entries)));
      },
      dictionaryId,
    );
  return {
    definition: subcommand(
      ['cases', 'Dessine le tableau des clés et celui des valeurs, case par case'],
      ['slots', 'Draw the array of keys and the array of values, slot by slot'],
    ).addIntegerOption((option) =>
      named(option, ['case', 'La case à montrer, 0 par défaut'], ['slot', 'The slot to show, 0 by default'])
        .setMinValue(0)
        .setMaxValue(2 ** POWER_LIMIT - 1),
    ),
    run: (request) => {
      const slot = Math.max(0, request.interaction.options.getInteger('case') ?? 0);
      return show(request, Math.floor(slot / SLOTS_PER_PAGE));
    },
    actions: [turn.onClick((request, { dictionaryId, page }) => show(request, page, dictionaryId))],
  };
}
