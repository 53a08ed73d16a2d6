import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { SETTING_NAMES } from '../../src/operations/config.ts';
import { DAY_MS } from '../../src/time/calendar.ts';
import { buttons, read } from '../support/member.ts';
import { entriesOf, playToTheEnd, purseOf, pursesOf } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';
import { castOf, GUILD } from './cast.ts';

const folder = join(import.meta.dirname, '0.1.0');

/** Today's bot, on that release's database, in a channel that still shows that release's messages. */
async function upgraded() {
  const record = JSON.parse(readFileSync(join(folder, 'discord.json'), 'utf8'));
  const scratch = mkdtempSync(join(tmpdir(), 'besace-release-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  copyFileSync(join(folder, 'besace.db'), join(scratch, 'besace.db'));
  const messages: Record<string, Message> = record.messages;
  const world = await startWorld({
    guilds: [GUILD],
    databaseUrl: join(scratch, 'besace.db'),
    messages: Object.values(messages),
  });
  const shown = (name: string) => world.discord.messages.get(messages[name]!.id)!;
  return { world, record, shown, ...castOf(world) };
}

test('every command, option, choice and setting is still there', async () => {
  const { world, record } = await upgraded();
  type Node = { name: string; type?: number; value?: unknown; options?: Node[]; choices?: Node[] };
  const pathsOf = (nodes: Node[], parent = ''): string[] =>
    nodes.flatMap(({ name, type, value, options = [], choices = [] }) => {
      const path = `${parent}/${JSON.stringify(value ?? [name, type])}`;
      return [path, ...pathsOf([...options, ...choices], path)];
    });
  expect(pathsOf(world.discord.commands)).toEqual(expect.arrayContaining(pathsOf(record.commands)));
  expect(SETTING_NAMES).toEqual(expect.arrayContaining(record.settings));
});

test('once migrated, it has the schema of a new database, so no released migration was edited', async () => {
  const worlds = [(await upgraded()).world, await startWorld()];
  const [old, fresh] = await Promise.all(
    worlds.map(({ store }) => sql`select name, sql from sqlite_schema order by name`.execute(store.db)),
  );
  expect(old!.rows).toEqual(fresh!.rows);
});

test('dictionaries open whole, with their undo, shared entry and sitting', async () => {
  const { world, alice, eve, shown } = await upgraded();
  const reader = world.member('Alice', { id: alice.id });
  expect((await alice.run('dico etat')).text).toMatch(/Anglais[^]*2 \/ 8[^]*0 carte à revoir, 1 nouvelle/);
  expect((await alice.press(shown('sitting'), 'Voir la réponse')).text).toContain('wolf');
  await alice.press(shown('deletion'), 'Annuler');
  expect(Object.entries(await entriesOf(reader))).toEqual([
    ['chat', 'cat'],
    ['chien', 'dog'],
    ['loup', 'wolf'],
  ]);
  await eve.press(shown('shared'), 'Copier');
  expect(await entriesOf(eve)).toEqual({ loup: 'wolf' });
  await alice.run('dico ouvrir', { nom: 'Mon dico' });
  expect(await entriesOf(reader)).toEqual({ Cœur: 'organe\ncreux' });
});

test("characters, the server's catalogue and settings, and an erasure open whole", async () => {
  const { world, alice, bob, eve, shown } = await upgraded();
  await alice.run('quotidien');
  expect(await pursesOf(alice, bob, eve)).toEqual([19, 17, 0]);
  expect((await alice.run('sac')).text).toMatch(
    /0 victoire · 1 défaite[^]*1 · 🎺 Trompette\n0,3 kg · Attaque \+1[^]*2 · 🧪 Potion de vie/,
  );
  await alice.press(shown('bag'), 'Vendre', 'Potion');
  await alice.press(shown('shop'), 'Acheter', 'Torche');
  expect((await alice.run('shop', { objet: '13' })).text).toContain('Bourse : 19 po');
  world.now += DAY_MS;
  await eve.run('quotidien');
  expect(await purseOf(eve)).toBe(7);
});

test('games in progress go on from their old buttons, to the end that they would have had', async () => {
  const { alice, bob, shown } = await upgraded();
  await alice.press(shown('challenge'), 'Refuser');
  expect(read(await playToTheEnd(shown('classic'), alice, bob))).toContain('Bob gagne en 692 plis');
  expect((await bob.click(shown('duel'), buttons(shown('duel'))[0]!.custom_id!)).text).toContain(
    '3♦ contre 6♠. Bob inflige 12 dégâts',
  );
  expect((await bob.press(shown('finished'), 'Voir la donne')).text).toContain('10♥ 4♠ 7♥ 5♦ D♣');
  expect(await pursesOf(alice, bob)).toEqual([20, 30]);
});
