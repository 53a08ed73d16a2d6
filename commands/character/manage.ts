import type { SlashCommandUserOption } from '@discordjs/builders';
import type { Attachment as Upload } from 'discord.js';
import { readCatalogueFile, writeCatalogue, type CatalogueFault } from '../../src/character/catalogue-file.ts';
import {
  loadCatalogue,
  putItem,
  removeItem,
  replaceCatalogue,
  resetCatalogue,
  type CatalogueRefusal,
} from '../../src/character/catalogue.ts';
import {
  CAPTION_LIMIT,
  DEFAULT_CATALOGUE,
  ITEM_NAME_LIMIT,
  PRICE_LIMIT,
  type Item,
} from '../../src/character/items.ts';
import { grantGold, journalOf, type Journal } from '../../src/character/purse.ts';
import type { Character } from '../../src/character/rules.ts';
import { characterNames, findCharacter } from '../../src/character/store.ts';
import type { Context } from '../../src/core/db/store.ts';
import { download } from '../../src/core/discord/attachments.ts';
import { named, subcommand, typedFirst, type Subcommand } from '../../src/core/discord/command.ts';
import { confirmable } from '../../src/core/discord/confirm.ts';
import { bold, escape, nameAndMention, timestamp, withServerEmoji } from '../../src/core/discord/markdown.ts';
import {
  canAttachFiles,
  economyOf,
  personWithId,
  requiredPersonIn,
  type Request,
} from '../../src/core/discord/request.ts';
import { ID, NUMBER, route } from '../../src/core/discord/route.ts';
import {
  card,
  LABEL_LIMIT,
  pager,
  refusal,
  text,
  withFiles,
  type OutgoingFile,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n, Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import type { Logger } from '../../src/core/log.ts';
import { findText, keepText } from '../../src/core/saved-text.ts';
import { FILE_BYTES_LIMIT } from '../../src/files/grid.ts';
import { isReward } from '../../src/rewards/rules.ts';
import { removeReward } from '../../src/rewards/service.ts';
import { GOLD_LIMIT } from '../../src/settings/settings.ts';
import { resetPlayer } from '../../src/war/moves.ts';
import type { GameOptions } from '../../src/war/table.ts';
import { lineReport, logReaderFailure, noticeLines, unreadView } from '../dictionary/file-report.ts';
import { rewardView } from '../rewards/manage.ts';
import { rewardManagerTexts } from '../rewards/texts.ts';
import {
  decorationLines,
  faultText,
  itemName,
  itemNamed,
  itemsMatching,
  pickWare,
  priceTag,
  rewardsIn,
  translated,
  untranslated,
  wareChoices,
  waresIn,
} from './items.ts';
import { characterTexts, managerTexts } from './texts.ts';

// The attached copy is the only way back to a replaced catalogue, so nothing is replaced where Discord might refuse it.

function catalogueFile({ language }: I18n, name: string, items: readonly Item[]): OutgoingFile {
  const { columns } = managerTexts[language];
  const header = [columns.name, columns.price, columns.weight, columns.effect] as const;
  return {
    name,
    bytes: writeCatalogue(
      items.map((item) => translated(language, item)),
      header,
    ),
  };
}

function replacedView(i18n: I18n, before: readonly Item[], ...lines: string[]): View {
  const { previous, previousName } = managerTexts[i18n.language];
  return withFiles(card('good', text(...lines), text(previous)), [catalogueFile(i18n, previousName, before)]);
}

function faultyView(i18n: I18n, faults: readonly CatalogueFault[]): View {
  const worded = faults.map((fault) => ({ line: fault.line, wording: faultText(i18n.language, fault) }));
  const { lines, files } = lineReport(i18n, worded);
  return withFiles(refusal(managerTexts[i18n.language].faulty, ...lines), files);
}

async function replaceWith(log: Logger, request: Request, context: Context, upload: Upload): Promise<View> {
  const { language } = request;
  const fetched = await download(upload, FILE_BYTES_LIMIT);
  const read = fetched.kind === 'downloaded' ? await readCatalogueFile(upload.name, fetched.bytes) : fetched;
  if (read.kind === 'faulty') return faultyView(request, read.faults);
  if (read.kind === 'refused') logReaderFailure(log, read, upload.size);
  if (read.kind !== 'read') return unreadView(request, read);
  const { before, after } = await replaceCatalogue(context, economyOf(request), untranslated(read.items));
  const notes = [...decorationLines(language, after), ...noticeLines(request, read.notices)];
  return replacedView(request, before, managerTexts[language].replaced(after.length), ...notes);
}

export const catalogue = (log: Logger): Subcommand => ({
  definition: subcommand(
    ['catalogue', 'Exporte le catalogue de la boutique, ou le remplace'],
    ['catalogue', "Export the shop's catalogue, or replace it"],
  ).addAttachmentOption((option) =>
    named(
      option,
      ['fichier', 'Une ligne Nom;Prix;Poids;Effet par item'],
      ['file', 'One Name;Price;Weight;Effect line for each item'],
    ),
  ),
  async run(request) {
    const { interaction, context, respond, language, link } = request;
    const upload = interaction.options.getAttachment('fichier');
    if (upload) {
      if (!canAttachFiles(interaction)) return respond.refuse(commonTexts[language].cannotAttach);
      return request.inBulk(
        (bulk) => replaceWith(log, request, bulk, upload),
        (view) => respond.privately(view),
      );
    }
    const items = await loadCatalogue(context.db, economyOf(request));
    const file = catalogueFile(request, managerTexts[language].catalogueName, items);
    await respond.deliverFiles(
      withFiles(card('plain', text(managerTexts[language].catalogue(link, items.length))), [file]),
    );
  },
});

export const restore: Subcommand = {
  definition: subcommand(
    ['reinitialiser', 'Rétablit le catalogue par défaut'],
    ['restore', 'Restore the default catalogue'],
  ),
  async run(request) {
    const { interaction, context, respond, language } = request;
    if (!canAttachFiles(interaction)) return respond.refuse(commonTexts[language].cannotAttach);
    const { before } = await resetCatalogue(context, economyOf(request));
    return respond.privately(replacedView(request, before, managerTexts[language].restored));
  },
};

function refuse({ respond, language, link }: Request, refusal: CatalogueRefusal): Promise<void> {
  if (refusal.kind === 'fault') return respond.refuse(managerTexts[language].itemRefused(faultText(language, refusal)));
  return respond.refuse(
    refusal.kind === 'catalogueFull' ? managerTexts[language].catalogueFull(link) : managerTexts[language].noSuchItem,
  );
}

function confirm({ respond, language }: Request, notice: string, item: Item, ...notes: string[]): Promise<void> {
  return respond.privately(
    card('good', text(notice), text(`**${itemName(language, item)}**`, priceTag(language, item), ...notes)),
  );
}

export const put: Subcommand = {
  definition: subcommand(
    ['objet', 'Ajoute un item à la boutique, ou en modifie un'],
    ['item', 'Add an item to the shop, or change one'],
  )
    .addStringOption((option) =>
      named(option, ['nom', 'Son nom, avec son emoji si tu veux'], ['name', 'Its name, with an emoji if you like'])
        .setRequired(true)
        .setMaxLength(ITEM_NAME_LIMIT)
        .setAutocomplete(true),
    )
    .addIntegerOption((option) =>
      named(option, ['prix', "En pièces d'or"], ['price', 'In gold pieces']).setMinValue(0).setMaxValue(PRICE_LIMIT),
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
    const catalogue = await loadCatalogue(request.context.db, economyOf(request));
    const typed = request.interaction.options.getFocused();
    const names = itemsMatching(request.language, catalogue, typed).map(
      (item) => translated(request.language, item).name,
    );
    return typedFirst(
      typed,
      names.map((name) => ({ name, value: name })),
    );
  },
  async run(request) {
    const { interaction, context, language } = request;
    const { options } = interaction;
    const name = options.getString('nom', true);
    const isRewardOnly =
      itemNamed(await rewardsIn(request), name) &&
      !itemNamed(await loadCatalogue(context.db, economyOf(request)), name);
    if (isRewardOnly) return request.respond.refuse(rewardManagerTexts[language].nameOfReward(request.link));
    const result = await putItem(context, economyOf(request), (catalogue) => itemNamed(catalogue, name), {
      name,
      price: options.getInteger('prix')?.toString(),
      weight: options.getString('poids') ?? undefined,
      effect: options.getString('effet') ?? undefined,
    });
    if (result.kind !== 'catalogueChanged') return refuse(request, result);
    const notice =
      result.after.length > result.before.length
        ? managerTexts[language].itemAdded
        : managerTexts[language].itemChanged;
    return confirm(request, notice, result.item, ...decorationLines(language, [result.item]));
  },
};

export const withdraw: Subcommand = {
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
    const typed = request.interaction.options.getString('objet', true);
    const ware = pickWare(await waresIn(request), typed);
    if (!('kind' in ware) && isReward(ware)) {
      await removeReward(request.context, economyOf(request), ware);
      return request.respond.privately(rewardView(request, rewardManagerTexts[request.language].removed, ware));
    }
    const result = await removeItem(request.context, economyOf(request), (catalogue) => {
      const picked = pickWare({ catalogue, rewards: [] }, typed);
      return 'kind' in picked ? undefined : picked;
    });
    return result.kind === 'catalogueChanged'
      ? confirm(request, managerTexts[request.language].itemRemoved, result.item)
      : refuse(request, result);
  },
};

