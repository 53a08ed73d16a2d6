// The way to PostgreSQL: connections that go silent, names and routes that fail, and TLS.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasStalledSince } from '../../src/core/db/faults.ts';
import { openPostgres } from '../../src/core/db/postgres.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { checkDatabase } from '../../src/operations/doctor.ts';
import { databaseWith, emptyDatabase, query, scratchFolder, start } from '../support/host.ts';
import { Member, read } from '../support/member.ts';
import { postgresIsInstalled, startPostgres } from '../support/postgres.ts';
import { freePort } from '../support/process.ts';
import { pursesOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

/** A proxy to the tests' server. A connection that it silences stays open and carries nothing, as after a failover. */
async function startProxy(serverUrl: string) {
  const { hostname, port: serverPort } = new URL(serverUrl);
  const [sockets, silent] = [new Set<Socket>(), new Set<Socket>()];
  let lastWords: string | undefined;
  const proxy = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = connect({ host: hostname, port: Number(serverPort), noDelay: true });
    client.on('data', (bytes) => {
      if (!silent.has(client)) server.write(bytes);
      if (!lastWords || !bytes.includes(lastWords)) return;
      lastWords = undefined;
      silent.add(client);
    });
    client.on('end', () => silent.has(client) || server.end());
    server.on('data', (bytes) => silent.has(client) || client.write(bytes));
    server.on('close', () => silent.has(client) || client.end());
    for (const socket of [client, server]) sockets.add(socket.on('error', () => {}));
  });
  const port = await freePort();
  await once(proxy.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(async () => {
    for (const socket of sockets) socket.destroy();
    await once(proxy.close(), 'close');
  });
  return {
    url: Object.assign(new URL(serverUrl), { hostname: '127.0.0.1', port }).href,
    silenceAll: () => sockets.forEach((socket) => silent.add(socket)),
    /** The next statement that holds this text reaches the server, but its answer is lost. */
    silenceAfter: (text: string) => void (lastWords = text),
  };
}

const SHORT_LIMIT_MS = 500;
const TIMED_OUT = { code: 'ETIMEDOUT' };

function withShortLimit(url: string) {
  const store = openPostgres(url, SHORT_LIMIT_MS);
  onTestFinished(() => store.close());
  return store;
}

test('after a failover that leaves its connections silent, timers run again', async () => {
  const proxy = await startProxy(await emptyDatabase());
  const world = await startWorld({ databaseUrl: proxy.url, faulty: true });
  const { message } = await world.trio.alice.run('bataille');
  await world.housekeep();
  proxy.silenceAll();
  const readLater = () => world.pass(20 * MINUTE_MS).then(() => read(message));
  await expect.poll(readLater, { timeout: 50_000 }).toContain('resté sans réponse');
  expect(world.logs).toContainEqual(expect.objectContaining({ msg: 'job failed', fault: 'unreachable' }));
});

test('a silent connection fails its write without hanging on the rollback, and is never used again', async () => {
  const proxy = await startProxy(await databaseWith([], await emptyDatabase()));
  const store = withShortLimit(proxy.url);
  const insert = (id: string) =>
    store.write([], (tx) => tx.insertInto('handled_interactions').values({ id, at: 0 }).execute());
  proxy.silenceAfter('insert into');
  await expect(insert('lost')).rejects.toMatchObject(TIMED_OUT);
  await insert('kept');
  expect(await store.reader.selectFrom('handled_interactions').select('id').execute()).toEqual([{ id: 'kept' }]);

  // Idle connections that went silent do not hold up the bot's stop.
  proxy.silenceAll();
  await store.close();
});

test('a member whose COMMIT goes unanswered is not told that it failed', async () => {
  const proxy = await startProxy(await emptyDatabase());
  const world = await startWorld({ databaseUrl: proxy.url, faulty: true });
  const { alice, bob } = world.trio;
  await world.housekeep();
  proxy.silenceAfter('commit');
  const { text } = await new Member(world.discord, 'Alice', { id: alice.id }).run('donner', { membre: bob, or: 3 });
  expect(text).toContain('ton action peut encore aboutir');
  // This waits for her lock, which the silent connection holds until it is dropped.
  await world.store.write([`economy:${world.discord.guilds[0]}`], async () => {});
  expect(await pursesOf(alice, bob)).toEqual([17, 23]);
});

