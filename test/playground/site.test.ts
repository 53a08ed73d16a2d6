// The playground's site, called as its page calls it: who sees what, time, restarts and bad requests.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Events } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { channelOf } from '../../playground/discord/index.ts';
import { startPlayground, type Playground } from '../../playground/index.ts';
import { MEMBERS } from '../../playground/site/guild.ts';
import type { Post } from '../../playground/site/protocol.ts';
import { button, command, connect, row, text, v2, V2 } from './bare-bot.ts';

const [alice, bruno] = MEMBERS.map(({ id }) => id);

function newStateFile() {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'chat.json');
}

/** A playground whose bot answers a command with a file and a button, and a click with an update. */
async function start(stateFile = newStateFile()) {
  const playground = await startPlayground({ port: 0, stateFile });
  onTestFinished(playground.close);
  const client = await connect(playground);
  client.on(Events.InteractionCreate, (interaction) => {
    if (interaction.isButton()) void interaction.update(v2(text('clicked')));
    if (!interaction.isChatInputCommand()) return;
    const files = [{ name: 'a.html', attachment: Buffer.from('<script>') }];
    void interaction.reply({
      ...v2(row(button('go'))),
      flags: interaction.commandName === 'secret' ? V2 | 64 : V2,
      files,
    });
  });
  const body = [command('open'), command('secret'), command('manage', { default_member_permissions: '32' })];
  await client.rest.put(`/applications/${client.application!.id}/commands`, { body });
  return { ...playground, client, close: () => client.destroy().then(playground.close) };
}

async function act({ url }: Playground, member: string | undefined, action: object) {
  return (await fetch(`${url}/actions?member=${member}`, { method: 'POST', body: JSON.stringify(action) })).json();
}

const run = (name: string) => ({ kind: 'run', command: name, values: {} });

async function history({ url }: Playground, member: string | undefined): Promise<Post[]> {
  let received = '';
  for await (const chunk of (await fetch(`${url}/updates?member=${member}`)).body!.pipeThrough(
    new TextDecoderStream(),
  )) {
    received += chunk;
    const json = /^data: (.*)\n/m.exec(received)?.[1];
    if (json) return JSON.parse(json).history;
  }
  throw new Error('No history');
}

test('it answers its own page, and no other origin or host', async () => {
  const { url } = await start();
  const status = (headers: Record<string, string>) =>
    new Promise((resolve) =>
      get(`${url}/static/icon.svg`, { headers }, (response) => resolve(response.resume().statusCode)),
    );

  expect(await status({ origin: url, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await status({ host: `localhost:${new URL(url).port}` })).toBe(200);
  expect(await status({ origin: 'http://site.invalid' })).toBe(403);
  expect(await status({ origin: 'null' })).toBe(403);
  expect(await status({ host: 'localhost.site.invalid' })).toBe(403);
  expect(await status({ 'sec-fetch-site': 'cross-site' })).toBe(403);
  expect((await fetch(`${url}/static/..%2F..%2Findex.ts`)).status).toBe(404);
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'self'");
});

test('a private message, its file and its buttons reach its recipient alone', async () => {
  const playground = await start();
  await act(playground, alice, run('secret'));
  const { id, files } = (await history(playground, alice))[0]!;
  const file = playground.url + files[0]!.url;

  expect((await fetch(file)).headers.get('content-type')).toBe('application/octet-stream');
  expect(await history(playground, bruno)).toEqual([]);
  expect((await fetch(file.replace(alice!, bruno!))).status).toBe(404);
  expect(await act(playground, bruno, { kind: 'use', message: id, customId: 'go' })).toEqual({ kind: 'gone' });
});

test('a dismissed message is gone for its reader, and still there for the bot', async () => {
  const playground = await start();
  const [[interaction]] = await Promise.all([
    once(playground.client, Events.InteractionCreate),
    act(playground, alice, run('secret')),
  ]);
  await act(playground, alice, { kind: 'dismiss', message: (await history(playground, alice))[0]!.id });
  await interaction.editReply(v2(text('later')));
  expect(await history(playground, alice)).toEqual([]);
});

test('a direct message reaches its member alone, whose press comes from outside the server', async () => {
  const playground = await start();
  const { id } = await playground.client.users.send(alice!, v2(row(button('go'))));
  const press = { kind: 'use', message: id, customId: 'go' };
  expect(await history(playground, bruno)).toEqual([]);
  expect(await act(playground, bruno, press)).toEqual({ kind: 'gone' });

  const pressed = once(playground.client, Events.InteractionCreate);
  await act(playground, alice, press);
  expect(await pressed).toMatchObject([{ guildId: null, channelId: channelOf(alice!) }]);
  expect(await history(playground, alice)).toMatchObject([{ direct: true, components: [text('clicked')] }]);
});

test('time passes an hour at a time, and a restart does not take it back', async () => {
  const stateFile = newStateFile();
  const first = await start(stateFile);
  const hoursAhead = ({ clock }: Playground) => Math.round((clock.now() - Date.now()) / 3_600_000);
  const seen: number[] = [];
  first.clock.onHour = async () => void seen.push(hoursAhead(first));
  await Promise.all([2, 1].map((hours) => act(first, alice, { kind: 'passTime', hours })));
  expect(seen).toEqual([1, 2, 3]);
  await first.close();
  expect(hoursAhead(await start(stateFile))).toBe(3);
});

test('bad requests are refused', async () => {
  const playground = await start();
  expect(await act(playground, bruno, run('manage'))).toEqual({ kind: 'gone' });
  expect(await act(playground, alice, run('manage'))).toEqual({ kind: 'done' });
  expect(await act(playground, 'nobody', run('open'))).toEqual({ message: expect.stringContaining('No such member') });
  expect(await act(playground, alice, { kind: 'fillQuiz' })).toEqual({ kind: 'noQuiz' });
  expect(await act(playground, alice, { kind: 'dance' })).toEqual({ message: expect.stringContaining('kind') });
  expect(await act(playground, alice, { kind: 'say', content: 'a'.repeat(2001) })).toMatchObject({
    objection: { limit: 2000 },
  });
  const upload = await fetch(`${playground.url}/uploads`, { method: 'POST', body: Buffer.alloc(11 * 1024 * 1024) });
  expect(upload.status).toBe(413);
});

test('messages, their files and their buttons survive a restart', async () => {
  const stateFile = newStateFile();
  const first = await start(stateFile);
  await act(first, alice, run('open'));
  const posts = await history(first, bruno);
  await first.close();

  const second = await start(stateFile);
  expect(await history(second, bruno)).toEqual(posts);
  expect(await (await fetch(second.url + posts[0]!.files[0]!.url)).text()).toBe('<script>');
  await act(second, bruno, { kind: 'use', message: posts[0]!.id, customId: 'go' });
  expect(await history(second, bruno)).toMatchObject([{ components: [text('clicked')] }]);
});

test('a damaged state file gives an empty chat, which keeps its last 200 messages', async () => {
  const stateFile = newStateFile();
  writeFileSync(stateFile, '{"messages": [');
  const first = await start(stateFile);
  for (let count = 1; count <= 203; count += 1) await act(first, alice, { kind: 'say', content: String(count) });
  await first.close();

  const posts = await history(await start(stateFile), alice);
  expect([posts.length, posts[0]?.components]).toEqual([200, [text('4')]]);
});

test('a port in use is an error', async () => {
  const port = Number(new URL((await start()).url).port);
  await expect(startPlayground({ port, stateFile: newStateFile() })).rejects.toMatchObject({ code: 'EADDRINUSE' });
});