/** `nameId` finds the member's display name again, which a click does not bring. */
const resetRoute = route('gestion-reset', { memberId: ID, nameId: ID });

function memberOption(option: SlashCommandUserOption): SlashCommandUserOption {
  return named(option, ['membre', 'Le membre concerné'], ['member', 'The member in question']).setRequired(true);
}

export const gold: Subcommand = {
  definition: subcommand(
    ['or', "Donne ou retire de l'or à un membre"],
    ['gold', 'Grant gold to a member, or take some'],
  )
    .addUserOption(memberOption)
    .addIntegerOption((option) =>
      named(option, ['montant', 'Négatif pour en retirer'], ['amount', 'Negative to take some'])
        .setRequired(true)
        .setMinValue(-GOLD_LIMIT)
        .setMaxValue(GOLD_LIMIT),
    ),
  async run(request) {
    const { interaction, context, memberId, respond, language } = request;
    const person = requiredPersonIn(interaction, 'membre');
    if (person.isBot) return respond.refuse(characterTexts[language].noBots);
    const amount = interaction.options.getInteger('montant', true);
    const grant = await grantGold(context, economyOf(request), memberId, person, amount);
    if (grant.kind === 'badAmount') return respond.refuse(managerTexts[language].badAmount);
    const { purse } = grant.character;
    if (grant.kind === 'tooPoor') return respond.refuse(managerTexts[language].cannotTake(bold(person.name), purse));
    return respond.privately(
      card(
        'good',
        text(managerTexts[language].granted(bold(person.name), amount), characterTexts[language].purse(purse)),
      ),
    );
  },
};