test('a query that is cut is cancelled on the server, but bulk work and maintenance are not cut', async () => {
  const url = await emptyDatabase();
  const store = withShortLimit(url);
  await expect(store.reader.selectNoFrom(sql`pg_sleep(600)`.as('slept')).execute()).rejects.toMatchObject(TIMED_OUT);
  const sleeping = `select pid from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
  await expect.poll(() => query(url, sleeping)).toEqual([]);

  const slow = sql`select 1 as done from pg_sleep(0.8)`;
  // All three use the same connection, whose limit must follow its use.
  await store.write([], async () => {});
  expect((await slow.execute(store.db)).rows).toEqual([{ done: 1 }]);
  expect((await store.write([], (tx) => slow.execute(tx), { bulk: true })).rows).toEqual([{ done: 1 }]);
  await expect(store.write([], (tx) => slow.execute(tx))).rejects.toMatchObject(TIMED_OUT);
});

test('a name that does not resolve, a route that is down and a server that is not ready are outages, not bugs', async () => {
  const world = await startWorld({ faulty: true });
  for (const code of ['ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH', '55000', 'CERT_HAS_EXPIRED']) {
    const failing = vi.spyOn(world.store.reader, 'executeQuery');
    failing.mockRejectedValue(Object.assign(new Error('made up'), { code }));
    expect((await world.trio.alice.run('dico liste')).text).toContain('Ma base de données ne répond pas');
    failing.mockRestore();
  }
  const failures = world.logs.filter(({ msg }) => msg === 'interaction failed');
  expect(failures.map(({ outage }) => outage)).toEqual(Array(6).fill(true));
});

// TLS

test.runIf(postgresIsInstalled)('each fault of TLS has its own advice, at start and from the doctor', async () => {
  const [server, folder] = [await startPostgres(), scratchFolder()];
  onTestFinished(() => server.remove());
  await databaseWith([], server.url);
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd: folder, stdio: 'ignore' });
  const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
  openssl(`req -x509 ${NEW_KEY} -subj /CN=authority -keyout ca.key -out ca.crt`);

  async function serve({ name = 'IP:127.0.0.1', days = 2, signer = '-CA ca.crt -CAkey ca.key' } = {}) {
    openssl(`req ${NEW_KEY} -subj /CN=database -addext subjectAltName=${name} -keyout server.key -out server.csr`);
    openssl(`x509 -req -in server.csr -copy_extensions copy ${signer} -days ${days} -out server.crt`);
    for (const file of ['server.key', 'server.crt']) await server.writeFile(file, readFileSync(join(folder, file)));
    await server.restart();
  }
  const trusting = (file: string) => `?sslmode=verify-full&sslrootcert=${join(folder, file)}`;
  async function expectAdvice(options: string, advice: RegExp) {
    await expect(start(server.url + options)).rejects.toThrow(advice);
    expect(await checkDatabase(server.url + options)).toMatchObject([{ text: expect.stringMatching(advice) }]);
  }
  const expectSound = async (options: string) =>
    expect(await checkDatabase(server.url + options)).toMatchObject([{ sound: true }, { sound: true }]);

  await expectAdvice('?sslmode=verify-full', /does not offer TLS.*sslmode=disable/);
  await expectAdvice('?sslmode=prefer', /does not offer TLS/);
  await server.writeFile('postgresql.auto.conf', 'ssl = on\n');
  await server.writeFile('pg_hba.conf', 'hostssl all all 127.0.0.1/32 md5\n');

  await serve();
  await expectSound(trusting('ca.crt'));
  await expectAdvice('', /demands TLS.*sslmode=verify-full/);
  await expectAdvice(trusting('missing.crt'), /missing\.crt.*Check the paths/);
  for (const mode of ['verify-full', 'require']) await expectAdvice(`?sslmode=${mode}`, /not trusted.*sslrootcert=/);
  await expectSound('?sslmode=no-verify');
  // The time limit also holds under TLS.
  const sleeping = withShortLimit(server.url + trusting('ca.crt')).write([], (tx) =>
    sql`select pg_sleep(9)`.execute(tx),
  );
  await expect(sleeping).rejects.toMatchObject(TIMED_OUT);

  await serve({ signer: '-signkey server.key' });
  await expectAdvice('?sslmode=verify-full', /not trusted.*self-signed/);
  await expectSound(trusting('server.crt'));

  await serve({ name: 'DNS:elsewhere.invalid' });
  await expectAdvice(trusting('ca.crt'), /for another name.*host name that the certificate lists/);
  await expectSound(`?uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${join(folder, 'ca.crt')}`);

  // It ends in the second in which it is made.
  await serve({ days: 0 });
  await expect.poll(() => checkDatabase(server.url + trusting('ca.crt'))).toMatchObject([{ sound: false }]);
  await expectAdvice(trusting('ca.crt'), /out of date.*Renew it/);
  // No failed connection is still counted as waiting.
  expect(hasStalledSince(performance.now())).toBe(false);
});
