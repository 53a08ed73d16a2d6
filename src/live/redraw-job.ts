import type { Job, JobContext, Task } from '../jobs/job.ts';
import type { LiveKind } from './live-kind.ts';
import { LiveMessages } from './live-messages.ts';
import { dueLiveMessages, type LiveKey } from './live-store.ts';
import { redraw } from './redraw.ts';

/** Brings up to date the messages that no interaction will: after a deadline, a crash or a failed edit. */
export function redrawJob(live: LiveMessages, kinds: readonly LiveKind[]): Job {
  async function run(context: JobContext, key: LiveKey): Promise<void> {
    const kind = kinds.find(({ name }) => name === key.kind);
    if (!kind) throw new Error('No such kind of live message');
    if (!live.isBusy(key)) await live.draw(key, () => redraw(context, kind, key));
  }

  return {
    name: 'redraws',
    everyMs: 1000,
    atOnce: 25,
    afterOutage: 'catchUp',
    async due(context, limit) {
      await live.save(context);
      return (await dueLiveMessages(context.db, context.now, context.shards, limit)).map(
        ({ version, ...key }): Task => ({
          id: `${key.kind}:${key.subjectId}:${version}`,
          run: (later) => run(later, key),
        }),
      );
    },
    onStop: (context) => live.save(context),
  };
}
