// A fault that says nothing of the member, the role or the channel is waited out, for a day and without earning a ban.

import { describe, expect, test } from 'vitest';
import { channelOf } from '../../playground/discord/index.ts';
import { addToOutbox } from '../../src/core/jobs/outbox-store.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { CHAMPION, GUILD, openRelease } from '../releases/open.ts';
import { ANY_EDIT, ARCHIVED, BANNED, BLOCKED, CHANNEL_EDIT, MISSING_ACCESS, sabotage } from '../support/faults.ts';
import { offers, read } from '../support/member.ts';
import { answer, fill, openLobby, resultsOf } from '../support/quiz.ts';
import { startClass, STEP_MS, withLobby, withRoles } from '../support/scenes.ts';
import { purseOf } from '../support/steps.ts';
import { startWorld, type World } from '../support/world.ts';

const FAULTY = { faulty: true };
const GIVING = /^PUT \/guilds\//;
const ALL_BUT_ANSWERS = /^(?!POST \/interactions)/;
const TO_REMINDER_MS = DAY_MS + 6 * HOUR_MS;

async function passBy(world: World, stepMs: number, totalMs: number) {
  for (let passed = 0; passed < totalMs; passed += stepMs) await world.pass(stepMs);
}

async function withReminder() {
  const world = await startWorld(FAULTY);
  const alice = world.member('Alice');
  await alice.run('dico ajouter', { cle: 'mot0', valeur: 'sens0' });
  await alice.press((await alice.run('dico reviser', { mode: 'ecrit' })).message, 'Je ne sais pas');
  await alice.run('dico reglages', { rappel: 18 });
  const reminders = () => world.discord.directMessagesTo(alice.id).filter((each) => offers(each, 'Réviser')).length;
  return { world, alice, reminders };
}

describe.for([
  ['an HTML page', BANNED],
  ['a 502', { status: 502 }],
  ['a 429 that names no delay', { status: 429 }],
  ['a 403 with no code', { status: 403, body: { message: 'Forbidden' } }],
  ...[0, 20026, 40003, 40004, 40006, 40333].map((code) => [`code ${code}`, { status: 403, body: { code } }] as const),
] as const)('after seven seconds of %s', ([, fault]) => {
  async function sevenSeconds(world: World, firstMs = 0) {
    const spoilt = sabotage(world.discord, ALL_BUT_ANSWERS, fault);
    await world.pass(firstMs);
    await passBy(world, 1000, 7000);
    world.discord.sabotage = undefined;
    expect(spoilt).not.toEqual([]);
    await passBy(world, 1000, 7000);
  }

  test('a quiz goes on', async () => {
    const { world, hana, bob, quiz } = await startClass({}, FAULTY);
    await hana.press(quiz, 'Lancer');
    await answer(bob, quiz);
    await sevenSeconds(world, STEP_MS);
    await world.pass(STEP_MS);
    expect(read(quiz)).toMatch(/Question 2 sur/);
  });

  test('a role is given', async () => {
    const { world, bob, sell, isChampion } = await withRoles(FAULTY);
    await sell();
    sabotage(world.discord, ALL_BUT_ANSWERS, fault);
    await bob.run('shop', { objet: 'Titre' });
    await sevenSeconds(world);
    expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 14]);
  });

  test('a reminder comes', async () => {
    const { world, reminders } = await withReminder();
    await sevenSeconds(world, TO_REMINDER_MS);
    expect(reminders()).toBe(1);
  });
});

test.for([
  ['a block', BLOCKED],
  ['a refusal that is not about the member', MISSING_ACCESS],
] as const)('%s does not stop reminders, at their hour or in the settings', async ([, fault]) => {
  const { world, alice, reminders } = await withReminder();
  sabotage(world.discord, /^POST \/channels/, fault);
  expect((await alice.run('dico reglages', { rappel: 9 })).text).not.toMatch(/aucun|fermés/);
  await world.pass(TO_REMINDER_MS);
  await passBy(world, HOUR_MS, 3 * HOUR_MS);
  world.discord.sabotage = undefined;
  await world.pass(21 * HOUR_MS);
  expect(reminders()).toBe(1);
});

