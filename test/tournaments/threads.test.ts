// A tournament and a quiz outlast their command, so both need a thread that the bot can see.

import { describe, expect, test } from 'vitest';
import { APP_PERMISSIONS, channelOf, Permission } from '../../playground/discord/index.ts';
import { sabotage } from '../support/faults.ts';
import { offers, type MemberOptions } from '../support/member.ts';
import { fill } from '../support/quiz.ts';
import { startWorld } from '../support/world.ts';

const [PUBLIC, PRIVATE] = [11, 12];
const THREAD_ID = '500000000000000002';
const IN_THREADS = APP_PERMISSIONS | Permission.sendInThreads;

/** The loopback Discord announces no thread, so the bot has none in its cache, as after one was archived. */
async function withThread(command: string, { faulty = false } = {}) {
  const world = await startWorld({ faulty });
  const { discord } = world;
  const hana = world.member('Hana');
  await fill(hana);
  const run = (type: number, options: MemberOptions = {}) => {
    const channel = { id: THREAD_ID, name: 'fil', type, parent_id: channelOf(discord.guilds[0]!) };
    const host = world.member('Hana', { id: hana.id, channel, appPermissions: IN_THREADS, ...options });
    return host.run(command, command === 'quiz' ? { dico: 'Animaux' } : {});
  };
  const opens = async (...where: Parameters<typeof run>) => offers((await run(...where)).message, 'Lancer');
  return { discord, run, opens };
}

describe.each(['tournoi', 'quiz'])('/%s', (command) => {
  test('is refused in a private thread, whatever permissions Discord reports, until the bot is added', async () => {
    const { discord, run, opens } = await withThread(command, { faulty: true });
    for (const appPermissions of [IN_THREADS, 0n]) {
      const { private: isPrivate, raw } = await run(PRIVATE, { appPermissions });
      expect([isPrivate, raw]).toEqual([true, expect.stringContaining(`mentionne <@${discord.bot.id}>`)]);
    }
    expect((await run(PRIVATE, { locale: 'en-GB' })).text).toContain("I'm not in this private thread");
    discord.joinedThreads.add(THREAD_ID);
    expect(await opens(PRIVATE)).toBe(true);
  });

  test('opens in a private thread if the bot manages threads', async () => {
    const { opens } = await withThread(command);
    expect(await opens(PRIVATE, { appPermissions: IN_THREADS | Permission.manageThreads })).toBe(true);
  });

  test('opens in a public thread, where Send Messages counts for nothing', async () => {
    const { opens } = await withThread(command);
    expect(await opens(PUBLIC, { appPermissions: IN_THREADS & ~Permission.sendMessages })).toBe(true);
  });

  test('is not refused because of a block that says nothing of the thread', async () => {
    const { discord, opens } = await withThread(command);
    discord.joinedThreads.add(THREAD_ID);
    const asked = sabotage(discord, /^GET \/channels/, { status: 403, body: { code: 40333, message: 'Blocked' } });
    expect([await opens(PRIVATE), asked.length]).toEqual([true, 1]);
  });
});

test('a tournament in a thread needs Send Messages in Threads', async () => {
  const { run } = await withThread('tournoi');
  expect((await run(PUBLIC, { appPermissions: APP_PERMISSIONS })).text).toContain('Envoyer des messages dans les fils');
});
