// Discord fails, is slow, drops the gateway or sends something odd, and nothing is lost or done twice.

import { once } from 'node:events';
import { Events } from 'discord.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { blankMessage } from '../../playground/discord/index.ts';
import { readConfig } from '../../src/core/config.ts';
import { createClient } from '../../src/core/discord/client.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { SHORT_TEXT_BYTES } from '../../src/dictionary/limits.ts';
import { bareBot } from '../playground/bare-bot.ts';
import {
  ALREADY_ACKNOWLEDGED,
  ANY_EDIT,
  CALLBACK,
  CHANNEL_EDIT,
  MISSING_ACCESS,
  PATIENTLY,
  RATE_LIMITED,
  sabotage,
  SERVER_ERROR,
  UNKNOWN_INTERACTION,
} from '../support/faults.ts';
import { recordedLog, startDiscord } from '../support/host.ts';
import { Member, offers, read } from '../support/member.ts';
import { askToResign, buy, entriesOf, erase, purseOf, pursesOf, put, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const LOST_RESPONSE = { ...SERVER_ERROR, afterApplying: true };
const PAST_THE_GRACE_MS = 5000;
const PAST_THE_MOVE_MS = 121_000;

const errorsOf = ({ logs }: World) => logs.filter(({ level }) => level === 'error');

/** Makes Discord refuse every answer to a gesture, and waits until the bot has given up. */
async function unanswered({ discord, bot }: World, fault: object, gesture: () => Promise<unknown>) {
  const refused = sabotage(discord, CALLBACK, fault);
  // The member waits three seconds for nothing, which the test need not do.
  gesture().catch(() => {});
  await expect.poll(() => refused.length, PATIENTLY).toBeGreaterThan(0);
  await bot.idle();
  discord.sabotage = undefined;
}

describe.for([
  ['500', SERVER_ERROR],
  ['500 once it has taken effect', LOST_RESPONSE],
  ['429', RATE_LIMITED],
  ['slowly', { delayMs: 200 }],
] as const)('when Discord answers one request with %s', ([, fault]) => {
  test('a purchase is confirmed, and charged once', async () => {
    const world = await startWorld({ faulty: true });
    const { alice } = world.trio;
    const spoilt = sabotage(world.discord, CALLBACK, fault, 1);
    const { text, followUps } = await buy(alice, 'épée');
    expect(text).toContain('Item ajouté au sac');
    expect([spoilt.length, followUps, await purseOf(alice), errorsOf(world)]).toEqual([1, [], 15, []]);
  });

  test.for([CALLBACK, ANY_EDIT])('an import goes to its end (%s)', async (request) => {
    const world = await startWorld({ faulty: true });
    const { alice } = world.trio;
    const spoilt = sabotage(world.discord, request, fault, 1);
    // Only a long file is deferred, and then answered by an edit.
    const fichier = world.discord.upload('a.csv', 'chat;cat\nmer;sea'.padEnd(SHORT_TEXT_BYTES + 1, '\n'));
    const { text } = await alice.run('dico importer', { fichier });
    expect(text).toContain('2 mots ajoutés');
    expect([spoilt.length, await entriesOf(alice), errorsOf(world)]).toEqual([1, { chat: 'cat', mer: 'sea' }, []]);
  });

  test('a challenge stands, keeps its stake, and can still be redrawn when it expires', async () => {
    const world = await startWorld({ faulty: true });
    const { alice, bob } = world.trio;
    sabotage(world.discord, CALLBACK, fault, 1);
    const { message } = await alice.run('bataille', { adversaire: bob, mise: 5 });
    await world.pass(PAST_THE_GRACE_MS);
    expect([offers(message, 'Accepter'), await purseOf(alice), world.discord.pings]).toEqual([true, 15, [bob.id]]);

    world.discord.expireTokens();
    await world.pass(20 * MINUTE_MS);
    expect(read(message)).toContain('resté sans réponse');
    expect([await purseOf(alice), errorsOf(world)]).toEqual([20, []]);
  });
});

describe.for([
  ['500', SERVER_ERROR],
  ['10062', UNKNOWN_INTERACTION],
  ['40060', ALREADY_ACKNOWLEDGED],
  ['50001', MISSING_ACCESS],
] as const)('when Discord refuses an answer for good with %s', ([, fault]) => {
  test('the purchase is made once and whole', async () => {
    const world = await startWorld({ faulty: true });
    const { alice } = world.trio;
    await unanswered(world, fault, () => buy(alice, 'épée'));
    expect((await alice.run('sac')).text).toMatch(/Épée[^]*Bourse : 15 po/);
    expect(world.logs).toEqual([expect.objectContaining({ level: 'warn', msg: 'answer not delivered' })]);
  });

  test('the stake of a challenge that was never posted comes back', async () => {
    const world = await startWorld({ faulty: true });
    const { alice, bob } = world.trio;
    await unanswered(world, fault, () => alice.run('bataille', { adversaire: bob, mise: 5 }));
    expect(await purseOf(alice)).toBe(15);
    await world.pass(PAST_THE_GRACE_MS);
    expect([await purseOf(alice), errorsOf(world)]).toEqual([20, []]);
  });

  test('the move counts, and the table catches up', async () => {
    const world = await startWorld({ faulty: true });
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob, { mise: 5 });
    const question = await askToResign(bob, table);
    await unanswered(world, fault, () => bob.press(question, 'Confirmer'));
    expect(read(table)).not.toContain('Bob abandonne');
    await world.pass(PAST_THE_GRACE_MS);
    expect(read(table)).toContain('Bob abandonne');
    expect([await pursesOf(alice, bob), errorsOf(world)]).toEqual([[25, 15], []]);
  });
});

