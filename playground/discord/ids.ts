const DISCORD_EPOCH = 1_420_070_400_000;
const CHANNEL_OFFSET = 4_000_000_000_000_000_000n;
let last = 0n;

/** A fresh id. It carries the present time, from which discord.js reads the age of an interaction. */
export function snowflake(): string {
  const now = BigInt(Date.now() - DISCORD_EPOCH) << 22n;
  last = now > last ? now : last + 1n;
  return String(last);
}

export function shardOf(guildId: string | null, shardCount: number): number {
  return guildId === null ? 0 : Number((BigInt(guildId) >> 22n) % BigInt(shardCount));
}

/** Each server has one channel, and each user one DM with the bot. */
export function channelOf(guildOrUserId: string): string {
  return String(BigInt(guildOrUserId) + CHANNEL_OFFSET);
}

export function ownerOfChannel(channelId: string): string {
  return String(BigInt(channelId) - CHANNEL_OFFSET);
}