test('a quiz whose post was not confirmed outlasts a block', async () => {
  const world = await startWorld(FAULTY);
  const hana = world.member('Hana');
  await fill(hana);
  sabotage(world.discord, /./, { ...BLOCKED, afterApplying: true });
  const quiz = await openLobby(hana);
  await passBy(world, 1000, 7000);
  world.discord.sabotage = undefined;
  await world.pass(MINUTE_MS);
  await hana.press(quiz, 'Lancer');
  expect(read(quiz)).toContain('Question 1 sur');
});

test('a start during a block says to wait', async () => {
  const world = await startWorld(FAULTY);
  sabotage(world.discord, /./, BANNED);
  await expect(world.restart()).rejects.toThrow(/away for now, with status 403 and no code: start it again later/);
});

describe('an order for a role', () => {
  test('that waits does not block its lane', async () => {
    const { world, bob, eve, sell, buy, isChampion } = await withRoles(FAULTY);
    await sell();
    sabotage(world.discord, new RegExp(`^PUT .*/${bob.id}/`), BLOCKED);
    for (const member of [bob, eve]) await buy(member);
    expect([isChampion(bob), isChampion(eve), await purseOf(bob)]).toEqual([false, true, 14]);
  });

  test('keeps its delay through restarts, and is refunded after a day', async () => {
    const { world, bob, sell, buy, pass } = await withRoles(FAULTY);
    await sell({ stock: 1 });
    const tries = sabotage(world.discord, GIVING, BLOCKED);
    await buy(bob);
    await pass(HOUR_MS);
    for (let restarts = 0; restarts < 3; restarts++) await world.restart(MINUTE_MS).then(() => pass());
    expect(tries).toHaveLength(2);
    await pass(22 * HOUR_MS);
    expect(await purseOf(bob)).toBe(14);
    await pass(HOUR_MS);
    await pass(HOUR_MS);
    expect((await bob.run('sac')).text).toMatch(/Titre.*rembours[^]*Bourse : 20 po/);
    expect([(await bob.run('shop')).text.includes('1 en stock'), tries.length]).toEqual([true, 4]);
  });

  test('that was refunded after a day does not leave the role too', async () => {
    const { world, bob, sell, buy, pass, isChampion } = await withRoles(FAULTY);
    await sell();
    sabotage(world.discord, GIVING, { ...BLOCKED, afterApplying: true });
    await buy(bob);
    sabotage(world.discord, ALL_BUT_ANSWERS, BLOCKED);
    await pass(DAY_MS);
    expect([isChampion(bob), await purseOf(bob)]).toEqual([true, 20]);
    world.discord.sabotage = undefined;
    await pass(MINUTE_MS);
    expect(isChampion(bob)).toBe(false);
  });

  test('stored by 0.2.0 is sent', async () => {
    const { world, jo } = await openRelease('0.2.0', undefined, FAULTY);
    const roles = world.discord.rolesIn(GUILD);
    roles.letBotManage();
    roles.heldBy(jo.id).add(roles.create('Champion', { id: CHAMPION }).id);
    await jo.run('sac');
    await world.pass(400 * DAY_MS);
    expect([...roles.heldBy(jo.id)]).toEqual([]);
  });
});