test('a file that Discord fails to serve imports nothing, and can be sent again', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  const fichier = world.discord.upload('a.csv', 'chat;cat');
  sabotage(world.discord, /attachments/, SERVER_ERROR, 1);
  expect((await alice.run('dico importer', { fichier })).text).toMatch(/télécharger/);
  expect((await alice.run('dico importer', { fichier })).text).toContain('1 mot ajouté');
});

describe('a table that nobody clicks', () => {
  async function abandonedTable() {
    const world = await startWorld({ faulty: true });
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob, { mise: 5 });
    const gold = async () => (await pursesOf(alice, bob)).toSorted((a, b) => a - b);
    return { world, discord: world.discord, table, alice, gold };
  }

  test('is paid for when its message is deleted (10008), and asked for only once', async () => {
    const { world, discord, table, gold } = await abandonedTable();
    discord.deleteMessage(table.id);
    for (let sweeps = 0; sweeps < 4; sweeps++) await world.pass(PAST_THE_MOVE_MS);
    expect(discord.refusals).toEqual([expect.stringContaining('10008')]);
    expect([await gold(), errorsOf(world)]).toEqual([[20, 20], []]);
  });

  test("is redrawn with its last click's token where the bot cannot see the channel (50001)", async () => {
    const { world, discord, table } = await abandonedTable();
    const refused = sabotage(discord, CHANNEL_EDIT, MISSING_ACCESS);
    await world.pass(PAST_THE_MOVE_MS);
    expect([refused.length, offers(table, 'Revanche')]).toEqual([0, true]);
  });

  test('is redrawn through its channel once its token is older than 15 minutes', async () => {
    const { world, discord, table } = await abandonedTable();
    discord.expireTokens();
    await world.pass(16 * MINUTE_MS);
    expect([offers(table, 'Revanche'), discord.refusals]).toEqual([true, []]);
  });

  test('with neither way open, is paid for, left alone after a day, and redrawn by the next click', async () => {
    const { world, discord, table, alice, gold } = await abandonedTable();
    discord.expireTokens();
    const refused = sabotage(discord, CHANNEL_EDIT, MISSING_ACCESS);
    for (let sweeps = 0; sweeps < 100; sweeps++) await world.pass(16 * MINUTE_MS);
    // About once an hour, for a day.
    expect(refused.splice(0).length).toSatisfy((tries) => tries > 20 && tries < 30);
    for (let sweeps = 0; sweeps < 10; sweeps++) await world.pass(60 * MINUTE_MS);
    expect(refused).toEqual([]);
    expect([await gold(), discord.refusals, offers(table, 'Revanche')]).toEqual([[20, 20], [], false]);
    await alice.press(table, 'Jouer');
    expect([offers(table, 'Revanche'), await gold()]).toEqual([true, [20, 20]]);
  });

  test('is redrawn after Discord has answered 500 for an hour', async () => {
    const { world, discord, table } = await abandonedTable();
    sabotage(discord, ANY_EDIT, SERVER_ERROR);
    for (let minutes = 0; minutes < 60; minutes += 3) await world.pass(3 * MINUTE_MS);
    expect(offers(table, 'Revanche')).toBe(false);
    discord.sabotage = undefined;
    await world.pass(10 * MINUTE_MS);
    expect(offers(table, 'Revanche')).toBe(true);
  });
});

