// A duel played through Discord, with gear and potions, and the ratings that it moves.

import { expect, test } from 'vitest';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, offers, read, type Member } from '../support/member.ts';
import { buy, erase, giveUp, numberIn, playRound, playToTheEnd, pursesOf, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const cardsOf = (message: Message, seat: number) =>
  buttons(message).filter(
    ({ custom_id }) => custom_id?.startsWith('duel-card') && custom_id.split(':')[2] === String(seat),
  );
const play = (member: Member, message: Message, seat: number, index = 0) =>
  member.click(message, cardsOf(message, seat)[index]!.custom_id!);
const healthOf = (message: Message, name: string) =>
  numberIn(read(message), new RegExp(`^${name} · ❤️ (\\d+) / 40`, 'm'));

async function withFighters() {
  const world = await startWorld();
  // Without pictures, so that these journeys also show that the text stands alone.
  const [alice, bob] = ['Alice', 'Bob'].map((name) => world.member(name, { appPermissions: Permission.viewChannel }));
  return { world, alice: alice!, bob: bob! };
}

async function fightUntil(message: Message, players: Member[], done: () => boolean) {
  while (!done()) for (const [seat, player] of players.entries()) await play(player, message, seat);
}

test('gear and training are shown and fixed when a fighter challenges or accepts', async () => {
  const { alice, bob } = await withFighters();
  await buy(alice, 'Anneau cabossé');
  const { message, text } = await alice.run('bataille', { adversaire: bob, mode: 'duel' });
  expect(text).toContain('Alice : 💍 Anneau cabossé\n❤️ 40 · 💧 4');
  await alice.press((await alice.run('sac')).message, "S'entraîner");
  await buy(alice, 'Épée');
  await buy(bob, 'Torche');
  await bob.press((await bob.run('sac')).message, "S'entraîner");
  await bob.press(message, 'Accepter');
  expect(read(message)).toMatch(/🎒 Alice : 💍 Anneau cabossé\n🎒 Bob : 🔦 Torche/);
  expect(read(message)).toContain('Alice · ❤️ 40 / 40 · 💧 4\nBob · ❤️ 41 / 41 · 💧 2');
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
    expect(text).toMatch(/Alice · .* 💧 2 · ✅ Prêt/);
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
  expect(read(message)).toMatch(/Alice · .* 💧 1/);
  await alice.click(message, late);
  expect(read(message)).toMatch(/Manche 2 : un coup de/);
  expect(read(message)).not.toContain('Prêt');
});

test('a duel played to its end shows what the sword adds, and pays stakes and rewards', async () => {
  const { alice, bob } = await withFighters();
  await buy(alice, 'Épée');
  const message = await startGame(alice, bob, { mode: 'duel', mise: 10 });
  await fightUntil(message, [alice, bob], () => read(message).includes('Alice inflige'));
  expect(read(message)).toMatch(/Alice inflige \d+ dégâts \(\d+ \+ 3\)/);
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
  const offered = () => read(challenge).match(/Potion de vie/g)?.length ?? 0;
  for (const left of [1, 0]) {
    if (how === 'sold') await alice.press((await alice.run('sac')).message, 'Vendre');
    else await alice.run('donner', { membre: bob, objet: 'Potion de vie' });
    await world.pass(0);
    expect([offered(), offers(message, 'Se soigner')]).toEqual([left, left > 0]);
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
  expect(text).toMatch(/🎒 Besace : (?!sac vide)[^]*Besace · ❤️ 40 \/ 40[^]*\nMain : \S+ \S+ \S+\n/);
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

// Ratings

const ratingsOf = (...members: Member[]) =>
  Promise.all(members.map(async (member) => Number(/Cote : (\d+)/.exec((await member.run('sac')).text)![1])));

async function afterOneRound(host: Member, guest: Member) {
  const table = await startGame(host, guest, { mode: 'duel' });
  await playRound(table, host, guest);
  return table;
}

test('a duel between members moves both ratings, and says so', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  expect((await alice.run('sac')).text).toContain('Cote : 1500 (provisoire)');
  const table = await startGame(alice, bob, { mode: 'duel', paquet: 32 });
  while (!offers(table, 'Revanche')) await playRound(table, alice, bob);
  const [winner, loser] = read(table).includes('Alice gagne') ? ['Alice', 'Bob'] : ['Bob', 'Alice'];
  expect(read(table)).toContain(`${winner} · Cote : 1662 (+162, provisoire)`);
  expect(read(table)).toContain(`${loser} · Cote : 1338 (-162, provisoire)`);

  await world.restart();
  await eve.run('sac');
  const { text, message } = await eve.run('classement', { par: 'cote' });
  expect(text).toMatch(
    new RegExp(
      `🥇 ${winner} .* 1662 points \\(provisoire\\)\n🥈 ${loser} .* 1338 .*\nTu n'y figures pas encore. Joue un duel`,
    ),
  );
  expect((await eve.press(message, 'Par victoires')).text).toMatch(/1 victoire\nTu n'y figures pas encore. Gagne/);
  expect((await bob.run('classement', { par: 'cote' })).text).toContain(`Ton rang : ${winner === 'Bob' ? 1 : 2} sur 2`);
});

test('giving up after a round asks first, and is a loss that pays nothing', async () => {
  const { alice, bob } = (await startWorld()).trio;
  const table = await afterOneRound(alice, bob);
  const asked = await bob.press(table, 'Abandonner');
  expect(asked).toMatchObject({ private: true, text: expect.stringContaining('ta cote baissera') });
  expect(await ratingsOf(alice, bob)).toEqual([1500, 1500]);
  await bob.press(asked.message, 'Confirmer');
  expect((await alice.run('sac')).text).toMatch(/1 victoire · 0 défaite[^]*Cote : 1662/);
  expect((await bob.run('sac')).text).toMatch(/0 victoire · 1 défaite[^]*Cote : 1338/);
  expect(await pursesOf(alice, bob)).toEqual([20, 20]);
});

test('a question asked before the first round is asked again once the duel is rated', async () => {
  const { alice, bob } = (await startWorld()).trio;
  const table = await startGame(alice, bob, { mode: 'duel', mise: 1 });
  const { message, text } = await bob.press(table, 'Abandonner');
  expect(text).not.toContain('cote');
  await playRound(table, alice, bob);
  expect((await bob.press(message, 'Confirmer')).text).toMatch(/ta cote baissera[^]*ont changé/);
  expect(offers(table, 'Abandonner')).toBe(true);
});

test.for([
  ['one', [1662, 1338]],
  ['both', [1338, 1338]],
] as const)('nobody keeps a rating by walking away (%s)', async ([who, ratings]) => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  const table = await afterOneRound(alice, bob);
  for (let missed = 0; missed < 2; missed++) {
    if (who === 'one') await playRound(table, alice);
    await world.pass(120_000);
  }
  expect(await ratingsOf(alice, bob)).toEqual(ratings);
  expect((await bob.run('sac')).text).toContain('0 victoire · 1 défaite · 0 nul');
  expect(read(table).includes('perdu des deux côtés, et ne rapporte rien')).toBe(who === 'both');
  expect(read(table)).not.toMatch(/nul|Égalité/);
  expect(await pursesOf(alice, bob)).toEqual(who === 'both' ? [20, 20] : [23, 21]);
});

test('only the first three duels of a pair in a day are rated', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  for (const [host, guest] of [
    [alice, bob],
    [bob, alice],
    [alice, bob],
  ] as const)
    await giveUp(bob, await afterOneRound(host, guest));
  const before = await ratingsOf(alice, bob);
  const fourth = await afterOneRound(bob, alice);
  await bob.press(fourth, 'Abandonner');
  expect(read(fourth)).toMatch(/Bob abandonne[^]*seuls vos 3 premiers duels du jour comptent/);
  expect(await ratingsOf(alice, bob)).toEqual(before);

  await giveUp(eve, await afterOneRound(alice, eve));
  await world.pass(DAY_MS);
  await giveUp(alice, await afterOneRound(alice, bob));
  const [bobs, eves] = await ratingsOf(bob, eve);
  expect([bobs! > before[1]!, eves! < 1500]).toEqual([true, true]);
});

test('classic War, the bot and a duel left before its first round are never rated', async () => {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  await playToTheEnd(await startGame(alice, bob, { paquet: 32 }), alice, bob);
  await bob.press(await startGame(alice, bob, { mode: 'duel' }), 'Abandonner');
  const { message } = await alice.run('bataille', { adversaire: world.discord.bot, mode: 'duel' });
  await playRound(message, alice);
  await alice.press(message, 'Abandonner');
  expect(read(message)).toContain('Alice abandonne');
  expect((await alice.run('classement', { par: 'cote' })).text).not.toMatch(/Alice|Bob/);
});

test('a rating is exported, and goes with a reset or an erasure, which lose the duel under way', async () => {
  const world = await startWorld();
  const { alice, bob, eve } = world.trio;
  await afterOneRound(alice, bob);
  await alice.press((await alice.run('gestion effacer', { membre: bob })).message, 'Confirmer');
  expect(await ratingsOf(alice, bob)).toEqual([1662, 1500]);
  const { files } = await alice.run('donnees exporter');
  expect(JSON.parse(files[0]!.bytes.toString()).characters).toMatchObject([{ rating: { value: 1662 } }]);

  const table = await afterOneRound(alice, eve);
  await erase(alice);
  await world.pass(0);
  expect(read(table)).toMatch(/Ancien membre abandonne\.\n📈 Eve .*$/);
  expect(read(table)).not.toContain('…');
  expect((await eve.run('classement', { par: 'cote' })).text).toMatch(
    /cote\n🥇 Eve .*\nTon rang : 1 sur 1, avec 17\d\d/,
  );
});
