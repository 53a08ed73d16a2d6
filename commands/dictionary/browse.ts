import { pagingOf, type Paging } from '../../src/core/db/queries.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request, SlashRequest } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { card, pager, picture, text, type Part, type View } from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { findText, keepText } from '../../src/core/saved-text.ts';
import { KEY_LIMIT, POWER_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, type Dictionary, type StoredEntry } from '../../src/dictionary/rules.ts';
import {
  excerptAround,
  listEntries,
  search as searchEntries,
  type Listing,
  type Results,
  type Sort,
} from '../../src/dictionary/search.ts';
import { entriesAt, findEntry } from '../../src/dictionary/store.ts';
import type { Picture, PictureFile } from '../../src/pictures/picture.ts';
import { optionalPicture, type Painting } from '../feature.ts';
import { completeKeys, keyIn, keyOption, withDictionary, withReadable } from './access.ts';
import { dicoTexts, slotTexts } from './texts.ts';
import { entryMenu, keyText, listingLines, nameLine, routes, sizeLine } from './views.ts';

/** A message whose text says all that its picture does. */
export interface Illustrated {
  readonly picture?: Picture;
  /** For those who cannot see it. */
  readonly description: string;
  readonly view: (picture?: Part) => View;
}

function assembled({ description, view }: Illustrated, file: PictureFile | undefined): View {
  return file ? { ...view(picture(file, description)), files: [file] } : view();
}

export async function painted(painting: Painting, message: Illustrated): Promise<View> {
  return assembled(message, await optionalPicture(painting, message.picture));
}

function listView(i18n: I18n, dictionary: Dictionary, sort: Sort, listing: Listing): View {
  const { language, link } = i18n;
  const footer =
    dictionary.size === 0 ? dicoTexts[language].addHint(link) : dicoTexts[language].entries(dictionary.size);
  return card(
    'plain',
    text(nameLine(i18n, dictionary), 'DEBUT', ...listingLines(listing.entries), 'FIN', small(footer)),
    pager(listing, (page) => routes.list.id({ dictionaryId: dictionary.id, sort, page })),
  );
}

function showPage(request: Request, sort: Sort, wanted: number, dictionaryId?: string): Promise<void> {
  return withDictionary(
    request,
    async ({ db, dictionary }) =>
      request.respond.inPlace(listView(request, dictionary, sort, await listEntries(db, dictionary, sort, wanted))),
    dictionaryId,
  );
}

export const list: Subcommand = {
  definition: subcommand(['liste', 'Liste toutes tes entrées'], ['list', 'List all your entries']).addStringOption(
    (option) =>
      named(option, ['tri', "L'ordre de la liste"], ['sort', 'The order of the list']).addChoices(
        choice('cases', 'par case', 'by slot'),
        choice('alphabetique', 'alphabétique', 'alphabetical'),
      ),
  ),
  run: (request) =>
    showPage(request, request.interaction.options.getString('tri') === 'alphabetique' ? 'alphabet' : 'slots', 0),
  actions: [
    routes.list.onClick((request, { dictionaryId, sort, page }) => showPage(request, sort, page, dictionaryId)),
  ],
};

interface Query {
  readonly wanted: string;
  readonly page: number;
  /** Where the words are kept, once there has been a page to turn. */
  readonly textId?: string;
}

/** With no `textId`, there is one page. */
function resultsView(
  i18n: I18n,
  dictionary: Dictionary,
  wanted: string,
  results: Results,
  textId: string | false,
): View {
  const excerpts = results.entries.map(({ key, value }) => ({ key, value: excerptAround(value, wanted) }));
  return card(
    'plain',
    text(nameLine(i18n, dictionary), dicoTexts[i18n.language].results(results.total, keyText(wanted))),
    text(...listingLines(excerpts)),
    entryMenu(i18n, dictionary, results.entries),
    textId !== false && pager(results, (page) => routes.search.id({ dictionaryId: dictionary.id, textId, page })),
  );
}

