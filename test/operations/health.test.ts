import { createServer } from 'node:http';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { closeServer, listenOnLoopback } from '../../playground/discord/index.ts';
import { Member } from '../support/member.ts';
import { freePort } from '../support/port.ts';
import { startBotProcess } from '../support/process.ts';
import { query, scratchFile, startDiscord } from './support.ts';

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