export function reset(games: GameOptions): Subcommand {
  const resetting = confirmable({
    route: resetRoute,
    question: ({ language }, { name, character }: { name: string; character: Character }) => ({
      lines: [
        managerTexts[language].confirmReset(nameAndMention({ id: character.memberId, name })),
        managerTexts[language].holdings(character.purse, character.bag.length),
      ],
      facts: [character.name, character.force, ...character.bag.map(({ id }) => id)],
    }),
    async run(request, { memberId, nameId }, { isConfirmed, askAgain }) {
      const { context, respond, language, link } = request;
      const name = await findText(context, memberId, nameId);
      if (name === undefined) return respond.refuse(managerTexts[language].confirmationGone(link));
      const member = { id: memberId, name };
      const result = await resetPlayer(
        { ...context, games },
        economyOf(request),
        request.memberId,
        member,
        (character) => isConfirmed({ name, character }),
      );
      if (result.kind === 'noCharacter') return respond.refuse(managerTexts[language].noCharacter(link, bold(name)));
      const { kind, character } = result;
      if (kind === 'unconfirmed') return askAgain({ name, character });
      return respond.inPlace(
        card('good', text(managerTexts[language].reset(bold(name)), characterTexts[language].purse(character.purse))),
      );
    },
  });
  return {
    definition: subcommand(
      ['effacer', "Remet à zéro le personnage d'un membre, après confirmation"],
      ['reset', "Reset a member's character, once you confirm"],
    ).addUserOption(memberOption),
    async run(request) {
      const { interaction, context, respond, language } = request;
      const { id: memberId, name } = requiredPersonIn(interaction, 'membre');
      const character = await findCharacter(context.db, economyOf(request).id, memberId);
      if (!character) return respond.refuse(managerTexts[language].noCharacter(request.link, bold(name)));
      const nameId = await keepText(context, memberId, name);
      return resetting.ask(request, { memberId, nameId }, { name, character });
    },
    actions: [resetting.action],
  };
}

