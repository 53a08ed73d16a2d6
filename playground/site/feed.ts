import type { ServerResponse } from 'node:http';
import type { Actor, LoopbackDiscord, Message } from '../discord/index.ts';
import { isFor, sees } from './members.ts';
import { postOf } from './posts.ts';
import { pageStateFor } from './page-state.ts';
import type { Update, Post } from './protocol.ts';

function tell(page: ServerResponse, update: Update): void {
  page.write(`data: ${JSON.stringify(update)}\n\n`);
}

/** Keeps each open page up to date, with server-sent events. A page is sent only what its member may see. */
export class Feed {
  readonly #pages = new Map<ServerResponse, Actor>();
  readonly #discord: LoopbackDiscord;
  readonly #suggestions: readonly string[] | undefined;

  constructor(discord: LoopbackDiscord, suggestions: readonly string[] | undefined) {
    this.#discord = discord;
    this.#suggestions = suggestions;
  }

  join(page: ServerResponse, reader: Actor): void {
    this.#pages.set(page, reader);
    page.on('close', () => this.#pages.delete(page));
    page.writeHead(200, { 'content-type': 'text/event-stream' }).write('retry: 500\n\n');
    const seen = [...this.#discord.messages.values()].filter((message) => sees(reader, message));
    this.#tellPageState(
      page,
      reader,
      seen.map((message) => postOf(message, reader)),
    );
  }

  pageStateChanged(): void {
    for (const [page, reader] of this.#pages) this.#tellPageState(page, reader);
  }

  messageChanged(message: Message): void {
    const exists = this.#discord.messages.has(message.id) && !message.dismissed;
    for (const [page, reader] of this.#pages) {
      if (!isFor(reader, message)) continue;
      tell(page, exists ? { kind: 'post', post: postOf(message, reader) } : { kind: 'removal', id: message.id });
    }
  }

  #tellPageState(page: ServerResponse, reader: Actor, history?: Post[]): void {
    tell(page, { kind: 'pageState', pageState: pageStateFor(this.#discord, reader, this.#suggestions), history });
  }
}
