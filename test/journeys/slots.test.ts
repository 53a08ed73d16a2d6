import { expect, test } from 'vitest';
import { idOf, offers } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

const slotLines = ({ text }: { text: string }) => text.split('\n').filter((line) => /^\d+ (?!\/)/.test(line));

test('at capacity 2^3, a pupil sees a slot freed and then taken again', async () => {
  const { alice } = (await startWorld()).trio;
  await alice.run('dico capacite', { puissance: 3 });
  for (const cle of ['un', '*deux*', 'trois']) await alice.run('dico ajouter', { cle, valeur: `${cle}\n# !` });
  await alice.run('dico supprimer', { cle: 'un' });
  const freed = await alice.run('dico cases');
  expect([freed.private, freed.files.map(({ filename }) => filename)]).toEqual([true, ['slots.jpg']]);
  expect(slotLines(freed)).toEqual([
    '0 libre',
    '1 *deux* : *deux* # !',
    '2 trois : trois # !',
    ...[3, 4, 5, 6, 7].map((slot) => `${slot} libre`),
  ]);
  expect([freed.text.includes('première case libre : 0'), offers(freed.message, '▶')]).toEqual([true, false]);

  await alice.run('dico ajouter', { cle: 'quatre', valeur: 'four' });
  const taken = await alice.run('dico cases');
  expect([slotLines(taken)[0], taken.text.includes('première case libre : 3')]).toEqual(['0 quatre : four', true]);
  expect(taken.files[0]!.bytes.equals(freed.files[0]!.bytes)).toBe(false);
});

test('the pages reach every slot, for the owner alone, even once the array has shrunk', async () => {
  const world = await startWorld();
  const alice = world.member('Alice', { locale: 'en-GB' });
  await alice.run('dico ajouter', { cle: 'secret', valeur: 'x' });
  const { message, text } = await alice.run('dico cases', { case: 21 });
  expect(slotLines({ text })[0]).toBe('16 free');
  expect(slotLines(await alice.press(message, '▶▶')).at(-1)).toBe('4095 free');

  const other = await world.member('Bob').run('dico cases');
  expect((await world.member('Bob').click(other.message, idOf(message, '◀◀'))).text).not.toContain('secret');
  await alice.run('dico capacite', { puissance: 0 });
  const shrunk = await alice.press(message, '◀');
  expect([slotLines(shrunk), shrunk.text.includes('first free slot')]).toEqual([['0 secret : x'], false]);
});
