// A manager's command acts only on an exact name. Given a part of one, it shows what fits and asks with buttons.
// /gestion objet, recompense and retirer share this question.

import type * as z from 'zod';
import type { Item } from '../../src/character/items.ts';
import { parseStoredJson } from '../../src/core/db/queries.ts';
import { keepAction } from '../../src/core/discord/confirm.ts';
import { bold, small } from '../../src/core/discord/markdown.ts';
import type { Request } from '../../src/core/discord/request.ts';
import { ID, route, type Action } from '../../src/core/discord/route.ts';
import { button, card, row, section, text, type Button, type Maybe, type View } from '../../src/core/discord/view.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { findPrivateText, savePrivateText } from '../../src/core/saved-text.ts';
import { shorten, tidyLine } from '../../src/core/text.ts';
import { isReward } from '../../src/rewards/rules.ts';
import { rewardTag } from '../rewards/views.ts';
import { fittingAsRead, itemName, itemNamed, matchItem, onSale, priceTag, waresIn } from './items.ts';
import { managerTexts } from './texts.ts';

/** Discord allows 40 components in a message, and each candidate uses three. */
const CANDIDATES_SHOWN = 9;
/** Leaves room for the verb in a button's label. */
const NAME_ROOM = 60;

export function choiceView(
  { language }: Request,
  typed: string,
  candidates: readonly Item[],
  buttonFor: (candidate: Item) => Maybe<Button>,
  create?: Maybe<Button>,
): View {
  const t = managerTexts[language].choice;
  const others = candidates.length - CANDIDATES_SHOWN;
  const sections = candidates.slice(0, CANDIDATES_SHOWN).map((each) => {
    const tag = isReward(each) ? rewardTag(language, each) : priceTag(language, each);
    const [content, accessory] = [text(`**${itemName(language, each)}**`, tag), buttonFor(each)];
    return accessory ? section(content, accessory) : content;
  });
  return card(
    'plain',
    text(t.title(bold(tidyLine(typed)))),
    ...sections,
    others > 0 && text(small(t.others(others))),
    row(create),
    row(button(commonTexts[language].doNothing, keepAction.name)),
  );
}

// A command's options, kept for the buttons of its question

/** Returns the id for a button to carry. Each text is tidied first, because tidying the JSON could break an escape. */
export function saveOptions({ context, memberId }: Request, options: object): Promise<string> {
  const json = JSON.stringify(options, (_key, value: unknown) => (typeof value === 'string' ? tidyLine(value) : value));
  return savePrivateText(context, memberId, json);
}

/** Calls `use` with the options that were saved, or says that they have expired. */
export async function withSavedOptions<Options>(
  { context, memberId, respond, language }: Request,
  schema: z.ZodType<Options>,
  id: string,
  use: (options: Options) => Promise<void>,
): Promise<void> {
  const { data } = schema.safeParse(parseStoredJson((await findPrivateText(context, memberId, id)) ?? ''));
  return data ? use(data) : respond.refuse(managerTexts[language].choice.expired);
}

// Adding or changing

/** In a button, in place of an item's id. */
const NEW = 'new';

interface Editing<Options> {
  readonly routeName: string;
  readonly schema: z.ZodType<Options>;
  /** The items, or the rewards, that the command can change. */
  readonly load: (request: Request) => Promise<readonly Item[]>;
  /** Changes the one that has exactly this name, or else adds one. */
  readonly put: (request: Request, options: Options) => Promise<void>;
}

interface Editor<Options> {
  run(request: Request, options: Options): Promise<void>;
  /** To list among the command's actions. */
  readonly action: Action;
}

/** Calls `put` at once for an exact name, or for one that fits nothing. Otherwise the manager chooses first. */
export function editor<Options extends { name: string }>({
  routeName,
  schema,
  load,
  put,
}: Editing<Options>): Editor<Options> {
  const chosen = route(routeName, { optionsId: ID, itemId: ID });
  return {
    async run(request, options) {
      const { respond, language } = request;
      const { name } = options;
      const t = managerTexts[language].choice;
      const own = await load(request);
      const isOwn = (item: Item): boolean => own.some(({ id }) => id === item.id);
      // A new name that is part of any ware's would capture what members type for that ware, so it is questioned too.
      const all = itemNamed(own, name) ? own : onSale(await waresIn(request));
      const { candidates, isExact } = matchItem(all, name);
      if (candidates.length === (isExact ? 1 : 0)) return put(request, options);
      const optionsId = await saveOptions(request, options);
      const change = (item: Item): Maybe<Button> =>
        isOwn(item) && button(t.change, chosen.id({ optionsId, itemId: item.id }), 'primary');
      const create = button(t.create(shorten(tidyLine(name), NAME_ROOM)), chosen.id({ optionsId, itemId: NEW }));
      const shown = isExact ? candidates : fittingAsRead(language, candidates, name);
      return respond.privately(choiceView(request, name, shown, change, !isExact && create));
    },
    action: chosen.onClick((request, { optionsId, itemId }) =>
      withSavedOptions(request, schema, optionsId, async (options) => {
        const all = await load(request);
        if (itemId === NEW && !itemNamed(all, options.name)) return put(request, options);
        const item = all.find(({ id }) => id === itemId);
        if (item) return put(request, { ...options, name: item.name });
        return request.respond.refuse(managerTexts[request.language].choice.outdated);
      }),
    ),
  };
}
