// Records what this release stores, for later ones to open: npx tsx test/releases/record.ts
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import metadata from '../../package.json' with { type: 'json' };
import { LoopbackDiscord } from '../../playground/discord/index.ts';
import { SETTING_NAMES } from '../../src/operations/config.ts';
import { buttons } from '../support/member.ts';
import { buy, playToTheEnd, put, startGame } from '../support/steps.ts';
import { World } from '../support/world.ts';
import { castOf, GUILD } from './cast.ts';

const folder = join(import.meta.dirname, metadata.version);
// Fails if this version was already recorded: a released fixture is never made again.
mkdirSync(folder);

const discord = await LoopbackDiscord.start({ guilds: [GUILD] });
const world = new World(discord, { DATABASE_URL: join(folder, 'besace.db') });
await world.start();
const { alice, bob, eve } = castOf(world);

await put(alice, 'Cœur', 'organe\ncreux');
await alice.run('dico ouvrir', { nom: 'Anglais' });
await alice.run('dico capacite', { puissance: 3 });
for (const [key, value] of [
  ['chat', 'cat'],
  ['chien', 'dog'],
  ['loup', 'wolf'],
] as const)
  await put(alice, key, value);
const deletion = (await alice.run('dico supprimer', { cle: 'chien' })).message;
const shared = (await alice.run('dico voir', { cle: 'loup', public: true })).message;
const sitting = (await alice.run('dico reviser')).message;
for (const label of ['Voir la réponse', 'Bien']) await alice.press(sitting, label);

await alice.run('gestion objet', { nom: '🎺 Trompette', prix: 1, poids: '0,3', effet: 'Attaque +1' });
await alice.run('gestion reglages', { quotidien: 7 });
await alice.run('quotidien');
const shop = (await buy(alice, 'Trompette', 'Potion de vie')).message;
const bag = (await alice.run('sac')).message;
await eve.press((await eve.run('donnees supprimer')).message, 'Confirmer');

const finished = await playToTheEnd(await startGame(alice, bob), alice, bob);
const classic = await startGame(alice, bob, { mise: 4 });
for (const player of [alice, bob]) await player.press(classic, '×10');
const duel = await startGame(alice, bob, { mode: 'duel' });
await alice.click(duel, buttons(duel)[0]!.custom_id!);
const challenge = (await bob.run('bataille', { adversaire: alice, mise: 2 })).message;
await world.stop();
await discord.close();

const messages = { deletion, shared, sitting, shop, bag, finished, classic, duel, challenge };
const record = { settings: SETTING_NAMES, commands: discord.commands, messages };
writeFileSync(join(folder, 'discord.json'), JSON.stringify(record));
