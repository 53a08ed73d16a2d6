import { channelOf, type Channel, type LoopbackDiscord, type Role } from '../discord/index.ts';
import { BOT_POSITION } from '../discord/roles.ts';
import { MEMBERS, SERVER_ID } from './members.ts';

const MANAGE_MESSAGES = 1n << 13n;

/** Everyone writes in the first. The second is there to be chosen in an option. */
export const CHANNELS: Channel[] = [
  { id: channelOf(SERVER_ID), name: 'général', type: 0 },
  { id: '500000000000000001', name: 'jeux', type: 0 },
];

/** Two roles that a bot may give, one that moderates, and the managers', above the bot's. Their ids never change. */
export function createRoles(discord: LoopbackDiscord): void {
  const roles = discord.rolesIn(SERVER_ID);
  roles.letBotManage();
  roles.create('Champion', { id: '400000000000000001' });
  roles.create('VIP', { id: '400000000000000002', position: 2 });
  roles.create('Modération', { id: '400000000000000003', position: 3, permissions: String(MANAGE_MESSAGES) });
  const managers = roles.create('Direction', { id: '400000000000000004', position: BOT_POSITION + 1 });
  for (const { id, manager } of MEMBERS) if (manager) roles.heldBy(id).add(managers.id);
}

export function rolesOnOffer(discord: LoopbackDiscord): Role[] {
  return discord.rolesIn(SERVER_ID).all.filter(({ id }) => id !== SERVER_ID);
}

/** The ids of the roles that each member holds. */
export function heldRoles(discord: LoopbackDiscord): Record<string, string[]> {
  return Object.fromEntries(MEMBERS.map(({ id }) => [id, [...discord.rolesIn(SERVER_ID).heldBy(id)]]));
}

export function restoreRoles(discord: LoopbackDiscord, held: Record<string, string[]>): void {
  for (const [userId, roleIds] of Object.entries(held)) discord.rolesIn(SERVER_ID).held.set(userId, new Set(roleIds));
}
