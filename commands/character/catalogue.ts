// The subcommands of /gestion that change what the shop sells: the whole catalogue as a file, or one item at a time.

import type { Attachment as Upload } from 'discord.js';
import * as z from 'zod';
import type { CatalogueFault } from '../../src/character/catalogue-file.ts';
import {
  putItem,
  readCatalogueFile,
  removeItem,
  replaceCatalogue,
  writeCatalogue,
  type Clash,
  type ClashFinder,
} from '../../src/character/catalogue.ts';
import {
  CAPTION_LIMIT,
  DEFAULT_CATALOGUE,
  EFFECT_KINDS,
  EFFECT_LIMITS,
  ITEM_NAME_LIMIT,
  itemKey,
  PRICE_LIMIT,
  type Item,
  type ItemDraft,
  type ItemFault,
} from '../../src/character/items.ts';
import type { Context } from '../../src/core/db/store.ts';
import { download } from '../../src/core/discord/attachments.ts';
import { named, subcommand, type Subcommand } from '../../src/core/discord/command.ts';
import { small } from '../../src/core/discord/markdown.ts';
import { canAttachFiles, economyOf, type Request } from '../../src/core/discord/request.ts';
import { ID, route } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  LABEL_LIMIT,
  refusal,
  text,
  withFiles,
  type Button,
  type OutgoingFile,
  type View,
} from '../../src/core/discord/view.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import type { Logger } from '../../src/core/log.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { isReward } from '../../src/rewards/rules.ts';
import { removeReward } from '../../src/rewards/service.ts';
import { loadRewards } from '../../src/rewards/store.ts';
import { lineReport, logReaderFailure, noticeLines, unreadView } from '../dictionary/file-report.ts';
import { rewardManagerTexts } from '../rewards/texts.ts';
import { rewardView } from '../rewards/views.ts';
import { choiceView, editor } from './choice.ts';
import {
  briefItemName,
  byPosition,
  catalogueIn,
  effectText,
  itemName,
  itemNamed,
  nameChoices,
  onSale,
  pickExactly,
  priceTag,
  translatedItem,
  translationsOf,
  wareChoices,
  waresIn,
} from './items.ts';
import { itemTexts, managerTexts } from './texts.ts';

// What a manager is told about the items that they typed

const ITEMS_NAMED = 10;

export function itemFaultText(language: Language, fault: ItemFault | CatalogueFault): string {
  const t = managerTexts[language];
  switch (fault.cause) {
    case 'effectOutOfBounds': {
      const effect = itemTexts[language].effects[fault.effect];
      return t.outOfBounds(effect(1), effect(EFFECT_LIMITS[fault.effect]));
    }
    case 'duplicate':
      return t.duplicate(fault.firstLine);
    case 'missingColumn':
      return t.missingColumn(t.columns[fault.column]);
    case 'tooManyItems':
      return t.tooManyItems(fault.count);
    default:
      return t.faults[fault.cause];
  }
}

/** Warns about items whose effect text was not recognised, in case the manager meant it to work in duels. */
function unknownEffectLines(language: Language, items: readonly Item[]): string[] {
  const t = managerTexts[language];
  const names = items.filter(({ caption, effect }) => caption && !effect).map((item) => briefItemName(language, item));
  if (names.length === 0) return [];
  const others = names.length - ITEMS_NAMED;
  const listed = names.slice(0, ITEMS_NAMED).join(', ') + (others > 0 ? ` (+${others})` : '');
  const examples = EFFECT_KINDS.map((kind) => effectText(language, { kind, amount: kind === 'dodge' ? 10 : 2 }));
  return [t.decorations(listed), small(t.knownEffects(examples.join(', ')))];
}

/** A member may type a built-in item's name in any language, so none of its translations may be a reward's name. */
function clashesIn(request: Request): ClashFinder {
  return async (db, items) => {
    const rewards = await loadRewards(db, economyOf(request).id);
    return items.flatMap((item) => {
      const [reward] = translationsOf(item).flatMap(({ name }) => itemNamed(rewards, name) ?? []);
      return reward ? { item, reward } : [];
    });
  };
}

function clashesView({ language, link }: Request, clashes: readonly Clash[]): View {
  const t = rewardManagerTexts[language];
  const lines = clashes
    .slice(0, ITEMS_NAMED)
    .map(({ item, reward }) => t.clash(briefItemName(language, item), briefItemName(language, reward)));
  return refusal(t.catalogueClash(link), ...lines, clashes.length > lines.length && '…');
}

// The whole catalogue. Replacing it attaches the old one to the answer. That file is the only backup, so nothing is
// replaced where the bot may not attach files.

