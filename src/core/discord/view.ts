// A view is a message as plain data, built like `card('good', text('Done'), row(button('Again', id)))`. Views use
// Discord's Components V2 objects directly: the builders would copy and validate them on every click, and still miss
// the limits on a whole message. Forms are at the end.

import { randomBytes } from 'node:crypto';
import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import {
  ButtonStyle,
  ComponentType,
  TextInputStyle,
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIButtonComponentWithURL,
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

export interface OutgoingFile {
  /** Must be plain ASCII. Discord renames anything else, and the component that shows the file then breaks. */
  readonly name: string;
  readonly bytes: Buffer;
}

export interface View {
  readonly container: APIContainerComponent;
  readonly files?: readonly OutgoingFile[];
  /** The only members whom the message may ping. By default it pings nobody. */
  readonly notifies?: readonly string[];
}

const TONES = { plain: 0xc8963e, good: 0x3ba55d, bad: 0xed4245, quiet: 0x80848e } as const;
export type Tone = keyof typeof TONES;

/** Anything `false` or undefined is left out of a view, so a part can be written `isOwner && button(…)`. */
export type Maybe<Value> = Value | false | undefined;
export type Part = Maybe<APIComponentInContainer>;
export type Button = APIButtonComponentWithCustomId;

// Parts of a message

/** A whole message: a box with a coloured edge. */
export function card(tone: Tone, ...parts: Part[]): View {
  return { container: { type: ComponentType.Container, accent_color: TONES[tone], components: withoutBlanks(parts) } };
}

export function refusal(...lines: Maybe<string>[]): View {
  return card('bad', text(...lines));
}

/** Lines of markdown. Members' words must go through `escape` first. */
export function text(...lines: Maybe<string>[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: withoutBlanks(lines).join('\n') };
}

export function divider(): APISeparatorComponent {
  return { type: ComponentType.Separator };
}

/** Text with a button beside it. */
export function section(content: APITextDisplayComponent, accessory: Button): APISectionComponent {
  return { type: ComponentType.Section, components: [content], accessory };
}

export function row(
  ...controls: Maybe<APIComponentInMessageActionRow>[]
): Maybe<APIActionRowComponent<APIComponentInMessageActionRow>> {
  const components = withoutBlanks(controls);
  return components.length > 0 && { type: ComponentType.ActionRow, components };
}

const BUTTON_STYLES = {
  primary: ButtonStyle.Primary,
  secondary: ButtonStyle.Secondary,
  success: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

export function button(
  label: string,
  id: string,
  style: keyof typeof BUTTON_STYLES = 'secondary',
  disabled = false,
): Button {
  return { type: ComponentType.Button, label, custom_id: id, style: BUTTON_STYLES[style], disabled };
}

const URL_LIMIT = 512;

/** A button that opens a web page, or nothing if its address is longer than Discord allows. */
export function linkButton(label: string, { href }: URL): Maybe<APIButtonComponentWithURL> {
  return href.length <= URL_LIMIT && { type: ComponentType.Button, label, url: href, style: ButtonStyle.Link };
}

/** A select menu on a row of its own, or nothing if it has no options. With `atLeast`, several can be picked. */
export function menu(id: string, placeholder: string, options: readonly APISelectMenuOption[], atLeast?: number): Part {
  const fitted = options.map((option) => ({ ...option, label: shorten(option.label, 100) }));
  const several = atLeast !== undefined && { min_values: atLeast, max_values: options.length };
  return (
    fitted.length > 0 &&
    row({ type: ComponentType.StringSelect, custom_id: id, placeholder, options: fitted, ...several })
  );
}

/** Buttons to turn pages, or nothing if there is only one. `idFor` returns the id of the button that opens a page. */
export function pager({ page, pages }: Paging, idFor: (page: number) => string): Part {
  if (pages === 1) return undefined;
  const turn = (label: string, target: number, suffix: string): Button => {
    const isDisabled = target === page || target < 0 || target >= pages;
    // Two buttons may lead to the same page, but their ids must differ. Routes ignore what follows the #.
    return button(label, `${idFor(Math.max(0, target))}#${suffix}`, 'secondary', isDisabled);
  };
  return row(
    pages > 2 && turn('◀◀', 0, 'first'),
    turn('◀', page - 1, 'previous'),
    turn(`${page + 1} / ${pages}`, page, 'here'),
    turn('▶', page + 1, 'next'),
    pages > 2 && turn('▶▶', pages - 1, 'last'),
  );
}

/** Shows an image, which must also be among the view's `files`. */
export function picture({ name }: OutgoingFile, description: string): Part {
  return { type: ComponentType.MediaGallery, items: [{ media: { url: `attachment://${name}` }, description }] };
}

function withoutBlanks<Value extends object | string>(values: readonly Maybe<Value>[]): Value[] {
  return values.filter((value): value is Value => Boolean(value));
}

// Changing a view

/** Adds parts at the bottom of a view. */
export function withParts(view: View, parts: readonly Part[]): View {
  return {
    ...view,
    container: { ...view.container, components: [...view.container.components, ...withoutBlanks(parts)] },
  };
}

/** Adds files to download at the bottom of a view. */
export function withFiles(view: View, files: readonly OutgoingFile[]): View {
  const downloads = files.map(({ name }): APIComponentInContainer => ({
    type: ComponentType.File,
    file: { url: `attachment://${name}` },
  }));
  return { ...withParts(view, downloads), files: [...(view.files ?? []), ...files] };
}

/** Returns the same object if it has no picture. A view's text always says all that its pictures do. */
export function withoutPictures(view: View): View {
  return withoutParts(view, ComponentType.MediaGallery);
}

/** Returns the same object if it has no download. */
export function withoutDownloads(view: View): View {
  return withoutParts(view, ComponentType.File);
}

function withoutParts(view: View, type: ComponentType.MediaGallery | ComponentType.File): View {
  const components = view.container.components.filter((part) => part.type !== type);
  if (components.length === view.container.components.length) return view;
  const shown = JSON.stringify(components);
  const files = view.files?.filter(({ name }) => shown.includes(`"attachment://${name}"`));
  return { ...view, container: { ...view.container, components }, files };
}

// Asking for input

/** Discord sometimes sends a suggestion's label in place of its value, so an option must be long enough for it. */
export const LABEL_LIMIT = 100;

/** A choice of a command's option, or an autocomplete suggestion. */
export interface Choice<Value = string> {
  readonly name: string;
  readonly value: Value;
  readonly name_localizations?: LocalizationMap;
}

interface FormField {
  readonly id: string;
  readonly label: string;
  readonly maxLength: number;
  readonly value?: string;
  readonly hint?: string;
  readonly multiline?: boolean;
  readonly optional?: boolean;
}

/** Builds a modal. Phones cache a modal's content by its id, so each id gets a random suffix. */
export function form(id: string, title: string, ...fields: FormField[]): ModalBuilder {
  const unique = `${id}#${randomBytes(6).toString('hex')}`;
  return new ModalBuilder().setCustomId(unique).setTitle(title).addLabelComponents(fields.map(textInput));
}

function textInput({ id, label, maxLength, value, hint, multiline, optional }: FormField): LabelBuilder {
  const style = multiline ? TextInputStyle.Paragraph : TextInputStyle.Short;
  const input = new TextInputBuilder().setCustomId(id).setStyle(style).setMaxLength(maxLength);
  if (value) input.setValue(value);
  if (optional) input.setRequired(false);
  const built = new LabelBuilder().setLabel(label).setTextInputComponent(input);
  return hint ? built.setDescription(hint) : built;
}

/** What was typed in a form's field. A missing field reads as empty, and is refused like any blank input. */
export function formFieldValue({ fields }: ModalSubmitInteraction, id: string): string {
  const field = fields.fields.get(id);
  return field?.type === ComponentType.TextInput ? field.value : '';
}

/** What was chosen in a select menu. Anything unexpected reads as empty, which matches no record. */
export function selectedValue(interaction: MessageComponentInteraction): string {
  return selectedValues(interaction)[0] ?? '';
}

export function selectedValues(interaction: MessageComponentInteraction): string[] {
  return interaction.isStringSelectMenu() ? interaction.values.filter((value) => /^[\w:-]+$/.test(value)) : [];
}
