// The daily dungeon through Discord: a descent and its pay, the second one that study earns, the week and its trophies.

import { describe, expect, test } from 'vitest';
import { Permission, type Message } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { buttons, firstCard, idOf, offers, read, type Member } from '../support/member.ts';
import { askedIn, buy, choose, dataOf, erase, gradeAll, numberIn, purseOf, putWords, type } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

/** On this server, the world's first day has the rule « Écho », and the next « Fontaine ». */
const SERVER = '700000000000000013';

async function start() {
  const world = await startWorld({ guilds: [SERVER, '700000000000000002'] });
  const member = (name: string, options = {}) =>
    world.member(name, { appPermissions: Permission.viewChannel, ...options });
  return { world, member, zoe: member('Zoé'), alice: world.trio.alice };
}

const entrance = async (member: Member) => (await member.run('aventure')).message;
const goDown = async (member: Member, label = 'Descendre') =>
  (await member.press(await entrance(member), label)).message;
const hasCards = (message: Message) => buttons(message).some(({ custom_id }) => custom_id!.startsWith('duel-card'));
const pressFirst = (member: Member, message: Message) => member.click(message, buttons(message)[0]!.custom_id!);

/** Sets both healths, then plays the floor to its end. */
async function fight(world: World, member: Member, message: Message, healths: [number, number]) {
  const isOpen = (row: { member_id: string; state: string | null }) => row.member_id === member.id && row.state;
  const row = (await world.store.db.selectFrom('dungeon_days').selectAll().execute()).find(isOpen)!;
  const run = JSON.parse(row.state!);
  for (const seat of [0, 1]) run.descent.duel.fighters[seat].health = healths[seat];
  run.descent.duel.fighters[1].powers.healing = 0;
  await world.store.write([], (tx) =>
    tx
      .updateTable('dungeon_days')
      .set({ state: JSON.stringify(run) })
      .where('state', '=', row.state)
      .execute(),
  );
  while (hasCards(message)) await member.click(message, firstCard(message));
}

async function fallOn(floor: number, world: World, member: Member, message?: Message) {
  message ??= await goDown(member);
  while (numberIn(read(message), /Étage (\d+)/) < floor) {
    await fight(world, member, message, [9999, 1]);
    await pressFirst(member, message);
  }
  await fight(world, member, message, [1, 9999]);
  expect(read(message)).toContain(`Fin à l'étage ${floor}`);
  return message;
}

async function learn(member: Member, words: number) {
  await putWords(member, words);
  await member.run('dico reglages', { nouvelles: 50 });
  const { message } = await member.run('dico reviser', { mode: 'choix' });
  while (!read(message).includes('Séance terminée')) await choose(member, message);
  return message;
}

