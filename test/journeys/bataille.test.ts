import { describe, expect, test } from 'vitest';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { HOUR_MS } from '../../src/core/time.ts';
import { buttons, idOf, offers, read } from '../support/member.ts';
import { numberIn, playToTheEnd, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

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
    expect([read(message), labels(message)]).toEqual([expect.stringContaining('a expiré'), []]);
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
