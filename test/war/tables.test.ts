// /bataille: sitting down, playing and running out of time, and what becomes of a table when something fails.

import { describe, expect, test } from 'vitest';
import { APP_PERMISSIONS, flatten, Permission, type Message } from '../../playground/discord/index.ts';
import { findCharacter } from '../../src/character/store.ts';
import { createLogger } from '../../src/core/log.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { answerChallenge, openTable } from '../../src/war/challenges.ts';
import { resign } from '../../src/war/moves.ts';
import { countOpenTables } from '../../src/war/store.ts';
import type { Origin } from '../../src/war/table.ts';
import { ANY_EDIT, CALLBACK, hold, PATIENTLY, sabotage, SERVER_ERROR } from '../support/faults.ts';
import { buttons, idOf, offers, read } from '../support/member.ts';
import { dataOf, erase, numberIn, playToTheEnd, purseOf, pursesOf, startGame } from '../support/steps.ts';
import { openServices, startWorld, type World } from '../support/world.ts';

const labels = (message: Message) => buttons(message).map(({ label }) => label);
const trickOf = (message: Message) => Number(/Pli (\d+)/.exec(read(message))?.[1] ?? 0);
const galleries = (message: Message) => flatten(message.components).filter((component) => component.type === 12);

describe('sitting down', () => {
  test('a challenge notifies its member alone, once, and each button is for one person', async () => {
    const world = await startWorld();
    const { alice, bob, eve } = world.trio;
    const { message } = await alice.run('bataille', { adversaire: bob });
    expect(labels(message)).toEqual(['Annuler', 'Accepter', 'Refuser']);
    for (const [member, label] of [
      [eve, 'Accepter'],
      [alice, 'Accepter'],
      [eve, 'Refuser'],
      [bob, 'Annuler'],
    ] as const) {
      expect(await member.press(message, label)).toMatchObject({
        private: true,
        text: expect.stringContaining('réservé'),
      });
    }
    await bob.press(message, 'Accepter');
    expect(labels(message)).toEqual(['Abandonner', 'Jouer', '×10', "Jusqu'au bout"]);
    expect(read(message)).toMatch(
      /52 cartes · la Dame bat le Roi[^]*Alice : 26 cartes · Bob : 26 cartes[^]*On attend Alice et Bob/,
    );
    expect(world.discord.pings).toEqual([bob.id]);
  });

  test('an open table takes the first to join, or the bot for its owner', async () => {
    const { alice, bob, eve } = (await startWorld()).trio;
    const { message } = await alice.run('bataille', { paquet: 32, ordre: 'roi' });
    expect((await alice.press(message, 'Rejoindre')).text).toContain("C'est ta table");
    expect((await bob.press(message, 'Contre le bot')).private).toBe(true);
    const join = idOf(message, 'Rejoindre');
    await bob.click(message, join);
    expect(await eve.click(message, join)).toMatchObject({
      private: true,
      text: expect.stringContaining('Ouvre la tienne'),
    });
    expect(read(message)).toMatch(/32 cartes · le Roi bat la Dame[^]*Alice : 16 cartes · Bob : 16 cartes/);

    const other = (await alice.run('bataille')).message;
    expect((await alice.press(other, 'Contre le bot')).text).toMatch(/Besace : 26 cartes[^]*On attend Alice\./);
  });

  test('oneself and other bots are refused', async () => {
    const { alice, bob } = (await startWorld()).trio;
    expect(await alice.run('bataille', { adversaire: alice })).toMatchObject({
      private: true,
      text: expect.stringContaining('toi-même'),
    });
    expect((await alice.run('bataille', { adversaire: { ...bob.user, bot: true } })).text).toContain('autres bots');
  });

  test('a member opens five tables, and being challenged takes none', async () => {
    const { alice, bob } = (await startWorld()).trio;
    const challenges = [];
    for (let table = 0; table < 5; table++) challenges.push((await alice.run('bataille', { adversaire: bob })).message);
    expect((await alice.run('bataille')).text).toContain('déjà 5 tables');
    expect((await bob.run('bataille')).private).toBe(false);
    await alice.press(challenges[0]!, 'Annuler');
    expect((await alice.run('bataille')).private).toBe(false);
  });

  test('the bot is played in direct messages too', async () => {
    const alice = (await startWorld()).member('Alice', { guild: null });
    const { message } = await alice.run('bataille');
    expect(labels(message)).toEqual(['Annuler', 'Contre le bot']);
    await alice.press(message, 'Contre le bot');
    expect(read(await playToTheEnd(message, alice))).toMatch(/gagne en \d+ plis/);
  });
});

