import { Flag, type Message } from './model.ts';
import { demand, Refusal } from './refusal.ts';
import { flatten, type Component } from './shapes/components.ts';
import type { Draft } from './shapes/message.ts';
import { distinct, lengthOf } from './shapes/text.ts';

type Body = Pick<Message, 'content' | 'embeds' | 'components' | 'flags'>;

export function textsOf({ content, components }: Pick<Message, 'content' | 'components'>): string[] {
  const displays = flatten(components).flatMap((component) => (component.type === 10 ? [component.content] : []));
  return content ? [content, ...displays] : displays;
}

function mediaOf(component: Component): string[] {
  if (component.type === 11) return [component.media.url];
  if (component.type === 12) return component.items.map(({ media }) => media.url);
  return component.type === 13 ? [component.file.url] : [];
}

/** The names of the attached files that components refer to. Under Components V2 no other file shows. */
export function shownFiles(components: Component[]): string[] {
  return flatten(components)
    .flatMap(mediaOf)
    .flatMap((url) => /^attachment:\/\/(.*)/.exec(url)?.[1] ?? []);
}

/** The rules that hold over a whole message, as it would stand after a creation or an edit. */
export function checkMessage(body: Body, filenames: string[]): void {
  const all = flatten(body.components);
  if (body.flags & Flag.componentsV2) {
    demand(!body.content && body.embeds.length === 0, 'Components V2 excludes content and embeds.');
    demand(all.length <= 40, `A message holds 40 components at most, not ${all.length}.`);
    const length = lengthOf(textsOf(body).join(''));
    demand(length <= 4000, `Text Displays hold 4000 characters in all, not ${length}.`);
    if (all.length === 0) throw new Refusal('emptyMessage');
  } else {
    demand(
      body.components.every(({ type }) => type === 1),
      'Without the Components V2 flag, only rows are allowed.',
    );
    demand(body.components.length <= 5, 'A message holds 5 rows at most.');
    if (!body.content.trim() && body.embeds.length + all.length + filenames.length === 0)
      throw new Refusal('emptyMessage');
  }
  const customIds = all.flatMap((component) => ('custom_id' in component && component.custom_id) || []);
  demand(distinct(customIds), 'Each custom_id must be unique.');
  demand(distinct(all.flatMap(({ id }) => id || [])), 'Each component id must be unique.');
  demand(filenames.length <= 10, 'A message holds 10 files at most.');
  for (const name of shownFiles(body.components))
    demand(filenames.includes(name), `attachment://${name} was not found.`);
}

/** Who a new message notifies: user ids, `&` and a role id, or `everyone`. */
export function notified(message: Message, allowed: Draft['allowed_mentions']): string[] {
  const { parse = [], users = [], roles = [] } = allowed ?? { parse: ['users'] };
  if (parse.length + users.length + roles.length === 0) return [];
  const mentions = textsOf(message)
    .join('\n')
    .matchAll(/<@(&|!?)(\d+)>|@everyone|@here/g);
  const targets = [...mentions].flatMap(([, sign, id]) => {
    if (id === undefined) return parse.includes('everyone') ? ['everyone'] : [];
    if (sign === '&') return parse.includes('roles') || roles.includes(id) ? [`&${id}`] : [];
    return parse.includes('users') || users.includes(id) ? [id] : [];
  });
  return [...new Set(targets)];
}
