import { expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS } from '../../src/core/time.ts';
import { buttons, idOf, offers, read, type Member } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

async function withWords(count: number) {
  const world = await startWorld();
  const { alice } = world.trio;
  const lignes = Array.from({ length: count }, (_, index) => `mot${index}\tsens${index}`).join('\n');
  await alice.submit(await alice.run('dico importer'), { lignes });
  return { world, alice };
}

/** Grades cards until the summary, and gives the keys in the order asked. */
async function sit(member: Member, message: Message, grade = (_key: string, _asked: string[]) => 'Bien') {
  const asked: string[] = [];
  while (offers(message, 'Voir la réponse')) {
    const key = /mot\d+/.exec(read(message))![0];
    await member.press(message, 'Voir la réponse');
    await member.press(message, grade(key, asked));
    asked.push(key);
  }
  return asked;
}

test.each([
  ['cle', 'mot0', 'sens0'],
  ['valeur', 'sens0', 'mot0'],
])('sens:%s hides the other side until it is revealed, then offers four intervals', async (sens, front, back) => {
  const { alice } = await withWords(1);
  const { message, text, private: isPrivate } = await alice.run('dico reviser', { sens });
  expect([isPrivate, text.includes(front), text.includes(back)]).toEqual([true, true, false]);
  expect((await alice.press(message, 'Voir la réponse')).text).toContain(back);
  expect(buttons(message).map(({ label }) => label)).toEqual([
    'À revoir · 1 min',
    expect.stringMatching(/^Difficile · \d+ min$/),
    expect.stringMatching(/^Bien · \d+ j$/),
    expect.stringMatching(/^Facile · \d+ j$/),
    'Mettre de côté',
    'Modifier',
    'Terminer',
  ]);
});

test('a missed card returns in the same sitting, and the summary names it', async () => {
  const { alice } = await withWords(6);
  const { message } = await alice.run('dico reviser');
  const asked = await sit(alice, message, (key, before) =>
    key === 'mot0' && before.length === 0 ? 'À revoir' : 'Bien',
  );
  expect(asked).toEqual(['mot0', 'mot1', 'mot2', 'mot3', 'mot0', 'mot4', 'mot5']);
  expect(read(message)).toMatch(/6 cartes vues, 5 sues[^]*mot0 : sens0[^]*Prochaine révision/);
});

test('twenty new cards a day, due cards first, and everything before an exam', async () => {
  const { world, alice } = await withWords(23);
  expect((await alice.run('dico etat')).text).toContain('0 carte à revoir, 20 nouvelles');
  const grade = (key: string) => (key === 'mot7' ? 'Bien' : 'Facile');
  expect(await sit(alice, (await alice.run('dico reviser')).message, grade)).toHaveLength(20);
  expect((await alice.run('dico reviser')).text).toContain('Rien à réviser');

  await world.pass(3 * DAY_MS);
  expect((await alice.run('dico etat')).text).toContain('1 carte à revoir, 3 nouvelles');
  expect(await sit(alice, (await alice.run('dico reviser')).message)).toEqual(['mot7', 'mot20', 'mot21', 'mot22']);
  expect(await sit(alice, (await alice.run('dico reviser', { tout: true })).message)).toHaveLength(23);
  expect(world.discord.pings).toEqual([]);
});

test('a sitting survives a restart, a double click and a deleted word', async () => {
  const { world, alice } = await withWords(3);
  const { message } = await alice.run('dico reviser');
  await alice.press(message, 'Voir la réponse');
  const good = idOf(message, 'Bien');
  await world.restart();
  await alice.click(message, good);
  expect((await alice.click(message, good)).text).toContain('mot1');
  await alice.run('dico supprimer', { cle: 'mot1' });
  expect((await alice.press(message, 'Voir la réponse')).text).toContain('mot2');
  expect((await alice.press(message, 'Terminer')).text).toContain('1 carte vue');
});