function catalogueFile(language: Language, name: string, items: readonly Item[]): OutgoingFile {
  const { columns } = managerTexts[language];
  const rows = items.map((item) => translatedItem(language, item));
  return { name, bytes: writeCatalogue(rows, [columns.name, columns.price, columns.weight, columns.effect]) };
}

/** Exports are translated, so a row with a built-in item's name in any language is linked back to that item. */
function untranslated(drafts: readonly ItemDraft[]): ItemDraft[] {
  return drafts.map((draft) => {
    const original = DEFAULT_CATALOGUE.find((item) => translationsOf(item).some(({ name }) => name === draft.name));
    if (!original) return draft;
    const wordings = translationsOf(original);
    // Skip this if another row uses one of the item's translated names, or both would show under the same name.
    const isNamesake = ({ name }: ItemDraft): boolean => wordings.some((each) => itemKey(each.name) === itemKey(name));
    if (drafts.some((other) => other !== draft && isNamesake(other))) return draft;
    const caption = wordings.some((each) => each.caption === draft.caption) ? original.caption : draft.caption;
    return { ...draft, name: original.name, caption, origin: original.id };
  });
}

function replacedView(language: Language, before: readonly Item[], ...lines: string[]): View {
  const t = managerTexts[language];
  return withFiles(card('good', text(...lines), text(t.previous)), [catalogueFile(language, t.previousName, before)]);
}

async function importCatalogue(log: Logger, request: Request, context: Context, upload: Upload): Promise<View> {
  const { language } = request;
  const t = managerTexts[language];
  const fetched = await download(upload, FILE_BYTES_LIMIT);
  const read = fetched.kind === 'downloaded' ? await readCatalogueFile(upload.name, fetched.bytes) : fetched;
  if (read.kind === 'faulty') {
    const faults = read.faults.map((fault) => ({ line: fault.line, wording: itemFaultText(language, fault) }));
    const { lines, files } = lineReport(request, faults);
    return withFiles(refusal(t.faulty, ...lines), files);
  }
  if (read.kind === 'refused') logReaderFailure(log, read, upload.size);
  if (read.kind !== 'read') return unreadView(request, read);
  const result = await replaceCatalogue(context, economyOf(request), clashesIn(request), untranslated(read.items));
  if (result.kind === 'nameOfReward') return clashesView(request, result.clashes);
  const { before, after } = result;
  const notes = [...unknownEffectLines(language, after), ...noticeLines(request, read.notices)];
  return replacedView(language, before, t.replaced(after.length), ...notes);
}

export const manageCatalogue = (log: Logger): Subcommand => ({
  definition: subcommand(
    ['catalogue', 'Exporte le catalogue de la boutique, ou le remplace'],
    ['catalogue', "Export the shop's catalogue, or replace it"],
  ).addAttachmentOption((option) =>
    named(
      option,
      ['fichier', 'Une ligne Nom;Prix;Poids;Effet par item : CSV, xlsx, ods ou xls'],
      ['file', 'One Name;Price;Weight;Effect line for each item: CSV, xlsx, ods or xls'],
    ),
  ),
  async run(request) {
    const { interaction, respond, language, link } = request;
    const t = managerTexts[language];
    const upload = interaction.options.getAttachment('fichier');
    if (upload) {
      if (!canAttachFiles(interaction)) return respond.refuse(commonTexts[language].cannotAttach);
      return request.inBulk(
        (bulk) => importCatalogue(log, request, bulk, upload),
        (view) => respond.privately(view),
      );
    }
    const items = await catalogueIn(request);
    const view = card('plain', text(t.catalogue(link, items.length)));
    await respond.deliverFiles(withFiles(view, [catalogueFile(language, t.catalogueName, items)]));
  },
});

export const restoreCatalogue: Subcommand = {
  definition: subcommand(
    ['reinitialiser', 'Rétablit le catalogue par défaut'],
    ['restore', 'Restore the default catalogue'],
  ),
  async run(request) {
    const { interaction, context, respond, language } = request;
    if (!canAttachFiles(interaction)) return respond.refuse(commonTexts[language].cannotAttach);
    const result = await replaceCatalogue(context, economyOf(request), clashesIn(request));
    if (result.kind === 'nameOfReward') return respond.privately(clashesView(request, result.clashes));
    return respond.privately(replacedView(language, result.before, managerTexts[language].restored));
  },
};

// One item

function itemView(language: Language, notice: string, item: Item, ...notes: string[]): View {
  return card('good', text(notice), text(`**${itemName(language, item)}**`, priceTag(language, item), ...notes));
}

