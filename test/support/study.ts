import type { Message } from '../../playground/discord/index.ts';
import { read, type Member } from './member.ts';
import { put } from './steps.ts';

// A list of numbered words, mot0 = sens0, so that a test can read the answer off the question.

export async function putWords(member: Member, count: number) {
  for (let index = 0; index < count; index++) await put(member, `mot${index}`, `sens${index}`);
}

/** The number of the word being asked, which comes after any verdict. */
export const askedIn = (message: Message) => Number(/mot(\d+)$/.exec(read(message))![1]);

export async function type(member: Member, message: Message, reponse = `sens${askedIn(message)}`) {
  return member.submit(await member.press(message, 'Répondre'), { reponse });
}

export const choose = (member: Member, message: Message) => member.press(message, `sens${askedIn(message)}`);

/** Publishes the member's open dictionary, and gives its card. */
export async function publish(author: Member) {
  return (await author.press((await author.run('dico publier')).message, 'Publier')).message;
}
