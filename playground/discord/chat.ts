// The messages and their files: how a bot posts, edits and deletes them, what Discord accepts, and who is pinged.
import * as z from 'zod';
import { flatten, topLevel, type Component } from './components.ts';
import {
  channelOf,
  Flag,
  snowflake,
  type Actor,
  type Attachment,
  type Message,
  type NamedBytes,
  type User,
} from './model.ts';
import { assertValid, distinct, lengthOf, parseBody, Refusal, text } from './refusal.ts';

/** How long a repeated nonce returns the first message. Discord only says "a few minutes". */
const NONCE_LIFETIME_MS = 3 * 60_000;

/** A request's JSON, and its files by their number in `files[n]`. */
export interface RequestBody {
  body: unknown;
  files: Map<string, NamedBytes>;
}

export interface FileRights {
  mayAttach: boolean;
  attachmentSizeLimit: number;
}

/** Every message and file. Edits change a message's object in place, so a test that holds it sees them. */
export class Chat {
  readonly messages = new Map<string, Message>();
  readonly files = new Map<string, Uint8Array>();
  readonly pings: string[] = [];
  /** How far the messages' timestamps run ahead of the real time. Ids and interactions keep the real time. */
  aheadMs = 0;
  /** Called after a message is posted, edited or deleted. */
  onChange: (message: Message) => void = () => {};
  readonly #byNonce = new Map<string | number, Message>();
  readonly #origin: string;

  constructor(origin: string) {
    this.#origin = origin;
  }

  now(): number {
    return Date.now() + this.aheadMs;
  }

  /** The messages of a channel, the oldest first. */
  in(channelId: string): Message[] {
    return [...this.messages.values()].filter(({ channel_id }) => channel_id === channelId);
  }

  add(message: Message): Message {
    message.timestamp = new Date(this.now()).toISOString();
    this.messages.set(message.id, message);
    this.onChange(message);
    return message;
  }

  post(blank: Message, { body, files }: RequestBody, rights: FileRights): Message {
    const wanted = parseBody(draft, body);
    const nonce = (wanted.enforce_nonce && wanted.nonce) || undefined;
    const first = nonce && this.#byNonce.get(nonce);
    if (first && this.now() - Date.parse(first.timestamp) < NONCE_LIFETIME_MS) return first;
    this.#write(blank, wanted, files, rights);
    if (blank.interaction_metadata) blank.flags |= (wanted.flags ?? 0) & Flag.ephemeral;
    this.pings.push(...pingedBy(blank, wanted.allowed_mentions));
    if (nonce) this.#byNonce.set(nonce, blank);
    return this.add(blank);
  }

  /** An edit notifies nobody, and cannot change who sees the message. */
  edit(message: Message, { body, files }: RequestBody, rights: FileRights): Message {
    if (!this.messages.has(message.id)) throw new Refusal('unknownMessage');
    const wasLoading = message.flags & Flag.loading;
    this.#write(message, parseBody(draft, body ?? {}), files, rights);
    if (!wasLoading) message.edited_timestamp = new Date(this.now()).toISOString();
    this.onChange(message);
    return message;
  }

  dismiss(message: Message): void {
    message.dismissed = true;
    this.onChange(message);
  }

  delete(id: string): void {
    const message = this.messages.get(id);
    if (!message) return;
    this.messages.delete(id);
    for (const attachment of message.attachments) this.files.delete(attachment.id);
    this.onChange(message);
  }

  store({ filename, bytes }: NamedBytes, folder: 'attachments' | 'ephemeral-attachments'): Attachment {
    const id = snowflake();
    const now = Math.floor(Date.now() / 1000);
    const signature = `ex=${(now + 86_400).toString(16)}&is=${now.toString(16)}&hm=${id}`;
    const url = `${this.#origin}/${folder}/0/${id}/${encodeURIComponent(filename)}?${signature}`;
    this.files.set(id, bytes);
    return { id, filename, size: bytes.length, url, proxy_url: url };
  }

  #write(message: Message, wanted: Draft, files: RequestBody['files'], rights: FileRights): void {
    const v2 = (wanted.flags ?? 0) & Flag.componentsV2;
    if (message.flags & Flag.componentsV2)
      assertValid(v2 || !wanted.components, 'The Components V2 flag cannot be removed.');
    if (v2) assertValid(!wanted.poll && !wanted.sticker_ids?.length, 'Components V2 excludes polls and stickers.');

    const listed = wanted.attachments === undefined ? undefined : (wanted.attachments ?? []).map(({ id }) => id);
    const kept = message.attachments.filter(({ id }) => listed?.includes(id) ?? true);
    for (const id of listed ?? [])
      assertValid(files.has(id) || kept.some((old) => old.id === id), `Attachment ${id} was not found.`);
    // Discord replaces unusual characters in a file's name, which breaks an `attachment://` URL that uses the original.
    const added = [...files.values()].map(({ filename, bytes }) => ({
      filename: filename.replace(/[^\w.-]/g, '_'),
      bytes,
    }));
    if (added.length > 0 && !rights.mayAttach) throw new Refusal('missingPermissions');
    if (added.some(({ bytes }) => bytes.length > rights.attachmentSizeLimit)) throw new Refusal('tooLarge');

