// Daily reminders: setting one, and when it is sent or held back.

import { describe, expect, test } from 'vitest';
import { channelOf } from '../../playground/discord/index.ts';
import { interruptedNotice } from '../../src/core/discord/bulk.ts';
import { addToOutbox, findOutboxMessagesFor } from '../../src/core/jobs/outbox-store.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/core/time.ts';
import { REMINDERS_PER_SECOND } from '../../src/study/reminders.ts';
import { hold, sabotage } from '../support/faults.ts';
import { readWithPictures, buttons, offers, read, type Member, type MemberOptions } from '../support/member.ts';
import { choose, dataOf, erase, publish, putWords } from '../support/steps.ts';
import { startWorld, type World, type WorldOptions } from '../support/world.ts';

const POST = /^POST \/channels\//;

/** The world starts at noon, so this is tomorrow at 18:00. */
const TO_FIRST = DAY_MS + 6 * HOUR_MS;

/** Misses a card, which is then due until it is revised. */
async function miss(member: Member, options = {}) {
  const { message } = await member.run('dico reviser', { mode: 'ecrit', ...options });
  await member.press(message, /Je ne sais pas|know/);
}

/** A member who has revised today, and asked for a reminder at 18:00. */
async function pupilIn(world: World, options: MemberOptions = {}) {
  const member = world.member('Alice', options);
  await member.run('dico ajouter', { cle: 'mot0', valeur: 'sens0' });
  await miss(member);
  await member.run('dico reglages', { rappel: 18 });
  return member;
}

async function start(options: WorldOptions = {}) {
  const world = await startWorld(options);
  const alice = await pupilIn(world);
  const received = () => world.discord.directMessagesTo(alice.id);
  /** Leaves out the test message that is sent when the hour is set. */
  const reminders = () => received().filter((message) => !read(message).includes('essai'));
  return { world, alice, atHome: world.member('Alice', { id: alice.id, guild: null }), received, reminders };
}

describe('/dico reglages', () => {
  test('sets the new cards a day and the day of study, and leaves the day of gold', async () => {
    const world = await startWorld();
    const { alice } = world.trio;
    expect((await alice.run('dico reglages')).text).toMatch(
      /: 20\n.*Europe\/Paris \(il y est 12:00\)\n.*aucun[^]*change à 4 h/,
    );
    const { text } = await alice.run('dico reglages', { nouvelles: 1, fuseau: 'tokyo' });
    expect(text).toMatch(/: 1\n.*Asia\/Tokyo \(il y est 20:00\)/);

    await putWords(alice, 3);
    await alice.run('quotidien');
    const { message } = await alice.run('dico reviser', { mode: 'choix' });
    await choose(alice, message);
    expect(offers(message, 'Encore 10')).toBe(true);
    await world.pass(8 * HOUR_MS - 1);
    expect((await alice.run('dico etat')).text).not.toContain('1 nouvelle');
    await world.pass(1);
    expect((await alice.run('dico etat')).text).toContain('1 nouvelle');
    expect((await alice.run('quotidien')).text).toContain('déjà');
    expect(world.discord.directMessagesTo(alice.id)).toEqual([]);
  });

  test.each([
    [{ fuseau: '**Mars**' }, '« **Mars** »'],
    [{ rappel: 24 }, 'de 0 à 23'],
    [{ rappel: -1 }, 'de 0 à 23'],
  ])('refuses %o and changes nothing', async (options, cause) => {
    const { alice } = (await startWorld()).trio;
    expect((await alice.run('dico reglages', { nouvelles: 5, ...options }, { unchecked: true })).text).toContain(cause);
    expect((await alice.run('dico reglages')).text).toContain('par jour : 20');
  });

  test('says how to open direct messages when the trial is refused, and keeps the rest', async () => {
    const { world, alice, received } = await start({ faulty: true });
    expect(received().map(read)).toEqual([expect.stringContaining('18 h (Europe/Paris)')]);
    world.discord.directMessages.unreachable.set(alice.id, 'closedDirectMessages');
    const { text } = await alice.run('dico reglages', { rappel: 19, nouvelles: 5 });
    expect(text).toMatch(/Paramètres de confidentialité.*par jour : 5.*Rappel : aucun/s);
    await world.pass(TO_FIRST + HOUR_MS);
    expect(world.discord.refusals).toEqual([expect.stringContaining('50007')]);
  });

  test('leaves the reminder as it was when Discord is only busy', async () => {
    const { world, alice } = await start({ faulty: true });
    world.discord.directMessages.openedTooFast = true;
    expect((await alice.run('dico reglages', { rappel: 7 })).text).toMatch(/Réessaie.*Rappel : à 18 h/s);
  });
});

