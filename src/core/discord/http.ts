// How the answers to interactions go out on the network. discord.js still builds, paces and retries them.

import { DefaultRestOptions, type ResponseLike, type RESTOptions } from 'discord.js';
import { getGlobalDispatcher, Headers, Response, util } from 'undici';

/** Discord's response to nearly every answer. */
const NO_CONTENT: ResponseLike = {
  status: 204,
  statusText: 'No Content',
  ok: true,
  headers: new Headers(),
  body: null,
  bodyUsed: false,
  json: async () => undefined,
  text: async () => '',
  arrayBuffer: async () => new ArrayBuffer(0),
};

/**
 * discord.js's own version wraps each response, even an empty one, in a stream and in an object that has a getter. That
 * getter keeps the whole request in memory until a full garbage collection. This version has neither, which saves a
 * simple command about a third of its processor time.
 */
export const makeRequest: RESTOptions['makeRequest'] = (url, init) => {
  const { method, body, signal } = init;
  if (method !== 'POST' || typeof body !== 'string') return DefaultRestOptions.makeRequest(url, init);
  const { origin, pathname, search } = new URL(url);
  const sent = {
    origin,
    path: pathname + search,
    method,
    headers: Object.entries(init.headers ?? {}).flat(),
    body,
  } as const;
  let status = 0;
  let rawHeaders: Buffer[] = [];
  const chunks: Buffer[] = [];

  function toResponse(): ResponseLike {
    if (status === NO_CONTENT.status) return NO_CONTENT;
    const headers = Object.entries(util.parseHeaders(rawHeaders)).map(([name, value]) => [name, String(value)]);
    return new Response(chunks.length > 0 ? Buffer.concat(chunks) : null, { status, headers });
  }

  return new Promise<void>((resolve, reject) => {
    getGlobalDispatcher().dispatch(sent, {
      onConnect(abort) {
        if (signal?.aborted) abort();
        signal?.addEventListener('abort', () => abort());
      },
      onHeaders(statusCode, headers) {
        [status, rawHeaders] = [statusCode, headers];
        return true;
      },
      onData: (chunk) => chunks.push(chunk) > 0,
      onComplete: () => resolve(),
      onError: reject,
    });
  }).then(toResponse);
};
