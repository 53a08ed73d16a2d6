import { randomBytes } from 'node:crypto';
import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import {
  ButtonStyle,
  ComponentType,
  TextInputStyle,
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIComponentInMessageActionRow,
  type APIContainerComponent,
  type APISectionComponent,
  type APISelectMenuOption,
  type APISeparatorComponent,
  type APITextDisplayComponent,
  type LocalizationMap,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import type { Paging } from '../db/queries.ts';
import { shorten } from '../text.ts';

// Messages are plain Components V2 data: the builders would copy and check them on every click, yet miss the limits.

export interface OutgoingFile {
  /** Plain ASCII, or Discord renames it and the component that shows it dangles. */
  readonly name: string;
  readonly bytes: Buffer;
}

export interface View {
  readonly container: APIContainerComponent;
  readonly files?: readonly OutgoingFile[];
  /** The only members whom the message may notify. */
  readonly notifies?: readonly string[];
}

const TONES = { plain: 0xc8963e, good: 0x3ba55d, bad: 0xed4245, quiet: 0x80848e } as const;
export type Tone = keyof typeof TONES;

/** A part that is `false` or absent is left out, so that a view reads as a list. */
export type Maybe<Value> = Value | false | undefined;
export type Part = Maybe<APIComponentInContainer>;
export type Button = APIButtonComponentWithCustomId;

function present<Value extends object | string>(values: readonly Maybe<Value>[]): Value[] {
  return values.filter((value): value is Value => Boolean(value));
}

export function card(tone: Tone, ...parts: Part[]): View {
  return { container: { type: ComponentType.Container, accent_color: TONES[tone], components: present(parts) } };
}

export function refusal(...lines: Maybe<string>[]): View {
  return card('bad', text(...lines));
}

export function text(...lines: Maybe<string>[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: present(lines).join('\n') };
}

export function divider(): APISeparatorComponent {
  return { type: ComponentType.Separator };
}

export function section(content: APITextDisplayComponent, accessory: Button): APISectionComponent {
  return { type: ComponentType.Section, components: [content], accessory };
}

export function row(
  ...controls: Maybe<APIComponentInMessageActionRow>[]
): Maybe<APIActionRowComponent<APIComponentInMessageActionRow>> {
  const components = present(controls);
  return components.length > 0 && { type: ComponentType.ActionRow, components };
}

const STYLES = {
  primary: ButtonStyle.Primary,
  secondary: ButtonStyle.Secondary,
  success: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

export function button(label: string, id: string, style: keyof typeof STYLES = 'secondary', disabled = false): Button {
  return { type: ComponentType.Button, label, custom_id: id, style: STYLES[style], disabled };
}

/** A drop-down list on a row of its own; nothing when it would be empty. */
export function menu(id: string, placeholder: string, options: readonly APISelectMenuOption[]): Part {
  const fitted = options.map((option) => ({ ...option, label: shorten(option.label, 100) }));
  return fitted.length > 0 && row({ type: ComponentType.StringSelect, custom_id: id, placeholder, options: fitted });
}

export function picture({ name }: OutgoingFile, description: string): Part {
  return { type: ComponentType.MediaGallery, items: [{ media: { url: `attachment://${name}` }, description }] };
}

export function extended(view: View, parts: readonly APIComponentInContainer[]): View {
  return { ...view, container: { ...view.container, components: [...view.container.components, ...parts] } };
}

/** The view with these files to download under it. */
export function withFiles(view: View, files: readonly OutgoingFile[]): View {
  const downloads = files.map(({ name }): APIComponentInContainer => ({
    type: ComponentType.File,
    file: { url: `attachment://${name}` },
  }));
  return { ...extended(view, downloads), files: [...(view.files ?? []), ...files] };
}

function without(view: View, type: ComponentType.MediaGallery | ComponentType.File): View {
  const components = view.container.components.filter((part) => part.type !== type);
  if (components.length === view.container.components.length) return view;
  const shown = JSON.stringify(components);
  const files = view.files?.filter(({ name }) => shown.includes(`"attachment://${name}"`));
  return { ...view, container: { ...view.container, components }, files };
}

/** The same view if it has none. Its text says all that they do. */
export function withoutPictures(view: View): View {
  return without(view, ComponentType.MediaGallery);
}

/** The same view if it has none. */
export function withoutDownloads(view: View): View {
  return without(view, ComponentType.File);
}

/** Buttons to turn pages; nothing when there is only one. `idFor` gives the id of the button that opens a page. */
export function pager({ page, pages }: Paging, idFor: (page: number) => string): Part {
  // Two buttons may lead to one page, and ids must differ: routes ignore what follows the #.
  const turn = (label: string, target: number, mark: string): Button =>
    button(
      label,
      `${idFor(Math.max(0, target))}#${mark}`,
      'secondary',
      target === page || target < 0 || target >= pages,
    );
  if (pages === 1) return undefined;
  return row(
    pages > 2 && turn('◀◀', 0, 'first'),
    turn('◀', page - 1, 'previous'),
    turn(`${page + 1} / ${pages}`, page, 'here'),
    turn('▶', page + 1, 'next'),
    pages > 2 && turn('▶▶', pages - 1, 'last'),
  );
}

/** Discord sometimes sends a suggestion's label in place of its value, so an option must be long enough for it. */
export const LABEL_LIMIT = 100;

export interface Choice<Value = string> {
  readonly name: string;
  readonly value: Value;
  readonly name_localizations?: LocalizationMap;
}

interface Field {
  readonly id: string;
  readonly label: string;
  readonly maxLength: number;
  readonly value?: string;
  readonly hint?: string;
  readonly multiline?: boolean;
}

/** Phones show what they first saw under a form's id, so each opening has its own: routes ignore what follows the #. */
export function form(id: string, title: string, ...fields: Field[]): ModalBuilder {
  const unique = `${id}#${randomBytes(6).toString('hex')}`;
  return new ModalBuilder().setCustomId(unique).setTitle(title).addLabelComponents(fields.map(labelled));
}

function labelled({ id, label, maxLength, value, hint, multiline }: Field): LabelBuilder {
  const style = multiline ? TextInputStyle.Paragraph : TextInputStyle.Short;
  const input = new TextInputBuilder().setCustomId(id).setStyle(style).setMaxLength(maxLength);
  if (value) input.setValue(value);
  const built = new LabelBuilder().setLabel(label).setTextInputComponent(input);
  return hint ? built.setDescription(hint) : built;
}

/** What was typed in a field. A missing field reads as empty, which every rule refuses by name. */
export function typedIn({ fields }: ModalSubmitInteraction, id: string): string {
  const field = fields.fields.get(id);
  return field?.type === ComponentType.TextInput ? field.value : '';
}

/** What was chosen in a drop-down list. Anything else reads as empty, which names no record. */
export function chosenIn(interaction: MessageComponentInteraction): string {
  const [value = ''] = interaction.isStringSelectMenu() ? interaction.values : [];
  return /^[\w:-]+$/.test(value) ? value : '';
}
