// The function that carries answers to Discord, against a server on loopback.

import { createServer, type RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { closeServer, listenOnLoopback } from '../../playground/discord/index.ts';
import { makeRequest } from '../../src/core/discord/http.ts';

async function post(listener: RequestListener, signal?: AbortSignal) {
  const server = createServer(listener);
  onTestFinished(() => closeServer(server));
  const url = `http://127.0.0.1:${await listenOnLoopback(server, 0)}/callback?with_response=true`;
  return makeRequest(url, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '"été"', signal });
}

test('sends the address, the headers and the body, and gives back the status, the headers and a body in pieces', async () => {
  const response = await post((request, answer) => {
    answer.writeHead(429, { 'Retry-After': '2' }).write('[');
    void text(request).then((body) => answer.end(`"${request.url}","${request.headers['content-type']}",${body}]`));
  });
  expect([response.status, response.ok, response.headers.get('retry-after'), await response.json()]).toEqual([
    429,
    false,
    '2',
    ['/callback?with_response=true', 'application/json', 'été'],
  ]);
});

// discord.js tries again after an error of that name, or of that code.
test('fails as aborted when discord.js stops waiting', async () => {
  const timeout = new AbortController();
  await expect(post(() => timeout.abort(), timeout.signal)).rejects.toMatchObject({ name: 'AbortError' });
});

test('fails with the code of a connection that is reset', async () => {
  await expect(post(({ socket }) => socket.resetAndDestroy())).rejects.toMatchObject({ code: 'ECONNRESET' });
});