describe('a reminder', () => {
  test('comes once at its hour, on a day with cards due and no revision, and starts the session', async () => {
    const { world, atHome, reminders } = await start();
    await world.pass(6 * HOUR_MS);
    await world.pass(DAY_MS - 1);
    expect(reminders()).toEqual([]);
    await world.pass(1);
    await world.restart();
    await world.pass(HOUR_MS);
    expect(reminders().map(read)).toEqual([expect.stringContaining('1 carte à réviser')]);

    const { message } = await atHome.press(reminders()[0]!, 'Réviser');
    expect(read(message)).toContain('mot0');
    await atHome.select(message, 'Mettre de côté');
    await world.pass(DAY_MS);
    expect(reminders()).toHaveLength(1);
  });

  test('counts the due cards of every list and direction, which its one button then serves', async () => {
    const { world, alice, atHome, reminders } = await start();
    await miss(alice, { sens: 'valeur' });
    const teacher = world.member('Prof');
    await putWords(teacher, 1);
    await alice.press((await alice.press(await publish(teacher), 'Suivre')).message, 'Je ne sais pas');
    await alice.run('dico ouvrir', { nom: 'Autre' });
    await putWords(alice, 3);
    const { message: session } = await alice.run('dico reviser', { dico: 'Autre' });
    for (let card = 0; card < 2; card++) await alice.press(session, 'Je ne sais pas');
    await alice.run('dico supprimer', { cle: 'mot0' });
    await alice.run('dico reglages', { nouvelles: 0 });
    await world.pass(TO_FIRST);

    const reminder = reminders()[0]!;
    expect(read(reminder)).toContain('4 cartes à réviser');
    expect(buttons(reminder).map(({ label }) => label)).toEqual(['Réviser', 'Arrêter les rappels']);
    expect(readWithPictures((await alice.run('dico progres')).message)).toContain("aujourd'hui 4");
    await alice.run('dico reviser', { dico: 'Autre', mode: 'cartes' });
    const { message } = await atHome.press(reminder, 'Réviser');
    for (let card = 0; card < 4; card++) {
      await atHome.press(message, 'Voir la réponse');
      await atHome.press(message, 'Facile');
    }
    expect(read(message)).toContain('4 cartes vues');
  });

  test.each([
    ['3:59', 16 * HOUR_MS - MINUTE_MS, 1],
    ['4:00', 16 * HOUR_MS, 0],
  ])('at 18:00 takes a revision at %s for that of the right day', async (_time, toRevision, sent) => {
    const { world, alice, reminders } = await start();
    await world.pass(toRevision);
    await miss(alice);
    await world.pass(TO_FIRST - toRevision);
    expect(reminders()).toHaveLength(sent);
  });

  test('at 1:00 belongs to the day before, and so does the revision that follows it', async () => {
    const { world, alice, reminders } = await start();
    await alice.run('dico reglages', { rappel: 1 });
    await world.pass(13 * HOUR_MS);
    expect(reminders()).toEqual([]);
    for (let night = 1; night <= 8; night++) {
      await world.pass(DAY_MS);
      expect(reminders()).toHaveLength(night);
      await miss(alice);
    }
    expect(reminders().map(read).join()).not.toContain('dernier');
  });

  test('moved across midnight comes once in each day of study', async () => {
    const { world, alice, reminders } = await start();
    await world.pass(TO_FIRST);
    await alice.run('dico reglages', { rappel: 1 });
    await world.pass(7 * HOUR_MS);
    expect(reminders()).toHaveLength(1);
    await world.pass(DAY_MS);
    expect(reminders()).toHaveLength(2);
    await alice.run('dico reglages', { rappel: 18 });
    await world.pass(17 * HOUR_MS);
    expect(reminders()).toHaveLength(3);
  });

  test('at 1:00 is not skipped after one that 0.2.0 dated from midnight', async () => {
    const { world, alice, reminders } = await start();
    await alice.run('dico reglages', { rappel: 1 });
    await world.pass(DAY_MS + 13 * HOUR_MS);
    await world.store.write([], (tx) => tx.updateTable('reminders').set({ sent_day: '2026-03-04' }).execute());
    await world.pass(DAY_MS);
    expect(reminders()).toHaveLength(2);
  });

  test("counts followed lists, in the member's language and zone", async () => {
    const world = await startWorld();
    const [teacher, pupil] = [world.member('Prof'), world.member('Pat', { locale: 'en-GB' })];
    await putWords(teacher, 1);
    await pupil.press(await publish(teacher), 'Suivre');
    await miss(pupil);
    await pupil.run('dico reglages', { rappel: 8, fuseau: 'America/Toronto' });
    await world.pass(DAY_MS + 2 * HOUR_MS);
    expect(read(world.discord.directMessagesTo(pupil.id).at(-1)!)).toContain('1 card to revise');
  });

  test('stops from its own button or from the settings, and asking again brings no second one that day', async () => {
    const { world, alice, atHome, reminders } = await start();
    await world.pass(TO_FIRST);
    const stopped = await atHome.press(reminders()[0]!, 'Arrêter');
    expect([stopped.text, offers(stopped.message, 'Arrêter')]).toEqual([expect.stringContaining('plus de'), false]);
    expect((await alice.run('dico reglages')).text).toContain('Rappel : aucun');

    const { message } = await alice.run('dico reglages', { rappel: 19 });
    await world.pass(HOUR_MS);
    expect((await alice.press(message, 'Arrêter')).text).toContain('Rappel : aucun');
    await world.pass(DAY_MS);
    expect(reminders()).toHaveLength(1);
  });

  test.each([
    ['America/Los_Angeles', 9],
    // There, the reminder came at 6:00 the next day.
    ['Pacific/Auckland', 12],
  ])('is not doubled by a move to %s', async (fuseau, hoursToEvening) => {
    const { world, alice, reminders } = await start();
    await world.pass(TO_FIRST);
    await alice.run('dico reglages', { fuseau });
    await world.pass(hoursToEvening * HOUR_MS);
    await world.pass(DAY_MS - 1);
    expect(reminders()).toHaveLength(1);
    await world.pass(1);
    expect(reminders()).toHaveLength(2);
  });

  test('that came before 4:00 in the new zone leaves that evening its own', async () => {
    const { world, alice, reminders } = await start();
    await world.pass(TO_FIRST);
    await alice.run('dico reglages', { fuseau: 'Asia/Tokyo' });
    await world.pass(16 * HOUR_MS);
    expect(reminders()).toHaveLength(2);
  });

  test('says at the seventh ignored that it is the last, and a revision starts the count again', async () => {
    const { world, alice, reminders } = await start();
    await world.pass(TO_FIRST);
    await world.pass(DAY_MS);
    await miss(alice);
    for (let day = 0; day < 9; day++) await world.pass(DAY_MS);
    const areLast = reminders().map((message) => read(message).includes('dernier'));
    expect(areLast).toEqual([...Array(8).fill(false), true]);
    expect((await alice.run('dico reglages')).text).toMatch(/aucun\n.*7 rappels/);
  });

  test.each([
    ['two hours late is sent', 2 * HOUR_MS, 1],
    ['any later is dropped', 2 * HOUR_MS + 1, 0],
    ['after days away is sent for that day alone', 3 * DAY_MS + HOUR_MS, 1],
  ])('%s', async (_case, lateMs, sent) => {
    const { world, reminders } = await start();
    await world.restart(TO_FIRST + lateMs);
    await world.pass(0);
    expect(reminders()).toHaveLength(sent);
    await world.pass(DAY_MS - (lateMs % DAY_MS));
    expect(reminders()).toHaveLength(sent + 1);
  });

  test('stops at the first refusal, which the settings explain', async () => {
    const { world, alice } = await start({ faulty: true });
    world.discord.directMessages.unreachable.set(alice.id, 'noSharedServer');
    await world.pass(TO_FIRST);
    await world.pass(DAY_MS);
    expect(world.discord.refusals).toHaveLength(1);
    expect((await alice.run('dico reglages')).text).toMatch(/aucun\n.*refusé/);
  });

  test.each([true, false])('comes once after a lost answer and a long stop (posted: %s)', async (afterApplying) => {
    const { world, reminders } = await start({ faulty: true });
    sabotage(world.discord, POST, { status: 500, afterApplying });
    await world.pass(TO_FIRST);
    await world.stop();
    world.discord.sabotage = undefined;
    world.discord.chat.aheadMs += 30 * MINUTE_MS;
    world.now += 30 * MINUTE_MS;
    await world.start();
    await world.pass(0);
    expect([reminders().length, await world.store.db.selectFrom('outbox').select('key').execute()]).toEqual([1, []]);
  });

  test('is sent once by two processes, and never by one without the shard of direct messages', async () => {
    const { world, alice } = await start();
    const databaseUrl = world.settings.DATABASE_URL;
    const other = await startWorld({ databaseUrl, shards: 2, settings: { SHARD_COUNT: '2', SHARD_IDS: '1' } });
    const rival = await startWorld({ databaseUrl });
    rival.discord.users.set(alice.id, alice.user);
    await other.pass(TO_FIRST);
    await Promise.all([world.pass(TO_FIRST), rival.pass(TO_FIRST)]);
    const sent = [world, rival].flatMap(({ discord }) => discord.chat.in(channelOf(alice.id)));
    expect(sent.filter((message) => offers(message, 'Réviser'))).toHaveLength(1);
  });

  test('is exported, and an erasure cancels even one that is waiting', async () => {
    const { world, alice, reminders } = await start({ faulty: true });
    sabotage(world.discord, POST, { status: 500 });
    await world.pass(TO_FIRST);
    const { reminder } = await dataOf(alice);
    expect(reminder).toMatchObject({ hour: 18, channelId: channelOf(alice.id) });
    await erase(alice);
    world.discord.sabotage = undefined;
    await world.pass(MINUTE_MS);
    expect([reminders(), await world.store.db.selectFrom('reminders').selectAll().execute()]).toEqual([[], []]);
  });

  test('of a crowd that Discord keeps waiting holds up no interaction and no other outbox message', async () => {
    const world = await startWorld();
    const crowd = await Promise.all(Array.from({ length: REMINDERS_PER_SECOND + 2 }, () => pupilIn(world)));
    const posts = hold(world.discord, POST);
    const passing = world.pass(TO_FIRST);
    await posts.reached(5);

    const { exchange } = await crowd[0]!.run('dico reglages');
    const payload = { interactionId: 'cut', token: exchange.token, isPress: true, language: 'fr' };
    const notice = { key: 'other', kind: interruptedNotice.name, payload, dueAt: world.now, memberId: 'other' };
    await world.store.write([], (tx) => addToOutbox(tx, notice));
    await world.bot.runJobs(({ name }) => name === 'outbox');
    expect(await findOutboxMessagesFor(world.store.db, 'other')).toEqual([]);

    posts.release();
    await passing;
    await world.pass(1000);
    expect(crowd.map(({ id }) => world.discord.directMessagesTo(id).length)).toEqual(crowd.map(() => 2));
  });
});
