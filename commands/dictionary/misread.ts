// « Mal lu ? »: the panel in which a member tries other ways to read their imported file, then applies one.
// src/dictionary/uploads.ts keeps the file in memory, and it is read again at each press.

import type { APISelectMenuOption } from 'discord.js';
import { z } from 'zod';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/core/discord/request.ts';
import { ID, NUMBER, route, type Action } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  divider,
  form,
  formFieldValue,
  menu,
  row,
  selectedValue,
  text,
  type Button,
  type Maybe,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import { OFFERED_SEPARATORS } from '../../src/dictionary/files/lines.ts';
import type { Reading, ReadOptions, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { addChoice, previewOf, type ReadingPreview, type Upload } from '../../src/dictionary/uploads.ts';
import { ENCODINGS, type Encoding } from '../../src/files/grid.ts';
import type { Dependencies } from '../feature.ts';
import { changeInBulk } from './access.ts';
import { explainUnread } from './file-report.ts';
import {
  doubtLine,
  importedView,
  misreadRoute,
  readImport,
  storeReading,
  unusableView,
  withImportButtons,
} from './import-report.ts';
import { misreadTexts, transferTexts } from './texts.ts';
import { listingLines, refuseDico } from './views.ts';

const MENUS = ['keyColumn', 'valueColumn', 'separator', 'encoding'] as const;
const TOGGLES = ['header', 'twoLines', 'continuation', 'html'] as const;
type MenuName = (typeof MENUS)[number];

const SEPARATOR_LIMIT = 20;
/** The value of the last row in the menu of separators, which opens a form to type one. */
const CUSTOM_SEPARATOR_CHOICE = 'type';

// `choice` is the index in `upload.choices` of the options that a panel shows, so two open panels do not interfere.
const PANEL_IDS = { uploadId: ID, choice: NUMBER };
type PanelIds = { readonly uploadId: string; readonly choice: number };

const menuRoute = route('dico-misread-pick', { ...PANEL_IDS, option: z.enum(MENUS) });
const toggleRoute = route('dico-misread-turn', { ...PANEL_IDS, option: z.enum(TOGGLES), to: z.enum(['on', 'off']) });
const separatorRoute = route('dico-misread-type', PANEL_IDS);
const applyRoute = route('dico-misread-apply', PANEL_IDS);

export function misreadActions(dependencies: Dependencies): Action[] {
  return [
    // The panel opens in a message of its own, so that the report and its « Annuler » stay.
    misreadRoute.onClick((request, { uploadId }) => {
      const upload = dependencies.uploads.find(request.memberId, request.context.now);
      if (upload?.id !== uploadId) return refuseExpiredUpload(request);
      return request.respond.privately(panelView(request, upload, upload.applied));
    }),
    menuRoute.onClick((request, { option, ...ids }) => {
      const value = selectedValue(request.interaction);
      if (value !== CUSTOM_SEPARATOR_CHOICE)
        return tryOptions(dependencies, request, ids, parseMenuValue(option, value));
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
    applyRoute.onClick((request, ids) => applyOptions(dependencies, request, ids)),
  ];
}

/** Bulk work returns a function that sends its answer, so that the queue does not wait for Discord. */
type SendAnswer = () => Promise<void>;

function tryOptions(dependencies: Dependencies, request: Request, ids: PanelIds, change: ReadOptions): Promise<void> {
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

function applyOptions(dependencies: Dependencies, request: Request, ids: PanelIds): Promise<void> {
  const { respond, language } = request;
  async function work(context: BulkContext): Promise<SendAnswer> {
    const again = await readAgain(dependencies, request, context, ids);
    if (!again) return () => refuseExpiredUpload(request);
    const { upload, options, read } = again;
    if (read.kind !== 'read' || read.entries.length === 0) return () => respond.privately(unusableView(request, read));
    context.setStep(bulkTexts[language].steps.saving(read.entries.length));
    const result = await storeReading(request, context, upload, read, upload.applied.receipt);
    if (result.kind !== 'imported') return () => refuseDico(request, result);
    upload.applied = { choice: ids.choice, preview: previewOf(read, options), receipt: result.receipt };
    const view = withImportButtons(request, { view: importedView(request, read, result), result, uploadId: upload.id });
    return () => respond.inPlace(view);
  }
  return changeInBulk(request, work, (send) => send());
}

/** Reads the file with the options that the panel showed, and one change. Undefined if the file is no longer kept. */
async function readAgain(
  { uploads, log }: Dependencies,
  { memberId, language }: Request,
  context: BulkContext,
  { uploadId, choice }: PanelIds,
  change: ReadOptions = {},
): Promise<{ upload: Upload; options: ReadOptions; read: Reading | ReadRefusal } | undefined> {
  const upload = uploads.find(memberId, context.now);
  const shown = upload?.choices[choice];
  if (upload?.id !== uploadId || !shown) return undefined;
  context.setStep(bulkTexts[language].steps.reading);
  // Columns that were picked mean nothing once the lines are cut another way.
  const { keyColumn: _key, valueColumn: _value, ...withoutColumns } = shown;
  const options = { ...('separator' in change || 'twoLines' in change ? withoutColumns : shown), ...change };
  return { upload, options, read: await readImport(log, upload, options) };
}

function refuseExpiredUpload({ respond, language, link }: Request): Promise<void> {
  return respond.refuse(misreadTexts[language].gone(link));
}

// The panel

/** The preview varies in height, so it goes above the controls, which then stay in place from one try to the next. */
function panelView(i18n: I18n, upload: Upload, { choice, preview }: Upload['applied'], warning?: Maybe<string>): View {
  const t = misreadTexts[i18n.language];
  const ids = { uploadId: upload.id, choice };
  const menus = MENUS.filter((option) => upload.applicable.includes(option)).map((option) =>
    menu(menuRoute.id({ ...ids, option }), t.menus[option], menuRows(i18n, preview, option)),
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
    divider(),
    ...menus,
    row(toggle('header'), toggle('twoLines')),
    row(toggle('continuation'), toggle('html')),
    row(button(t.apply, applyRoute.id(ids), 'primary', hasNothingToApply)),
    text(small(upload.applied.receipt ? t.replaces : t.imports), small(t.keptUntil(timestamp(upload.expiresAt)))),
  );
}

function menuRows(i18n: I18n, preview: ReadingPreview, option: MenuName): APISelectMenuOption[] {
  if (option === 'separator') return separatorRows(i18n, preview.options);
  if (option !== 'encoding') return columnRows(i18n, preview, option === 'keyColumn' ? 'key' : 'value');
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

/** A row's value is `keyColumn:valueColumn`. Picking the value's column as the key, or the reverse, swaps the two. */
function columnRows({ language }: I18n, preview: ReadingPreview, side: 'key' | 'value'): APISelectMenuOption[] {
  const { keyColumn = 0, valueColumn = 1 } = preview.options;
  const [own, other] = side === 'key' ? [keyColumn, valueColumn] : [valueColumn, keyColumn];
  return preview.columns.map(({ index, name, sample }) => {
    const pair = [index, index === other ? own : other];
    return {
      label: misreadTexts[language][side](transferTexts[language].column(index + 1, name)),
      description: sample || undefined,
      value: (side === 'key' ? pair : pair.toReversed()).join(':'),
      default: index === own,
    };
  });
}

/** The options that a menu's row asks for. A value that no menu offers changes nothing. */
function parseMenuValue(option: MenuName, value: string): ReadOptions {
  if (option === 'encoding') return isEncoding(value) ? { encoding: value } : {};
  if (option === 'separator') {
    const separator = OFFERED_SEPARATORS.find((_, index) => String(index) === value);
    return separator === undefined ? {} : { separator, twoLines: false };
  }
  const [, key, other] = /^(\d{1,9}):(\d{1,9})$/.exec(value) ?? [];
  return key && other ? { keyColumn: Number(key), valueColumn: Number(other) } : {};
}

function isEncoding(label: string): label is Encoding {
  return Object.hasOwn(ENCODINGS, label);
}
