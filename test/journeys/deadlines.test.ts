import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Callback } from '../../playground/discord/index.ts';
import { Member, offers, read } from '../support/member.ts';
import { buy, purseOf, pursesOf, put, startGame } from '../support/steps.ts';
import { startWorld, World } from '../support/world.ts';

/** Holds the server's gold, as a long write would, until the function that it gives is called. */
async function holdServer({ store, discord }: World) {
  let release = () => {};
  await new Promise<void>((held) => {
    void store.write(
      [`economy:${discord.guilds[0]}`],
      () =>
        new Promise<void>((resolve) => {
          release = resolve;
          held();
        }),
      { bulk: true },
    );
  });
  return release;
}

test('behind a long write, a public action is refused in time and never done, and a private one is deferred and done', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob, eve } = world.trio;
  const shop = (await eve.run('shop')).message;
  const release = await holdServer(world);
  const served = Promise.all([buy(bob, 'épée'), eve.press(shop, 'Acheter', 'Torche')]);
  const refused = await Promise.all([
    new Member(world.discord, 'Alice', { id: alice.id }).run('donner', { membre: bob, or: 3 }),
    new Member(world.discord, 'Alice', { id: alice.id }).run('bataille', { mise: 4 }),
  ]);
  for (const answer of refused)
    expect(answer).toMatchObject({ private: true, text: expect.stringContaining("rien n'a été enregistré") });
  await sleep(700);
  release();

  expect((await served).map(({ exchange }) => exchange.callback)).toEqual([
    Callback.deferredReply,
    Callback.deferredUpdate,
  ]);
  await world.bot.idle();
  expect([await pursesOf(alice, bob, eve), read(shop), world.discord.refusals]).toEqual([
    [20, 15, 19],
    expect.stringContaining('Bourse : 19 po'),
    [],
  ]);
});

test('a deferred write gives up after ten seconds, and that time counts against no player', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob, eve } = world.trio;
  const table = await startGame(alice, bob);
  await world.pass(110_000);
  const release = await holdServer(world);
  const { text, exchange } = await buy(eve, 'épée');
  expect([text, exchange.age > 9500]).toEqual([expect.stringContaining("rien n'a été enregistré"), true]);
  release();
  await world.pass(20_000);
  expect([await purseOf(eve), offers(table, 'Jouer'), read(table).includes('Pli')]).toEqual([20, true, false]);
});

test('a COMMIT with no reply is said to be pending, with where to look, and never to be tried again', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const { write } = world.store;
  vi.spyOn(world.store, 'write').mockImplementation(async (locks, work, options) => {
    const result = await write(locks, work, options);
    if (options?.onCommit) await sleep(3000);
    return result;
  });
  const { text } = await alice.run('donner', { membre: bob, or: 3 });
  vi.restoreAllMocks();
  expect(text).toMatch(/en attente[^]*\/sac/);
  expect(text).not.toMatch(/réessaie|recommence|relance|rien n'a/i);
  await sleep(700);
  expect([await pursesOf(alice, bob), world.discord.refusals]).toEqual([[17, 23], []]);
});

test('when reads hang, an autocomplete and a public view are answered in time, and a form says that it is late', async () => {
  const world = await startWorld({ faulty: true });
  const { alice } = world.trio;
  await put(alice, 'chat', 'cat');
  const { reader } = world.store;
  const execute = reader.executeQuery.bind(reader);
  const thaw = sleep(3200);
  vi.spyOn(reader, 'executeQuery').mockImplementation((query) => thaw.then(() => execute(query)));
  const [suggested, shown, form, viewed] = await Promise.all([
    alice.complete('dico voir', 'cle', 'ch'),
    alice.run('dico voir', { cle: 'chat', public: true }),
    alice.run('dico ajouter', { cle: 'mer' }),
    alice.run('dico voir', { cle: 'chat' }),
  ]);
  vi.restoreAllMocks();
  expect([suggested.choices, shown.private, world.discord.refusals]).toEqual([[], true, []]);
  expect([form.text, viewed.text]).toEqual([expect.stringContaining('trop tard'), expect.stringContaining('cat')]);
});

test('a deadline that waited for its lock while a member was refused is not enforced', async () => {
  const world = await startWorld({ faulty: true });
  const { alice, bob } = world.trio;
  const table = await startGame(alice, bob);
  await world.pass(0);
  const release = await holdServer(world);
  const sweeping = world.pass(121_000);
  await alice.run('donner', { membre: bob, or: 1 });
  release();
  await sweeping;
  await world.pass(1000);
  expect([offers(table, 'Jouer'), offers(table, 'Revanche')]).toEqual([true, false]);
});