describe('playing', () => {
  test('the game goes as far as both have agreed; a double click counts once, two players’ clicks both', async () => {
    const world = await startWorld();
    const { alice, bob, eve } = world.trio;
    const message = await startGame(alice, bob);
    const [one, ten] = [idOf(message, 'Jouer'), idOf(message, '×10')];
    await alice.click(message, ten);
    expect([trickOf(message), read(message)]).toEqual([0, expect.stringContaining('On attend Bob.')]);
    await Promise.all([bob.click(message, one), bob.click(message, one)]);
    expect(trickOf(message)).toBe(1);
    expect(read(message)).toMatch(/Alice : \w+ de (pique|carreau|cœur|trèfle)\nBob : .+\n.+ remporte le pli/);
    await bob.press(message, '×10');
    expect([trickOf(message), read(message)]).toEqual([10, expect.stringContaining('On attend Alice.')]);

    const both = idOf(message, '×10');
    await Promise.all([alice.click(message, both), bob.click(message, both)]);
    await world.pass(5000);
    expect(trickOf(message)).toBe(20);
    expect(await eve.press(message, 'Jouer')).toMatchObject({
      private: true,
      text: expect.stringContaining('Tu ne joues pas'),
    });
    expect(await alice.click(message, one)).toMatchObject({ private: false, text: expect.stringContaining('Pli 20') });
    expect(await alice.click(message, 'war-nonsense:1')).toMatchObject({
      private: true,
      text: expect.stringContaining('ce bouton'),
    });
  });

  test('a bataille is told card by card, and counts as one trick', async () => {
    const world = await startWorld();
    const alice = world.member('Alice');
    const { message } = await alice.run('bataille', { adversaire: world.discord.bot, paquet: 32 });
    let clicks = 0;
    for (; !read(message).includes('Bataille !'); clicks++) await alice.press(message, 'Jouer');
    expect(read(message)).toMatch(/(\w+) de \S+ contre \1 de \S+ : Bataille ![^]*remporte le pli \((6|10) cartes\)/);
    expect(trickOf(message)).toBe(clicks);
  });

  test('the end names the winner and why, and offers the deal, a rematch and the duel', async () => {
    const { alice, bob, eve } = (await startWorld()).trio;
    const message = await startGame(alice, bob);
    const deal = idOf(message, 'Abandonner').replace('resign', 'deal');
    expect((await alice.click(message, deal)).text).not.toContain('♠');
    await playToTheEnd(message, alice, bob);
    expect(read(message)).toMatch(/(Alice|Bob) gagne en \d+ plis : (Alice|Bob) n'a plus de carte/);
    expect(labels(message)).toEqual(['Voir la donne', 'Revanche', 'Essayer le duel']);
    const shown = await bob.press(message, 'Voir la donne');
    expect([shown.private, new Set(shown.text.match(/\w+[♠♦♥♣]/g)).size]).toEqual([true, 52]);
    expect((await eve.press(message, 'Revanche')).private).toBe(true);
    expect((await bob.press(message, 'Essayer le duel')).text).toMatch(/Duel[^]*Bob défie/);
  });

  test("a table's button does nothing from another message", async () => {
    const { alice, bob } = (await startWorld()).trio;
    const [first, second] = [await startGame(alice, bob), await startGame(alice, bob)];
    expect((await alice.click(second, idOf(first, 'Abandonner'))).private).toBe(true);
    expect((await alice.press(first, 'Jouer')).text).toContain('On attend Bob');
  });

  test('with no stake, « Abandonner » loses at once', async () => {
    const { alice, bob } = (await startWorld()).trio;
    expect((await alice.press(await startGame(alice, bob), 'Abandonner')).text).toContain(
      'Bob gagne : Alice abandonne avant le premier pli.',
    );
  });

  test('a simulation ends at once', async () => {
    const { text } = await (await startWorld()).trio.alice.run('bataille', { mode: 'simulation' });
    expect(numberIn(text, /Besace \w+ gagne en (\d+) plis/)).toBeGreaterThan(10);
  });

  test('each drawing has one light picture with alternative text: the table, then the curve', async () => {
    const { alice, bob } = (await startWorld()).trio;
    const message = await startGame(alice, bob);
    for (const [label, description] of [
      ['Jouer', /^Pli 1.*Alice : \d+ cartes/],
      ["Jusqu'au bout", /^Courbe/],
    ] as const) {
      await alice.press(message, label);
      const { files } = await bob.press(message, label);
      expect(files.map(({ bytes }) => bytes.length < 100_000)).toEqual([true]);
      expect(galleries(message)).toMatchObject([{ items: [{ description: expect.stringMatching(description) }] }]);
    }
  });
});

describe('time', () => {
  test('a challenge expires after its delay, not before', async () => {
    const world = await startWorld({ settings: { CHALLENGE_TIMEOUT_SECONDS: '60' } });
    const { alice, bob } = world.trio;
    const { message } = await alice.run('bataille', { adversaire: bob });
    await world.pass(59_000);
    expect(offers(message, 'Accepter')).toBe(true);
    await world.pass(1000);
    expect([read(message), labels(message)]).toEqual([expect.stringContaining('resté sans réponse'), []]);
  });

  test("an absent player's pile plays itself, while the other keeps their pace", async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const message = await startGame(alice, bob);
    await alice.press(message, '×10');
    await world.pass(120_000);
    expect([trickOf(message), read(message)]).toEqual([10, expect.stringContaining('On attend Alice.')]);
    await world.pass(120_000);
    expect(offers(message, 'Revanche')).toBe(true);
  });

  test('time during which the bot was down counts against nobody', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const game = await startGame(alice, bob);
    const challenge = (await alice.run('bataille', { adversaire: bob })).message;
    await world.restart(5 * HOUR_MS);
    await world.pass(119_000);
    expect([offers(game, 'Jouer'), offers(challenge, 'Accepter')]).toEqual([true, true]);
    await world.pass(1000);
    expect(offers(game, 'Revanche')).toBe(true);
  });
});

// Damaged games, outages and refused messages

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
        expect(read(other)).toContain('resté sans réponse');
        expect(world.logs.filter(({ level }) => level === 'error')).toEqual(setAside(world));
        expect([setAside(world).length, await countOpenTables(world.store.reader)]).toEqual([1, 0]);
      },
    );

    test("stops neither its players' export nor their erasure", async () => {
      const { world, alice, bob } = await withSpoiltGame();
      expect((await dataOf(alice)).games).toMatchObject([{ unreadable: true }]);
      await erase(alice);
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
    expect(read(message)).toContain('resté sans réponse');
  });

  test('a long delay that ran out gets ten minutes', async () => {
    const world = await startWorld({ settings });
    const { message } = await world.trio.alice.run('bataille');
    await world.restart(2 * DAY_MS);
    await world.pass(10 * MINUTE_MS - 1);
    expect(offers(message, 'Annuler')).toBe(true);
    await world.pass(1);
    expect(read(message)).toContain('resté sans réponse');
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

// Tables that another feature opens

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
