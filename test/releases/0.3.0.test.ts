// What 0.3.0 stored opens whole, and what was under way goes on.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { buttons, firstCard, offers, read } from '../support/member.ts';
import { resultsOf } from '../support/quiz.ts';
import { beat, STEP_MS } from '../support/scenes.ts';
import { entriesOf, giveUp, numberIn, playToTheEnd, purseOf, pursesOf, type } from '../support/steps.ts';
import { CHAMPION, GUILD, openRelease } from './open.ts';

// This Discord never issued the tokens of that release's messages, so it refuses them, and edits go through the channel.
const upgraded = () => openRelease('0.3.0', undefined, { faulty: true });

const CHAPTERS = /Verbes · 1 mot · pour le vendredi 13 mars\n.*Contrôle · 1 mot · masqué/;
const SWIM = 'nager\nswim\nShe swam.\nIrrégulier.\n📑 Verbes';

test('a course keeps its notes, its dated chapter and its hidden one', async () => {
  const { hana, ines } = await upgraded();
  expect((await hana.run('dico chapitre')).text).toMatch(CHAPTERS);
  expect((await hana.run('dico voir', { cle: 'piège' })).text).toContain('Pour le contrôle');
  expect((await ines.run('dico voir', { cle: 'nager' })).text).toContain(SWIM);
  expect((await ines.run('dico voir', { cle: 'piège' })).text).not.toContain('trap');
  expect((await ines.run('dico progres')).text).toContain('Verbes · 0 vu, 0 réussi sur 1 · pour le 13/03');
});

test('its followers keep their session, their results and their settings', async () => {
  const { hana, ines, jo, shown } = await upgraded();
  expect((await hana.run('dico suivi')).text).toMatch(/1 en privé[^]*Inès · 1 vu, 1 réussi/);
  expect((await type(ines, shown('typing'), 'puppy')).text).toMatch(/Juste[^]*Carte 3 \/ 5/);
  expect((await jo.press(shown('card'), 'Parcourir')).text).toContain('Tu la suis en privé');
  expect((await ines.run('dico reglages')).text.split('\n').slice(1, 4)).toEqual(
    ['7', 'America', '18 h'].map((each) => expect.stringContaining(each)),
  );
});

test('its backup file imports with its notes and chapters', async () => {
  const { world, hana, bob } = await upgraded();
  const fichier = world.discord.upload('dico.zip', readFileSync(new URL('0.3.0/sauvegarde.zip', import.meta.url)));
  await bob.run('dico importer', { fichier });
  expect(await entriesOf(bob)).toEqual(await entriesOf(hana));
  expect((await bob.run('dico chapitre')).text).toMatch(CHAPTERS);
  expect((await bob.run('dico voir', { cle: 'nager' })).text).toContain(SWIM);
});

test('a descent goes on from its floor and its round, and pays for what it cleared', async () => {
  const { record, bob, shown } = await upgraded();
  const purse = await purseOf(bob);
  const resumed = await bob.press((await bob.run('aventure')).message, 'Reprendre');
  const figures = (message: Message) => read(message).match(/Étage \d+|❤️ \d+ \/ \d+|\w+[♠♦♥♣]/g);
  expect(figures(resumed.message)).toEqual(figures(record.messages.descent));
  expect(resumed.text).toContain('Étage 2');
  const descent = shown('descent');
  while (!read(descent).includes("Fin à l'étage")) await bob.click(descent, buttons(descent)[0]!.custom_id!);
  const floor = numberIn(read(descent), /Fin à l'étage (\d+)/);
  expect([floor >= 2, await purseOf(bob)]).toEqual([true, purse + 2 * (floor - 1)]);
});

test('games end and pay their stakes, and a deletion can still be undone', async () => {
  const { alice, bob, shown } = await upgraded();
  await alice.press(shown('deletion'), 'Annuler');
  expect(await entriesOf(alice)).toEqual({ chat: 'cat', chien: 'dog', loup: 'wolf' });
  expect((await bob.click(shown('duel'), firstCard(shown('duel')))).text).toContain('Manche 2');
  await playToTheEnd(shown('classic'), alice, bob);
  expect(read(shown('classic'))).toContain("empoche les mises : 8 pièces d'or");
  expect(offers((await alice.press(shown('challenge'), 'Accepter')).message, 'Jouer')).toBe(true);
});

test('a quiz keeps its answer, and a tournament ends and pays its fees', async () => {
  const { world, hana, ines, jo, shown } = await upgraded();
  await giveUp(jo, shown('match'));
  await world.pass(0);
  await beat(shown('bracket'), ines, hana);
  for (const step of [STEP_MS, STEP_MS, HOUR_MS]) await world.pass(step);
  expect(read(shown('bracket'))).toContain('Inès remporte le tournoi');
  expect((await pursesOf(hana, ines)).reduce((sum, purse) => sum + purse)).toBe(16 + 16 + 12);
  expect((await resultsOf(hana, shown('quiz')))[1]).toEqual(['Inès', '1', 'Juste']);
});

test('a voucher still waits, and a timed role ends at its time', async () => {
  const { world, alice, jo } = await upgraded();
  const roles = world.discord.rolesIn(GUILD);
  roles.letBotManage();
  roles.heldBy(jo.id).add(roles.create('Champion', { id: CHAMPION }).id);
  expect((await alice.run('gestion bons')).text).toContain('Joker');
  expect((await jo.run('sac')).text).toContain('Titre');
  const holdsAfter = async (milliseconds: number) => {
    for (const step of [milliseconds, 0]) await world.pass(step);
    return roles.heldBy(jo.id).has(CHAMPION);
  };
  expect([await holdsAfter(DAY_MS), await holdsAfter(DAY_MS + HOUR_MS)]).toEqual([true, false]);
});
