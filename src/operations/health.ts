// The HTTP server on HEALTH_PORT, with /healthz for a supervisor and /metrics for Prometheus.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { storageFaultOf } from '../core/db/faults.ts';
import { LOCK_WAIT_MS, type Store } from '../core/db/store.ts';
import { errorMessageOf, StartupError } from '../core/errors.ts';
import { withTimeout } from '../core/time.ts';
import { tryWriting } from './inspection.ts';
import type { Metrics } from './metrics.ts';

/** Longer than a write waits for a lock, so that a locked database is reported as locked and not as unreachable. */
const DATABASE_WAIT_MS = LOCK_WAIT_MS + 1000;

interface Watched {
  readonly store: Store;
  readonly metrics: Metrics;
  readonly isConnected: () => boolean;
  readonly isStalled: () => boolean;
  readonly countOpenGames: () => Promise<number>;
}

interface Page {
  readonly status: number;
  readonly type: string;
  readonly body: string;
}

function askDatabase<Result>(query: Promise<Result>): Promise<Result> {
  return withTimeout(DATABASE_WAIT_MS, query, new Error('The database does not answer.'));
}

async function healthPage({ store, isConnected, isStalled }: Watched): Promise<Page> {
  const database = await askDatabase(tryWriting(store)).then(
    () => 'ok',
    (error: unknown) => storageFaultOf(error) ?? 'unreachable',
  );
  const gateway = isConnected() ? 'ok' : 'disconnected';
  const scheduler = isStalled() ? 'stalled' : undefined;
  const status = gateway === 'ok' && database === 'ok' && !scheduler ? 200 : 503;
  return { status, type: 'application/json', body: JSON.stringify({ gateway, database, scheduler }) };
}

async function metricsPage({ metrics, isConnected, countOpenGames }: Watched): Promise<Page> {
  const openGames = await askDatabase(countOpenGames()).catch(() => undefined);
  return {
    status: 200,
    type: metrics.contentType,
    body: await metrics.report({ connected: isConnected(), openGames }),
  };
}

async function pageAt(path: string | undefined, watched: Watched): Promise<Page> {
  if (path === '/healthz') return healthPage(watched);
  if (path === '/metrics') return metricsPage(watched);
  return { status: 404, type: 'text/plain', body: 'Ask for /healthz or /metrics.\n' };
}

/** Serves /healthz and /metrics for as long as the process lives. */
export async function serveHealth(host: string, port: number, watched: Watched): Promise<void> {
  const server = createServer((request, response) => {
    pageAt(request.url?.split('?')[0], watched).then(
      ({ status, type, body }) => response.writeHead(status, { 'content-type': type }).end(body),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new StartupError(
      `The health port cannot be opened (${errorMessageOf(error)}). Change HEALTH_PORT or HEALTH_HOST.`,
    );
  });
}
