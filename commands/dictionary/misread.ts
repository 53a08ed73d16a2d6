// « Mal lu ? »: the panel in which a member tries other ways to read their imported file, then applies one.
// src/dictionary/uploads.ts keeps the file in memory, and it is read again at each press.

import type { APISelectMenuOption } from 'discord.js';
import * as z from 'zod';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/core/discord/request.ts';
import { route, type Action } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  form,
  formFieldValue,
  menu,
  row,
  selectedValues,
  text,
  type Button,
  type Maybe,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { GROUP_COLUMN, OFFERED_SEPARATORS, type ReadOptions } from '../../src/dictionary/files/reading.ts';
import { addChoice, previewOf, type ReadingPreview, type Upload } from '../../src/dictionary/uploads.ts';
import { ENCODINGS, type Encoding } from '../../src/files/grid.ts';
import type { Dependencies } from '../feature.ts';
import { explainUnread } from './file-report.ts';
import { detailLines, doubtLine, misreadRoute } from './import-report.ts';
import {
  importAgain,
  readAgain,
  READING_IDS,
  refuseExpiredUpload,
  type ReadingIds,
  type SendAnswer,
} from './importer.ts';
import { misreadTexts, transferTexts } from './texts.ts';
import { listingLines } from './views.ts';

const MENUS = ['sheet', 'keyColumn', 'valueColumns', 'noteColumns', 'chapterColumn', 'separator', 'encoding'] as const;
const TOGGLES = ['header', 'twoLines', 'continuation', 'html', 'dashes'] as const;
type MenuName = (typeof MENUS)[number];

/** The menus in which several rows can be picked, and how many at least. */
const LEAST_PICKED: Partial<Record<MenuName, number>> = { valueColumns: 1, noteColumns: 0 };
const MENU_ROWS = 25;
/** A row's value has room for this many columns. */
const JOINED_LIMIT = 15;
const NO_CHAPTER_CHOICE = 'none';

const SEPARATOR_LIMIT = 20;
/** The value of the last row in the menu of separators, which opens a form to type one. */
const CUSTOM_SEPARATOR_CHOICE = 'type';

// Each control names the options that its panel shows, so two open panels do not interfere.
const menuRoute = route('dico-misread-pick', { ...READING_IDS, option: z.enum(MENUS) });
const toggleRoute = route('dico-misread-turn', { ...READING_IDS, option: z.enum(TOGGLES), to: z.enum(['on', 'off']) });
const separatorRoute = route('dico-misread-type', READING_IDS);
const applyRoute = route('dico-misread-apply', READING_IDS);

export function misreadActions(dependencies: Dependencies): Action[] {
  return [
    // The panel opens in a message of its own, so that the report and its « Annuler » stay.
    misreadRoute.onClick((request, { uploadId }) => {
      const upload = dependencies.uploads.find(request.memberId, request.context.now);
      if (upload?.id !== uploadId) return refuseExpiredUpload(request);
      return request.respond.privately(panelView(request, upload, upload.applied));
    }),
    menuRoute.onClick((request, { option, ...ids }) => {
      const values = selectedValues(request.interaction);
      if (values[0] !== CUSTOM_SEPARATOR_CHOICE)
        return tryOptions(dependencies, request, ids, parseMenuValues(option, values));
      const t = misreadTexts[request.language];
      const field = { id: 'separateur', label: t.typeLabel, hint: t.typeHint, maxLength: SEPARATOR_LIMIT };
      return request.respond.openForm(form(separatorRoute.id(ids), t.menus.separator, field));
    }),
    separatorRoute.onSubmit((request, ids) => {
      const separator = formFieldValue(request.interaction, 'separateur').slice(0, 2 * SEPARATOR_LIMIT);
      return tryOptions(dependencies, request, ids, separator === '' ? {} : { separator, twoLines: false });
    }),
    toggleRoute.onClick((request, { option, to, ...ids }) =>
      tryOptions(dependencies, request, ids, { [option]: to === 'on' }),
    ),
    applyRoute.onClick((request, ids) => importAgain(dependencies, request, ids)),
  ];
}

function tryOptions(dependencies: Dependencies, request: Request, ids: ReadingIds, change: ReadOptions): Promise<void> {
  async function work(context: BulkContext): Promise<SendAnswer> {
    const again = await readAgain(dependencies, request, context, ids, change);
    if (!again) return () => refuseExpiredUpload(request);
    const { upload, options, read } = again;
    const tried = { choice: addChoice(upload, options), preview: previewOf(read, options) };
    const warning = read.kind === 'read' ? doubtLine(request, read) : !read.layout && explainUnread(request, read);
    return () => request.respond.inPlace(panelView(request, upload, tried, warning));
  }
  return request.inBulk(work, (send) => send());
}

// The panel