const pageRoute = route('gestion-journal', { memberId: ID, page: NUMBER });

/** The names of the other members on a page, by id. */
type Names = ReadonlyMap<string, string | undefined>;

function lineOf(language: Language, names: Names, movement: Journal['movements'][number]): string {
  const { at, amount, reason, item, otherMemberId: id } = movement;
  const builtIn = DEFAULT_CATALOGUE.find(({ name }) => name === item);
  return [
    `${timestamp(at, 'd')} **${amount > 0 ? '+' : ''}${characterTexts[language].gold(amount)}**`,
    managerTexts[language].reasons[reason],
    builtIn ? itemName(language, builtIn) : item && withServerEmoji(escape(item)),
    id && nameAndMention({ id, name: names.get(id) ?? managerTexts[language].someone }),
  ]
    .filter(Boolean)
    .join(' · ');
}

function journalView({ language }: I18n, { memberId, name, purse }: Character, rows: Journal, names: Names): View {
  return card(
    'plain',
    text(managerTexts[language].journal(nameAndMention({ id: memberId, name })), characterTexts[language].purse(purse)),
    text(...rows.movements.map((movement) => lineOf(language, names, movement))),
    pager(rows, (page) => pageRoute.id({ memberId, page })),
  );
}

/** A manager may have no character, and so no stored name. */
async function namesIn(request: Request, { movements }: Journal): Promise<Names> {
  const ids = [...new Set(movements.flatMap(({ otherMemberId }) => otherMemberId ?? []))];
  const stored = await characterNames(request.context.db, economyOf(request).id, ids);
  const nameOf = async (id: string): Promise<[string, string | undefined]> => [
    id,
    stored.get(id) ?? (await personWithId(request.interaction, id))?.name,
  ];
  return new Map(await Promise.all(ids.map(nameOf)));
}

/** A click does not bring the member's name. */
async function showPage(request: Request, memberId: string, wanted: number, name?: string): Promise<void> {
  const { interaction, context, respond, language } = request;
  const economyId = economyOf(request).id;
  const character = await findCharacter(context.db, economyId, memberId);
  if (!character) {
    const known = name ?? (await personWithId(interaction, memberId))?.name;
    return respond.refuse(
      managerTexts[language].noCharacter(request.link, bold(known ?? managerTexts[language].someone)),
    );
  }
  const rows = await journalOf(context.db, economyId, memberId, wanted);
  return respond.inPlace(journalView(request, character, rows, await namesIn(request, rows)));
}

export const journal: Subcommand = {
  definition: subcommand(
    ['journal', "Tous les mouvements de la bourse d'un membre"],
    ['ledger', "Every movement of a member's purse"],
  ).addUserOption(memberOption),
  run(request) {
    const { id, name } = requiredPersonIn(request.interaction, 'membre');
    return showPage(request, id, 0, name);
  },
  actions: [pageRoute.onClick((request, { memberId, page }) => showPage(request, memberId, page))],
};
