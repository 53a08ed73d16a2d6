// The commands that only read a dictionary: /dico liste, chercher, contient, hachage and cases.

import * as z from 'zod';
import { pagingOf } from '../../src/core/db/queries.ts';
import { choice, named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { escapeCut, small } from '../../src/core/discord/markdown.ts';
import type { Request, SlashRequest } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import { card, pager, text, type View } from '../../src/core/discord/view.ts';
import { findPrivateText, savePrivateText } from '../../src/core/saved-text.ts';
import { chaptersOf, type Chapter } from '../../src/dictionary/chapters.ts';
import { KEY_LIMIT, POWER_LIMIT } from '../../src/dictionary/limits.ts';
import { capacityOf, type Dictionary, type StoredEntry } from '../../src/dictionary/rules.ts';
import {
  excerptAround,
  listEntries,
  searchEntries,
  SORTS,
  type SearchResults,
  type Sort,
} from '../../src/dictionary/search.ts';
import { entriesAt, findEntry } from '../../src/dictionary/store.ts';
import { paintView, type Painting } from '../pictures.ts';
import { completeKeys, currentDictionary, keyOption, onDictionaryClick, withReadableList } from './access.ts';
import { chapterChoices, chapterOption, withChapter } from './chapters.ts';
import { elsewhereLine, missingWordButtons, otherLists } from './lookup.ts';
import { dicoTexts } from './texts.ts';
import {
  chapterLine,
  entryMenu,
  EXCERPT_ROOM,
  keyText,
  LISTING_ROOM,
  listingLines,
  nameLine,
  refuseDico,
  sizeLine,
} from './views.ts';

// /dico liste

const EVERY_CHAPTER = 'all';
const listRoute = route('dico-list', { dictionaryId: ID, chapterId: ID, sort: z.enum(SORTS), page: NUMBER });

export const listCommand: Subcommand = {
  definition: subcommand(['liste', 'Liste tous tes mots'], ['list', 'List all your words'])
    .addStringOption((option) =>
      named(option, ['tri', "L'ordre de la liste"], ['sort', 'The order of the list']).addChoices(
        choice('cases', 'comme dans le dico', 'as in the dictionary'),
        choice('alphabetique', 'alphabétique', 'alphabetical'),
      ),
    )
    .addStringOption(chapterOption()),
  complete: async (request) => chapterChoices(request, await currentDictionary(request)),
  async run(request) {
    const sort = request.interaction.options.getString('tri') === 'alphabetique' ? 'alphabet' : 'slots';
    const dictionary = await currentDictionary(request);
    return withChapter(request, dictionary, (chapter) => showEntries(request, dictionary, sort, 0, chapter));
  },
  actions: [
    onDictionaryClick(listRoute, async (request, dictionary, { chapterId, sort, page }) => {
      if (chapterId === EVERY_CHAPTER) return showEntries(request, dictionary, sort, page);
      const chapter = (await chaptersOf(request.context.db, dictionary)).find(({ id }) => id === chapterId);
      if (!chapter) return refuseDico(request, { kind: 'chapterGone' });
      return showEntries(request, dictionary, sort, page, chapter);
    }),
  ],
};

async function showEntries(
  request: Request,
  dictionary: Dictionary,
  sort: Sort,
  wanted: number,
  chapter?: Chapter,
): Promise<void> {
  const t = dicoTexts[request.language];
  const listing = await listEntries(request.context.db, dictionary, sort, wanted, chapter);
  const heading = [nameLine(request, dictionary), chapterLine(chapter?.name)];
  const footer =
    dictionary.size === 0
      ? `${t.addHint(request.link)} ${t.followedHint(request.link)}`
      : t.entries((chapter ?? dictionary).size);
  const lines = text(...heading, 'DEBUT', ...listingLines(listing.entries), 'FIN', small(footer));
  const ids = { dictionaryId: dictionary.id, chapterId: chapter?.id ?? EVERY_CHAPTER, sort };
  const pages = pager(listing, (page) => listRoute.id({ ...ids, page }));
  return request.respond.inPlace(card('plain', lines, pages));
}

// /dico chercher

const searchRoute = route('dico-search', { dictionaryId: ID, textId: ID, page: NUMBER });

export const searchCommand: Subcommand = {
  definition: subcommand(
    ['chercher', 'Cherche dans les mots, les traductions et les notes'],
    ['search', 'Search the words, the translations and the notes'],
  ).addStringOption((option) =>
    named(
      option,
      ['texte', 'Un mot ou un bout de mot, avec ou sans accents'],
      ['text', 'A word or part of one, with or without accents'],
    )
      .setRequired(true)
      .setMaxLength(KEY_LIMIT),
  ),
  async run(request) {
    const wanted = request.interaction.options.getString('texte', true);
    const open = await currentDictionary(request);
    let others: Dictionary[] = [];
    const loadOthers = async (): Promise<Dictionary[]> => (others = await otherLists(request, open));
    const results = await searchEntries(request.context.db, open, wanted, 0, loadOthers);
    if (results.total > 0) {
      const heading = results.dictionary === open ? undefined : elsewhereLine(request);
      return request.respond.privately(await resultsView(request, results, { wanted }, heading));
    }
    const said = text(
      nameLine(request, open),
      dicoTexts[request.language].noResult(keyText(wanted), others.length > 0),
    );
    return request.respond.privately(card('quiet', said, await missingWordButtons(request, open, wanted)));
  },
  actions: [
    searchRoute.onClick(async (request, { dictionaryId, textId, page }) => {
      const wanted = await findPrivateText(request.context, request.memberId, textId);
      if (wanted === undefined) return request.respond.refuse(dicoTexts[request.language].searchGone(request.link));
      return withReadableList(request, dictionaryId, ({ dictionary }) =>
        showSearchResults(request, dictionary, { wanted, page, textId }),
      );
    }),
  ],
};

/** A button's id cannot hold the searched words, so they are saved under a `textId` when there are pages to turn. */
type SearchQuery = { readonly wanted: string; readonly page?: number; readonly textId?: string };

/** Searches this one list, and no other. */
export async function showSearchResults(request: Request, dictionary: Dictionary, query: SearchQuery): Promise<void> {
  const results = await searchEntries(request.context.db, dictionary, query.wanted, query.page ?? 0);
  const view = await resultsView(request, results, query);
  // A new search gets a new message, because it may start from a list's card, which must not be overwritten.
  return query.textId ? request.respond.inPlace(view) : request.respond.privately(view);
}

async function resultsView(
  request: Request,
  results: SearchResults,
  query: SearchQuery,
  heading?: string,
): Promise<View> {
  const { context, memberId, language } = request;
  const t = dicoTexts[language];
  const { dictionary } = results;
  const { wanted } = query;
  if (results.total === 0) return card('quiet', text(nameLine(request, dictionary), t.noResult(keyText(wanted))));

  const textId = results.pages > 1 && (query.textId ?? (await savePrivateText(context, memberId, wanted)));
  const excerpts = results.entries.map(({ key, value }) => ({ key, value: excerptAround(value, wanted) }));
  const notes = results.entries.map(({ slot, note }) =>
    results.byNote.has(slot) ? `> ${escapeCut(excerptAround(note, wanted), EXCERPT_ROOM)}` : '',
  );
  const lines = listingLines(excerpts, LISTING_ROOM - [heading, ...notes].join('\n').length);
  return card(
    'plain',
    text(heading, nameLine(request, dictionary), t.results(results.total, keyText(wanted))),
    text(...lines.flatMap((line, at) => [line, notes[at]])),
    entryMenu(request, dictionary, results.entries),
    textId !== false && pager(results, (page) => searchRoute.id({ dictionaryId: dictionary.id, textId, page })),
  );
}

// /dico contient and /dico hachage, which answer about a key without showing its value

export const containsCommand: Subcommand = {
  definition: subcommand(
    ['contient', 'Dit si un mot est dans ton dico'],
    ['contains', 'Tell whether a word is in your dictionary'],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run(request) {
    const t = dicoTexts[request.language];
    return answerAboutKey(request, (key, entry) => (entry ? t.contains(key) : t.lacks(key)));
  },
};

export const hashCommand: Subcommand = {
  definition: subcommand(
    ['hachage', "Donne la case d'une clé, ou -1 si elle est absente"],
    ['hash', "Give a key's slot, or -1 if it is absent"],
  ).addStringOption(keyOption),
  complete: completeKeys,
  run: (request) =>
    answerAboutKey(request, (key, entry) => `${key}\n${dicoTexts[request.language].slot(entry?.slot ?? -1)}`),
};

async function answerAboutKey(request: SlashRequest, say: (key: string, entry?: StoredEntry) => string): Promise<void> {
  const typed = request.interaction.options.getString('cle', true);
  const dictionary = await currentDictionary(request);
  const entry = await findEntry(request.context.db, dictionary, typed);
  const line = say(keyText(entry?.key ?? typed), entry);
  return request.respond.privately(card(entry ? 'plain' : 'quiet', text(nameLine(request, dictionary), line)));
}

// /dico cases

/** A dictionary of 2 ** 3 slots, the size used to teach arrays, fits on one page. */
const SLOTS_PER_PAGE = 8;
const SLOT_VALUE_ROOM = 60;

const slotsRoute = route('dico-slots', { dictionaryId: ID, page: NUMBER });

export function slotsCommand(painting: Painting): Subcommand {
  return {
    definition: subcommand(
      ['cases', 'Dessine le tableau des clés et celui des valeurs, case par case'],
      ['slots', 'Draw the array of keys and the array of values, slot by slot'],
    ).addIntegerOption((option) =>
      named(option, ['case', 'La case à montrer, 0 par défaut'], ['slot', 'The slot to show, 0 by default'])
        .setMinValue(0)
        .setMaxValue(2 ** POWER_LIMIT - 1),
    ),
    async run(request) {
      const slot = Math.max(0, request.interaction.options.getInteger('case') ?? 0);
      return showSlots(painting, request, await currentDictionary(request), Math.floor(slot / SLOTS_PER_PAGE));
    },
    actions: [
      onDictionaryClick(slotsRoute, (request, dictionary, { page }) => showSlots(painting, request, dictionary, page)),
    ],
  };
}

async function showSlots(painting: Painting, request: Request, dictionary: Dictionary, wanted: number): Promise<void> {
  const { slots: t, full } = dicoTexts[request.language];
  const capacity = capacityOf(dictionary);
  const paging = pagingOf(capacity, SLOTS_PER_PAGE, wanted);
  const numbers = Array.from({ length: Math.min(SLOTS_PER_PAGE, capacity) }, (_, line) => paging.offset + line);
  const entries = await entriesAt(request.context.db, dictionary, numbers);
  const slots = numbers.map((slot) => ({ slot, entry: entries.find((each) => each.slot === slot) }));
  const lines = slots.map(({ slot, entry }) =>
    entry
      ? `\`${slot}\` ${keyText(entry.key)} : ${escapeCut(entry.value, SLOT_VALUE_ROOM)}`
      : `\`${slot}\` *${t.words.free}*`,
  );
  const view = await paintView(painting, {
    picture: { kind: 'slots', words: t.words, slots, firstFree: dictionary.first_free },
    description: t.description(paging.offset, paging.offset + slots.length - 1),
    view: (picture) =>
      card(
        'plain',
        text(nameLine(request, dictionary), sizeLine(request, dictionary)),
        picture,
        text(...lines, small(dictionary.size >= capacity ? full : t.firstFree(dictionary.first_free))),
        pager(paging, (page) => slotsRoute.id({ dictionaryId: dictionary.id, page })),
      ),
  });
  return request.respond.inPlace(view);
}