test('5,000 waiting orders do not earn a ban, even with restarts, and a new one goes first afterwards', async () => {
  const { world, sell } = await withRoles(FAULTY);
  await sell();
  const blocked = sabotage(world.discord, /^DELETE \/guilds\//, BANNED);
  await world.store.write([], async (tx) => {
    for (let index = 0; index < 5000; index++) {
      const payload = { economyId: String(300000000000000000n + BigInt(index)), memberId: '1', roleId: '1', since: 0 };
      await addToOutbox(tx, {
        key: `${index}`,
        kind: 'role-take-back',
        payload,
        dueAt: world.now,
        shardKey: index + 1,
      });
    }
  });
  for (let restarts = 0; restarts < 3; restarts++) {
    await world.restart();
    await passBy(world, 1000, 20_000);
  }
  // A ban takes 1,000 a minute.
  expect(blocked.length).toBeGreaterThan(100);
  expect(blocked.length).toBeLessThan(500);

  // All fall due at the same moment, so that no poll can spend the allowance before the new order exists.
  await world.pass(0);
  const dueAt = world.now + MINUTE_MS;
  await world.store.write([], async (tx) => {
    await tx.updateTable('outbox').set({ claimed_until: dueAt }).execute();
    const payload = { economyId: GUILD, memberId: '2', roleId: '1', since: 0 };
    await addToOutbox(tx, { key: 'new', kind: 'role-take-back', payload, dueAt, shardKey: 6000 });
  });
  await world.pass(0);
  blocked.length = 0;
  await world.pass(MINUTE_MS);
  expect(blocked).toContain(`DELETE /guilds/${GUILD}/members/2/roles/1`);
});

describe('a bracket that Discord refuses to edit', () => {
  /** Its lobby expires with too few players, which is its last change. */
  async function withLastEdit(fault: object) {
    const { world, bracket } = await withLobby(1, {}, FAULTY);
    world.discord.expireTokens();
    const refused = sabotage(world.discord, CHANNEL_EDIT, fault);
    await world.pass(2 * DAY_MS);
    expect([refused.length, offers(bracket, 'Participer')]).toEqual([1, true]);
    return { world, refused, isDrawn: () => !offers(bracket, 'Participer') };
  }

  test.for([MISSING_ACCESS, ARCHIVED])('is drawn once it can be, after a restart too ($body.code)', async (fault) => {
    const { world, refused, isDrawn } = await withLastEdit(fault);
    await passBy(world, MINUTE_MS, 10 * MINUTE_MS);
    // At 0, 1, 2, 4 and 8 minutes.
    expect(refused).toHaveLength(5);
    world.discord.sabotage = undefined;
    await world.restart();
    await world.pass(6 * MINUTE_MS);
    expect(isDrawn()).toBe(true);
  });

  test('is drawn when its thread is reopened, however much later', async () => {
    const { world, isDrawn } = await withLastEdit(ARCHIVED);
    await passBy(world, DAY_MS, 3 * DAY_MS);
    world.discord.sabotage = undefined;
    await world.pass(DAY_MS);
    expect(isDrawn()).toBe(false);
    const guild_id = world.discord.guilds[0]!;
    const thread = { id: channelOf(guild_id), guild_id, type: 11, thread_metadata: { archived: false } };
    world.discord.dispatch(guild_id, 'THREAD_UPDATE', thread);
    await expect.poll(isDrawn, { timeout: 10_000 }).toBe(true);
  });

  test('is tried again if 0.2.0 gave up on it', async () => {
    const giveUp =
      "update live_messages set channel_refused = 1, token = null, redraw_at = null where kind = 'tournament'";
    const { world, shown } = await openRelease('0.2.0', giveUp);
    await world.pass(0);
    expect(offers(shown('bracket'), 'Quitter')).toBe(true);
  });
});

test('a quiz waits while its thread is archived', async () => {
  const { world, hana, quiz } = await startClass({}, FAULTY);
  await hana.press(quiz, 'Lancer');
  sabotage(world.discord, ANY_EDIT, ARCHIVED);
  await passBy(world, STEP_MS, 3 * STEP_MS);
  world.discord.sabotage = undefined;
  await world.pass(HOUR_MS);
  await world.pass(STEP_MS);
  expect(read(quiz)).toContain('Question 2 sur');
});

test('a quiz that lost its channel offers its results once, and shows its end when access is back', async () => {
  const { world, hana, bob, quiz } = await startClass({}, FAULTY);
  await hana.press(quiz, 'Lancer');
  await answer(bob, quiz);
  world.discord.expireTokens();
  sabotage(world.discord, CHANNEL_EDIT, MISSING_ACCESS);
  await passBy(world, STEP_MS, 2 * STEP_MS);
  const next = await hana.run('quiz', { dico: 'Animaux' });
  await resultsOf(hana, next.followUps[0]!);
  await hana.press(next.message, 'Annuler');
  await world.pass(HOUR_MS);
  expect((await hana.run('quiz', { dico: 'Animaux' })).followUps).toEqual([]);
  world.discord.sabotage = undefined;
  await world.pass(HOUR_MS);
  expect(offers(quiz, 'Passer')).toBe(false);
});
