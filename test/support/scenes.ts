// Worlds that are ready for a feature's tests: a member who imports files, a class with a quiz, a server with a role
// to sell, and a tournament.

import { BOT_POSITION, type Message } from '../../playground/discord/index.ts';
import { offers, read, type Answer, type Member } from './member.ts';
import { answer, fill, openLobby } from './quiz.ts';
import { giveUp } from './steps.ts';
import { startWorld, type WorldOptions } from './world.ts';

// Imports

export async function withImporter() {
  const world = await startWorld();
  const { alice, bob } = world.trio;
  const send = (name: string, content: string | Uint8Array, options = {}) =>
    alice.run('dico importer', { fichier: world.discord.upload(name, content), ...options });
  return { world, alice, bob, send };
}

// Quizzes

/** Past any question's time, and any reveal's. One `pass` takes one step, since the next runs from when it is shown. */
export const STEP_MS = 150_000;

/** Hana hosts, and is no manager. */
export async function startClass(options: Parameters<Member['run']>[1] = {}, worldOptions: WorldOptions = {}) {
  const world = await startWorld(worldOptions);
  const hana = world.member('Hana');
  await fill(hana);
  const quiz = await openLobby(hana, options);

  /** Plays the open question, and goes past its reveal. */
  async function round(right: Member[], wrong: Member[] = []) {
    for (const player of right) await answer(player, quiz);
    for (const player of wrong) await answer(player, quiz, false);
    // The bot's own timer may have closed it already, if everyone has answered.
    await world.pass(0);
    if (offers(quiz, 'Passer')) await world.pass(STEP_MS);
    await world.pass(STEP_MS);
  }
  return { world, hana, ...world.trio, quiz, round };
}

// Rewards

/** A server where the bot may give `champion`, and where Alice ranks above the bot. */
export async function withRoles(options?: WorldOptions) {
  const world = await startWorld(options);
  const { alice, bob, eve } = world.trio;
  const roles = world.discord.rolesIn(world.discord.guilds[0]!);
  roles.letBotManage();
  const champion = roles.create('Champion');
  roles.heldBy(alice.id).add(roles.create('Direction', { position: BOT_POSITION + 5 }).id);

  /** Sends what is in the outbox, then what that has put there. */
  async function pass(milliseconds = 0) {
    await world.pass(milliseconds);
    await world.pass(0);
  }

  return {
    world,
    alice,
    bob,
    eve,
    roles,
    champion,
    pass,
    isChampion: (member: Member) => roles.heldBy(member.id).has(champion.id),
    sell: (terms: Parameters<Member['run']>[1] = {}) =>
      alice.run('gestion recompense', { nom: 'Titre', prix: 6, role: champion, ...terms }),
    buy: async (member: Member, objet = 'Titre') => {
      const answer = await member.run('shop', { objet });
      await pass();
      return answer;
    },
  };
}

export const toldAfter = ({ followUps }: Answer) => followUps.map(read).join('\n');

// Tournaments

export const PLAY = 'Jouer mon match';

/** A lobby that Hugo hosts without playing. Its players entered in order, which is their seeding. Alice manages. */
export async function withLobby(count: number, options = {}, worldOptions: WorldOptions = {}) {
  const world = await startWorld(worldOptions);
  const host = world.member('Hugo');
  const [alice, bob, chloe, dan, eve] = [
    world.member('Alice', { manager: true }),
    world.member('Bob'),
    world.member('Chloé'),
    world.member('Dan'),
    world.member('Eve'),
  ];
  const { message: bracket } = await host.run('tournoi', options);
  for (const player of [alice, bob, chloe, dan, eve].slice(0, count)) await player.press(bracket, 'Participer');

  /** Lets time pass, and gives what the bot then posted by itself and whom that notified. */
  async function news(milliseconds = 0) {
    const [known, pings] = [new Set(world.discord.messages.keys()), world.discord.pings.length];
    await world.pass(milliseconds);
    const posted = [...world.discord.messages.values()].filter(({ id }) => !known.has(id));
    return { posted, text: posted.map(read).join('\n'), notified: world.discord.pings.slice(pings).toSorted() };
  }
  return { world, host, alice, bob, chloe, dan, eve, bracket, news };
}

export async function withBracket(...settings: Parameters<typeof withLobby>) {
  const lobby = await withLobby(...settings);
  await lobby.host.press(lobby.bracket, 'Lancer');
  await lobby.world.pass(0);
  return lobby;
}

/** Both press, and this gives their table. */
export async function meet(message: Message, first: Member, second: Member) {
  await first.press(message, PLAY);
  return (await second.press(message, PLAY)).message;
}

export async function beat(message: Message, winner: Member, loser: Member) {
  await giveUp(loser, await meet(message, winner, loser));
}

export const idsOf = (...members: Member[]) => members.map(({ id }) => id).toSorted();