describe('with a slow edit', () => {
  test.for([false, true])('simultaneous clicks end on the latest state (applied early: %s)', async (afterApplying) => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob);
    const slow = sabotage(world.discord, CALLBACK, { delayMs: 400, afterApplying }, 1);
    const first = alice.press(table, '×10');
    await expect.poll(() => slow.length, PATIENTLY).toBe(1);
    await Promise.all([first, bob.press(table, 'Jouer'), bob.press(table, '×10'), alice.press(table, '×10')]);
    expect(read(table)).toMatch(/Pli 10\b[^]*On attend Alice et Bob/);
  });

  test("a click overtakes no redraw of the sweep's", async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob);
    const slow = sabotage(world.discord, ANY_EDIT, { delayMs: 400 }, 1);
    await world.restart(MINUTE_MS);
    await expect.poll(() => slow.length, PATIENTLY).toBe(1);
    await bob.press(table, 'Abandonner');
    await world.pass(0);
    expect(read(table)).toContain('Bob abandonne');
  });
});

describe('the gateway', () => {
  test('once dropped is resumed, and what was sent meanwhile is done once', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    await put(bob, 'chat', 'cat');
    world.discord.dropGateway();
    await Promise.all([buy(alice, 'épée'), put(bob, 'mer', 'sea')]);
    expect([await purseOf(alice), await entriesOf(bob)]).toEqual([15, { chat: 'cat', mer: 'sea' }]);
  });

  test('once its session is over, identifies anew, and the time away counts against nobody', async () => {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const table = await startGame(alice, bob);
    world.discord.closeGateway(4009);
    await expect.poll(() => world.bot.isConnected(), { ...PATIENTLY, interval: 5 }).toBe(false);
    await world.pass(10 * MINUTE_MS);
    await expect.poll(() => world.bot.isConnected(), PATIENTLY).toBe(true);
    await world.pass(1000);
    await alice.press(table, 'Jouer');
    expect((await bob.press(table, 'Jouer')).text).toMatch(/Pli 1\b/);
  });

  test.for(['at once', 'after a restart'])('replaying events %s repeats none of them', async (when) => {
    const world = await startWorld({ faulty: true });
    const { alice, bob } = world.trio;
    const fichier = world.discord.upload('a.csv', 'chat;cat');
    const answers = [
      await buy(alice, 'torche'),
      await alice.run('donner', { membre: bob, or: 2 }),
      await alice.run('gestion or', { membre: bob, montant: 100 }),
      await alice.run('bataille', { adversaire: bob, mise: 5 }),
      await alice.run('dico importer', { fichier, remplacer: true }),
      await put(alice, 'chat', 'matou'),
      await bob.select((await bob.run('shop')).message, 'Épée'),
    ];
    await put(alice, 'chat', 'minet');
    if (when === 'after a restart') await world.restart();

    for (const answer of answers) world.discord.redeliver(answer);
    // Events come in order, so by this answer the bot has had them all.
    await alice.run('aide');
    expect([await pursesOf(alice, bob), await entriesOf(alice)]).toEqual([[12, 117], { chat: 'minet' }]);
    expect([answers.flatMap(({ followUps }) => followUps), errorsOf(world)]).toEqual([[], []]);
  });

  test('replaying an erasure does not erase what was written since', async () => {
    const world = await startWorld({ faulty: true });
    const { alice } = world.trio;
    const erased = await erase(alice);
    await put(alice, 'chat', 'cat');
    world.discord.redeliver(erased);
    await alice.run('aide');
    expect(await entriesOf(alice)).toEqual({ chat: 'cat' });
  });
});