    const next = {
      content: wanted.content === undefined ? message.content : (wanted.content ?? ''),
      embeds: wanted.embeds === undefined ? message.embeds : (wanted.embeds ?? []),
      components: wanted.components === undefined ? message.components : (wanted.components ?? []),
      flags: (message.flags & ~Flag.loading) | v2,
    };
    checkMessage(
      next,
      [...kept, ...added].map(({ filename }) => filename),
    );

    for (const old of message.attachments) if (!kept.includes(old)) this.files.delete(old.id);
    Object.assign(message, next, { attachments: [...kept, ...added.map((file) => this.store(file, 'attachments'))] });
  }
}

export function blankMessage(author: User, place: Pick<Actor, 'user' | 'guildId'>): Message {
  return {
    id: snowflake(),
    type: 0,
    channel_id: channelOf(place.guildId ?? place.user.id),
    guild_id: place.guildId ?? undefined,
    author,
    content: '',
    embeds: [],
    components: [],
    attachments: [],
    flags: 0,
    timestamp: new Date().toISOString(),
    edited_timestamp: null,
  };
}

// What Discord accepts

const ids = z.array(z.string()).max(100).optional();

const allowedMentions = z
  .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).optional(), users: ids, roles: ids })
  .refine(
    ({ parse = [], users, roles }) =>
      !(parse.includes('users') && users?.length) && !(parse.includes('roles') && roles?.length),
    'A kind of mention is either parsed or listed.',
  );

/** What a bot sends to create or edit a message. An absent field is left as it was. */
const draft = z.object({
  content: text(0, 2000).nullish(),
  embeds: z.array(z.looseObject({})).max(10).nullish(),
  components: z.array(topLevel).nullish(),
  attachments: z.array(z.object({ id: z.coerce.string() })).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int().nullish(),
  nonce: z.union([text(0, 25), z.int()]).nullish(),
  enforce_nonce: z.boolean().nullish(),
  poll: z.looseObject({}).nullish(),
  sticker_ids: ids.nullable(),
});

type Draft = z.infer<typeof draft>;

type Body = Pick<Message, 'content' | 'embeds' | 'components' | 'flags'>;

/** The rules that hold over a whole message, as it would stand after a creation or an edit. */
function checkMessage(body: Body, filenames: string[]): void {
  const all = flatten(body.components);
  if (body.flags & Flag.componentsV2) {
    assertValid(!body.content && body.embeds.length === 0, 'Components V2 excludes content and embeds.');
    assertValid(all.length <= 40, `A message holds 40 components at most, not ${all.length}.`);
    const length = lengthOf(textsOf(body).join(''));
    assertValid(length <= 4000, `Text Displays hold 4000 characters in all, not ${length}.`);
    if (all.length === 0) throw new Refusal('emptyMessage');
  } else {
    assertValid(
      body.components.every(({ type }) => type === 1),
      'Without the Components V2 flag, only rows are allowed.',
    );
    assertValid(body.components.length <= 5, 'A message holds 5 rows at most.');
    if (!body.content.trim() && body.embeds.length + all.length + filenames.length === 0)
      throw new Refusal('emptyMessage');
  }
  const customIds = all.flatMap((component) => ('custom_id' in component && component.custom_id) || []);
  assertValid(distinct(customIds), 'Each custom_id must be unique.');
  assertValid(distinct(all.flatMap(({ id }) => id || [])), 'Each component id must be unique.');
  assertValid(filenames.length <= 10, 'A message holds 10 files at most.');
  for (const name of shownFiles(body.components))
    assertValid(filenames.includes(name), `attachment://${name} was not found.`);
}

// Reading a message

export function textsOf({ content, components }: Pick<Message, 'content' | 'components'>): string[] {
  const displays = flatten(components).flatMap((component) => (component.type === 10 ? [component.content] : []));
  return content ? [content, ...displays] : displays;
}

/** The names of the attached files that components refer to. Under Components V2 no other file shows. */
function shownFiles(components: Component[]): string[] {
  return flatten(components)
    .flatMap(mediaOf)
    .flatMap((url) => /^attachment:\/\/(.*)/.exec(url)?.[1] ?? []);
}

function mediaOf(component: Component): string[] {
  if (component.type === 11) return [component.media.url];
  if (component.type === 12) return component.items.map(({ media }) => media.url);
  return component.type === 13 ? [component.file.url] : [];
}

/** Who a new message notifies: user ids, `&` and a role id, or `everyone`. */
function pingedBy(message: Message, allowed: Draft['allowed_mentions']): string[] {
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
