import { ChannelType, type APIInteraction, type BaseInteraction } from 'discord.js';

// An interaction says which channel its thread is in, but discord.js keeps that only for the threads that it has cached.

const THREADS: readonly ChannelType[] = [
  ChannelType.PublicThread,
  ChannelType.PrivateThread,
  ChannelType.AnnouncementThread,
];
/** Longer than a handler may run. */
const KEPT_MS = 15_000;

/** By interaction id. */
const parents = new Map<string, string>();

export function noteThread({ id, channel }: APIInteraction): void {
  if (!channel || !THREADS.includes(channel.type) || !('parent_id' in channel) || !channel.parent_id) return;
  parents.set(id, channel.parent_id);
  setTimeout(() => parents.delete(id), KEPT_MS).unref();
}

/** Whether it comes from this channel, or from one of its threads. */
export function isInChannel(interaction: BaseInteraction, channelId: string): boolean {
  return interaction.channelId === channelId || parents.get(interaction.id) === channelId;
}
