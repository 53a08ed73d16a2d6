// The adventure: twelve opponents in turn, what they pay, and what a reset or an erasure does.

import { expect, test } from 'vitest';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, idOf, offers, read, type Member } from '../support/member.ts';
import { buy, erase, numberIn, purseOf } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

async function withAdventurer(options = {}) {
  const world = await startWorld();
  const zoe = world.member('Zoé', { appPermissions: Permission.viewChannel, ...options });
  return { world, zoe, alice: world.trio.alice };
}

const begin = async (member: Member) =>
  (await member.press((await member.run('aventure')).message, 'Combattre')).message;

function playCard(member: Member, table: Message) {
  return member.click(table, buttons(table).find(({ custom_id }) => custom_id!.startsWith('duel-card'))!.custom_id!);
}

/** Leaves the opponent one blow from defeat and the member out of danger, then plays on. */
async function win(world: World, member: Member, table: Message) {
  const { db } = world.store;
  const row = await db
    .selectFrom('game_tables')
    .selectAll()
    .where('deadline', 'is not', null)
    .executeTakeFirstOrThrow();
  const state = JSON.parse(row.state);
  const [own, other] = state.stage.game.fighters;
  [own.health, other.health] = [999, 1];
  await world.store.write([], (tx) =>
    tx
      .updateTable('game_tables')
      .set({ state: JSON.stringify(state) })
      .where('id', '=', row.id)
      .execute(),
  );
  while (offers(table, 'Abandonner')) await playCard(member, table);
  expect(read(table)).toContain('Zoé gagne le duel');
  return table;
}

const winNext = async (world: World, member: Member) => win(world, member, await begin(member));
const winsOf = async (member: Member) => numberIn((await member.run('aventure')).text, /Victoires : (\d+) \/ 12/);

