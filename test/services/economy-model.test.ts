import { expect, test } from 'vitest';
import { buy, give, sell, train } from '../../src/character/bag.ts';
import { claimDaily, grantGold, ownCharacter } from '../../src/character/purse.ts';
import { rankingOf } from '../../src/character/ranking.ts';
import { characterOf } from '../../src/character/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { HOUR_MS } from '../../src/core/time.ts';
import { unbalancedPurses } from '../../src/operations/inspection.ts';
import { Dice, seedDice } from '../../src/war/cards.ts';
import { answerChallenge, challengeOrigin, openTable } from '../../src/war/challenges.ts';
import { agree, enforceDeadline, healFighter, playCard, resign } from '../../src/war/moves.ts';
import { tableOf, tableRows } from '../../src/war/store.ts';
import { isOver, isReadable, type Table } from '../../src/war/table.ts';
import { openServices } from '../support/services.ts';

const economy = { id: '700000000000000001', isServer: true };
const members = ['1', '2', '3', '4'].map((id) => ({ id, name: `Membre ${id}`, isBot: false }));
const posting = { language: 'fr', channelId: '1', token: 't' } as const;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function stakesOn(table: Table) {
  return isOver(table) ? 0 : table.terms.stake * (table.stage.kind === 'waiting' ? 1 : 2);
}

test.each([1, 2, 3])('random concurrent actions mint, lose and spend twice nothing (seed %i)', async (seed) => {
  const { store, db, at } = await openServices();
  const dice = new Dice(seedDice(seed));
  const anyOf = <Value>(values: readonly Value[]) => values[dice.below(values.length)]!;
  // The model: all the gold and items that members were told came into the server or left it.
  const told = { gold: 20 * members.length, items: 0 };
  const outcomes = new Set<string>();
  let now = Date.parse('2026-03-02T11:00:00Z');
  let characters = await Promise.all(members.map((member) => ownCharacter(at(now), economy, member)));
  let tables: Table[] = [];

  /** Acts on what was true before the batch began, as a member does from an open menu. */
  async function act(): Promise<{ kind: string } | undefined> {
    const games = { challengeMs: 3 * HOUR_MS, moveMs: 3 * HOUR_MS, random: () => String(dice.fraction()) };
    const context = {
      ...at(now),
      games: { ...games, origins: { challenge: challengeOrigin }, log: createLogger('silent') },
    };
    const [member, other] = [anyOf(members), anyOf(members)];
    const seen = characters.find(({ memberId }) => memberId === member.id)!;
    const [amount, roll] = [dice.below(16) - 2, dice.below(12)];
    const open = tables.filter((table) => !isOver(table));
    if (roll < 2) {
      const position = anyOf([0, 1, 1, 1, 2, 3, 6, 7, 8]);
      const { outcome } = await buy(context, economy, member, (catalogue) => catalogue[position]!);
      if (outcome.kind === 'bought')
        Object.assign(told, { gold: told.gold - outcome.item.price, items: told.items + 1 });
      return outcome;
    }
    if (roll === 2) {
      const result = await sell(context, economy, member, seen.bag[0]?.id ?? 'none', () => true);
      if (result.kind === 'sold')
        Object.assign(told, { gold: told.gold + Math.floor(result.item.price / 2), items: told.items - 1 });
      return result;
    }
    if (roll === 3)
      return give(context, economy, member, other, { gold: amount, pick: amount % 2 ? (bag) => bag[0] : undefined });
    if (roll === 4 && amount < 0) {
      const result = await train(context, economy, member, seen.force);
      if (result.kind === 'trained') told.gold -= 5 + 3 * (seen.force - 10);
      return result;
    }
    if (roll === 4 && amount % 2) {
      const result = await claimDaily(context, economy, member);
      if (result.kind === 'paid') told.gold += result.amount;
      return result;
    }
    if (roll === 4) {
      const result = await grantGold(context, economy, other.id, member, amount - 4);
      if (result.kind === 'granted') told.gold += amount - 4;
      return result;
    }
    if (roll === 5 || open.length === 0) {
      const terms = {
        mode: anyOf(['classic', 'duel'] as const),
        size: 32,
        order: 'queen',
        stake: Math.ceil(amount / 3),
      } as const;
      return openTable(context, economy, { host: member, opponent: { kind: 'member', ...other }, terms }, posting);
    }
    const table = anyOf(open.slice(0, 2));
    const { stage } = table;
    const seat = anyOf([0, 1] as const);
    const player = table.players[seat];
    const click = { economy, member: player.kind === 'member' ? player : member, tableId: table.id, messageId: '1' };
    if (roll === 6) return enforceDeadline(context, table).then((next) => next && { kind: 'timedOut' });
    if (stage.kind === 'waiting')
      return answerChallenge(
        context,
        click,
        seat === 0 ? anyOf(['cancel', 'accept']) : anyOf(['accept', 'accept', 'decline']),
      );
    if (amount === -2) return resign(context, click, () => true);
    if (stage.kind !== 'duel') return agree(context, click, 0, 1000);
    return roll < 9
      ? healFighter(context, click)
      : playCard(context, click, seat, { round: stage.game.round, index: 0, mana: false });
  }

  for (let batch = 0; batch < 80; batch++, now += HOUR_MS) {
    for (const result of await Promise.all(Array.from({ length: 10 }, act))) outcomes.add(result?.kind ?? '');
    characters = (await db.selectFrom('characters').selectAll().execute()).map(characterOf);
    tables = (await tableRows(db).orderBy('id').execute()).map(tableOf).filter(isReadable);

    const rewards = sum(tables.flatMap(({ outcome }) => outcome?.rewards.map(Number) ?? []));
    const drunk = tables.flatMap(({ stage }) =>
      stage.kind === 'duel' ? stage.game.fighters.filter(({ healed }) => healed) : [],
    );
    const held = characters.flatMap(({ bag }) => bag.map(({ id }) => id));
    expect(sum(characters.map(({ purse }) => purse)) + sum(tables.map(stakesOn))).toBe(told.gold + rewards);
    expect(tables.map(({ stakes }) => stakes[0] + stakes[1])).toEqual(tables.map(stakesOn));
    expect([held.length, new Set(held).size]).toEqual([told.items - drunk.length, held.length]);
    expect(await unbalancedPurses(store.db)).toEqual([]);
    for (const { memberId, purse, bag, force } of characters) {
      expect(purse).toBeGreaterThanOrEqual(0);
      expect(bag.map(({ slot }) => slot)).toEqual(
        [0, 1, 2, 3, 4].filter((slot) => bag.some((each) => each.slot === slot)),
      );
      expect(sum(bag.map(({ item }) => item.grams))).toBeLessThanOrEqual(force * 1000);
      const richer = characters.filter((each) => each.purse > purse).length;
      expect((await rankingOf(db, economy.id, memberId, 'purse', 0)).own?.rank).toBe(richer + 1);
    }
  }
  expect([...outcomes]).toEqual(
    expect.arrayContaining(['bought', 'sold', 'given', 'paid', 'tooPoor', 'tooHeavy', 'shown']),
  );
  expect(tables.some(({ outcome, terms }) => outcome && terms.stake > 0)).toBe(true);
});