/** The preview varies in height, so it goes above the controls, which then stay in place from one try to the next. */
function panelView(i18n: I18n, upload: Upload, { choice, preview }: Upload['applied'], warning?: Maybe<string>): View {
  const t = misreadTexts[i18n.language];
  const ids = { uploadId: upload.id, choice };
  // With `/dico importer chapitre`, no column gives the chapter.
  const isOffered = (option: MenuName): boolean =>
    upload.applicable.includes(option) && (option !== 'chapterColumn' || !upload.chapter);
  const menus = MENUS.filter(isOffered).map((option) =>
    menu(menuRoute.id({ ...ids, option }), t.menus[option], menuRows(i18n, preview, option), LEAST_PICKED[option]),
  );
  const toggle = (option: (typeof TOGGLES)[number]): Maybe<Button> => {
    const isOn = preview.options[option] === true;
    const id = toggleRoute.id({ ...ids, option, to: isOn ? 'off' : 'on' });
    return upload.applicable.includes(option) && button(`${isOn ? '✅' : '⬜'} ${t.switches[option]}`, id);
  };
  const hasNothingToApply = preview.count === 0 || choice === upload.applied.choice;
  return card(
    'plain',
    text(t.title(preview.count, preview.skippedCount), ...listingLines(preview.entries), warning),
    preview.detailed && text(small(t.detailed), ...detailLines(preview.detailed)),
    divider(),
    ...menus,
    row(toggle('header'), toggle('twoLines')),
    row(toggle('continuation'), toggle('html'), toggle('dashes')),
    row(button(t.apply, applyRoute.id(ids), 'primary', hasNothingToApply)),
    text(small(upload.applied.receipt ? t.replaces : t.imports), small(t.keptUntil(timestamp(upload.expiresAt)))),
  );
}

function menuRows(i18n: I18n, preview: ReadingPreview, option: MenuName): APISelectMenuOption[] {
  if (option === 'separator') return separatorRows(i18n, preview.options);
  if (option === 'sheet') {
    const names = preview.sheets?.slice(0, MENU_ROWS) ?? [];
    return names.map((name, at) => ({
      label: misreadTexts[i18n.language].sheet(name),
      value: String(at),
      default: at === preview.options.sheet,
    }));
  }
  if (option !== 'encoding') return columnRows(i18n, preview, option);
  return Object.entries(ENCODINGS).map(([value, name]) => ({
    label: misreadTexts[i18n.language].encoding(name),
    value,
    default: value === preview.options.encoding,
  }));
}

function separatorRows({ language }: I18n, { separator, twoLines }: ReadOptions): APISelectMenuOption[] {
  const t = misreadTexts[language];
  const current = twoLines ? undefined : separator;
  const rows = OFFERED_SEPARATORS.map((sign, i) => ({
    label: t.separator(sign),
    value: String(i),
    default: sign === current,
  }));
  if (current !== undefined && !OFFERED_SEPARATORS.includes(current))
    rows.push({ label: t.separator(current), value: 'same', default: true });
  return [...rows, { label: t.typeOne, value: CUSTOM_SEPARATOR_CHOICE }];
}

type ColumnMenu = Exclude<MenuName, 'sheet' | 'separator' | 'encoding'>;

/**
 * A row's value is its column. For the key and the value, the other side's columns follow after a colon, so that they
 * stay as shown. Picking one of the other side's columns swaps the two.
 */
function columnRows(
  { language }: I18n,
  { options, columns }: ReadingPreview,
  option: ColumnMenu,
): APISelectMenuOption[] {
  const t = misreadTexts[language];
  const { keyColumn = 0, valueColumns = [1], noteColumns = [], chapterColumn } = options;
  const picked = { keyColumn: [keyColumn], valueColumns, noteColumns, chapterColumn: [chapterColumn] }[option];
  const isSide = option === 'keyColumn' || option === 'valueColumns';
  const otherSide = (index: number): readonly number[] => {
    const others = (option === 'keyColumn' ? valueColumns : [keyColumn]).filter((other) => other !== index);
    return others.length > 0 ? others : option === 'keyColumn' ? [keyColumn] : valueColumns.slice(0, 1);
  };
  const offered = columns.filter(({ index }) =>
    isSide ? index !== GROUP_COLUMN : index !== keyColumn && !valueColumns.includes(index),
  );
  const rows = offered.map(({ index, name, sample }) => ({
    label: t.uses[option](
      index === GROUP_COLUMN ? transferTexts[language].groups : transferTexts[language].column(index + 1, name),
    ),
    description: sample || undefined,
    value: (isSide ? [index, ...otherSide(index).slice(0, JOINED_LIMIT)] : [index]).join(':'),
    default: picked.includes(index),
  }));
  const none = { label: t.noChapter, value: NO_CHAPTER_CHOICE, default: chapterColumn === null };
  return (option === 'chapterColumn' && rows.length > 0 ? [none, ...rows] : rows).slice(0, MENU_ROWS);
}

/** The options that a menu's rows ask for. A value that no menu offers changes nothing. */
function parseMenuValues(option: MenuName, values: readonly string[]): ReadOptions {
  const [value = ''] = values;
  if (option === 'encoding') return isEncoding(value) ? { encoding: value } : {};
  if (option === 'separator') {
    const separator = OFFERED_SEPARATORS.find((_, index) => String(index) === value);
    return separator === undefined ? {} : { separator, twoLines: false };
  }
  const rows = values.filter((each) => /^[\d:]+$/.test(each)).map((each) => each.split(':').map(Number));
  const picked = rows.flatMap((numbers) => numbers.slice(0, 1));
  const otherSide = rows.flatMap((numbers) => numbers.slice(1)).filter((other) => !picked.includes(other));
  if (option === 'noteColumns') return { noteColumns: picked };
  if (option === 'chapterColumn') return { chapterColumn: picked[0] ?? null };
  if (picked.length === 0) return {};
  if (option === 'sheet') return { sheet: picked[0] };
  return option === 'keyColumn'
    ? { keyColumn: picked[0], valueColumns: otherSide }
    : { keyColumn: otherSide[0], valueColumns: picked };
}

function isEncoding(label: string): label is Encoding {
  return Object.hasOwn(ENCODINGS, label);
}