test('a newcomer meets the first opponent, beats him through a restart, and is paid once', async () => {
  const { world, zoe, alice } = await withAdventurer();
  await alice.run('gestion retirer', { objet: 'Ration' });
  await buy(zoe, 'Épée', 'Cape magique', 'Torche');
  const ladder = await zoe.run('aventure');
  expect(ladder.private).toBe(true);
  expect(ladder.text).toMatch(
    /Victoires : 0 \/ 12[^]*Pépin, le marmiton\nIl n'ose.*\n❤️ 40 · 💧 2 · Soin \+4[^]*3 pièces d'or/,
  );
  const { message: table, text } = await zoe.press(ladder.message, 'Combattre');
  expect(text).toMatch(/Aventure, 1 \/ 12[^]*🎒 Pépin : 🥖 Ration[^]*Pépin · .*\nMain/);
  await playCard(zoe, table);
  await world.restart();
  while (offers(table, 'Abandonner')) await playCard(zoe, table);
  expect(read(table)).toMatch(/Zoé gagne le duel[^]*Zoé : \+3 pièces d'or/);
  expect((await zoe.run('aventure')).text).toMatch(/Victoires : 1 \/ 12[^]*Gaston/);
  expect((await zoe.run('sac')).text).toMatch(/0 victoire[^]*Bourse : 14 po/);
  expect((await alice.run('gestion journal', { membre: zoe })).text).toMatch(/\+3.*aventure/);

  const again = await win(world, zoe, (await zoe.press(ladder.message, 'Combattre')).message);
  expect([read(again).includes('🎁'), await purseOf(zoe), await winsOf(zoe)]).toEqual([false, 14, 1]);
});

test('a loss costs nothing, not even the potion, gives the lesson, and can be tried again by its player', async () => {
  const { zoe, alice } = await withAdventurer();
  await buy(zoe, 'Potion de vie');
  const table = await begin(zoe);
  while (read(table).includes('Zoé · ❤️ 40')) await playCard(zoe, table);
  expect((await zoe.press(table, 'Se soigner')).text).toContain('Zoé utilise 🧪 Potion de vie');
  expect((await zoe.press(table, 'Abandonner')).text).toContain('💡 Pépin pose toujours sa plus petite carte');
  expect((await zoe.run('sac')).text).toMatch(/0 défaite[^]*Potion de vie[^]*Bourse : 16 po/);
  expect((await alice.press(table, 'Réessayer')).text).toContain("Ce duel n'est pas le tien");
  expect((await zoe.press(table, 'Réessayer')).text).toMatch(/Zoé : 🧪 Potion de vie[^]*Manche 1/);
});

test('the whole ladder is played in one message, with the bag and the training of the moment', async () => {
  const { world, zoe } = await withAdventurer();
  const table = await begin(zoe);
  const posted = world.discord.messages.size;
  const retry = idOf((await zoe.press(table, 'Abandonner')).message, 'Réessayer');
  await buy(zoe, 'Épée');
  await zoe.press((await zoe.run('sac')).message, "S'entraîner");
  await zoe.click(table, retry);
  expect(read(table)).toMatch(/Aventure, 1 \/ 12[^]*Zoé : 🗡️ Épée[^]*Zoé · ❤️ 41 \/ 41/);
  await playCard(zoe, table);
  expect((await zoe.click(table, retry)).text).toContain('Manche 2');
  for (let rung = 2; rung <= 12; rung++) {
    await zoe.press(await win(world, zoe, table), 'Adversaire suivant');
    expect(read(table)).toContain(`Aventure, ${rung} / 12`);
  }
  await world.restart();
  await zoe.press(await win(world, zoe, table), 'Revanche');
  expect(read(table)).toMatch(/Pallas · ❤️ 50 \/ 50/);
  expect([world.discord.messages.size - posted, await winsOf(zoe), await purseOf(zoe)]).toEqual([2, 12, 160]);
  for (const _ of [1, 2]) await world.pass(120_000);
  expect(offers(table, 'Réessayer')).toBe(true);
});

test('a double click opens one duel, and one that is left ends by itself with no win', async () => {
  const { world, zoe } = await withAdventurer();
  const { message } = await zoe.run('aventure');
  const answers = await Promise.all([zoe.press(message, 'Combattre'), zoe.press(message, 'Combattre')]);
  expect(answers.filter((answer) => answer.private).map(({ text }) => text)).toEqual([
    expect.stringContaining('déjà un duel'),
  ]);
  for (const _ of [1, 2]) await world.pass(120_000);
  expect(offers(answers.find((answer) => !answer.private)!.message, 'Réessayer')).toBe(true);
  expect([await winsOf(zoe), await purseOf(zoe)]).toEqual([0, 20]);
});

test("twelve wins pay past the day's limit and give the title, which the export knows", async () => {
  const { world, zoe, alice } = await withAdventurer();
  for (let rung = 1; rung < 12; rung++) await winNext(world, zoe);
  expect((await zoe.run('sac')).text).not.toContain('👑');
  const last = await winNext(world, zoe);
  expect([read(last).includes('Légende du duel'), offers(last, 'Revanche')]).toEqual([true, true]);
  expect((await alice.run('sac', { membre: zoe })).text).toMatch(/👑 Légende du duel[^]*Bourse : 170 po/);
  expect((await zoe.run('aventure')).text).toMatch(/Victoires : 12 \/ 12[^]*Pallas[^]*pour la gloire/);
  const [file] = (await zoe.run('donnees exporter')).files;
  expect(JSON.parse(file!.bytes.toString()).characters).toMatchObject([{ adventure: { wins: 12 } }]);
});

test('after a reset, the wins already paid pay nothing for 30 days, and new ones do', async () => {
  const { world, zoe, alice } = await withAdventurer();
  const reset = async () => alice.press((await alice.run('gestion effacer', { membre: zoe })).message, 'Confirmer');
  await winNext(world, zoe);
  const second = (await zoe.run('aventure')).message;
  await reset();
  expect((await zoe.press(second, 'Combattre')).text).toContain('pas encore à cet adversaire');
  expect((await zoe.run('aventure')).text).toMatch(/Victoires : 0[^]*ne rapporte pas d'or/);
  await winNext(world, zoe);
  await winNext(world, zoe);
  expect([await winsOf(zoe), await purseOf(zoe)]).toEqual([2, 24]);
  await reset();
  world.now += 30 * DAY_MS;
  await winNext(world, zoe);
  expect(await purseOf(zoe)).toBe(23);
});

test('an erasure ends the duel and the progress, and nothing pays for 30 days', async () => {
  const { world, zoe } = await withAdventurer();
  await winNext(world, zoe);
  const table = await begin(zoe);
  await erase(zoe);
  await world.pass(0);
  world.now += 29 * DAY_MS;
  expect(read(table)).not.toContain('Zoé');
  await winNext(world, zoe);
  expect([await winsOf(zoe), await purseOf(zoe)]).toEqual([1, 0]);
  world.now += DAY_MS;
  await winNext(world, zoe);
  expect(await purseOf(zoe)).toBe(4);
});

test('switching games off stops new duels, and not the one under way', async () => {
  const { zoe, alice } = await withAdventurer();
  const { message } = await zoe.run('aventure');
  const table = (await zoe.press(message, 'Combattre')).message;
  await alice.run('gestion reglages', { jeux: false });
  expect((await playCard(zoe, table)).text).toContain('Manche 2');
  await zoe.press(table, 'Abandonner');
  const off = (await zoe.run('aventure')).text;
  expect(off).not.toContain('Victoires');
  expect([(await zoe.press(message, 'Combattre')).text, (await zoe.press(table, 'Réessayer')).text]).toEqual([
    off,
    off,
  ]);
});

test('it is played in direct messages, and in English', async () => {
  const { zoe } = await withAdventurer({ guild: null, locale: 'en-GB' });
  const { message, text } = await zoe.run('aventure');
  expect(text).toMatch(/Wins: 0 \/ 12[^]*Pip, the kitchen boy/);
  expect((await zoe.press(message, 'Fight')).text).toMatch(/Adventure, 1 \/ 12[^]*Pip: 🥖 Ration/);
});
