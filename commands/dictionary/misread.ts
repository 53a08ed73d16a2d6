import { ComponentType, type APISelectMenuOption } from 'discord.js';
import { small, timestamp } from '../../src/core/discord/markdown.ts';
import type { BulkContext, Request } from '../../src/core/discord/request.ts';
import type { Action } from '../../src/core/discord/route.ts';
import {
  button,
  card,
  chosenIn,
  divider,
  form,
  menu,
  row,
  text,
  typedIn,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/core/discord/view.ts';
import type { I18n } from '../../src/core/i18n/language.ts';
import { bulkTexts } from '../../src/core/i18n/texts.ts';
import { SEPARATORS } from '../../src/dictionary/files/lines.ts';
import type { Reading, ReadOptions, ReadRefusal } from '../../src/dictionary/files/reading.ts';
import { addChoice, previewOf, type Preview, type Upload } from '../../src/dictionary/uploads.ts';
import { ENCODINGS, type Encoding } from '../../src/files/grid.ts';
import type { Dependencies } from '../feature.ts';
import { changeInBulk } from './access.ts';
import { causeOf } from './file-report.ts';
import {
  doubtLine,
  importedView,
  MENUS,
  misreadRoutes,
  readSource,
  storeReading,
  unusableView,
  withImportButtons,
  type SWITCHES,
} from './import-report.ts';
import { misreadTexts, transferTexts } from './texts.ts';
import { listingLines, refuse } from './views.ts';

type Menu = (typeof MENUS)[number];

/** The value of the menu's last line, which opens a form. */
const TYPE_ONE = 'type';

interface Panel {
  readonly upload: Upload;
  readonly choice: number;
  readonly preview: Preview;
  /** A doubt on this reading, or why it gives nothing. */
  readonly warning?: Maybe<string>;
}

/** Each line names both columns: the other one stays as it is shown, unless the two change places. */
function columnLines({ language }: I18n, { columns, options }: Preview, side: 'key' | 'value'): APISelectMenuOption[] {
  const { keyColumn = 0, valueColumn = 1 } = options;
  const [own, other] = side === 'key' ? [keyColumn, valueColumn] : [valueColumn, keyColumn];
  return columns.map(({ index, name, sample }) => {
    const pair = [index, index === other ? own : other];
    return {
      label: misreadTexts[language][side](transferTexts[language].column(index + 1, name)),
      description: sample || undefined,
      value: (side === 'key' ? pair : pair.toReversed()).join(':'),
      default: index === own,
    };
  });
}

function separatorLines({ language }: I18n, { separator, twoLines }: ReadOptions): APISelectMenuOption[] {
  const misread = misreadTexts[language];
  const inForce = twoLines ? undefined : separator;
  const lineOf = (sign: string, value: string): APISelectMenuOption => ({
    label: misread.separator(sign),
    value,
    default: sign === inForce,
  });
  return [
    ...SEPARATORS.map((sign, index) => lineOf(sign, String(index))),
    ...(inForce === undefined || SEPARATORS.includes(inForce) ? [] : [lineOf(inForce, 'same')]),
    { label: misread.typeOne, value: TYPE_ONE },
  ];
}

function linesOf(i18n: I18n, preview: Preview, option: Menu): APISelectMenuOption[] {
  if (option === 'separator') return separatorLines(i18n, preview.options);
  if (option !== 'encoding') return columnLines(i18n, preview, option === 'keyColumn' ? 'key' : 'value');
  return Object.entries(ENCODINGS).map(([value, name]) => ({
    label: misreadTexts[i18n.language].encoding(name),
    value,
    default: value === preview.options.encoding,
  }));
}

function isEncoding(label: string): label is Encoding {
  return Object.hasOwn(ENCODINGS, label);
}

/** What a menu's line asks for. Nothing, for a value that no menu offers. */
function pickedIn(option: Menu, value: string): ReadOptions {
  if (option === 'encoding') return isEncoding(value) ? { encoding: value } : {};
  if (option === 'separator') {
    const separator = SEPARATORS.find((_, index) => String(index) === value);
    return separator === undefined ? {} : { separator, twoLines: false };
  }
  const [, key, other] = /^(\d{1,9}):(\d{1,9})$/.exec(value) ?? [];
  return key && other ? { keyColumn: Number(key), valueColumn: Number(other) } : {};
}

/** With nothing to choose from, it is disabled and keeps its place. */
function menuFor(i18n: I18n, { upload, choice, preview }: Panel, option: Menu): Part {
  if (!upload.applicable.includes(option)) return false;
  const id = misreadRoutes.pick.id({ uploadId: upload.id, choice, option });
  const placeholder = misreadTexts[i18n.language].menus[option];
  const idle = { custom_id: id, placeholder, options: [{ label: placeholder, value: 'none' }], disabled: true };
  return menu(id, placeholder, linesOf(i18n, preview, option)) || row({ type: ComponentType.StringSelect, ...idle });
}

function switchFor(
  { language }: I18n,
  { upload, choice, preview }: Panel,
  option: (typeof SWITCHES)[number],
): Maybe<Button> {
  const isOn = preview.options[option] === true;
  const id = misreadRoutes.turn.id({ uploadId: upload.id, choice, option, to: isOn ? 'off' : 'on' });
  return (
    upload.applicable.includes(option) && button(`${isOn ? '✅' : '⬜'} ${misreadTexts[language].switches[option]}`, id)
  );
}

/** All that changes height is above the controls, and the text under them lies where a report has its buttons. */
function panelView(i18n: I18n, panel: Panel): View {
  const misread = misreadTexts[i18n.language];
  const { upload, choice, preview, warning } = panel;
  const isIdle = preview.count === 0 || choice === upload.applied.choice;
  return card(
    'plain',
    text(misread.title(preview.count, preview.skippedCount), ...listingLines(preview.entries), warning),
    divider(),
    ...MENUS.map((option) => menuFor(i18n, panel, option)),
    row(switchFor(i18n, panel, 'header'), switchFor(i18n, panel, 'twoLines')),
    row(switchFor(i18n, panel, 'continuation'), switchFor(i18n, panel, 'html')),
    row(button(misread.apply, misreadRoutes.apply.id({ uploadId: upload.id, choice }), 'primary', isIdle)),
    text(
      small(upload.applied.receipt ? misread.replaces : misread.imports),
      small(misread.keptUntil(timestamp(upload.expiresAt))),
    ),
  );
}

// « Mal lu ? »: the panel in which a member tries other ways to read their file, then applies one.

const SEPARATOR_LIMIT = 20;

interface Shown {
  readonly uploadId: string;
  readonly choice: number;
}

interface Rereading {
  readonly upload: Upload;
  readonly options: ReadOptions;
  readonly read: Reading | ReadRefusal;
}

/** Left until the turn in the queue is over. */
type Answer = () => Promise<void>;

function refuseGone({ respond, language, link }: Request): Promise<void> {
  return respond.refuse(misreadTexts[language].gone(link));
}

/** Columns that were picked mean nothing once the lines are cut another way. */
function amended(options: ReadOptions, change: ReadOptions): ReadOptions {
  const { keyColumn: _key, valueColumn: _value, ...others } = options;
  return { ...('separator' in change || 'twoLines' in change ? others : options), ...change };
}

async function reread(
  { uploads, log }: Dependencies,
  { memberId, language }: Request,
  context: BulkContext,
  { uploadId, choice }: Shown,
  change: ReadOptions = {},
): Promise<Rereading | undefined> {
  const upload = uploads.find(memberId, context.now);
  const shown = upload?.choices[choice];
  if (upload?.id !== uploadId || !shown) return undefined;
  context.setStep(bulkTexts[language].steps.reading);
  const options = amended(shown, change);
  return { upload, options, read: await readSource(log, upload, options) };
}

function tryOut(dependencies: Dependencies, request: Request, shown: Shown, change: ReadOptions): Promise<void> {
  async function work(context: BulkContext): Promise<Answer> {
    const rereading = await reread(dependencies, request, context, shown, change);
    if (!rereading) return () => refuseGone(request);
    const { upload, options, read } = rereading;
    const choice = addChoice(upload, options);
    const warning = read.kind === 'read' ? doubtLine(request, read) : !read.layout && causeOf(request, read);
    return () =>
      request.respond.inPlace(panelView(request, { upload, choice, preview: previewOf(read, options), warning }));
  }
  return request.inBulk(work, (answer) => answer());
}

function apply(dependencies: Dependencies, request: Request, shown: Shown): Promise<void> {
  const { respond, language } = request;
  async function work(context: BulkContext): Promise<Answer> {
    const rereading = await reread(dependencies, request, context, shown);
    if (!rereading) return () => refuseGone(request);
    const { upload, options, read } = rereading;
    if (read.kind !== 'read' || read.entries.length === 0) return () => respond.privately(unusableView(request, read));
    context.setStep(bulkTexts[language].steps.saving(read.entries.length));
    const result = await storeReading(request, context, upload, read, upload.applied.receipt);
    if (result.kind !== 'imported') return () => refuse(request, result);
    upload.applied = { choice: shown.choice, preview: previewOf(read, options), receipt: result.receipt };
    const view = withImportButtons(request, importedView(request, read, result), upload.id, result);
    return () => respond.inPlace(view);
  }
  return changeInBulk(request, work, (answer) => answer());
}

export function misreadActions(dependencies: Dependencies): Action[] {
  return [
    // In a message of its own, so that the report and its « Annuler » stay.
    misreadRoutes.open.onClick((request, { uploadId }) => {
      const { context, memberId, respond } = request;
      const upload = dependencies.uploads.find(memberId, context.now);
      if (upload?.id !== uploadId) return refuseGone(request);
      return respond.privately(panelView(request, { upload, ...upload.applied }));
    }),
    misreadRoutes.pick.onClick((request, { option, ...shown }) => {
      const value = chosenIn(request.interaction);
      if (value !== TYPE_ONE) return tryOut(dependencies, request, shown, pickedIn(option, value));
      const { menus, typeLabel, typeHint } = misreadTexts[request.language];
      const field = { id: 'separateur', label: typeLabel, hint: typeHint, maxLength: SEPARATOR_LIMIT };
      return request.respond.openForm(form(misreadRoutes.type.id(shown), menus.separator, field));
    }),
    misreadRoutes.type.onSubmit((request, shown) => {
      const separator = typedIn(request.interaction, 'separateur').slice(0, 2 * SEPARATOR_LIMIT);
      return tryOut(dependencies, request, shown, separator === '' ? {} : { separator, twoLines: false });
    }),
    misreadRoutes.turn.onClick((request, { option, to, ...shown }) =>
      tryOut(dependencies, request, shown, { [option]: to === 'on' }),
    ),
    misreadRoutes.apply.onClick((request, shown) => apply(dependencies, request, shown)),
  ];
}
