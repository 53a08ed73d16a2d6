import { describe, expect, test } from 'vitest';
import { APP_PERMISSIONS, Permission, type Message } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { countOpenTables } from '../../src/war/store.ts';
import { PATIENTLY } from '../faults/patience.ts';
import { ANY_EDIT, CALLBACK, hold, sabotage, SERVER_ERROR } from '../faults/sabotage.ts';
import { buttons, offers, read } from '../support/member.ts';
import { purseOf, pursesOf, startGame } from '../support/steps.ts';
import { startWorld, World } from '../support/world.ts';

const spoil = ({ store }: World, message: Message, state: string) =>
  store.db
    .updateTable('game_tables')
    .set({ state })
    .where('id', '=', buttons(message)[0]!.custom_id!.split(':')[1]!)
    .execute();

const setAside = ({ logs }: World) => logs.filter(({ msg }) => msg === 'unreadable table set aside');

describe.for(['{"format": 1, "players": ["Alice"', '{"format": 99, "name": "Alice"}'])(
  'a game whose state is %s',
  (state) => {
    async function withSpoiltGame() {
      const world = await startWorld({ faulty: true });
      const { alice, bob, eve } = world.trio;
      const game = await startGame(alice, bob, { mise: 5 });
      const other = (await eve.run('bataille')).message;
      await spoil(world, game, state);
      return { world, alice, bob, game, other };
    }

    test.for(['its deadline', 'a restart', 'a press', 'a new table'])(
      'is set aside at %s, once, with its stakes returned',
      async (when) => {
        const { world, alice, bob, game, other } = await withSpoiltGame();
        if (when === 'a restart') await world.restart();
        if (when === 'a press') await alice.press(game, 'Jouer');
        if (when === 'a new table') await alice.run('bataille');
        await world.pass(when === 'its deadline' ? 3 * MINUTE_MS : 1000);
        expect(await pursesOf(alice, bob)).toEqual([20, 20]);
        expect(read(game)).toContain('les mises sont rendues');

        await world.pass(11 * MINUTE_MS);
        expect(read(other)).toContain('a expiré');
        expect(world.logs.filter(({ level }) => level === 'error')).toEqual(setAside(world));
        expect([setAside(world).length, await countOpenTables(world.store.reader)]).toEqual([1, 0]);
      },
    );

    test("stops neither its players' export nor their erasure", async () => {
      const { world, alice, bob } = await withSpoiltGame();
      expect(JSON.parse(String((await alice.run('donnees exporter')).files[0]!.bytes)).games).toMatchObject([
        { unreadable: true },
      ]);
      await alice.press((await alice.run('donnees supprimer')).message, 'Confirmer');
      expect(JSON.stringify(await world.store.db.selectFrom('game_tables').selectAll().execute())).not.toMatch(
        new RegExp(`Alice|${alice.id}`),
      );
      expect(await purseOf(bob)).toBe(20);
    });
  },
);

describe('after an outage', () => {
  const settings = { CHALLENGE_TIMEOUT_SECONDS: '86400' };

  test('a distant deadline stays, and its table is not redrawn', async () => {
    const world = await startWorld({ settings });
    const { message } = await world.trio.alice.run('bataille');
    const edits = sabotage(world.discord, ANY_EDIT, {});
    await world.restart(23 * HOUR_MS);
    await world.pass(1000);
    expect(edits).toEqual([]);
    await world.pass(HOUR_MS);
    expect(read(message)).toContain('a expiré');
  });

  test('a long delay that ran out gets ten minutes', async () => {
    const world = await startWorld({ settings });
    const { message } = await world.trio.alice.run('bataille');
    await world.restart(2 * DAY_MS);
    await world.pass(10 * MINUTE_MS - 1);
    expect(offers(message, 'Annuler')).toBe(true);
    await world.pass(1);
    expect(read(message)).toContain('a expiré');
  });
});

test('when Discord takes no new table and answers nothing else, no stake or seat stays held', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const refused = sabotage(world.discord, /^(?:POST|GET|PATCH) \/(?:interactions|webhooks|channels)/, SERVER_ERROR);
  for (const options of [{ adversaire: bob, mise: 5 }, { adversaire: world.discord.bot }])
    alice.run('bataille', options).catch(() => {});
  await expect.poll(() => refused.length, PATIENTLY).toBeGreaterThanOrEqual(8);
  await world.bot.idle();
  expect(await countOpenTables(world.store.reader)).toBe(2);
  await world.pass(5000);
  world.discord.sabotage = undefined;
  expect([await countOpenTables(world.store.reader), await purseOf(alice)]).toEqual([0, 20]);
});

test('a table whose posting hangs is closed within seconds', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  hold(world.discord, CALLBACK, 1);
  await alice.run('bataille', { mise: 5 }).catch(() => {});
  await world.bot.idle();
  await world.pass(5000);
  expect(await purseOf(alice)).toBe(20);
});

describe('with no right to attach files', () => {
  const appPermissions = APP_PERMISSIONS & ~Permission.attachFiles;

  test('a reply has its picture all the same, and a redraw through the channel falls back', async () => {
    const world = await startWorld({ faulty: true });
    const { message } = await world
      .member('Alice', { appPermissions })
      .run('bataille', { adversaire: world.discord.bot });
    expect(message.attachments).toHaveLength(1);
    world.discord.expireTokens();
    await world.pass(16 * MINUTE_MS);
    expect([offers(message, 'Revanche'), message.attachments, world.discord.refusals.length]).toEqual([true, [], 1]);
  });

  test('a refused picture is left out, and not tried again at each press', async () => {
    const world = await startWorld({ faulty: true });
    world.discord.repliesNeedAttachFiles = true;
    const alice = world.member('Alice', { appPermissions });
    const { message } = await alice.run('bataille', { adversaire: world.discord.bot });
    for (let presses = 0; presses < 3; presses++) await alice.press(message, 'Jouer');
    expect([read(message).includes('Pli 3'), message.attachments, world.discord.refusals.length]).toEqual([
      true,
      [],
      1,
    ]);
  });
});

test('a token that Discord refused is not tried again', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const duel = await startGame(alice, bob, { mode: 'duel' });
  world.discord.expireTokens();
  for (let rounds = 0; rounds < 2; rounds++) await world.pass(121_000);
  expect([offers(duel, 'Revanche'), world.discord.refusals]).toEqual([true, [expect.stringContaining('50027')]]);
});

test('a challenge that Discord could not show for a while is closed, and drawn so once it can', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  sabotage(world.discord, CALLBACK, { ...SERVER_ERROR, afterApplying: true }, 1);
  const { message } = await alice.run('bataille', { mise: 5 });
  sabotage(world.discord, /^GET \/webhooks/, SERVER_ERROR, 4);
  for (let sweeps = 0; sweeps < 2; sweeps++) await world.pass(5000);
  expect([await purseOf(alice), read(message)]).toEqual([20, expect.stringContaining('rendue')]);
});
