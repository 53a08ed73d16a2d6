// Records what this release stores, for later ones to open: npx tsx test/releases/record.ts

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import metadata from '../../package.json' with { type: 'json' };
import { BOT_POSITION, LoopbackDiscord } from '../../playground/discord/index.ts';
import { SETTING_NAMES } from '../../src/core/config.ts';
import { buttons, firstCard, read } from '../support/member.ts';
import { answer, fill, openLobby } from '../support/quiz.ts';
import { meet } from '../support/scenes.ts';
import { buy, erase, playToTheEnd, publish, put, startGame, type } from '../support/steps.ts';
import { World } from '../support/world.ts';
import { castOf, CHAMPION, GUILD } from './open.ts';

const folder = join(import.meta.dirname, metadata.version);
// Fails if this version was already recorded: a released fixture is never made again.
mkdirSync(folder);

const discord = await LoopbackDiscord.start({ guilds: [GUILD] });
const world = new World(discord, { DATABASE_URL: join(folder, 'besace.db') });
await world.start();
const { alice, bob, eve, hana, ines, jo } = castOf(world);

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
const session = (await alice.run('dico reviser')).message;
for (const label of ['Voir la réponse', 'Bien']) await alice.press(session, label);

await alice.run('gestion objet', { nom: '🎺 Trompette', prix: 1, poids: '0,3', effet: 'Attaque +1' });
await alice.run('gestion reglages', { quotidien: 7 });
await alice.run('quotidien');
const shop = (await buy(alice, 'Trompette', 'Potion de vie')).message;
const bag = (await alice.run('sac')).message;
await erase(eve);

const finished = await playToTheEnd(await startGame(alice, bob), alice, bob);
const classic = await startGame(alice, bob, { mise: 4 });
for (const player of [alice, bob]) await player.press(classic, '×10');
const duel = await startGame(alice, bob, { mode: 'duel' });
await alice.click(duel, firstCard(duel));
const challenge = (await bob.run('bataille', { adversaire: alice, mise: 2 })).message;

await fill(hana);
const card = await publish(hana);
await ines.press(card, 'Suivre');
await jo.press(card, 'Suivre en privé');
const typing = (await ines.run('dico reviser', { mode: 'ecrit' })).message;
await type(ines, typing, 'kitten');
await ines.run('dico reglages', { rappel: 18, fuseau: 'America/Montreal', nouvelles: 7 });

const roles = discord.rolesIn(GUILD);
roles.letBotManage();
roles.heldBy(alice.id).add(roles.create('Direction', { position: BOT_POSITION + 5 }).id);
const role = roles.create('Champion', { id: CHAMPION });
await alice.run('gestion recompense', { nom: 'Titre', prix: 6, role, jours: 2 });
await alice.run('gestion recompense', { nom: 'Joker', prix: 3, stock: 5 });
await buy(jo, 'Titre', 'Joker');

const bracket = (await hana.run('tournoi', { entree: 4 })).message;
for (const player of [hana, ines, jo]) await player.press(bracket, 'Participer');
await hana.press(bracket, 'Lancer');
const match = await meet(bracket, ines, jo);
const adventure = (await hana.press((await hana.run('aventure')).message, 'Combattre')).message;
await world.pass(0);

const quiz = await openLobby(hana, { questions: 1 });
await hana.press(quiz, 'Lancer');
await answer(ines, quiz);

await hana.run('dico ajouter', { cle: 'nager', valeur: 'swim', note: 'She swam.\nIrrégulier.', chapitre: 'Verbes' });
await hana.run('dico ajouter', { cle: 'piège', valeur: 'trap', note: 'Pour le contrôle', chapitre: 'Contrôle' });
await hana.run('dico chapitre', { nom: 'Verbes', pour: '13/03/2026' });
await hana.run('dico chapitre', { nom: 'Contrôle', visible: false });
const [backup] = (await hana.run('dico exporter', { format: 'sauvegarde' })).files;
writeFileSync(join(folder, 'sauvegarde.zip'), backup!.bytes);

// The descent is left on its second floor, with a boon, after one round.
await buy(bob, 'Épée', 'Cape magique');
const descent = (await bob.press((await bob.run('aventure')).message, 'Descendre')).message;
const strength = (label: string) =>
  '23456789XVRDA'.indexOf(label.replace('10', 'X')[0]!) + Number(label.includes('💧'));
while (!read(descent).includes('franchi')) {
  const cards = buttons(descent).filter(({ custom_id }) => custom_id!.startsWith('duel-card'));
  await bob.click(descent, cards.toSorted((a, b) => strength(b.label) - strength(a.label))[0]!.custom_id!);
}
await bob.click(descent, buttons(descent)[0]!.custom_id!);
await bob.click(descent, firstCard(descent));
await world.stop();
await discord.close();

const alone = { deletion, shared, sitting: session, shop, bag, finished, classic, duel, challenge, adventure };
const messages = { ...alone, card, typing, bracket, match, quiz, descent };
const record = { settings: SETTING_NAMES, commands: discord.commands, messages };
writeFileSync(join(folder, 'discord.json'), JSON.stringify(record));
