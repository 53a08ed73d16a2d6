import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/core/time.ts';
import { giveUp, playRound } from '../support/duelling.ts';
import { offers, read, type Member } from '../support/member.ts';
import { playToTheEnd, pursesOf, startGame } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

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
  expect((await eve.press(message, 'Par victoires')).text).toContain('sur 3');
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
  expect(read(table).includes('une défaite, même à deux')).toBe(who === 'both');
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
  await alice.press((await alice.run('donnees supprimer')).message, 'Confirmer');
  await world.pass(0);
  expect(read(table)).toMatch(/Ancien membre abandonne\.\n📈 Eve .*$/);
  expect(read(table)).not.toContain('…');
  expect((await eve.run('classement', { par: 'cote' })).text).toMatch(
    /cote\n🥇 Eve .*\nTon rang : 1 sur 1, avec 17\d\d/,
  );
});
