import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Message } from '../../playground/discord/index.ts';
import { query } from '../operations/support.ts';
import { startWorld } from '../support/world.ts';
import { castOf, GUILD } from './cast.ts';
import { releasedDatabase } from './database.ts';

/** Today's bot, on that release's database, in a channel that still shows that release's messages. */
export async function openRelease(version: string, damage?: string, { faulty = damage !== undefined } = {}) {
  const record = JSON.parse(readFileSync(join(import.meta.dirname, version, 'discord.json'), 'utf8'));
  const databaseUrl = await releasedDatabase(version);
  if (damage) await query(databaseUrl, damage);
  const messages: Record<string, Message> = record.messages;
  const world = await startWorld({
    faulty: true,
    guilds: [GUILD],
    databaseUrl,
    messages: Object.values(messages),
  });
  // The upgrade redraws the games under way. This Discord never issued their tokens, and takes no picture in their channel.
  await world.pass(0);
  const refusedAtStart = world.discord.refusals.length;
  onTestFinished(() => {
    if (faulty) return;
    expect(world.discord.refusals.slice(refusedAtStart)).toEqual([]);
    expect(world.logs.filter(({ level }) => level === 'error')).toEqual([]);
  });
  const shown = (name: string) => world.discord.messages.get(messages[name]!.id)!;
  return { world, record, shown, ...castOf(world) };
}
