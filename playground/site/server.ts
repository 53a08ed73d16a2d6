import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { readBytes, send } from '../discord/http.ts';
import type { Actor, LoopbackDiscord } from '../discord/index.ts';
import { parseJson } from '../discord/json.ts';
import { checked, Refusal } from '../discord/refusal.ts';
import type { Actions } from './actions.ts';
import { actorFor, MEMBERS, sees } from './members.ts';
import type { Feed } from './feed.ts';
import { isOwnRequest, SECURITY_HEADERS } from './guard.ts';
import { action, language } from './protocol.ts';

const ACTION_LIMIT = 256 * 1024;
const PAGE_FOLDER = new URL('../page/', import.meta.url);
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

interface Site {
  discord: LoopbackDiscord;
  feed: Feed;
  actions: Actions;
}

function actorOf(query: URLSearchParams): Actor {
  const member = query.has('member') ? MEMBERS.find(({ id }) => id === query.get('member')) : MEMBERS[0];
  if (!member) throw new Refusal('invalidBody', 'No such member.');
  return actorFor(member, checked(language, query.get('language') ?? 'fr'));
}

async function sendPageFile(response: ServerResponse, path: string): Promise<void> {
  const name = path === '/' ? 'static/index.html' : /^\/((?:static\/)?[\w-]+\.\w+)$/.exec(path)?.[1];
  const type = name && PAGE_TYPES[extname(name)];
  const bytes = type && (await readFile(new URL(name, PAGE_FOLDER)).catch(() => undefined));
  if (!bytes) throw new Refusal('unknownRoute');
  send(response, 200, bytes, { 'content-type': `${type}; charset=utf-8` });
}

/** Anything but a picture is a download, so that no attached file can run as a page. */
function sendAttachment(response: ServerResponse, { chat }: LoopbackDiscord, reader: Actor, id: string): void {
  const readable = [...chat.messages.values()].filter((message) => sees(reader, message));
  const attachment = readable.flatMap(({ attachments }) => attachments).find((candidate) => candidate.id === id);
  if (!attachment) throw new Refusal('unknownRoute');
  const picture = PICTURE_TYPES[extname(attachment.filename)];
  send(response, 200, chat.files.get(id), {
    'content-type': picture ?? 'application/octet-stream',
    'content-disposition': `${picture ? 'inline' : 'attachment'}; filename="${attachment.filename}"`,
  });
}

async function route(
  { discord, feed, actions }: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!isOwnRequest(request)) throw new Refusal('missingAccess', 'The playground answers its own page only.');
  const [path = '', search] = (request.url ?? '').split('?');
  const query = new URLSearchParams(search);
  const actor = actorOf(query);

  if (request.method === 'POST' && path === '/actions') {
    const body = parseJson((await readBytes(request, ACTION_LIMIT)).toString());
    return send(response, 200, await actions.perform(actor, checked(action, body)));
  }
  if (request.method === 'POST' && path === '/uploads') {
    const bytes = await readBytes(request, actor.attachmentSizeLimit);
    return send(response, 200, actions.upload(query.get('name') ?? 'file', bytes));
  }
  if (request.method !== 'GET') throw new Refusal('unknownRoute');
  if (path === '/updates') return feed.join(response, actor);
  if (path.startsWith('/files/')) return sendAttachment(response, discord, actor, path.slice('/files/'.length));
  return sendPageFile(response, path);
}

/** Answers one request of the page. */
export async function serveSite(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.setHeaders(SECURITY_HEADERS);
  try {
    await route(site, request, response);
  } catch (error) {
    if (response.headersSent) response.destroy();
    else send(response, error instanceof Refusal ? error.status : 500, { message: String(error) });
  }
}
