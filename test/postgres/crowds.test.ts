import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { emptyDatabase, startDiscord } from '../operations/support.ts';
import { startDelay } from '../support/delay.ts';
import { Member, offers, read } from '../support/member.ts';
import { postgresIsInstalled, startPostgres } from '../support/postgres.ts';
import { startBotProcess } from '../support/process.ts';
import { buy, purseIn, pursesOf, put } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

test("a class that claims its gold at once is served in few round trips, and another server's reads go on", async () => {
  const proxy = await startDelay(await emptyDatabase(), 1);
  onTestFinished(() => proxy.close());
  const world = await startWorld({ databaseUrl: proxy.url });
  const outsider = new Member(world.discord, 'Outsider', { guild: world.discord.guilds[1] });
  await put(outsider, 'chat', 'cat');
  await world.housekeep();

  const before = proxy.roundTrips;
  let served = 0;
  const claims = Array.from({ length: 100 }, (_, index) =>
    new Member(world.discord, `M${index}`).run('quotidien').finally(() => served++),
  );
  await outsider.run('dico voir', { cle: 'chat' });
  expect(served).toBeLessThan(50);
  expect(new Set((await Promise.all(claims)).map(({ text }) => purseIn(text)))).toEqual(new Set([25]));
  expect((proxy.roundTrips - before) / 100).toBeLessThan(14);
  expect((await world.member('M').run('classement', { par: 'or' })).text).toContain('25 po');
});

test.runIf(postgresIsInstalled && process.platform === 'linux')(
  'while PostgreSQL is frozen everyone is answered in time, nothing refused is done, and no fighter is absent',
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.remove());
    const discord = await startDiscord();
    await startBotProcess(discord, server.url, { env: { GAME_TIMEOUT_SECONDS: '8' } });
    const [alice, bob] = [new Member(discord, 'Alice'), new Member(discord, 'Bob')];
    const { message: duel } = await alice.run('bataille', { adversaire: bob, mode: 'duel' });
    await bob.press(duel, 'Accepter');

    server.freeze();
    const [suggested, ...answers] = await Promise.all([
      alice.complete('shop', 'objet', 'é'),
      ...Array.from({ length: 12 }, () => alice.run('donner', { membre: bob, or: 1 })),
      buy(bob, 'épée'),
      bob.run('sac'),
      bob.run('donnees exporter'),
    ]);
    server.thaw();
    expect(suggested.choices).toEqual([]);
    expect(answers.filter(({ text }) => !text.includes("rien n'a été enregistré"))).toEqual([]);
    await sleep(2000);
    expect([await pursesOf(alice, bob), offers(duel, 'Abandonner'), discord.refusals]).toEqual([[20, 20], true, []]);
    expect(read(duel)).not.toContain('au sort pour');
  },
);
