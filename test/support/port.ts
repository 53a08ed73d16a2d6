import { createServer } from 'node:http';
import { closeServer, listenOnLoopback } from '../../playground/discord/index.ts';

export async function freePort() {
  const server = createServer();
  const port = await listenOnLoopback(server, 0);
  await closeServer(server);
  return port;
}
