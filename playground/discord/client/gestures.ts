import type { Exchange, Gesture } from '../exchange.ts';
import { InteractionType, type Actor, type Attachment, type Channel, type Message, type User } from '../model.ts';
import { membership } from '../payloads.ts';
import { MEMBER_PERMISSIONS } from '../people.ts';
import type { Role } from '../roles.ts';
import type { Field } from '../shapes/modal.ts';
import type { Runnable } from './catalogue.ts';

export type OptionValue = string | number | boolean | User | Attachment | Role | Channel;
export type OptionValues = Record<string, OptionValue | undefined>;
export type FieldValue = string | boolean | Attachment | (string | Attachment)[];

function byId<Item extends { id: string }>(
  items: Item[],
  shown: (item: Item) => object = (item) => item,
): object | undefined {
  return items.length > 0 ? Object.fromEntries(items.map((item) => [item.id, shown(item)])) : undefined;
}

/** The users, files, roles and channels that values refer to by id. */
function resolved(actor: Actor, values: (OptionValue | undefined)[]): object | undefined {
  const objects = values.filter((value) => typeof value === 'object');
  if (objects.length === 0) return undefined;
  const users = objects.filter((value) => 'username' in value);
  return {
    users: byId(users),
    members: actor.guildId === null ? undefined : byId(users, () => membership(MEMBER_PERMISSIONS)),
    roles: byId(objects.filter((value) => 'managed' in value)),
    channels: byId(objects.filter((value) => 'type' in value)),
    attachments: byId(objects.filter((value) => 'filename' in value)),
  };
}

function commandData(
  actor: Actor,
  { command, branch, parameters }: Runnable,
  values: OptionValues,
  focus?: string,
): object {
  const given = parameters.flatMap(({ name, type }) => {
    const value = values[name];
    if (value === undefined) return [];
    return { name, type, value: typeof value === 'object' ? value.id : value, focused: name === focus || undefined };
  });
  const options = branch.reduceRight<object[]>((inner, { name, type }) => [{ name, type, options: inner }], given);
  const { id, name, type, guild_id } = command;
  return { id, name, type, guild_id, options, resolved: resolved(actor, Object.values(values)) };
}

export function runCommand(actor: Actor, runnable: Runnable, values: OptionValues = {}): Gesture {
  return {
    actor,
    type: InteractionType.command,
    name: `/${runnable.name}`,
    data: commandData(actor, runnable, values),
  };
}

/** `values` holds, under the name `focus`, the text typed so far. */
export function completeOption(actor: Actor, runnable: Runnable, focus: string, values: OptionValues): Gesture {
  const focusedType = runnable.parameters.find(({ name }) => name === focus)?.type;
  return { actor, type: InteractionType.autocomplete, focusedType, data: commandData(actor, runnable, values, focus) };
}

export function runOnMessage(actor: Actor, { command: { id, name, type } }: Runnable, target: Message): Gesture {
  const data = { id, name, type, target_id: target.id, resolved: { messages: { [target.id]: target } } };
  return { actor, type: InteractionType.command, name, data };
}

/** A click on a button or, with values, a choice in a menu. */
export function useComponent(actor: Actor, source: Message, customId: string, values?: string[]): Gesture {
  const data = { custom_id: customId, component_type: values ? 3 : 2, values };
  return { actor, type: InteractionType.component, source, data };
}

function filledIn(field: Field, given: FieldValue | undefined): object {
  if (field.type === 4) return { value: given ?? field.value ?? '' };
  if (field.type === 23) return { value: given ?? field.default ?? false };
  const preset = field.type === 19 ? [] : field.options.filter((option) => option.default).map(({ value }) => value);
  const values = [given ?? preset].flat().map((value) => (typeof value === 'object' ? value.id : value));
  return field.type === 21 ? { value: values[0] ?? null } : { values };
}

/** Submits the form that answered `opener`. A field with no value given keeps what it was prefilled with. */
export function submitModal(actor: Actor, opener: Exchange, values: Record<string, FieldValue>): Gesture {
  const { modal, gesture } = opener;
  if (!modal) throw new Error('The bot did not answer with a form.');
  const components = modal.components.map((part, index) => {
    const id = 2 * index + 1;
    if (part.type === 10) return { type: part.type, id };
    const { type, custom_id } = part.component;
    return {
      type: part.type,
      id,
      component: { type, id: id + 1, custom_id, ...filledIn(part.component, values[custom_id]) },
    };
  });
  const data = { custom_id: modal.custom_id, components, resolved: resolved(actor, Object.values(values).flat()) };
  return { actor, type: InteractionType.modalSubmit, name: gesture.name, source: gesture.source, data };
}
