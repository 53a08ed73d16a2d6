import type { Message } from '../../playground/discord/index.ts';
import { giveUp } from './duelling.ts';
import { read, type Member } from './member.ts';
import { startWorld, type WorldOptions } from './world.ts';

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