test('one process takes the number of shards that Discord recommends, and keeps the time on each', async () => {
  const world = await startWorld({ shards: 2 });
  const members = [...world.discord.guilds, null].map((guild) => world.member('Alice', { guild }));
  const tables = await Promise.all(members.map((member) => member.run('bataille')));
  await world.pass(11 * MINUTE_MS);
  expect(world.discord.readyShards).toBe(2);
  expect(tables.map(({ message }) => read(message).includes('resté sans réponse'))).toEqual([true, true, true]);
});

// Packets that discord.js cannot read

const poll = {
  question: { text: 'Pain au chocolat ?' },
  answers: [
    { answer_id: 1, poll_media: { text: 'Oui' } },
    { answer_id: 2, poll_media: { text: 'Chocolatine', emoji: { name: '🥐' } } },
  ],
};

test.each([
  ['a server', {}],
  ['a group chat', { guild: null, groupChat: true }],
  ['a server that does not have the bot', { guild: '700000000000000009', userInstallOnly: true }],
])('a poll in %s is added to the dictionary, with its answers', async (_, options) => {
  const alice = (await startWorld()).member('Alice', options);
  const form = await alice.runOnMessage('Ajouter au dico', { ...blankMessage(alice.user, alice.actor), poll });
  expect((await alice.submit(form, { cle: 'débat' })).text).toContain('Pain au chocolat ?\n- Oui\n- Chocolatine');
});

test.each([
  ['INTERACTION_CREATE', null],
  ['INTERACTION_CREATE', { type: 2, data: { type: 3 }, token: 'secret' }],
  ['INTERACTION_CREATE', { type: 3, token: 'secret' }],
  ['GUILD_UPDATE', null],
  ['CHANNEL_CREATE', null],
])('a %s of %j is logged, and the bot goes on', async (event, data) => {
  const world = await startWorld({ faulty: true });
  world.discord.dispatch(null, event, data);
  expect((await world.member('Alice').run('sac')).text).toContain('Alice');
  expect(world.logs).toContainEqual(expect.objectContaining({ level: 'error', msg: 'packet not handled' }));
  expect(JSON.stringify(world.logs)).not.toContain('secret');
});

test('so is one that discord.js queued while it was starting', async () => {
  const discord = await startDiscord();
  const { lines, log } = recordedLog();
  const client = createClient(readConfig({ DISCORD_API_URL: discord.apiUrl }), log);
  onTestFinished(() => client.destroy());
  // The client waits for a server that is out, and queues what comes meanwhile.
  const [late] = discord.guilds;
  discord.unavailableGuilds.add(late!);
  const ready = once(client, Events.ClientReady);
  await client.login(discord.token);
  discord.dispatch(null, 'CHANNEL_CREATE', null);
  discord.addGuild(late!);
  await ready;
  await expect.poll(() => lines.map(({ msg }) => msg)).toEqual(['packet not handled']);
});

// Forms that a phone remembers

test('a phone shows a form as it first saw it under that id', async () => {
  const { discord, slash, callback } = await bareBot();
  const bob = new Member(discord, 'Bob', { phone: true });
  const titles = [];
  for (const title of ['first', 'second']) {
    const { interaction, answer } = await slash({}, bob);
    await callback(interaction, 9, { custom_id: 'same', title, components: [{ type: 10, content: 'text' }] });
    titles.push((await answer).modal?.title);
  }
  expect(titles).toEqual(['first', 'first']);
});

test('on a phone, a second form shows its own text', async () => {
  const alice = (await startWorld()).member('Alice', { phone: true });
  for (const cle of ['chat', 'chien']) {
    const form = await alice.run('dico ajouter', { cle });
    expect((await alice.submit(form, { valeur: 'un animal' })).text).toContain(`${cle}\nun animal`);
  }
});
