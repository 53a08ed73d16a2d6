// The playground's site, called as its page calls it: who sees what, time, restarts and bad requests.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Events } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { channelOf, flatten } from '../../playground/discord/index.ts';
import { startPlayground, type Playground } from '../../playground/index.ts';
import { MEMBERS } from '../../playground/site/guild.ts';
import type { ActionResult, Post } from '../../playground/site/protocol.ts';
import { withStore } from '../../src/core/db/open.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { openAsIs } from '../../src/operations/inspection.ts';
import { BesaceProcess } from '../support/process.ts';
import { button, command, connect, row, text, v2, V2 } from './bare-bot.ts';

const [alice, bruno, chloe] = MEMBERS.map(({ id }) => id);

function newStateFile() {
  const folder = mkdtempSync(join(tmpdir(), 'playground-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'chat.json');
}

const FORM = {
  custom_id: 'form',
  title: 'A form',
  components: [{ type: 18, label: 'Words', component: { type: 4, style: 1, custom_id: 'words' } }],
};

/** A playground whose bot answers a command with a file and a button, and a click with an update or a form. */
async function start(stateFile = newStateFile()) {
  const playground = await startPlayground({ port: 0, stateFile });
  onTestFinished(playground.close);
  const client = await connect(playground);
  client.on(Events.InteractionCreate, (interaction) => {
    if (interaction.isButton())
      void (interaction.customId === 'ask' ? interaction.showModal(FORM) : interaction.update(v2(text('clicked'))));
    if (interaction.isModalSubmit() && interaction.isFromMessage())
      void interaction.update(v2(text(`${interaction.fields.getTextInputValue('words')} in ${interaction.guildId}`)));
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

async function act(
  { url }: Pick<Playground, 'url'>,
  member: string | undefined,
  action: object,
): Promise<ActionResult> {
  const response = await fetch(`${url}/actions?member=${member}`, { method: 'POST', body: JSON.stringify(action) });
  return JSON.parse(await response.text());
}

const run = (name: string, values = {}) => ({ kind: 'run', command: name, values });

async function history({ url }: Pick<Playground, 'url'>, member: string | undefined): Promise<Post[]> {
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

test('time stops at each deadline and at least every hour, and a restart does not take it back', async () => {
  const stateFile = newStateFile();
  const first = await start(stateFile);
  const minutesAhead = ({ clock }: Playground) => Math.round((clock.now() - Date.now()) / MINUTE_MS);
  const waits = [10, 20];
  const seen = new Set<number>();
  first.clock.runDue = async () => {
    seen.add(minutesAhead(first));
    return first.clock.now() + (waits.shift() ?? Infinity) * MINUTE_MS;
  };
  await Promise.all([2, 1].map((hours) => act(first, alice, { kind: 'passTime', hours })));
  expect([...seen]).toEqual([0, 10, 30, 90, 120, 180]);
  await first.close();
  expect(minutesAhead(await start(stateFile))).toBe(180);
});

test("an hour ends Besace's duel, quiz and tournament, each when its last deadline falls", async () => {
  const cwd = dirname(newStateFile());
  const besace = new BesaceProcess({ cwd, env: { PORT: '0', DOUBLE_TAP_MS: '0' } });
  onTestFinished(() => besace.stop().then(() => {}));
  const [url] = await besace.printed(/(?<=open at )\S+(?= )/);
  const buttonsShown = async () =>
    (await history({ url }, alice)).flatMap(({ id, components }) =>
      flatten(components).flatMap((part) =>
        part.type === 2 && part.custom_id && !part.disabled ? { message: id, customId: part.custom_id } : [],
      ),
    );
  async function press(member: string | undefined, route: RegExp) {
    const find = async () => (await buttonsShown()).find(({ customId }) => route.test(customId));
    await expect.poll(find).toBeDefined();
    await act({ url }, member, { kind: 'use', ...(await find()) });
  }
  await act({ url }, alice, run('bataille', { adversaire: bruno, mode: 'duel' }));
  await press(bruno, /^war-answer:.*accept/);
  await act({ url }, alice, run('tournoi'));
  for (const member of [alice, bruno, chloe]) await press(member, /^tournoi-enter/);
  await press(alice, /^tournoi-start/);
  await act({ url }, alice, run('quiz', { dico: 'verb', questions: '5' }));
  await press(alice, /^quiz-start/);
  const underWay = async () =>
    new Set(
      (await buttonsShown()).flatMap(
        ({ customId }) => /^(war-resign|tournoi-leave|quiz-steer)/.exec(customId)?.[0] ?? [],
      ),
    );
  await expect.poll(underWay).toEqual(new Set(['war-resign', 'tournoi-leave', 'quiz-steer']));

  await act({ url }, alice, { kind: 'passTime', hours: 1 });

  expect(await underWay()).toEqual(new Set());
  const { updated_at: endedAt } = await withStore(openAsIs(join(cwd, 'data/playground/playground.db')), ({ reader }) =>
    reader.selectFrom('tournaments').select('updated_at').executeTakeFirstOrThrow(),
  );
  // Two rounds of ten minutes, which began before now.
  expect(endedAt - Date.now()).toBeLessThan(21 * MINUTE_MS);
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

test('a form sent after a restart still comes from its message and its place, and from its member alone', async () => {
  const stateFile = newStateFile();
  const first = await start(stateFile);
  const { id } = await first.client.users.send(alice!, v2(row(button('ask'))));
  const opened = await act(first, alice, { kind: 'use', message: id, customId: 'ask' });
  await first.close();

  const second = await start(stateFile);
  const submit = { kind: 'submit', form: opened.kind === 'form' && opened.form, values: { words: 'typed' } };
  expect(await act(second, bruno, submit)).toEqual({ kind: 'gone' });
  expect(await act(second, alice, submit)).toEqual({ kind: 'done' });
  expect(await history(second, alice)).toMatchObject([{ id, components: [text('typed in null')] }]);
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
