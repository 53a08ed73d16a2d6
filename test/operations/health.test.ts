// /healthz, for what a real process cannot be made to do on demand. lifecycle.test.ts has the rest.

import { Server } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { closeServer } from '../../playground/discord/rest.ts';
import { serveHealth } from '../../src/operations/health.ts';
import { Metrics } from '../../src/operations/metrics.ts';
import { openServices } from '../support/world.ts';

test('/healthz fails while the scheduler is stalled', async () => {
  const { store } = await openServices();
  const unused = { metrics: new Metrics(), countOpenGames: async () => 0 };
  const listening = vi.spyOn(Server.prototype, 'listen');
  let isStalled = true;
  await serveHealth('127.0.0.1', 0, { store, isConnected: () => true, isStalled: () => isStalled, ...unused });
  const server = listening.mock.results[0]!.value;
  listening.mockRestore();
  onTestFinished(() => closeServer(server));
  async function health() {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/healthz`);
    return [response.status, await response.json()];
  }
  expect(await health()).toEqual([503, { gateway: 'ok', database: 'ok', scheduler: 'stalled' }]);
  isStalled = false;
  expect(await health()).toEqual([200, { gateway: 'ok', database: 'ok' }]);
});
