import { createActor, createUser, isPrivate, type Actor, type Message } from '../discord/index.ts';
import type { Language, Person } from './wire.ts';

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

export function sees({ user }: Actor, message: Message): boolean {
  return !isPrivate(message) || message.interaction_metadata?.user.id === user.id;
}
