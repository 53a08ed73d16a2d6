import type { Message } from '../../playground/discord/index.ts';
import { offers, type Member } from './member.ts';

// What many journeys do or read, in French.

export const RED = 0xed4245;

export function numberIn(text: string, pattern: RegExp) {
  const digits = pattern.exec(text)?.[1];
  if (digits === undefined) throw new Error(`No ${pattern} in:\n${text}`);
  return Number(digits.replaceAll(' ', '').replace(',', '.'));
}

export const purseIn = (text: string) => numberIn(text, /Bourse : ([\d ]+) po/);
export const purseOf = async (member: Member) => purseIn((await member.run('sac')).text);
export const pursesOf = (...members: Member[]) => Promise.all(members.map(purseOf));

export const put = (member: Member, cle: string | number, valeur: string | number) =>
  member.run('dico ajouter', { cle: String(cle), valeur: String(valeur) });

export async function entriesOf(member: Member): Promise<Record<string, string>> {
  const { files } = await member.run('dico exporter', { format: 'json' });
  return Object.fromEntries(files.flatMap(({ bytes }) => Object.entries(JSON.parse(bytes.toString()))));
}

/** Gives the answer to the last purchase. */
export async function buy(member: Member, first: string, ...others: string[]) {
  let answer = await member.run('shop', { objet: first });
  for (const objet of others) answer = await member.run('shop', { objet });
  return answer;
}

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
