// Many members at once on PostgreSQL: few round trips, a server that stops answering, and no deadlock.

import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { LiveMessages } from '../../src/core/live/messages.ts';
import { addLiveMessage, findLiveMessage, markChanged } from '../../src/core/live/store.ts';
import { PATIENTLY } from '../support/faults.ts';
import { emptyDatabase, startDiscord } from '../support/host.ts';
import { Member, offers, read } from '../support/member.ts';
import { postgresIsInstalled, startPostgres } from '../support/postgres.ts';
import { freePort, startBotProcess } from '../support/process.ts';
import { buy, purseIn, pursesOf, put } from '../support/steps.ts';
import { openServices, startWorld } from '../support/world.ts';

/**
 * A proxy that adds `roundTripMs` to each exchange with a local server, and counts the round trips.
 * One is counted each time that a client speaks first, or speaks again after an answer.
 */
async function startDelay(serverUrl: string, roundTripMs: number) {
  const sockets = new Set<Socket>();
  let roundTrips = 0;

  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: Number(new URL(serverUrl).port), noDelay: true });
    let answered = true;
    // Timers are too coarse for half a millisecond each way, so the way there takes it all.
    client.on('data', (bytes) => {
      if (answered) roundTrips++;
      answered = false;
      setTimeout(() => server.write(bytes), roundTripMs);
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
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(proxy.close(), 'close');
    },
  };
}

test("a class that claims its gold at once is served in few round trips, and another server's reads go on", async () => {
  const proxy = await startDelay(await emptyDatabase(), 1);
  onTestFinished(() => proxy.close());
  const world = await startWorld({ databaseUrl: proxy.url });
  const outsider = new Member(world.discord, 'Outsider', { guild: world.discord.guilds[1] });
  await put(outsider, 'chat', 'cat');
  await world.housekeep();

  const before = proxy.roundTrips;
  let served = 0;
  const claims = Array.from({ length: 100 }, (_, index) =>
    new Member(world.discord, `M${index}`).run('quotidien').finally(() => served++),
  );
  await outsider.run('dico voir', { cle: 'chat' });
  expect(served).toBeLessThan(50);
  expect(new Set((await Promise.all(claims)).map(({ text }) => purseIn(text)))).toEqual(new Set([25]));
  expect((proxy.roundTrips - before) / 100).toBeLessThan(14);
  expect((await world.member('M').run('classement', { par: 'or' })).text).toContain("25 pièces d'or");
});

test.runIf(postgresIsInstalled && process.platform === 'linux')(
  'while PostgreSQL is frozen everyone is answered in time, nothing refused is done, and no fighter is absent',
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.remove());
    const discord = await startDiscord();
    await startBotProcess(discord, server.url, { env: { GAME_TIMEOUT_SECONDS: '8' } });
    const [alice, bob] = [new Member(discord, 'Alice'), new Member(discord, 'Bob')];
    const { message: duel } = await alice.run('bataille', { adversaire: bob, mode: 'duel' });
    await bob.press(duel, 'Accepter');

    server.freeze();
    const [suggested, ...answers] = await Promise.all([
      alice.complete('shop', 'objet', 'é'),
      ...Array.from({ length: 12 }, () => alice.run('donner', { membre: bob, or: 1 })),
      buy(bob, 'épée'),
      bob.run('sac'),
      bob.run('donnees exporter'),
    ]);
    server.thaw();
    expect(suggested.choices).toEqual([]);
    expect(answers.filter(({ text }) => !text.includes("rien n'a été enregistré"))).toEqual([]);
    await sleep(2000);
    expect([await pursesOf(alice, bob), offers(duel, 'Abandonner'), discord.refusals]).toEqual([[20, 20], true, []]);
    expect(read(duel)).not.toContain('au sort pour');
  },
);

test('saving drawings never deadlocks with a transaction that changes two messages', async () => {
  const { store, db, at } = await openServices();
  const [table, bracket] = [
    { kind: 'table', subjectId: 'a' },
    { kind: 'tournament', subjectId: 'b' },
  ];
  const live = new LiveMessages();
  for (const key of [table, bracket]) {
    await store.write([], (tx) =>
      addLiveMessage(tx, 0, key, { id: '1', isServer: true }, { channelId: '1', token: 't' }),
    );
    await live.draw(key, async () => ({ ...key, version: 1, messageId: key.subjectId, token: null, tokenAt: null }));
  }

  let saving: Promise<void> | undefined;
  await store.write(['realm:1'], async (tx) => {
    await markChanged(tx, bracket, 0);
    saving = live.save(at(0));
    await expect.poll(() => findLiveMessage(db, table), PATIENTLY).toMatchObject({ message_id: 'a' });
    await markChanged(tx, table, 0);
  });
  await saving;
  expect(await findLiveMessage(db, bracket)).toMatchObject({ message_id: 'b', version: 2, redraw_at: 0 });
});
