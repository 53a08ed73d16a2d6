// The bot as a process: starting, stopping, its log, /healthz and /metrics.

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { closeServer, listenOnLoopback, type LoopbackDiscord } from '../../playground/discord/index.ts';
import { bareBot, button, row, text, v2 } from '../playground/bare-bot.ts';
import { hold } from '../support/faults.ts';
import {
  databaseWith,
  namesIn,
  olderDatabase,
  query,
  recordedLog,
  scratchFile,
  startDiscord,
} from '../support/host.ts';
import { Member } from '../support/member.ts';
import { BesaceProcess, freePort, settingsFor, startBotProcess } from '../support/process.ts';
import { startWorld } from '../support/world.ts';

/** Spoils the requests whose path matches, and resolves when the first one arrives. */
function spoil(discord: LoopbackDiscord, pattern: RegExp, fault: object) {
  const arrivals = new EventTarget();
  discord.sabotage = (_method, path) => {
    if (!pattern.test(path)) return undefined;
    arrivals.dispatchEvent(new Event('request'));
    return fault;
  };
  return once(arrivals, 'request');
}

test('a start prints the invitation, and registers the commands only when they differ', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const first = await startBotProcess(discord, path);
  expect(first.stderr).toContain(`https://discord.com/oauth2/authorize?client_id=${discord.applicationId}&`);
  expect(first.logs).toContainEqual(expect.objectContaining({ level: 'info', msg: 'ready' }));
  await first.stop();

  await (await startBotProcess(discord, path)).stop();
  expect(discord.registrations).toBe(1);

  discord.commands[0]!.description = 'From another release';
  await startBotProcess(discord, path);
  expect(discord.registrations).toBe(2);
});

test('SIGTERM, even twice, lets an answer in flight get through, closes the database and exits 0', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const bot = await startBotProcess(discord, path);
  // Told to come back later, the bot delivers its answer only if it stays alive.
  const limited = spoil(discord, /callback$/, {
    status: 429,
    headers: { 'retry-after': '1' },
    body: { retry_after: 1 },
  });
  const answer = new Member(discord, 'Alice').run('shop', { objet: 'épée' });
  await limited;
  discord.sabotage = undefined;
  void bot.stop();
  await bot.printed(/stopping/);

  expect(await bot.stop()).toBe(0);
  expect((await answer).text).toContain('Item ajouté au sac');
  expect(readdirSync(dirname(path))).toEqual(['besace.db']);
  expect(await query(path, 'select purse from characters')).toEqual([{ purse: 15 }]);
  await expect.poll(() => discord.readyShards).toBe(0);
});

test('SIGTERM during the start exits 0', async () => {
  const discord = await startDiscord();
  const starting = hold(discord, /./);
  const bot = new BesaceProcess({ env: settingsFor(discord, scratchFile()) });
  await starting.reached();
  expect([await bot.stop(), bot.stderr]).toEqual([0, '']);
});

test.for([4004, 4011, 4014])('the fatal gateway close %i exits 1 with its cause', async (code) => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile());
  discord.closeGateway(code);
  expect(await bot.ended).toBe(1);
  expect(bot.stderr).toMatch(new RegExp(`\\nbesace: .*${code}.*\\n$`));
});

test("the log is JSON, and holds no token and no member's text, even of a failure", async () => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile(), { env: { LOG_LEVEL: 'debug' } });
  const member = new Member(discord, 'Xanthippe');
  await member.run('dico ajouter', { cle: 'zygomatique', valeur: 'confidence' });
  const echo = { code: 50035, message: 'zygomatique confidence' };
  void spoil(discord, /callback$/, { status: 400, body: echo, afterApplying: true });
  const { exchange } = await member.run('dico voir', { cle: 'zygomatique' });
  await bot.printed(/interaction failed/);
  await bot.stop();

  expect(bot.logs).toContainEqual(
    expect.objectContaining({ command: expect.stringContaining('dico'), outcome: 'answered' }),
  );
  for (const secret of [discord.token, exchange.token, 'zygomatique', 'confidence', 'Xanthippe']) {
    expect(bot.output).not.toContain(secret);
  }
});

test('the bot goes on when its log can no longer be written', async () => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile(), { env: { LOG_LEVEL: 'debug' } });
  bot.child.stdout!.destroy();
  const alice = new Member(discord, 'Alice');
  for (const cle of ['un', 'deux', 'trois']) expect((await alice.run('dico contient', { cle })).text).toContain('Non');
  expect(await bot.stop()).toBe(0);
});

test("by default, a start makes the day's backup", async () => {
  const path = await databaseWith(['Alice']);
  const bot = await startBotProcess(await startDiscord(), path, { env: { BACKUPS_KEPT: undefined } });
  const [, file] = await bot.printed(/"file":"([^"]+\.daily\.db)","msg":"backup made"/);
  expect([dirname(file!), await namesIn(file!)]).toEqual([join(dirname(path), 'backups'), ['Alice']]);
});

test.for([
  ['a new file', async () => scratchFile(), []],
  ['an older database', () => olderDatabase(), ['backup made', 'database upgraded']],
] as const)('processes that start together on %s migrate it once', async ([, prepare, events]) => {
  const [discord, path] = [await startDiscord(), await prepare()];
  const bots = await Promise.all(
    ['0', '1', '2'].map((id) => startBotProcess(discord, path, { env: { SHARD_COUNT: '3', SHARD_IDS: id } })),
  );
  const logged = bots.flatMap((bot) => bot.logs.map(({ msg }) => String(msg)));
  expect(logged.filter((message) => /backup|upgrade/.test(message))).toEqual(events);
  expect([discord.readyShards, (await query(path, 'select name from secrets')).length]).toEqual([3, 1]);
});

