import { expect, test } from 'vitest';
import { findCharacter } from '../../src/character/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { answerChallenge, openTable } from '../../src/war/challenges.ts';
import { resign } from '../../src/war/moves.ts';
import type { Origin } from '../../src/war/table.ts';
import { openServices } from '../support/services.ts';

const economy = { id: '700000000000000001', isServer: true };
const [host, guest] = [
  { id: '1', name: 'Host' },
  { id: '2', name: 'Guest' },
];

test('a table tells its origin how it ended, in the transaction that ends it', async () => {
  const { at, db } = await openServices();
  const heard: unknown[] = [];
  let isBroken = true;
  const match: Origin = {
    async onResult(_context, { origin }, result) {
      if (isBroken) throw new Error('broken');
      heard.push([origin.id, result]);
      return { rewards: [null, null], countedDay: null };
    },
    onVoid: async (_context, { origin }) => void heard.push([origin.id, 'void']),
  };
  const games = { challengeMs: 1, moveMs: 1, random: () => 'seed', origins: { match }, log: createLogger('silent') };
  const context = { ...at(0), games };
  async function open(id: string) {
    const terms = { mode: 'classic', size: 32, order: 'queen', stake: 5 } as const;
    const challenge = { host, opponent: { kind: 'member', ...guest }, terms, origin: { kind: 'match', id } } as const;
    const opened = await openTable(context, economy, challenge, { language: 'fr', channelId: '1', token: 't' });
    return { economy, member: guest, tableId: opened.kind === 'shown' ? opened.table.id : '', messageId: id };
  }
  const purse = async () => (await findCharacter(db, economy.id, host.id))?.purse;

  await answerChallenge(context, await open('semi'), 'decline');
  const click = await open('final');
  await answerChallenge(context, click, 'accept');
  await expect(resign(context, click, () => true)).rejects.toThrow('broken');
  expect(await purse()).toBe(15);
  isBroken = false;
  await resign(context, click, () => true);
  expect([heard, await purse()]).toEqual([
    [
      ['semi', 'void'],
      ['final', { winner: 0, resigned: true }],
    ],
    25,
  ]);
});
