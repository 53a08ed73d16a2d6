import { randomBytes } from 'node:crypto';
import { LabelBuilder, ModalBuilder, TextInputBuilder } from '@discordjs/builders';
import {
  ComponentType,
  TextInputStyle,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';

export interface Field {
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
