import { expect, test } from 'vitest';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { buttons, offers, read, type Member } from '../support/member.ts';
import { buy, numberIn, pursesOf, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const cardsOf = (message: Message, seat: number) =>
  buttons(message).filter(
    ({ custom_id }) => custom_id?.startsWith('duel-card') && custom_id.split(':')[2] === String(seat),
  );
const play = (member: Member, message: Message, seat: number, index = 0) =>
  member.click(message, cardsOf(message, seat)[index]!.custom_id!);
const healthOf = (message: Message, name: string) =>
  numberIn(read(message), new RegExp(`^${name}.*\n❤️ (\\d+) / 40`, 'm'));

async function withFighters() {
  const world = await startWorld();
  // Without pictures, so that these journeys also show that the text stands alone.
  const [alice, bob] = ['Alice', 'Bob'].map((name) => world.member(name, { appPermissions: Permission.viewChannel }));
  return { world, alice: alice!, bob: bob! };
}

async function fightUntil(message: Message, players: Member[], done: () => boolean) {
  while (!done()) for (const [seat, player] of players.entries()) await play(player, message, seat);
}

test('gear is shown and fixed when a fighter challenges or accepts', async () => {
  const { alice, bob } = await withFighters();
  await buy(alice, 'Anneau cabossé');
  const { message, text } = await alice.run('bataille', { adversaire: bob, mode: 'duel' });
  expect(text).toContain('Alice : 💍 Anneau cabossé (Mana x 2)');
  await buy(alice, 'Épée');
  await buy(bob, 'Torche');
  await bob.press(message, 'Accepter');
  expect(read(message)).toMatch(/🎒 Alice : 💍 Anneau cabossé \(Mana x 2\)\n🎒 Bob : 🔦 Torche/);
  expect(read(message)).toContain('Alice\n❤️ 40 / 40 · 💧 4 mana\nBob\n❤️ 40 / 40 · 💧 2 mana');
  expect(
    cardsOf(message, 0)
      .slice(0, 3)
      .map(({ label }) => label),
  ).toEqual(Array(3).fill(expect.stringMatching(/^(\d+|[VDRA])[♠♦♥♣]$/)));
  expect(await bob.press(message, 'Règles')).toMatchObject({
    private: true,
    text: expect.stringContaining('pénombre'),
  });
});

test('a choice shows only as ready: the message is the same whichever card and mana were chosen', async () => {
  const seen = [];
  for (const index of [0, 5]) {
    const world = await startWorld();
    const { alice, bob } = world.trio;
    const message = await startGame(alice, bob, { mode: 'duel' });
    const { text, files } = await play(alice, message, 0, index);
    expect(text).toMatch(/Alice\n.* 2 mana · ✅ Prêt/);
    seen.push({
      text,
      labels: buttons(message).map(({ label }) => label),
      picture: files[0]!.bytes.toString('base64'),
    });
  }
  expect(seen[0]).toEqual(seen[1]);
});

test('a round is told in a line, spends the mana, and a late click never plays in the next', async () => {
  const { world, alice, bob } = await withFighters();
  const message = await startGame(alice, bob, { mode: 'duel' });
  const late = cardsOf(message, 0)[1]!.custom_id!;
  expect((await play(alice, message, 1)).text).toContain('cartes de ton adversaire');
  await play(alice, message, 0, 3);
  expect((await alice.click(message, late)).text).toContain('déjà choisi');
  await world.restart();
  await play(bob, message, 1);
  expect(read(message)).toMatch(/^Manche 1 : \S+ 💧 \(\d+\) contre .+\. (\w+ inflige \d+ dégâts|Bataille !)/m);
  expect(read(message)).toMatch(/Alice\n.* 1 mana/);
  await alice.click(message, late);
  expect(read(message)).toMatch(/Manche 2 : un coup de/);
  expect(read(message)).not.toContain('Prêt');
});

test('a duel played to its end names the item that mattered, and pays stakes and rewards', async () => {
  const { alice, bob } = await withFighters();
  await buy(alice, 'Épée');
  const message = await startGame(alice, bob, { mode: 'duel', mise: 10 });
  await fightUntil(message, [alice, bob], () => read(message).includes('Alice inflige'));
  expect(read(message)).toContain('Ce qui a compté : pour Alice, 🗡️ Épée (+3 dégâts)');
  await fightUntil(message, [alice, bob], () => offers(message, 'Revanche'));
  expect(await pursesOf(alice, bob)).toEqual(read(message).includes('Alice gagne le duel') ? [28, 11] : [6, 33]);
});

async function woundedWithPotions(count: number) {
  const { world, alice, bob } = await withFighters();
  for (let potion = 0; potion < count; potion++) await buy(alice, 'Potion de vie');
  const message = await startGame(alice, bob, { mode: 'duel' });
  expect((await alice.press(message, 'Se soigner')).text).toContain('tous tes points de vie');
  await fightUntil(message, [alice, bob], () => healthOf(message, 'Alice') <= 35);
  return { world, alice, bob, message, health: healthOf(message, 'Alice') };
}

test('« Se soigner » takes one potion from the real bag, once, and does not cost the turn', async () => {
  const { alice, bob, message, health } = await woundedWithPotions(2);
  const heal = buttons(message).find(({ label }) => label === 'Se soigner')!.custom_id!;
  expect((await bob.click(message, heal)).private).toBe(true);
  await alice.click(message, heal);
  expect((await alice.click(message, heal)).text).toContain('une fois par duel');
  expect([healthOf(message, 'Alice'), cardsOf(message, 0).length > 0]).toEqual([health + 5, true]);
  expect(read(message).match(/Potion de vie \(/g)).toHaveLength(1);
  expect((await alice.run('sac')).text.match(/Potion de vie/g)).toHaveLength(1);
});

test.each(['sold', 'used'])('a potion is never both used and sold (%s first)', async (first) => {
  const { alice, message, health } = await woundedWithPotions(1);
  const bag = (await alice.run('sac')).message;
  const acts = [() => alice.press(bag, 'Vendre'), () => alice.press(message, 'Se soigner')];
  await Promise.all((first === 'sold' ? acts : acts.toReversed()).map((act) => act()));
  expect([
    [health, 18],
    [health + 5, 16],
  ]).toContainEqual([healthOf(message, 'Alice'), ...(await pursesOf(alice))]);
});

test.each(['sold', 'given'])('a potion %s in mid-duel is no longer offered', async (how) => {
  const { world, alice, bob, message } = await woundedWithPotions(2);
  const challenge = (await alice.run('bataille', { mode: 'duel' })).message;
  const offered = () => [message, challenge].map((table) => read(table).match(/Potion de vie \(/g)?.length ?? 0);
  for (const left of [1, 0]) {
    if (how === 'sold') await alice.press((await alice.run('sac')).message, 'Vendre');
    else await alice.run('donner', { membre: bob, objet: 'Potion de vie' });
    await world.pass(0);
    expect([offered(), offers(message, 'Se soigner')]).toEqual([[left, left], left > 0]);
  }
});

test('a potion drunk at one table is no longer offered at another', async () => {
  const { world, alice, bob, message } = await woundedWithPotions(1);
  const other = await startGame(alice, bob, { mode: 'duel' });
  await alice.press(message, 'Se soigner');
  await world.pass(0);
  expect([read(other).includes('Potion'), offers(other, 'Se soigner')]).toEqual([false, false]);
});

test('an absent fighter has a card chosen for them, and loses after two rounds', async () => {
  const { world, alice, bob } = await withFighters();
  const message = await startGame(alice, bob, { mode: 'duel' });
  await play(alice, message, 0);
  await world.pass(120_000);
  expect(read(message)).toContain('Carte tirée au sort pour Bob');
  await play(alice, message, 0);
  await world.pass(120_000);
  expect(read(message)).toContain('Alice gagne le duel à la manche 2 : Bob a manqué 2 manches');
  expect(await pursesOf(alice, bob)).toEqual([23, 20]);
});

test('the bot comes with gear, shows its hand, and answers each card at once', async () => {
  const { world, alice } = await withFighters();
  await buy(alice, 'Épée', 'Cape magique');
  const { message, text } = await alice.run('bataille', { adversaire: world.discord.bot, mode: 'duel' });
  expect(text).toMatch(/🎒 Besace : (?!sac vide)[^]*Besace\n.* ✅ Prêt\nMain : \S+ \S+ \S+\n/);
  await fightUntil(message, [alice], () => offers(message, 'Revanche'));
  expect(read(message)).toMatch(/gagne le duel|Match nul/);
});

test('the classic game stays free of items', async () => {
  const ends = [];
  for (const equipped of [false, true]) {
    const { world, alice } = await withFighters();
    if (equipped) await buy(alice, 'Arc court', 'Épée');
    const { message } = await alice.run('bataille', { adversaire: world.discord.bot });
    ends.push((await alice.press(message, "Jusqu'au bout")).text);
  }
  expect(ends[0]).toBe(ends[1]);
});