export async function showResults(request: Request, dictionary: Dictionary, query: Query): Promise<void> {
  const { context, memberId, respond, language } = request;
  const { wanted } = query;
  const results = await searchEntries(context.db, dictionary, wanted, query.page);
  // A first page may be asked from a list's card, which stays as it is.
  const show = (view: View): Promise<void> => (query.textId ? respond.inPlace(view) : respond.privately(view));
  if (results.total === 0)
    return show(card('quiet', text(nameLine(request, dictionary), dicoTexts[language].noResult(keyText(wanted)))));

  const textId = results.pages > 1 && (query.textId ?? (await keepText(context, memberId, wanted)));
  return show(resultsView(request, dictionary, wanted, results, textId));
}

export const search: Subcommand = {
  definition: subcommand(
    ['chercher', 'Cherche dans les clés et les valeurs'],
    ['search', 'Search the keys and the values'],
  ).addStringOption((option) =>
    named(
      option,
      ['texte', 'Un mot ou un bout de mot, avec ou sans accents'],
      ['text', 'A word or part of one, with or without accents'],
    )
      .setRequired(true)
      .setMaxLength(KEY_LIMIT),
  ),
  run(request) {
    const wanted = request.interaction.options.getString('texte', true);
    return withDictionary(request, ({ dictionary }) => showResults(request, dictionary, { wanted, page: 0 }));
  },
  actions: [
    routes.search.onClick(async (request, { dictionaryId, textId, page }) => {
      const wanted = await findText(request.context, request.memberId, textId);
      if (wanted === undefined) return request.respond.refuse(dicoTexts[request.language].searchGone(request.link));
      return withReadable(request, dictionaryId, ({ dictionary }) =>
        showResults(request, dictionary, { wanted, page, textId }),
      );
    }),
  ],
};

// Two questions about a key that do not show its value.

function probe(request: SlashRequest, answer: (key: string, entry?: StoredEntry) => string): Promise<void> {
  return withDictionary(request, async ({ db, dictionary }) => {
    const entry = await findEntry(db, dictionary, keyIn(request));
    const line = answer(keyText(entry?.key ?? keyIn(request)), entry);
    return request.respond.privately(card(entry ? 'plain' : 'quiet', text(nameLine(request, dictionary), line)));
  });
}

export const contains: Subcommand = {
  definition: subcommand(
    ['contient', 'Dit si une clé est dans ton dico'],
    ['contains', 'Tell whether a key is in your dictionary'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run: (request) =>
    probe(request, (key, entry) =>
      entry ? dicoTexts[request.language].contains(key) : dicoTexts[request.language].lacks(key),
    ),
};

export const slot: Subcommand = {
  definition: subcommand(
    ['hachage', "Donne la case d'une clé, ou -1 si elle est absente"],
    ['hash', "Give a key's slot, or -1 if it is absent"],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run: (request) => probe(request, (key, entry) => `${key}\n${dicoTexts[request.language].slot(entry?.slot ?? -1)}`),
};

/** The lesson's capacity, 2^3, is one page. */
const SLOTS_PER_PAGE = 8;
const VALUE_ROOM = 60;

const turn = route('dico-slots', { dictionaryId: ID, page: NUMBER });

function slotsOn(dictionary: Dictionary, { offset }: Paging): number[] {
  return Array.from({ length: Math.min(SLOTS_PER_PAGE, capacityOf(dictionary)) }, (_, line) => offset + line);
}

function slotsMessage(
  i18n: I18n,
  dictionary: Dictionary,
  paging: Paging,
  entries: readonly StoredEntry[],
): Illustrated {
  const { language } = i18n;
  const slots = slotsOn(dictionary, paging).map((slot) => ({
    slot,
    entry: entries.find((each) => each.slot === slot),
  }));
  const lines = slots.map(({ slot, entry }) =>
    entry
      ? `\`${slot}\` ${keyText(entry.key)} : ${escapeCut(entry.value, VALUE_ROOM)}`
      : `\`${slot}\` *${slotTexts[language].words.free}*`,
  );
  const isFull = dictionary.size >= capacityOf(dictionary);
  return {
    picture: { kind: 'slots', words: slotTexts[language].words, slots, firstFree: dictionary.first_free },
    description: slotTexts[language].description(paging.offset, paging.offset + slots.length - 1),
    view: (picture) =>
      card(
        'plain',
        text(nameLine(i18n, dictionary), sizeLine(i18n, dictionary)),
        picture,
        text(...lines, small(isFull ? dicoTexts[language].full : slotTexts[language].firstFree(dictionary.first_free))),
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
