// Starts the playground: a Discord on loopback (discord/), and a chat page (page/) on which to talk to whichever bot
// connects to it. This file serves the page, and hands its requests to site/.
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { extname } from 'node:path';
import {
  closeServer,
  createUser,
  listenOnLoopback,
  LoopbackDiscord,
  parseBody,
  parseJson,
  readBytes,
  Refusal,
  send,
  type Actor,
} from './discord/index.ts';
import { Actions } from './site/actions.ts';
import { Classmates, type Crib } from './site/classmates.ts';
import { Feed } from './site/feed.ts';
import {
  actorFor,
  canSee,
  Clock,
  createRoles,
  heldRoles,
  loadHistory,
  MEMBERS,
  saveHistory,
  SERVER_ID,
} from './site/guild.ts';
import { action, language } from './site/protocol.ts';

const REFRESH_INTERVAL_MS = 200;

export interface PlaygroundOptions {
  /** The page's port, or 0 for any free one. */
  port: number;
  /** Where the chat is kept between runs. */
  stateFile: string;
  /** Lines that the first screen offers to run, such as `/name option:value`. By default, the first commands. */
  suggestions?: readonly string[];
  /** Tells a quiz's simulated players the answers. Without it, they only guess. */
  crib?: Crib;
  /** Where the built page is, for a caller that runs from the sources. */
  pageFolder?: URL;
}

export interface Playground {
  url: string;
  /** The bot connects with this URL and `token`. */
  apiUrl: string;
  token: string;
  /** The clock that the bot should use, so that it follows when the page moves time on. */
  clock: Pick<Clock, 'now' | 'runDue'>;
  close: () => Promise<void>;
}

export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const { port, stateFile, suggestions, crib, pageFolder = PAGE_FOLDER } = options;
  const discord = await LoopbackDiscord.start({ guilds: [SERVER_ID] });
  for (const { id, name } of MEMBERS) discord.users.set(id, createUser(name, id));
  createRoles(discord);
  const clock = new Clock(discord.chat);
  const classmates = new Classmates(discord, crib);
  const actions = new Actions(discord, clock, classmates);
  const site = { discord, feed: new Feed(discord, suggestions), actions, pageFolder };
  const server = createServer((request, response) => void serveSite(site, request, response));
  let url: string;
  try {
    loadHistory(discord, stateFile);
    url = `http://127.0.0.1:${await listenOnLoopback(server, port)}`;
  } catch (error) {
    await discord.close();
    throw error;
  }

  let unsaved = false;
  let announced = '';
  discord.chat.onChange = (message) => {
    unsaved = true;
    site.feed.messageChanged(message);
  };

  /** Tells the pages what has changed, prints the refused requests, and saves the chat. */
  function refresh(): void {
    const status = JSON.stringify([
      discord.registrations,
      discord.readyShards,
      discord.chat.aheadMs,
      heldRoles(discord),
    ]);
    if (status !== announced) {
      site.feed.pageStateChanged();
      unsaved = true;
    }
    announced = status;
    for (const refusal of discord.refusals.splice(0)) console.warn(`Discord would refuse ${refusal}`);
    try {
      if (unsaved) saveHistory(discord, stateFile);
    } catch (error) {
      console.warn(`The playground's chat could not be saved: ${String(error)}`);
    }
    unsaved = false;
  }

  const timer = setInterval(refresh, REFRESH_INTERVAL_MS);
  return {
    url,
    apiUrl: discord.apiUrl,
    token: discord.token,
    clock,
    async close() {
      clearInterval(timer);
      classmates.dismiss();
      await Promise.all([closeServer(server), discord.close()]);
      refresh();
    },
  };
}

// Serving the page

const ACTION_LIMIT = 256 * 1024;
/** Once built, this code is in dist/bin, and the page in dist/playground/page. */
const PAGE_FOLDER = new URL('../playground/page/', import.meta.url);
const PAGE_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
};
const PICTURE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
};

const SECURITY_HEADERS = new Map([
  ['content-security-policy', "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"],
  ['cross-origin-resource-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['cache-control', 'no-store'],
]);

interface Site {
  discord: LoopbackDiscord;
  feed: Feed;
  actions: Actions;
  pageFolder: URL;
}

/** Answers one request of the page. */
async function serveSite(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.setHeaders(SECURITY_HEADERS);
  try {
    await route(site, request, response);
  } catch (error) {
    if (response.headersSent) response.destroy();
    else send(response, error instanceof Refusal ? error.status : 500, { message: String(error) });
  }
}

async function route(
  { discord, feed, actions, pageFolder }: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!isOwnRequest(request)) throw new Refusal('missingAccess', 'The playground answers its own page only.');
  const [path = '', search] = (request.url ?? '').split('?');
  const query = new URLSearchParams(search);
  const actor = actorOf(query);

  if (request.method === 'POST' && path === '/actions') {
    const body = parseJson((await readBytes(request, ACTION_LIMIT)).toString());
    return send(response, 200, await actions.perform(actor, parseBody(action, body)));
  }
  if (request.method === 'POST' && path === '/uploads') {
    const bytes = await readBytes(request, actor.attachmentSizeLimit);
    return send(response, 200, actions.upload(query.get('name') ?? 'file', bytes));
  }
  if (request.method !== 'GET') throw new Refusal('unknownRoute');
  if (path === '/updates') return feed.join(response, actor);
  if (path.startsWith('/files/')) return sendAttachment(response, discord, actor, path.slice('/files/'.length));
  return sendPageFile(response, pageFolder, path);
}

/**
 * Whether a request comes from the page itself. Any site can make a browser call 127.0.0.1: directly, which shows in
 * the Origin header, or through its own domain name, which shows in the Host header. A link from another site may only
 * open the page.
 */
function isOwnRequest({ headers, url }: IncomingMessage): boolean {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = headers;
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return false;
  if (origin !== undefined && origin !== `http://${host}`) return false;
  return site === 'same-origin' || site === 'none' || url === '/';
}

function actorOf(query: URLSearchParams): Actor {
  const member = query.has('member') ? MEMBERS.find(({ id }) => id === query.get('member')) : MEMBERS[0];
  if (!member) throw new Refusal('invalidBody', 'No such member.');
  return actorFor(member, parseBody(language, query.get('language') ?? 'fr'));
}

async function sendPageFile(response: ServerResponse, pageFolder: URL, path: string): Promise<void> {
  const name = path === '/' ? 'static/index.html' : /^\/((?:static\/)?[\w-]+\.\w+)$/.exec(path)?.[1];
  const type = name && PAGE_TYPES[extname(name)];
  const bytes = type && (await readFile(new URL(name, pageFolder)).catch(() => undefined));
  if (!bytes) throw new Refusal('unknownRoute');
  send(response, 200, bytes, { 'content-type': `${type}; charset=utf-8` });
}

/** Anything but a picture is a download, so that no attached file can run as a page. */
function sendAttachment(response: ServerResponse, { chat }: LoopbackDiscord, reader: Actor, id: string): void {
  const readable = [...chat.messages.values()].filter((message) => canSee(reader, message));
  const attachment = readable.flatMap(({ attachments }) => attachments).find((candidate) => candidate.id === id);
  if (!attachment) throw new Refusal('unknownRoute');
  const picture = PICTURE_TYPES[extname(attachment.filename)];
  send(response, 200, chat.files.get(id), {
    'content-type': picture ?? 'application/octet-stream',
    'content-disposition': `${picture ? 'inline' : 'attachment'}; filename="${attachment.filename}"`,
  });
}
