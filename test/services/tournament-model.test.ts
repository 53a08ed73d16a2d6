import { expect, test } from 'vitest';
import { createDependencies } from '../../commands/feature.ts';
import { ownCharacter } from '../../src/character/purse.ts';
import { readConfig } from '../../src/core/config.ts';
import { createLogger } from '../../src/core/log.ts';
import { DAY_MS, MINUTE_MS } from '../../src/core/time.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { attend, extendTournaments, wakeTournament } from '../../src/tournaments/matches.ts';
import {
  cancelTournament,
  enterTournament,
  leaveLobby,
  openTournament,
  startTournament,
} from '../../src/tournaments/service.ts';
import { openTournamentIds } from '../../src/tournaments/store.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { closeUnposted, enforceDeadline, resetPlayer, resign } from '../../src/war/moves.ts';
import { overdueTables } from '../../src/war/store.ts';
import { openServices } from '../support/services.ts';

const economy = { id: '700000000000000001', isServer: true };
const members = ['1', '2', '3', '4', '5'].map((id) => ({ id, name: `Membre ${id}` }));
const posting = { language: 'fr', channelId: '1', token: 't' } as const;
const shards = { ids: [0], count: 1 };

test('concurrent presses, deadlines, outages and resets pay out exactly the fees, and all ends', async () => {
  const { store, db, at } = await openServices();
  const dice = new Dice(seedDice('tournaments'));
  const anyOf = <Value>(values: readonly Value[]) => values[dice.below(values.length)]!;
  const { games } = createDependencies(readConfig({}), createLogger('silent'), () => 'seed');
  let now = Date.parse('2026-03-02T11:00:00Z');
  const context = () => ({ ...at(now), games });
  for (const member of members) await ownCharacter(at(now), economy, member);
  const pressOf = (tournamentId: string, member = anyOf(members)) => ({
    economy,
    member,
    isManager: true,
    tournamentId,
    messageId: null,
  });

  async function runJobs() {
    for (const table of await overdueTables(db, now, shards, 100)) await enforceDeadline(context(), table);
    for (const id of await openTournamentIds(db, shards)) await wakeTournament(context(), id);
  }

  function act(id: string, roll = dice.below(40)): () => Promise<unknown> {
    const [press, luck] = [pressOf(id), dice.below(4)];
    if (roll === 0) return () => cancelTournament(context(), press, () => luck === 0);
    if (roll === 1) return () => resetPlayer(context(), economy, '1', press.member, () => true);
    if (roll === 2) return () => extendTournaments(context(), shards);
    if (roll < 5) return () => leaveLobby(context(), press);
    if (roll < 8) return () => enterTournament(context(), press);
    if (roll < 13) return () => startTournament(context(), press);
    if (roll < 17) return runJobs;
    return async () => {
      const result = await attend(context(), press, posting);
      if (result.kind !== 'met' || luck === 0) return;
      const tableId = result.table.id;
      await (luck === 1 ? closeUnposted(context(), tableId) : resign(context(), { ...press, tableId }, () => true));
    };
  }

  for (let count = 0; count < 6; count++) {
    const terms = { mode: anyOf(['duel', 'classic'] as const), fee: 1 + dice.below(3), roundMinutes: 5 };
    const opened = await openTournament(context(), economy, { id: `host ${count}`, name: '' }, terms, posting);
    const id = opened.kind === 'changed' ? opened.tournament.id : '';
    await Promise.all(members.map((member) => enterTournament(context(), pressOf(id, member))));
    if (count > 0) await startTournament(context(), pressOf(id));
    for (let batch = 0; batch < 6; batch++, now += MINUTE_MS)
      await Promise.all(Array.from({ length: 6 }, () => act(id)()));
  }
  for (let days = 0; days < 10; days++, now += DAY_MS) await runJobs();

  const ledger = await db.selectFrom('ledger').select(['reason', 'amount']).execute();
  const total = (of: string) => ledger.reduce((sum, { reason, amount }) => sum + (reason === of ? amount : 0), 0);
  expect(await openTournamentIds(db, shards)).toEqual([]);
  expect(total('prize')).toBeGreaterThan(0);
  expect(total('prize') + total('feeRefund')).toBe(-total('fee'));
  expect(await unbalancedPurses(store.db)).toEqual([]);
});