// What the log keeps of an error

test('an error is logged by its kind and place, never by what it says or holds', () => {
  const { lines, log } = recordedLog();
  const error = Object.assign(new TypeError('my diary\n    at my secret place'), { code: 50035, url: '/secret-token' });
  log.error({ error }, 'failed');
  log.error({ error: 'a thrown secret' }, 'failed');

  expect(lines[0]).toMatchObject({ level: 'error', msg: 'failed', error: { name: 'TypeError', code: '50035' } });
  expect(JSON.stringify(lines)).toContain('lifecycle.test.ts');
  expect(JSON.stringify(lines)).not.toMatch(/diary|secret/);
});

test('the log has the path and the code of each refused field, and no value, message or token', async () => {
  const { interaction } = await (await bareBot()).slash();
  const { lines, log } = recordedLog();
  const tooLong = { ...button('a'), label: 'secret'.repeat(20) };
  await interaction.reply(v2(text(''), row(button('b'), tooLong))).catch((error) => log.error({ error }, 'failed'));

  const fields = [
    'components.0.content: BASE_TYPE_BAD_LENGTH',
    'components.1.components.1.label: BASE_TYPE_MAX_LENGTH',
  ];
  expect(lines).toMatchObject([{ error: { code: '50035', status: 400, fields } }]);
  expect(JSON.stringify(lines)).not.toMatch(new RegExp(`secret|Must be|${interaction.token}`));
});

test("a member's refused answer is logged with its fields, even if Discord quotes the value", async () => {
  const world = await startWorld({ faulty: true });
  const _errors = [{ code: 'BASE_TYPE_MAX_LENGTH', message: 'Value "my diary" is too long.' }];
  const errors = { data: { components: { 0: { content: { _errors } }, 'my diary': { _errors } } } };
  const refusals = [{ status: 400, body: { code: 50035, message: 'Invalid Form Body', errors } }];
  world.discord.sabotage = (_, path) => (path.endsWith('/callback') ? refusals.pop() : undefined);
  await world.member('Alice').run('sac');

  const fields = ['data.components.0.content: BASE_TYPE_MAX_LENGTH', 'data.components.?: BASE_TYPE_MAX_LENGTH'];
  expect(world.logs.filter(({ level }) => level === 'error')).toMatchObject([{ error: { fields } }]);
  expect(JSON.stringify(world.logs)).not.toMatch(/diary|interaction-token/);
});

// Health and metrics

async function watchedBot() {
  const [discord, path, port] = [await startDiscord(), scratchFile(), await freePort()];
  await startBotProcess(discord, path, { env: { HEALTH_PORT: String(port) } });
  const get = (page: string) => fetch(`http://127.0.0.1:${port}${page}`);
  const health = async () => {
    const response = await get('/healthz');
    return [response.status, await response.json()];
  };
  return { discord, path, get, health, metrics: async () => (await get('/metrics')).text() };
}

const HEALTHY = [200, { gateway: 'ok', database: 'ok' }];

test('/healthz fails while the database takes no write, and recovers', async () => {
  const { path, health, get } = await watchedBot();
  expect(await health()).toEqual(HEALTHY);
  expect(await query(path, 'select * from handled_interactions')).toEqual([]);

  const holder = new Database(path).exec('begin immediate');
  expect(await health()).toEqual([503, { gateway: 'ok', database: 'locked' }]);
  holder.close();
  expect(await health()).toEqual(HEALTHY);
  expect((await get('/')).status).toBe(404);
});

test('/healthz fails while the gateway is gone', async () => {
  const { discord, health, metrics } = await watchedBot();
  expect(await metrics()).toContain('besace_gateway_connected 1');
  await discord.close();
  // The bot keeps trying that port, where there is now a server with no gateway.
  const outage = createServer((_request, response) => response.writeHead(503).end());
  await listenOnLoopback(outage, Number(new URL(discord.apiUrl).port));
  onTestFinished(() => closeServer(outage));

  await expect.poll(health).toEqual([503, { gateway: 'disconnected', database: 'ok' }]);
  expect(await metrics()).toContain('besace_gateway_connected 0');
});

test('/metrics counts interactions, their latency, open games and the delay of the event loop', async () => {
  const { discord, path, metrics } = await watchedBot();
  const alice = new Member(discord, 'Alice');
  await alice.run('shop');
  await alice.run('shop');
  await alice.run('bataille');
  await expect.poll(metrics).toContain('besace_interactions_total{command="shop",outcome="answered"} 2');
  const report = await metrics();
  expect(report).toContain('besace_interaction_duration_seconds_count{command="shop"} 2');
  expect(report).toContain('besace_open_games 1');
  expect(report).toMatch(/^nodejs_eventloop_lag_p99_seconds \d/m);

  await query(path, 'alter table game_tables rename to unreadable');
  const withoutGames = await metrics();
  expect(withoutGames).toContain('besace_interactions_total{');
  expect(withoutGames).not.toMatch(/^besace_open_games/m);
});
