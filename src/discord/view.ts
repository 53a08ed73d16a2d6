import {
  ButtonStyle,
  ComponentType,
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIComponentInMessageActionRow,
  type APIContainerComponent,
  type APISectionComponent,
  type APISelectMenuOption,
  type APISeparatorComponent,
  type APITextDisplayComponent,
} from 'discord.js';
import { shorten } from '../text/normalise.ts';

// Messages are plain Components V2 data: the builders would copy and check them on every click, yet miss the limits.

export interface Attachment {
  /** Plain ASCII, or Discord renames it and the component that shows it dangles. */
  readonly name: string;
  readonly bytes: Buffer;
}

export interface View {
  readonly container: APIContainerComponent;
  readonly files?: readonly Attachment[];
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

export function picture({ name }: Attachment, description: string): Part {
  return { type: ComponentType.MediaGallery, items: [{ media: { url: `attachment://${name}` }, description }] };
}

export function extended(view: View, parts: readonly APIComponentInContainer[]): View {
  return { ...view, container: { ...view.container, components: [...view.container.components, ...parts] } };
}

/** The view with these files to download under it. */
export function withFiles(view: View, files: readonly Attachment[]): View {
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
