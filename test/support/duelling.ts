import type { Message } from '../../playground/discord/index.ts';
import { buttons, type Member } from './member.ts';

/** Each plays their first card. The players are given in the order of their seats. */
export async function playRound(table: Message, ...players: Member[]) {
  for (const [seat, player] of players.entries()) {
    const card = buttons(table).find(({ custom_id }) => new RegExp(`^duel-card:\\w+:${seat}:`).test(custom_id ?? ''));
    await player.click(table, card!.custom_id!);
  }
}

/** For a game that asks first. */
export async function giveUp(member: Member, table: Message) {
  return member.press((await member.press(table, 'Abandonner')).message, 'Confirmer');
}
