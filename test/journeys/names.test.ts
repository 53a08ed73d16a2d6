import { expect, test } from 'vitest';
import { isPrivate } from '../../playground/discord/index.ts';
import { buttons, idOf, read } from '../support/member.ts';
import { buy } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

/** As on a client that has none of these members in its cache. */
const unresolved = (text: string) => text.replace(/ ?<@\d+>/g, '');

test('a gift names both members, and notifies its receiver alone', async () => {
  const world = await startWorld();
  const bob = world.member('Bob');
  const { text } = await world.member('@everyone_').run('donner', { membre: bob, or: 2 });
  expect(unresolved(text)).toBe('🎁 @everyone_ donne 2 po à Bob.');
  expect(world.discord.pings).toEqual([bob.id]);
});

test('every reply about a member prints their name', async () => {
  const { alice, bob, eve } = (await startWorld()).trio;
  await buy(bob, ...Array(5).fill('Torche'));
  await buy(alice, 'Torche');
  await bob.submit(await bob.press((await bob.run('sac')).message, 'Renommer'), { nom: 'Gandalf' });
  const asked = await alice.run('gestion effacer', { membre: bob });
  const replies = [
    await alice.run('donner', { membre: bob, objet: 'Torche' }),
    await alice.run('bataille', { adversaire: bob }),
    await alice.run('sac', { membre: bob }),
    await alice.run('gestion or', { membre: bob, montant: 1 }),
    await alice.run('gestion or', { membre: bob, montant: -99 }),
    asked,
    await alice.press((await alice.run('gestion effacer', { membre: bob })).message, 'Confirmer'),
    await alice.run('gestion journal', { membre: bob }),
    await alice.run('classement'),
  ];
  for (const { text } of replies) expect(unresolved(text)).toContain('Bob');
  for (const line of ['gestion journal', 'gestion effacer'])
    expect((await alice.run(line, { membre: eve })).text).toMatch(/^Eve n'a pas encore/);
});

test('every page of a ledger names the other members, even a manager who has no character', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await world.member('Max', { manager: true }).run('gestion or', { membre: bob, montant: 5 });
  for (let gift = 0; gift < 12; gift++) await eve.run('donner', { membre: bob, or: 1 });
  const { message, text } = await alice.run('gestion journal', { membre: bob });
  expect(unresolved(text).match(/don · Eve$/gm)).toHaveLength(12);
  expect(unresolved((await alice.press(message, '▶')).text)).toMatch(/Journal\nBob\n[^]*gestion · Max\n/);

  world.discord.sabotage = (_, path) => (path.startsWith('/users/') ? { status: 404 } : undefined);
  await alice.press(message, '◀');
  expect(unresolved((await alice.press(message, '▶')).text)).toContain('gestion · Un membre');
});

test("a public entry does not show its dictionary's name, even once copied", async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('dico ouvrir', { nom: 'Journal intime' });
  await alice.run('dico ajouter', { cle: 'chat', valeur: 'cat' });
  const { message } = await alice.run('dico voir', { cle: 'chat', public: true });
  await bob.run('dico ouvrir', { nom: 'Secrets' });
  expect((await bob.press(message, /./)).private).toBe(true);
  expect(read(message)).toBe('chat\ncat');
  expect((await alice.run('dico voir', { cle: 'absent', public: true })).private).toBe(true);
});

test('a public bag stays a bag: what its owner is told after a press is private', async () => {
  const { alice } = (await startWorld()).trio;
  await buy(alice, 'Torche');
  const { message } = await alice.run('sac', { public: true });
  const before = structuredClone(message);
  const sold = await alice.press(message, 'Vendre');
  const again = await alice.click(message, idOf(before, 'Vendre'));
  expect([sold, again].map(({ followUps }) => followUps.map((each) => [isPrivate(each), read(each)]))).toEqual([
    [[true, expect.stringContaining('Item vendu')]],
    [[true, expect.stringContaining("n'est plus dans ton sac")]],
  ]);
  expect([sold.text, again.text]).toEqual(Array(2).fill((await alice.run('sac')).text));
});

test('a suit always asks to be drawn as text, and is never on a grey button', async () => {
  const world = await startWorld();
  const { alice } = world.trio;
  const { message } = await alice.run('bataille', { adversaire: world.discord.bot, mode: 'duel' });
  const cards = buttons(message).filter(({ label }) => /[♠♥♦♣]/.test(label));
  expect(cards.map(({ style }) => style)).toEqual([1, 1, 1, 3, 3, 3]);
  await alice.click(message, cards[0]!.custom_id!);
  const deal = await alice.press((await alice.run('bataille', { mode: 'simulation' })).message, 'Voir la donne');

  const suits = JSON.stringify([message, deal.message]).match(/[♠♥♦♣]./gu)!;
  expect(suits.length).toBeGreaterThan(52 + 6);
  expect(suits.filter((suit) => !suit.endsWith('\uFE0E'))).toEqual([]);
});
