import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { freePort } from './port.ts';

/**
 * Puts a server of this machine `roundTripMs` away, to the millisecond: `url` is `serverUrl` by way of a proxy.
 * A round trip is counted each time that a client speaks first, or speaks again after an answer.
 */
export async function startDelay(serverUrl: string, roundTripMs: number) {
  const sockets = new Set<Socket>();
  let roundTrips = 0;
  const held = { times: 0, ms: 0 };

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: Number(new URL(serverUrl).port), noDelay: true });
    let answered = true;
    // Timers are too coarse for half a millisecond each way, so the way there takes it all.
    client.on('data', (bytes) => {
      if (answered) roundTrips++;
      answered = false;
      const since = performance.now();
      setTimeout(() => {
        held.times++;
        held.ms += performance.now() - since;
        server.write(bytes);
      }, roundTripMs);
    });
    client.on('close', () => setTimeout(() => server.end(), roundTripMs));
    server.on('data', (bytes) => {
      answered = true;
      client.write(bytes);
    });
    server.on('close', () => client.end());
    for (const socket of [client, server]) {
      sockets.add(socket);
      // An error closes the socket, which is all that the other end would learn of it.
      socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    }
  });
  const port = await freePort();
  await once(proxy.listen(port, '127.0.0.1'), 'listening');

  return {
    url: Object.assign(new URL(serverUrl), { port }).href,
    /** So far, on all connections. */
    get roundTrips() {
      return roundTrips;
    },
    /** What it has really added: a busy machine fires its timers late. */
    get meanDelayMs() {
      return held.ms / held.times;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(proxy.close(), 'close');
    },
  };
}
