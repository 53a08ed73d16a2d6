// Members use every command and button at random, with awkward text, and Discord must accept every answer.

import { expect, test } from 'vitest';
import { APP_PERMISSIONS, Permission, type Message } from '../../playground/discord/index.ts';
import { Luck } from '../support/faults.ts';
import { buttons, offers, type Member } from '../support/member.ts';
import { buy, startGame } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';
import { Monkey, Writer } from './monkey.ts';

/** Set it to explore further than `npm test` does. */
const SEED = process.env.FUZZ_SEED ?? '';

function castOf(world: World, writer: Writer) {
  const member = (options = {}) => world.member(writer.longest(32), { manager: true, ...options });
  const [first, second] = [member(), member({ locale: 'en-GB' })];
  const noFiles = { guild: world.discord.guilds[1], appPermissions: APP_PERMISSIONS & ~Permission.attachFiles };
  const others = [
    member({ manager: false }),
    member({ id: first.id, ...noFiles }),
    member({ id: first.id, guild: null, manager: false }),
    member({ id: second.id, guild: '209715200008388608', userInstallOnly: true }),
  ];
  return { first, second, everyone: [first, second, first, second, ...others] };
}

/** Fills a dictionary, the shop and two bags, and gives the messages that show the most text. */
async function furnish({ discord }: World, writer: Writer, first: Member, second: Member) {
  await first.run('gestion reglages', { bourse: 1_000_000 });
  await first.run('gestion catalogue', { fichier: discord.upload('items.csv', writer.catalogue(30)) });
  const shown: Message[] = [];
  for (const member of [first, second]) {
    const imported = await member.run('dico importer', { fichier: discord.upload('words.json', writer.entries(30)) });
    await member.run('gestion or', { membre: member, montant: 1_000_000 });
    const bought = await buy(member, '1', '2', '3', '4', '5');
    expect([imported.text, bought.text]).toEqual([expect.stringContaining('📥'), expect.stringContaining('✅')]);
    shown.push(bought.message, (await member.run('dico liste')).message, (await member.run('sac')).message);
  }
  return [...shown, await startGame(first, second, { mode: 'duel', mise: 1000 }), await startGame(first, second)];
}

test.for([
  ['any awkward text', undefined, 3],
  ['asterisks', '*', 1],
  ['backticks', '`', 1],
  ['emoji', '😀', 1],
] as const)('with %s everywhere, every gesture gets an answer that Discord takes', async ([name, filler, rounds]) => {
  const world = await startWorld();
  const luck = new Luck(name + SEED);
  const writer = new Writer(luck, filler);
  const { first, second, everyone } = castOf(world, writer);
  const monkey = new Monkey(world, luck, writer, everyone);
  const check = () => {
    const faults = [...world.discord.refusals, ...world.logs.filter(({ level }) => level !== 'info')];
    expect(faults, `after:\n${monkey.trail.slice(-8).join('\n')}`).toEqual([]);
  };

  for (const message of await furnish(world, writer, first, second)) await monkey.explore(message, 4).finally(check);
  for (let round = 0; round < rounds; round++) {
    for (const runnable of monkey.runnables) {
      await monkey.run(runnable).finally(check);
      await (luck.percent(50) ? monkey.revisit() : monkey.clickOddId()).finally(check);
    }
    await world.pass(luck.pick([5000, 130_000, 700_000])).finally(check);
  }

  // Only a challenge notifies, and nobody wrote these members' mentions.
  const ids = new Set(everyone.map(({ id }) => id));
  expect(world.discord.pings.filter((id) => !ids.has(id))).toEqual([]);
  expect((await first.run('aide')).text).toContain('dico');
});

test('a display name that NFC makes three times longer still fits the form that renames its character', async () => {
  const member = (await startWorld()).member('\ufb2c'.repeat(32));
  const form = await member.press((await member.run('sac')).message, 'Renommer');
  expect((await member.submit(form)).text).toContain('Personnage renommé');
});

test('a duel is drawn to its end with the longest names and gear', async () => {
  const world = await startWorld();
  const luck = new Luck(`duel${SEED}`);
  const writer = new Writer(luck, '*');
  const { first, second } = castOf(world, writer);
  for (const effet of ['Attaque +1', 'Points de vie +5', 'Esquive 25%', 'Mana x 5', 'Dégâts -1']) {
    const nom = writer.longest(60);
    await first.run('gestion objet', { nom, prix: 1, poids: '0', effet });
    for (const member of [first, second]) expect((await buy(member, nom)).text).toContain('✅');
  }

  const table = await startGame(first, second, { mode: 'duel', mise: 5 });
  while (!offers(table, 'Revanche')) {
    const moves = buttons(table).filter(({ custom_id }) => /^duel-(?:card|heal)/.test(custom_id!));
    await luck.pick([first, second]).click(table, luck.pick(moves).custom_id!);
  }
  expect(world.discord.refusals).toEqual([]);
});
