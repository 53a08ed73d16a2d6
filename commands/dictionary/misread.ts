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
  selectedValue,
  text,
  type Button,
  type Maybe,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { OFFERED_SEPARATORS, type ReadOptions } from '../../src/dictionary/files/reading.ts';
import { addChoice, previewOf, type ReadingPreview, type Upload } from '../../src/dictionary/uploads.ts';
import { ENCODINGS, type Encoding } from '../../src/files/grid.ts';
import type { Dependencies } from '../feature.ts';
import { explainUnread } from './file-report.ts';
import { doubtLine, misreadRoute } from './import-report.ts';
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

const MENUS = ['keyColumn', 'valueColumn', 'separator', 'encoding'] as const;
const TOGGLES = ['header', 'twoLines', 'continuation', 'html'] as const;
type MenuName = (typeof MENUS)[number];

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
