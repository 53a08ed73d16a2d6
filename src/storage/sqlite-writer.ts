import { setImmediate as letOthersRun, setTimeout as sleep } from 'node:timers/promises';
import { CompiledQuery } from 'kysely';
import { checkDeadline, DeadlinePassed, storageFaultOf } from './faults.ts';
import { LOCK_RETRY_MS } from './retry.ts';
import {
  LOCK_WAIT_MS,
  type Database,
  type DatabaseKey,
  type Transaction,
  type Write,
  type WriteOptions,
} from './store.ts';
import { inTransaction } from './transaction.ts';

/** Few enough that a group holds the event loop for milliseconds. */
const GROUP_LIMIT = 32;
/** A write with less time than this is not begun, since it would make its whole group start again. */
const GROUP_MS = 50;

const BEGIN = CompiledQuery.raw('begin immediate');
const CLEAR_LOG = CompiledQuery.raw('pragma wal_checkpoint(truncate)');

/** What to tell the caller once the transaction is committed. */
type Settle = () => void;

interface QueuedWrite extends WriteOptions {
  readonly run: (tx: Transaction) => Promise<Settle>;
  readonly reject: (error: unknown) => void;
  readonly queuedAt: number;
}

/** Its group is rolled back, and the others run again. That is rare, whereas a savepoint would cost every write. */
class FailedWrite extends Error {
  readonly write: QueuedWrite;

  constructor(write: QueuedWrite, cause: unknown) {
    super('A write failed', { cause });
    this.write = write;
  }
}

async function runGroup(tx: Transaction, group: readonly QueuedWrite[]): Promise<Settle[]> {
  const settlers: Settle[] = [];
  for (const write of group)
    settlers.push(await write.run(tx).catch((error: unknown) => Promise.reject(new FailedWrite(write, error))));
  for (const { deadline } of group) checkDeadline(deadline);
  for (const { onCommit } of group) onCommit?.();
  return settlers;
}

/**
 * SQLite has one writer at a time, which covers every lock. Writes go in the order in which they came, and small ones
 * that wait together share one commit: on a slow disk, a quiz of 200 would otherwise wait 3 seconds and not 0.1.
 * The queue is an array because a PQueue can neither take several tasks at once nor put them back at the front.
 */
export function sqliteWriter(db: Database, key: DatabaseKey): Write {
  const queue: QueuedWrite[] = [];
  let draining = false;

  function nextGroup(): QueuedWrite[] {
    const firstBulk = queue.slice(0, GROUP_LIMIT).findIndex(({ bulk }) => bulk);
    return queue.splice(0, firstBulk === -1 ? GROUP_LIMIT : Math.max(1, firstBulk)).filter(({ deadline, reject }) => {
      const isLate = deadline !== undefined && deadline.remainingMs() < GROUP_MS;
      if (isLate) reject(new DeadlinePassed());
      return !isLate;
    });
  }

  async function commit(group: readonly QueuedWrite[]): Promise<void> {
    try {
      const settlers = await inTransaction(db, key, BEGIN, (tx) => runGroup(tx, group));
      // The commit stands even if this fails, as it does under another process's reading: the next one will do it.
      if (group.some(({ clearsLog }) => clearsLog)) await db.executeQuery(CLEAR_LOG).catch(() => {});
      for (const settle of settlers) settle();
    } catch (error) {
      if (error instanceof FailedWrite) {
        error.write.reject(error.cause);
        queue.unshift(...group.filter((write) => write !== error.write));
        return;
      }
      const mayPass = storageFaultOf(error) === 'locked';
      const again = group.filter(
        ({ deadline, queuedAt }) =>
          mayPass && (error instanceof DeadlinePassed || deadline || performance.now() - queuedAt < LOCK_WAIT_MS),
      );
      for (const write of group) if (!again.includes(write)) write.reject(error);
      queue.unshift(...again);
      if (again.length > 0) await sleep(LOCK_RETRY_MS);
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (queue.length > 0) {
      await letOthersRun();
      const group = nextGroup();
      if (group.length > 0) await commit(group);
    }
    draining = false;
  }

  return (_locks, work, options) =>
    new Promise((resolve, reject) => {
      const run = async (tx: Transaction): Promise<Settle> => {
        const result = await work(tx);
        return () => resolve(result);
      };
      queue.push({ run, reject, queuedAt: performance.now(), ...options });
      if (!draining) void drain();
    });
}
