import { ComponentType, type APISelectMenuOption } from 'discord.js';
import { SEPARATORS } from '../../src/dictionary/files/lines.ts';
import type { ReadOptions } from '../../src/dictionary/files/options.ts';
import type { Preview, Upload } from '../../src/dictionary/uploads.ts';
import { small, timestamp } from '../../src/discord/markdown.ts';
import {
  button,
  card,
  divider,
  menu,
  row,
  text,
  type Button,
  type Maybe,
  type Part,
  type View,
} from '../../src/discord/view.ts';
import type { I18n } from '../../src/i18n/index.ts';
import { ENCODINGS, type Encoding } from '../../src/spreadsheet/encodings.ts';
import { listingLines } from './lines.ts';
import { MENUS, misreadRoutes, type SWITCHES } from './misread-routes.ts';

type Menu = (typeof MENUS)[number];

/** The value of the menu's last line, which opens a form. */
export const TYPE_ONE = 'type';

export interface Panel {
  readonly upload: Upload;
  readonly choice: number;
  readonly preview: Preview;
  /** A doubt on this reading, or why it gives nothing. */
  readonly warning?: Maybe<string>;
}

/** Each line names both columns: the other one stays as it is shown, unless the two change places. */
function columnLines({ t }: I18n, { columns, options }: Preview, side: 'key' | 'value'): APISelectMenuOption[] {
  const { keyColumn = 0, valueColumn = 1 } = options;
  const [own, other] = side === 'key' ? [keyColumn, valueColumn] : [valueColumn, keyColumn];
  return columns.map(({ index, name, sample }) => {
    const pair = [index, index === other ? own : other];
    return {
      label: t.misread[side](t.transfer.column(index + 1, name)),
      description: sample || undefined,
      value: (side === 'key' ? pair : pair.toReversed()).join(':'),
      default: index === own,
    };
  });
}

function separatorLines({ t: { misread } }: I18n, { separator, twoLines }: ReadOptions): APISelectMenuOption[] {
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
    label: i18n.t.misread.encoding(name),
    value,
    default: value === preview.options.encoding,
  }));
}

function isEncoding(label: string): label is Encoding {
  return Object.hasOwn(ENCODINGS, label);
}

/** What a menu's line asks for. Nothing, for a value that no menu offers. */
export function pickedIn(option: Menu, value: string): ReadOptions {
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
  const placeholder = i18n.t.misread.menus[option];
  const idle = { custom_id: id, placeholder, options: [{ label: placeholder, value: 'none' }], disabled: true };
  return menu(id, placeholder, linesOf(i18n, preview, option)) || row({ type: ComponentType.StringSelect, ...idle });
}

function switchFor({ t }: I18n, { upload, choice, preview }: Panel, option: (typeof SWITCHES)[number]): Maybe<Button> {
  const isOn = preview.options[option] === true;
  const id = misreadRoutes.turn.id({ uploadId: upload.id, choice, option, to: isOn ? 'off' : 'on' });
  return upload.applicable.includes(option) && button(`${isOn ? '✅' : '⬜'} ${t.misread.switches[option]}`, id);
}

/** All that changes height is above the controls, and the text under them lies where a report has its buttons. */
export function panelView(i18n: I18n, panel: Panel): View {
  const { misread } = i18n.t;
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