/** Adds the name and price options, which the item and reward subcommands share. */
export function withNameAndPrice(definition: Subcommand['definition']): Subcommand['definition'] {
  return definition
    .addStringOption((option) =>
      named(option, ['nom', 'Son nom, avec son emoji si tu veux'], ['name', 'Its name, with an emoji if you like'])
        .setRequired(true)
        .setMaxLength(ITEM_NAME_LIMIT)
        .setAutocomplete(true),
    )
    .addIntegerOption((option) =>
      named(option, ['prix', "En pièces d'or"], ['price', 'In gold pieces']).setMinValue(0).setMaxValue(PRICE_LIMIT),
    );
}

const itemEditor = editor({
  routeName: 'gestion-item',
  schema: z.object({
    name: z.string(),
    price: z.string().optional(),
    weight: z.string().optional(),
    effect: z.string().optional(),
  }),
  load: catalogueIn,
  async put(request, typed) {
    const { context, respond, language, link } = request;
    const t = managerTexts[language];
    const pick = (catalogue: readonly Item[]): Item | undefined => itemNamed(catalogue, typed.name);
    const result = await putItem(context, economyOf(request), pick, clashesIn(request), typed);
    if (result.kind === 'nameOfReward') return respond.refuse(rewardManagerTexts[language].nameOfReward(link));
    if (result.kind === 'catalogueFull') return respond.refuse(t.catalogueFull(link));
    if (result.kind === 'fault') {
      const isMissing =
        (result.cause === 'badPrice' && !typed.price) || (result.cause === 'badWeight' && !typed.weight);
      return respond.refuse(isMissing ? t.newItemNeeds(link) : t.itemRefused(itemFaultText(language, result)));
    }
    const notice = result.kind === 'added' ? t.itemAdded : t.itemChanged;
    return respond.inPlace(itemView(language, notice, result.item, ...unknownEffectLines(language, [result.item])));
  },
});

export const manageItem: Subcommand = {
  definition: withNameAndPrice(
    subcommand(
      ['objet', 'Ajoute un item à la boutique, ou en modifie un'],
      ['item', 'Add an item to the shop, or change one'],
    ),
  )
    .addStringOption((option) =>
      named(option, ['poids', 'En kg, comme 6,5'], ['weight', 'In kg, such as 6.5']).setMaxLength(20),
    )
    .addStringOption((option) =>
      named(
        option,
        ['effet', 'Comme Attaque +4 ou Esquive 10 % ; un tiret pour aucun'],
        ['effect', 'Such as Attack +4 or Dodge 10%; a dash for none'],
      ).setMaxLength(CAPTION_LIMIT),
    ),
  async complete(request) {
    const catalogue = await catalogueIn(request);
    return nameChoices(request, catalogue, byPosition(catalogue));
  },
  run(request) {
    const { options } = request.interaction;
    return itemEditor.run(request, {
      name: options.getString('nom', true),
      price: options.getInteger('prix')?.toString(),
      weight: options.getString('poids') ?? undefined,
      effect: options.getString('effet') ?? undefined,
    });
  },
  actions: [itemEditor.action],
};

const removeRoute = route('gestion-remove', { itemId: ID });

async function removeWare(request: Request, ware: Item): Promise<void> {
  const { context, respond, language } = request;
  const t = managerTexts[language];
  if (isReward(ware)) {
    await removeReward(context, economyOf(request), ware);
    return respond.inPlace(rewardView(language, rewardManagerTexts[language].removed, ware));
  }
  const item = await removeItem(context, economyOf(request), ware.id);
  return item ? respond.inPlace(itemView(language, t.itemRemoved, item)) : respond.refuse(t.noSuchItem);
}

export const removeFromShop: Subcommand = {
  definition: subcommand(
    ['retirer', 'Retire un item ou une récompense de la boutique'],
    ['remove', 'Remove an item or a reward from the shop'],
  ).addStringOption((option) =>
    named(option, ['objet', 'Son nom ou son numéro'], ['item', 'Its name or its number'])
      .setRequired(true)
      .setMaxLength(LABEL_LIMIT)
      .setAutocomplete(true),
  ),
  complete: wareChoices,
  async run(request) {
    const { interaction, respond, language } = request;
    const t = managerTexts[language];
    const typed = interaction.options.getString('objet', true);
    const wares = await waresIn(request);
    const picked = pickExactly(language, onSale(wares), typed, byPosition(wares.catalogue));
    if (!('kind' in picked)) return removeWare(request, picked);
    if (picked.kind !== 'ambiguous') return respond.refuse(t.noSuchItem);
    const remove = ({ id }: Item): Button => button(t.choice.remove, removeRoute.id({ itemId: id }), 'danger');
    return respond.privately(choiceView(request, typed, picked.candidates, remove));
  },
  actions: [
    removeRoute.onClick(async (request, { itemId }) => {
      const ware = onSale(await waresIn(request)).find(({ id }) => id === itemId);
      return ware ? removeWare(request, ware) : request.respond.refuse(managerTexts[request.language].choice.outdated);
    }),
  ],
};
