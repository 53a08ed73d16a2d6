import { SnowflakeUtil } from 'discord.js';
import { describe, expect, test, vi } from 'vitest';
import { duelTexts, warTexts } from '../../commands/war/texts.ts';
import { Callback, type Message } from '../../playground/discord/index.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { tap } from '../support/finger.ts';
import { buttons, offers, read, type Member } from '../support/member.ts';
import { buy, purseOf, pursesOf } from '../support/steps.ts';
import { askedIn, putWords } from '../support/study.ts';
import { startWorld } from '../support/world.ts';

async function start(DOUBLE_TAP_MS = '500') {
  const world = await startWorld({ settings: { DOUBLE_TAP_MS } });
  const { interactions } = world.discord;
  const open = interactions.open.bind(interactions);
  let origin: number | undefined;
  /** A press is dated by its id: `at` milliseconds after the first press was sent. */
  function pressAt(at: number, member: Member, message: Message, label: string | RegExp, beside?: string) {
    origin ??= Date.now();
    const id = String(SnowflakeUtil.generate({ timestamp: origin + at }));
    vi.spyOn(interactions, 'open').mockImplementationOnce((gesture) => Object.assign(open(gesture), { id }));
    return member.press(message, label, beside);
  }
  return { world, pressAt, ...world.trio };
}

/** Presses « Acheter » at each of these times, and counts the torches bought. */
async function torchesBought(times: number[], windowMs?: string) {
  const { alice, pressAt } = await start(windowMs);
  const { message } = await alice.run('shop');
  for (const at of times) await pressAt(at, alice, message, 'Acheter', 'Torche');
  return (await alice.run('sac')).text.match(/· 🔦 Torche/g)?.length;
}

test.each([
  ['a second tap buys once', [0, 499], 1],
  ['a press after the window works', [0, 500], 2],
  ['ignored taps do not extend the window', [0, 300, 450, 600], 2],
  ['a tap that overtook the first on its way counts for both', [200, 0], 1],
])('%s', async (_, times, bought) => {
  expect(await torchesBought(times)).toBe(bought);
});

test('0 turns the guard off', async () => {
  expect(await torchesBought([0, 0, 1], '0')).toBe(3);
});

test('a second tap trains once', async () => {
  const { alice, bob, pressAt } = await start();
  for (const membre of [alice, bob]) await alice.run('gestion or', { membre, montant: 500 });
  const [once, twice] = [(await alice.run('sac')).message, (await bob.run('sac')).message];
  await pressAt(0, alice, once, /entraîner/i);
  for (const at of [0, 200]) await pressAt(at, bob, twice, /entraîner/i);
  const [first, second] = await pursesOf(alice, bob);
  expect(first).toBeLessThan(520);
  expect(second).toBe(first);
});

test('a second tap does not answer the next word: it is acknowledged, and changes nothing', async () => {
  const { alice, pressAt } = await start();
  await putWords(alice, 5);
  const { message } = await alice.run('dico reviser', { mode: 'choix' });
  await pressAt(0, alice, message, `sens${askedIn(message)}`);
  const next = structuredClone(message);
  const { exchange, followUps } = await pressAt(200, alice, message, `sens${askedIn(message)}`);
  expect([exchange.callback, followUps, message]).toEqual([Callback.deferredUpdate, [], next]);
  expect((await pressAt(500, alice, message, 'Terminer')).text).toMatch(/\b1 carte/);
});

test('another member is not held', async () => {
  const { alice, bob, pressAt } = await start();
  const { message } = await alice.run('bataille', { adversaire: bob });
  await pressAt(0, bob, message, 'Accepter');
  await pressAt(500, bob, message, 'Jouer');
  expect((await pressAt(501, alice, message, 'Jouer')).text).toMatch(/Pli 1\b/);
});

test('another message is not held', async () => {
  const { alice, pressAt } = await start();
  for (const at of [0, 1]) await pressAt(at, alice, (await alice.run('shop')).message, 'Acheter', 'Torche');
  expect((await alice.run('sac')).text.match(/· 🔦 Torche/g)).toHaveLength(2);
});

test('a press that Discord delivers twice is answered once, with its result', async () => {
  const { world, alice, pressAt } = await start();
  const { message } = await alice.run('shop');
  const pressing = pressAt(0, alice, message, 'Acheter', 'Épée');
  world.discord.redeliver([...world.discord.interactions.byToken.values()].at(-1)!);
  const { exchange, text, followUps } = await pressing;
  expect([exchange.callback, followUps, world.discord.refusals]).toEqual([Callback.update, [], []]);
  expect([text, await purseOf(alice)]).toEqual([expect.stringContaining('ajouté au sac'), 15]);
});

describe.each([
  ['fr', 'fr'],
  ['en', 'en-GB'],
] as const)('« Abandonner » never appears where the finger just was, in %s', (language, locale) => {
  const war = warTexts[language];
  const duel = duelTexts[language];
  const common = commonTexts[language];

  async function tapSafely(member: Member, table: Message, label: string) {
    const met = (await tap(member, table, label)).map((button) => button.label);
    expect(met).not.toContain(war.resign);
    expect(met).not.toContain(common.confirm);
  }

  async function accepted(mode: string) {
    const world = await startWorld();
    const players = [world.member('Alice', { locale }), world.member('Bob', { locale })] as const;
    const [alice, bob] = players;
    await buy(alice, 'Potion de vie');
    await buy(bob, 'Potion de vie');
    const { message: table } = await alice.run('bataille', { adversaire: bob, mode, mise: 1 });
    await tapSafely(bob, table, war.answers.accept);
    await tapSafely(bob, table, war.resign);
    return { players, table };
  }

  test('in a classic game', async () => {
    const { players, table } = await accepted('classique');
    for (const label of [war.play, '×10', war.playAll])
      for (const player of players) await tapSafely(player, table, label);
    expect(offers(table, war.resign)).toBe(false);
    await tapSafely(players[0], table, war.rematch);
  });

  test('in a duel, as the mana and the healing run out', async () => {
    const { players, table } = await accepted('duel');
    for (let round = 0; offers(table, war.resign); round++) {
      for (const [seat, player] of players.entries()) {
        if (offers(table, duel.heal)) await tapSafely(player, table, duel.heal);
        const cards = buttons(table).filter(({ custom_id }) => new RegExp(`^duel-card:\\w+:${seat}:`).test(custom_id!));
        await tapSafely(player, table, cards.at(-1 - (round % 2))!.label);
      }
    }
    expect(read(table)).toMatch(/🏆|🤝/);
  });
});
