import { channelOf, snowflake } from './ids.ts';
import { checkMessage, notified } from './message-rules.ts';
import { Flag, type Actor, type Attachment, type Message, type NamedBytes, type User } from './model.ts';
import { checked, demand, Refusal } from './refusal.ts';
import { draft, type Draft } from './shapes/message.ts';

/** Discord says "a few minutes". */
const NONCE_LIFETIME_MS = 3 * 60_000;

/** A request's JSON, and its files by their number in `files[n]`. */
export interface Submission {
  body: unknown;
  files: Map<string, NamedBytes>;
}

export interface Rights {
  mayAttach: boolean;
  attachmentSizeLimit: number;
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

/** Every message and file. A message is one object for life, which edits change in place. */
export class Chat {
  readonly messages = new Map<string, Message>();
  readonly files = new Map<string, Uint8Array>();
  readonly pings: string[] = [];
  /** How far the messages' times run ahead of the host's. Ids and interactions keep the host's. */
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

  post(blank: Message, { body, files }: Submission, rights: Rights): Message {
    const wanted = checked(draft, body);
    const nonce = (wanted.enforce_nonce && wanted.nonce) || undefined;
    const first = nonce && this.#byNonce.get(nonce);
    if (first && this.now() - Date.parse(first.timestamp) < NONCE_LIFETIME_MS) return first;
    this.#write(blank, wanted, files, rights);
    if (blank.interaction_metadata) blank.flags |= (wanted.flags ?? 0) & Flag.ephemeral;
    this.pings.push(...notified(blank, wanted.allowed_mentions));
    if (nonce) this.#byNonce.set(nonce, blank);
    return this.add(blank);
  }

  /** An edit notifies nobody, and cannot change who sees the message. */
  edit(message: Message, { body, files }: Submission, rights: Rights): Message {
    if (!this.messages.has(message.id)) throw new Refusal('unknownMessage');
    const wasLoading = message.flags & Flag.loading;
    this.#write(message, checked(draft, body ?? {}), files, rights);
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

  #write(message: Message, wanted: Draft, files: Submission['files'], rights: Rights): void {
    const v2 = (wanted.flags ?? 0) & Flag.componentsV2;
    if (message.flags & Flag.componentsV2)
      demand(v2 || !wanted.components, 'The Components V2 flag cannot be removed.');
    if (v2) demand(!wanted.poll && !wanted.sticker_ids?.length, 'Components V2 excludes polls and stickers.');

    const listed = wanted.attachments === undefined ? undefined : (wanted.attachments ?? []).map(({ id }) => id);
    const kept = message.attachments.filter(({ id }) => listed?.includes(id) ?? true);
    for (const id of listed ?? [])
      demand(files.has(id) || kept.some((old) => old.id === id), `Attachment ${id} was not found.`);
    // Discord rewrites unusual names, which leaves a reference to the name as sent dangling.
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
