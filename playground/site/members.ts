import { channelOf, createActor, createUser, isPrivate, type Actor, type Message } from '../discord/index.ts';
import type { Language, Person } from './protocol.ts';

// The ids never change, so that what the bot stored is still theirs at the next start.
export const SERVER_ID = '209715200000000000';
export const MEMBERS: Person[] = [
  { id: '300000000000000001', name: 'Alice', manager: true },
  { id: '300000000000000002', name: 'Bruno', manager: false },
  { id: '300000000000000003', name: 'Chloé', manager: false },
];

export function actorFor({ id, name, manager }: Person, language: Language): Actor {
  return createActor(createUser(name, id), { guildId: SERVER_ID, manager, locale: language === 'fr' ? 'fr' : 'en-GB' });
}

export function isDirect({ channel_id }: Message): boolean {
  return channel_id !== channelOf(SERVER_ID);
}

/** The member, from where that message is. */
export function beside(message: Message, actor: Actor): Actor {
  return isDirect(message) ? { ...actor, guildId: null } : actor;
}

export function sees(reader: Actor, message: Message): boolean {
  return isFor(reader, message) && !message.dismissed;
}

export function isFor({ user }: Actor, message: Message): boolean {
  if (isDirect(message)) return message.channel_id === channelOf(user.id);
  return !isPrivate(message) || message.interaction_metadata?.user.id === user.id;
}
