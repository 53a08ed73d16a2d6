import { expect, test } from 'vitest';
import { LiveMessages } from '../../src/core/live/messages.ts';
import { addLiveMessage, findLiveMessage, markChanged } from '../../src/core/live/store.ts';
import { PATIENTLY } from '../faults/patience.ts';
import { openServices } from '../support/services.ts';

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