describe('a descent', () => {
  test('is announced, played in one private message through a restart, paid, and shared only when asked', async () => {
    const { world, zoe, alice } = await start();
    await buy(zoe, 'Épée', 'Cape', 'Potion');
    const { message, text } = await zoe.run('aventure');
    expect(text).toMatch(
      /Donjon du jour\n🔔 Écho : .*\nToi : ❤️ 40 · 💧 2 · Attaque \+3 · Esquive 25% · Soin \+5[^]*Demain.*⛲ Fontaine/,
    );
    const posted = world.discord.messages.size;
    expect((await zoe.press(message, 'Descendre')).private).toBe(true);
    await pressFirst(zoe, message);
    const before = read(message);
    await world.restart(3 * HOUR_MS);
    await world.pass(HOUR_MS);
    expect(read(message)).toBe(before);
    while (!offers(message, 'Partager')) await pressFirst(zoe, message);
    expect(world.discord.messages.size).toBe(posted);

    const floor = numberIn(read(message), /Fin à l'étage (\d+)/);
    expect([floor > 1, await purseOf(zoe)]).toEqual([true, 8 + 2 * (floor - 1)]);
    expect((await alice.run('gestion journal', { membre: zoe })).text).toContain('donjon');
    expect(await zoe.press(message, 'Partager')).toMatchObject({
      private: false,
      text: expect.stringMatching(new RegExp(`^🏰 Zoé a atteint l'étage ${floor} du donjon !\\n🔔 Écho · .*$`)),
    });
    expect(offers(await entrance(zoe), 'Descendre')).toBe(false);
    await world.pass(DAY_MS);
    expect(read(await goDown(zoe))).toMatch(/Étage 1\n⛲ Fontaine/);
  });

  test('meets the same opponents and boons as any other in the server, with other cards', async () => {
    const { world, member } = await start();
    const seen = [];
    for (const player of [member('Zoé'), member('Max')]) {
      const message = await goDown(player);
      const cards = buttons(message).map(({ label }) => label);
      const floors = [];
      for (let floor = 1; floor < 6; floor++) {
        await fight(world, player, message, [9999, 1]);
        floors.push(read(message).split('Plus bas')[1]);
        await pressFirst(player, message);
      }
      seen.push({ cards, floors });
    }
    expect(seen[0]!.floors).toEqual(seen[1]!.floors);
    expect(seen[0]!.cards).not.toEqual(seen[1]!.cards);
  });

  test('resumes from /aventure, on a card or on a boon, with the bag that it began with', async () => {
    const { world, zoe } = await start();
    const first = await goDown(zoe);
    await pressFirst(zoe, first);
    await buy(zoe, 'Épée');
    expect(read(await entrance(zoe))).toContain("Ta descente t'attend à l'étage 1");
    expect(read(await goDown(zoe, 'Reprendre'))).toBe(read(first));
    await fight(world, zoe, first, [9999, 1]);
    expect(read(await goDown(zoe, 'Reprendre'))).toBe(read(first));
    expect(read(first)).not.toContain('Attaque');
  });

  test('ignores a second press, a button of an earlier floor and a boon that was not offered', async () => {
    const { world, zoe } = await start();
    const message = await entrance(zoe);
    const [descend] = [idOf(message, 'Descendre')];
    await Promise.all([1, 2, 3].map(() => zoe.click(message, descend)));
    const card = firstCard(message);
    await Promise.all([1, 2, 3].map(() => zoe.click(message, card)));
    expect(read(message)).toContain('Manche 2 : un coup');
    await fight(world, zoe, message, [9999, 1]);
    const ids = buttons(message).map(({ custom_id }) => custom_id!);
    const other = ['attack', 'armour', 'dodge']
      .map((boon) => ids[0]!.replace(/\w+$/, boon))
      .find((id) => !ids.includes(id))!;
    expect((await zoe.click(message, other)).text).toContain('Étage 1 franchi');
    await Promise.all(ids.map((id) => zoe.click(message, id)));
    expect((await zoe.click(message, card)).text).toMatch(/Étage 2[^]*Manche 1 : un coup/);
    await fallOn(2, world, zoe, message);
    for (const id of [card, descend]) expect((await zoe.click(message, id)).text).toContain("tu as atteint l'étage 2");
    expect(await purseOf(zoe)).toBe(22);
  });

  test('heals without taking the potion, and once', async () => {
    const { world, zoe } = await start();
    await buy(zoe, 'Potion');
    const message = await goDown(zoe);
    expect((await zoe.press(message, 'Se soigner')).text).toContain('tous tes points de vie');
    while (read(message).includes('❤️ 40 / 40') || !hasCards(message)) await pressFirst(zoe, message);
    expect((await zoe.press(message, 'Se soigner')).text).toContain('Zoé utilise 🧪 Potion de vie');
    await fight(world, zoe, message, [9999, 1]);
    await pressFirst(zoe, message);
    expect([offers(message, 'Se soigner'), (await zoe.run('sac')).text.includes('Potion')]).toEqual([false, true]);
  });

  test("left overnight counts for its own day, and yesterday's card starts none under an unseen rule", async () => {
    const { world, zoe, member } = await start();
    const max = member('Max');
    const [message, stale] = [await goDown(zoe), await entrance(max)];
    await world.pass(DAY_MS);
    expect((await max.press(stale, 'Descendre')).text).toMatch(/^🏰 Donjon du jour\n⛲ Fontaine/);
    expect(read(await entrance(zoe))).toMatch(/d'un autre jour \(🔔 Écho\) t'attend.*\nDemain/);
    await fallOn(3, world, zoe, message);
    expect((await zoe.press(message, 'Partager')).text).toMatch(/étage 3[^]*Écho/);
    await fallOn(2, world, zoe, (await zoe.press(message, 'Descendre')).message);
    expect([await purseOf(zoe), (await zoe.run('classement', { par: 'donjon' })).text]).toEqual([
      26,
      expect.stringContaining('5 étages'),
    ]);
  });

  test('pays 20 po at most', async () => {
    const { world, zoe } = await start();
    await fallOn(13, world, zoe);
    expect(await purseOf(zoe)).toBe(40);
  });

  test('that is damaged is paid for its floors, and does not block the next day', async () => {
    const { world, zoe } = await start();
    const message = await goDown(zoe);
    await fight(world, zoe, message, [9999, 1]);
    await pressFirst(zoe, message);
    await world.store.write([], (tx) => tx.updateTable('dungeon_days').set({ state: '{' }).execute());
    await world.pass(DAY_MS);
    expect([read(await goDown(zoe)), await purseOf(zoe)]).toEqual([expect.stringContaining('Étage 1'), 22]);
  });

  test('under way goes on when games are switched off, and no other begins', async () => {
    const { world, zoe, alice } = await start();
    await goDown(zoe);
    const hers = await entrance(alice);
    await alice.run('gestion reglages', { jeux: false });
    const message = await fallOn(2, world, zoe, await goDown(zoe, 'Reprendre'));
    expect(await alice.press(hers, 'Descendre')).toMatchObject({ text: (await alice.run('aventure')).text });
    expect((await zoe.press(message, 'Partager')).private).toBe(true);
  });

  test('is one in each server and one in direct messages, where it is not shared, and speaks English', async () => {
    const { world, zoe, member } = await start();
    await fallOn(1, world, zoe);
    expect(offers(await entrance(member('Zoé', { id: zoe.id, guild: world.discord.guilds[1] })), 'Descendre')).toBe(
      true,
    );
    const alone = member('Zoé', { id: zoe.id, guild: null, locale: 'en-GB' });
    const message = await goDown(alone, 'Go down');
    await fight(world, alone, message, [1, 9999]);
    expect([read(message), buttons(message)]).toEqual([expect.stringContaining('Stopped on floor 1'), []]);
  });
});

describe('a second descent', () => {
  test('comes with twenty right words, and only the better one counts and pays', async () => {
    const { world, zoe } = await start();
    await fallOn(3, world, zoe);
    expect(read(await learn(zoe, 19))).toContain('19 / 20 mots justes du premier coup');
    expect(offers(await entrance(zoe), 'Descendre')).toBe(false);
    expect(read(await learn(zoe, 20))).toContain('tu as gagné une seconde descente');
    expect(read(await fallOn(5, world, zoe))).toContain("Tu remontes avec 4 pièces d'or");
    expect(read(await learn(zoe, 41))).not.toContain('descente');
    expect([offers(await entrance(zoe), 'Descendre'), await purseOf(zoe)]).toEqual([false, 28]);

    await world.pass(DAY_MS);
    expect(read(await entrance(zoe))).toContain('Seconde descente : 0 / 20');
    const { message } = await zoe.run('dico reviser', { tout: true });
    for (let word = 0; word < 20; word++) await choose(zoe, message);
    await fallOn(4, world, zoe);
    expect(read(await fallOn(2, world, zoe))).toMatch(/Pas d'or cette fois[^]*atteint l'étage 4/);
    expect([await purseOf(zoe), (await zoe.run('classement', { par: 'donjon' })).text]).toEqual([
      34,
      expect.stringContaining('9 étages'),
    ]);
  });

  test('is not spent by an old « Descendre » or « Reprendre »', async () => {
    const { world, zoe } = await start();
    await learn(zoe, 20);
    const before = await entrance(zoe);
    const first = await goDown(zoe);
    const during = await entrance(zoe);
    await fallOn(2, world, zoe, first);
    for (const [card, label] of [
      [before, 'Descendre'],
      [during, 'Reprendre'],
    ] as const) {
      await zoe.press(card, label);
      expect(offers(card, 'Descendre encore')).toBe(true);
    }
    expect((await zoe.press(during, 'Descendre encore')).text).toContain('Étage 1');
  });

  test('counts a word once, and only if the bot judged its first answer of the day right', async () => {
    const { world, zoe } = await start();
    const counted = async () => numberIn(read(await entrance(zoe)), /(\d+) \/ 20 mots/);
    await zoe.run('dico reglages', { fuseau: 'Pacific/Honolulu' });
    await putWords(zoe, 5);
    const { message } = await zoe.run('dico reviser', { mode: 'ecrit' });
    await type(zoe, message, 'non');
    await zoe.select(message, "J'avais raison");
    await type(zoe, message, 'non');
    await zoe.select(message, 'Revenir');
    await type(zoe, message);
    await type(zoe, message, `snes${askedIn(message)}`);
    expect(await counted()).toBe(0);
    await type(zoe, message);
    expect(await counted()).toBe(1);
    await gradeAll(zoe, (await zoe.run('dico reviser', { mode: 'cartes', tout: true })).message);
    const again = (await zoe.run('dico reviser', { mode: 'choix', tout: true })).message;
    for (let word = 0; word < 5; word++) await choose(zoe, again);
    expect(await counted()).toBe(1);

    // It is past midnight for the host, and still the same day of study for Zoé.
    await world.pass(12.5 * HOUR_MS);
    expect(await counted()).toBe(0);
    await choose(zoe, (await zoe.run('dico reviser', { tout: true })).message);
    expect(await counted()).toBe(1);
  });

  test('counts a word that is in two lists once, and is explained to a player who revises with cards', async () => {
    const { zoe } = await start();
    await putWords(zoe, 2);
    const cards = (await zoe.run('dico reviser')).message;
    await gradeAll(zoe, cards);
    expect(read(cards)).not.toContain('donjon');
    await goDown(zoe);
    const again = (await zoe.run('dico reviser', { tout: true })).message;
    await gradeAll(zoe, again);
    expect(read(again)).toContain('0 / 20 mots justes du premier coup, en mode choix ou écrit');
    for (const nom of ['Anglais', 'Copie']) {
      await zoe.run('dico ouvrir', { nom });
      await putWords(zoe, 5);
      const { message } = await zoe.run('dico reviser', { mode: 'choix', dico: nom });
      while (!read(message).includes('Séance terminée')) await choose(zoe, message);
      expect(read(message)).toContain('3 / 20 mots justes');
    }
  });

  test('is not mentioned where games are off', async () => {
    const { zoe, alice } = await start();
    await alice.run('gestion reglages', { jeux: false });
    expect(read(await learn(zoe, 20))).not.toContain('descente');
  });
});

describe('the week', () => {
  test("adds up each day's best floor, lists all who went down, and gives trophies once it is over", async () => {
    const { world, member, zoe, alice } = await start();
    const [max, ida, leo] = [member('Max'), member('Ida'), member('Léo')];
    for (const [player, floor] of [
      [zoe, 2],
      [max, 4],
      [ida, 4],
    ] as const)
      await fallOn(floor, world, player);
    await goDown(leo);
    await world.pass(6 * DAY_MS);
    await fallOn(3, world, zoe);
    await alice.run('sac');
    expect((await alice.run('classement', { par: 'donjon' })).text).toMatch(
      /🥇 Zoé .* 5 étages\n🥈 .* 4 étages\n🥈 .* 4 étages\n4\. Léo .* 1 étage\nTu n'y figures pas encore\. Descends/,
    );
    const trophies = () =>
      Promise.all([zoe, max, ida, leo].map(async (each) => (await each.run('sac')).text.match(/.*au donjon.*/g)));
    expect(await trophies()).toEqual([null, null, null, null]);

    await world.restart(DAY_MS);
    await world.pass(0);
    // As if Max's row had been written just after the week was closed.
    await world.store.write([], (tx) =>
      tx.updateTable('dungeon_days').set({ awaits_trophies: 1 }).where('member_id', '=', max.id).execute(),
    );
    await world.pass(0);
    const second = ['🥈 Deuxième place au donjon'];
    expect(await trophies()).toEqual([['🥇 Première place au donjon'], second, second, null]);
    expect((await zoe.run('classement', { par: 'donjon' })).text).not.toContain('Zoé');
    expect(read(await entrance(leo))).toContain('ne compte plus au classement');

    await fallOn(1, world, zoe);
    await world.pass(40 * DAY_MS);
    await world.housekeep();
    expect((await trophies())[0]).toEqual(['🥇 Première place au donjon ×2']);
    expect(await world.store.db.selectFrom('dungeon_days').select('member_id').execute()).toEqual([
      { member_id: leo.id },
    ]);
    expect((await dataOf(zoe)).characters).toMatchObject([{ trophies: { gold: 2 } }]);
  });

  test('gives no trophy in direct messages', async () => {
    const { world, member } = await start();
    const alone = member('Zoé', { guild: null });
    await fallOn(2, world, alone);
    await world.pass(7 * DAY_MS);
    expect((await alone.run('sac')).text).not.toContain('donjon');
  });
});

test('a reset takes the descent, the floors and the trophies, and gives no new descent that day', async () => {
  const { world, zoe, alice } = await start();
  await fallOn(2, world, zoe);
  await world.pass(7 * DAY_MS);
  const message = await goDown(zoe);
  await alice.press((await alice.run('gestion effacer', { membre: zoe })).message, 'Confirmer');
  await pressFirst(zoe, message);
  expect([buttons(message), (await zoe.run('sac')).text.includes('donjon')]).toEqual([[], false]);
  expect((await alice.run('classement', { par: 'donjon' })).text).not.toContain('Zoé');
});

test('an export has the days but not the cards, an erasure takes them, and the dungeon then waits for the next day', async () => {
  const { world, zoe } = await start();
  await fallOn(3, world, zoe);
  await world.pass(DAY_MS);
  const card = await entrance(zoe);
  const descend = idOf(card, 'Descendre');
  await goDown(zoe);
  expect((await dataOf(zoe)).dungeon).toEqual([
    { realmId: SERVER, day: '2026-03-02', descents: 1, bestFloor: 3, paid: 4, isUnderWay: false },
    { realmId: SERVER, day: '2026-03-03', descents: 1, bestFloor: 1, paid: 0, isUnderWay: true },
  ]);
  await erase(zoe);
  expect(await world.store.db.selectFrom('dungeon_days').selectAll().execute()).toEqual([]);
  expect((await zoe.click(card, descend)).text).toContain('le donjon rouvre demain');
  await world.pass(DAY_MS);
  expect(read(await goDown(zoe))).toContain('Étage 1');
});
