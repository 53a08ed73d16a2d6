// What members do or read in many tests, in French. It imports nothing from vitest, since the soak uses it too.

import { flatten, type Message } from '../../playground/discord/index.ts';
import { buttons, offers, read, type Member } from './member.ts';

export const RED = 0xed4245;

// Gold and the shop

export function numberIn(text: string, pattern: RegExp) {
  const digits = pattern.exec(text)?.[1];
  if (digits === undefined) throw new Error(`No ${pattern} in:\n${text}`);
  return Number(digits.replaceAll(' ', '').replace(',', '.'));
}

export const purseIn = (text: string) => numberIn(text, /Bourse : ([\d ]+) po/);
export const purseOf = async (member: Member) => purseIn((await member.run('sac')).text);
export const pursesOf = (...members: Member[]) => Promise.all(members.map(purseOf));

/** Gives the answer to the last purchase. */
export async function buy(member: Member, first: string, ...others: string[]) {
  let answer = await member.run('shop', { objet: first });
  for (const objet of others) answer = await member.run('shop', { objet });
  return answer;
}

/** Chooses an item in a shop's menu as it is now. The function returned can do so again once the menu has changed. */
export function choiceOf(member: Member, shop: Message, name: string) {
  const menu = flatten(shop.components).find((part) => part.type === 3)!;
  const { value } = menu.options.find(({ label }) => label.includes(name))!;
  return () => member.choose(shop, menu.custom_id, [value]);
}

// Games

export async function startGame(host: Member, guest: Member, options = {}) {
  const { message } = await host.run('bataille', { adversaire: guest, ...options });
  await guest.press(message, 'Accepter');
  return message;
}

/** Presses « Abandonner » at a table with a stake, and gives the private question. */
export const askToResign = async (member: Member, table: Message) => (await member.press(table, 'Abandonner')).message;

export async function playToTheEnd(message: Message, ...players: Member[]) {
  for (const player of players) if (offers(message, "Jusqu'au bout")) await player.press(message, "Jusqu'au bout");
  return message;
}

/** Each plays their first card. The players are given in the order of their seats. */
export async function playRound(table: Message, ...players: Member[]) {
  for (const [seat, player] of players.entries()) {
    const card = buttons(table).find(({ custom_id }) => new RegExp(`^duel-card:\\w+:${seat}:`).test(custom_id ?? ''));
    await player.click(table, card!.custom_id!);
  }
}

/** Gives up a game that asks for a confirmation first. */
export async function giveUp(member: Member, table: Message) {
  return member.press(await askToResign(member, table), 'Confirmer');
}

// Personal data

export async function erase(member: Member) {
  return member.press((await member.run('donnees supprimer')).message, 'Confirmer');
}

export async function dataOf(member: Member) {
  return JSON.parse(String((await member.run('donnees exporter')).files[0]!.bytes));
}

// Dictionaries and study

export const put = (member: Member, cle: string | number, valeur: string | number) =>
  member.run('dico ajouter', { cle: String(cle), valeur: String(valeur) });

export async function entriesOf(member: Member): Promise<Record<string, string>> {
  const { files } = await member.run('dico exporter', { format: 'json' });
  return Object.fromEntries(files.flatMap(({ bytes }) => Object.entries(JSON.parse(bytes.toString()))));
}

/** Adds numbered words, mot0 = sens0, so that a test can read the answer off the question. */
export async function putWords(member: Member, count: number) {
  for (let index = 0; index < count; index++) await put(member, `mot${index}`, `sens${index}`);
}

/** The number of the word being asked, which comes after any verdict. */
export const askedIn = (message: Message) => Number(/mot(\d+)$/.exec(read(message))![1]);

export async function type(member: Member, message: Message, reponse = `sens${askedIn(message)}`) {
  return member.submit(await member.press(message, 'Répondre'), { reponse });
}

export const choose = (member: Member, message: Message) => member.press(message, `sens${askedIn(message)}`);

/** Turns and grades each card until the summary, and gives the prompts in the order asked. */
export async function gradeAll(
  member: Member,
  message: Message,
  grade = (_prompt: string, _asked: string[]) => 'Bien',
) {
  const asked: string[] = [];
  while (offers(message, 'Voir la réponse')) {
    const prompt = read(message).split('\n').at(-1)!;
    await member.press(message, 'Voir la réponse');
    await member.press(message, grade(prompt, asked));
    asked.push(prompt);
  }
  return asked;
}

/** Publishes the member's open dictionary, and gives its card. */
export async function publish(author: Member) {
  return (await author.press((await author.run('dico publier')).message, 'Publier')).message;
}
