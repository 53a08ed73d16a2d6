// Starts a throwaway PostgreSQL server, which a test can stop, crash or freeze.

import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { freePort } from './process.ts';

/** The processes that this one's main thread has started and that are still there. Linux only. */
function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

// Debian keeps the server's programs off the PATH, in one folder per version.
const DEBIAN = '/usr/lib/postgresql';
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).toSorted((a, b) => Number(b) - Number(a)) : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, 'bin')),
  ...process.env.PATH!.split(delimiter),
].find((folder) => existsSync(join(folder, 'initdb')));

export const postgresIsInstalled = programs !== undefined;

/** PostgreSQL refuses to run as root. */
function owner() {
  const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
}

/**
 * A throwaway server on loopback, whose `url` is an empty database.
 * A test that restarts PostgreSQL starts one of its own, so as not to disturb the files that run beside it.
 */
export async function startPostgres() {
  if (!programs) throw new Error('PostgreSQL is not installed: install it, or set TEST_DATABASE_URL.');
  const folder = await mkdtemp(join(tmpdir(), 'besace-postgres-'));
  const account = owner();
  const [port, password] = [await freePort(), randomUUID()];
  await writeFile(join(folder, 'password'), password);
  if (account) for (const path of [folder, join(folder, 'password')]) await chown(path, account.uid, account.gid);

  const run = async (program: string, ...options: string[]) => {
    await promisify(execFile)(join(programs, program), ['-D', 'data', ...options], { cwd: folder, ...account });
  };
  const settings = `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off`;
  const start = () => run('pg_ctl', 'start', '--wait', '--log=log', '-o', settings);
  const stop = (mode: 'fast' | 'immediate' = 'fast') => run('pg_ctl', 'stop', '--wait', `--mode=${mode}`);
  // SCRAM is slow by design, and the tests open thousands of connections.
  await run('initdb', '-U', 'besace', '--pwfile=password', '--auth=md5', '-E', 'UTF8', '--no-locale', '-N');
  await start();

  const pidFile = join(folder, 'data', 'postmaster.pid');
  const frozen: number[] = [];
  function pause(pid: number) {
    process.kill(pid, 'SIGSTOP');
    frozen.push(pid);
  }
  function thaw() {
    process.off('exit', thaw);
    // The postmaster last: until it runs, no child is reaped, so each id is still that child's.
    for (const pid of frozen.splice(0).toReversed()) process.kill(pid, 'SIGCONT');
  }

  return {
    url: `postgres://besace:${password}@127.0.0.1:${port}/postgres`,
    start,
    /** Writes a file in the server's data folder, such as pg_hba.conf. It counts from the next restart. */
    async writeFile(name: string, content: string | Buffer) {
      const path = join(folder, 'data', name);
      await writeFile(path, content, { mode: 0o600 });
      if (account) await chown(path, account.uid, account.gid);
    },
    /** `immediate` is a crash: the next start replays the log. */
    stop,
    restart: (mode?: 'fast' | 'immediate') => stop(mode).then(start),
    /** Until `thaw`, connections stay open and nothing answers. */
    freeze() {
      if (frozen.length > 0) return;
      const postmaster = Number.parseInt(readFileSync(pidFile, 'utf8'));
      process.once('exit', thaw);
      pause(postmaster);
      // A signal takes a moment, in which the postmaster could still start or reap a child.
      while (!/^State:\s+T/m.test(readFileSync(`/proc/${postmaster}/status`, 'utf8')));
      childrenOf(postmaster).forEach(pause);
    },
    thaw,
    async remove() {
      thaw();
      if (existsSync(pidFile)) await stop('immediate');
      await rm(folder, { recursive: true, force: true });
    },
  };
}
