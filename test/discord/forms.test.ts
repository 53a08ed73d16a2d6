import { expect, test } from 'vitest';
import { bareBot } from '../playground/bare-bot.ts';
import { Member } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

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

test('a form with the id that 0.1.0 gave can still be sent', async () => {
  const alice = (await startWorld()).member('Alice');
  const form = await alice.run('dico ajouter', { cle: 'chat' });
  form.modal!.custom_id = /^dico-add:[a-z0-9]+/.exec(form.modal!.custom_id)![0];
  await alice.submit(form, { valeur: 'cat' });
  expect((await alice.run('dico voir', { cle: 'chat' })).text).toContain('cat');
});
