import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import type { LoopbackDiscord } from '../../playground/discord/index.ts';
import { hold } from '../faults/sabotage.ts';
import { Member } from '../support/member.ts';
import { BesaceProcess, settingsFor, startBotProcess } from '../support/process.ts';
import { databaseWith, namesIn, olderDatabase, query, scratchFile, startDiscord } from './support.ts';

/** Spoils the requests whose path matches, and resolves when the first one arrives. */
function spoil(discord: LoopbackDiscord, pattern: RegExp, fault: object) {
  const arrivals = new EventTarget();
  discord.sabotage = (_method, path) => {
    if (!pattern.test(path)) return undefined;
    arrivals.dispatchEvent(new Event('request'));
    return fault;
  };
  return once(arrivals, 'request');
}

test('a start prints the invitation, and registers the commands only when they differ', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const first = await startBotProcess(discord, path);
  expect(first.stderr).toContain(`https://discord.com/oauth2/authorize?client_id=${discord.bot.id}&`);
  expect(first.logs).toContainEqual(expect.objectContaining({ level: 'info', msg: 'ready' }));
  await first.stop();

  await (await startBotProcess(discord, path)).stop();
  expect(discord.registrations).toBe(1);

  discord.commands[0]!.description = 'From another release';
  await startBotProcess(discord, path);
  expect(discord.registrations).toBe(2);
});

test('SIGTERM, even twice, lets an answer in flight get through, closes the database and exits 0', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const bot = await startBotProcess(discord, path);
  // Told to come back later, the bot delivers its answer only if it stays alive.
  const limited = spoil(discord, /callback$/, {
    status: 429,
    headers: { 'retry-after': '1' },
    body: { retry_after: 1 },
  });
  const answer = new Member(discord, 'Alice').run('shop', { objet: 'épée' });
  await limited;
  discord.sabotage = undefined;
  void bot.stop();
  await bot.printed(/stopping/);

  expect(await bot.stop()).toBe(0);
  expect((await answer).text).toContain('Item ajouté au sac');
  expect(readdirSync(dirname(path))).toEqual(['besace.db']);
  expect(await query(path, 'select purse from characters')).toEqual([{ purse: 15 }]);
  await expect.poll(() => discord.readyShards).toBe(0);
});

test('SIGTERM during the start exits 0', async () => {
  const discord = await startDiscord();
  const starting = hold(discord, /./);
  const bot = new BesaceProcess({ env: settingsFor(discord, scratchFile()) });
  await starting.reached();
  expect([await bot.stop(), bot.stderr]).toEqual([0, '']);
});

test.for([4004, 4011, 4014])('the fatal gateway close %i exits 1 with its cause', async (code) => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile());
  discord.closeGateway(code);
  expect(await bot.ended).toBe(1);
  expect(bot.stderr).toMatch(new RegExp(`\\nbesace: .*${code}.*\\n$`));
});

test("the log is JSON, and holds no token and no member's text, even of a failure", async () => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile(), { env: { LOG_LEVEL: 'debug' } });
  const member = new Member(discord, 'Xanthippe');
  await member.run('dico ajouter', { cle: 'zygomatique', valeur: 'confidence' });
  const echo = { code: 50035, message: 'zygomatique confidence' };
  void spoil(discord, /callback$/, { status: 400, body: echo, afterApplying: true });
  const { exchange } = await member.run('dico voir', { cle: 'zygomatique' });
  await bot.printed(/interaction failed/);
  await bot.stop();

  expect(bot.logs).toContainEqual(
    expect.objectContaining({ command: expect.stringContaining('dico'), outcome: 'answered' }),
  );
  for (const secret of [discord.token, exchange.token, 'zygomatique', 'confidence', 'Xanthippe']) {
    expect(bot.output).not.toContain(secret);
  }
});

test('the bot goes on when its log can no longer be written', async () => {
  const discord = await startDiscord();
  const bot = await startBotProcess(discord, scratchFile(), { env: { LOG_LEVEL: 'debug' } });
  bot.child.stdout!.destroy();
  const alice = new Member(discord, 'Alice');
  for (const cle of ['un', 'deux', 'trois']) expect((await alice.run('dico contient', { cle })).text).toContain('Non');
  expect(await bot.stop()).toBe(0);
});

test("by default, a start makes the day's backup", async () => {
  const path = await databaseWith(['Alice']);
  const bot = await startBotProcess(await startDiscord(), path, { env: { BACKUPS_KEPT: undefined } });
  const [, file] = await bot.printed(/"file":"([^"]+\.daily\.db)","msg":"backup made"/);
  expect([dirname(file!), await namesIn(file!)]).toEqual([join(dirname(path), 'backups'), ['Alice']]);
});

test.for([
  ['a new file', async () => scratchFile(), []],
  ['an older database', () => olderDatabase(), ['backup made', 'database upgraded']],
] as const)('processes that start together on %s migrate it once', async ([, prepare, events]) => {
  const [discord, path] = [await startDiscord(), await prepare()];
  const bots = await Promise.all(
    ['0', '1', '2'].map((id) => startBotProcess(discord, path, { env: { SHARD_COUNT: '3', SHARD_IDS: id } })),
  );
  const logged = bots.flatMap((bot) => bot.logs.map(({ msg }) => String(msg)));
  expect(logged.filter((message) => /backup|upgrade/.test(message))).toEqual(events);
  expect([discord.readyShards, (await query(path, 'select name from secrets')).length]).toEqual([3, 1]);
});
