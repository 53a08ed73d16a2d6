// A follower who left the server, and an author who deletes a list to get it past the server's managers.

import { describe, expect, test } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/core/time.ts';
import { hold, MISSING_ACCESS, sabotage } from '../support/faults.ts';
import { offers, read, type Answer } from '../support/member.ts';
import { publish, putWords, type } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

const [SCHOOL, CLUB] = ['700000000000000001', '700000000000000002'];
const ASKING = /^GET \/guilds\/\d+\/members\//;

/** Eve teaches, Alice manages the server, and Bob follows the list and knows one of its words. */
async function classroom() {
  const world = await startWorld({ guilds: [SCHOOL, CLUB] });
  const { alice, bob, eve } = world.trio;
  await eve.run('dico ouvrir', { nom: 'Leçon' });
  await putWords(eve, 3);
  const card = await publish(eve);
  await bob.press(card, 'Suivre');
  await type(bob, (await bob.run('dico reviser', { mode: 'ecrit' })).message);
  const atHome = world.member('Bob', { id: bob.id, guild: null });
  const { departed } = world.discord.rolesIn(SCHOOL);
  /** Takes the one refusal that Discord is expected to have given. */
  const expectAskedOnce = () => expect(world.discord.refusals.splice(0)).toEqual([expect.stringContaining('10007')]);
  return { world, alice, bob, eve, card, atHome, departed, expectAskedOnce };
}

describe('a follower who left the server', () => {
  type Classroom = Awaited<ReturnType<typeof classroom>>;
  /** Each prepares, while Bob is still a member, what he tries a day later. */
  const DOORS: Record<string, (room: Classroom) => Promise<() => Promise<Answer>>> = {
    '/dico reviser':
      async ({ atHome }) =>
      () =>
        atHome.run('dico reviser', { dico: 'Leçon' }),
    '/dico progres':
      async ({ atHome }) =>
      () =>
        atHome.run('dico progres'),
    '/listes in another server':
      async ({ world, bob }) =>
      () =>
        world.member('Bob', { id: bob.id, guild: CLUB }).run('listes'),
    async 'a session under way'({ atHome }) {
      const { message } = await atHome.run('dico reviser');
      return () => atHome.press(message, 'Je ne sais pas');
    },
    ...Object.fromEntries(
      ['Réviser', 'Suivre en privé', 'En faire ma copie', 'mot2'].map((label) => [
        `« ${label} » on an old page`,
        async ({ atHome }: Classroom) => {
          const { message } = await atHome.press((await atHome.run('listes')).message, 'Parcourir');
          return () => (label === 'mot2' ? atHome.select(message, label) : atHome.press(message, label));
        },
      ]),
    ),
  };

  test.each(Object.entries(DOORS))('cannot read its list through %s', async (_door, prepare) => {
    const room = await classroom();
    const tryIt = await prepare(room);
    room.departed.add(room.bob.id);
    await room.world.pass(DAY_MS);
    const { text } = await tryIt();
    expect([text, /mot\d|sens\d|Eve/.test(text)]).toEqual([expect.stringContaining('quitté son serveur'), false]);
    expect((await room.eve.run('dico suivi')).text).toContain('Personne ne suit');
    room.expectAskedOnce();
  });

  test('is told once, gets no reminder of it, and finds their progress if they come back', async () => {
    const { world, bob, card, atHome, departed, expectAskedOnce } = await classroom();
    await bob.press((await bob.run('dico reviser')).message, 'Je ne sais pas');
    await bob.run('dico reglages', { rappel: 18 });
    departed.add(bob.id);
    for (const step of [DAY_MS + 6 * HOUR_MS, 0]) await world.pass(step);
    expect(world.discord.directMessagesTo(bob.id).map(read).join()).not.toContain('à revoir');
    expectAskedOnce();
    expect((await atHome.run('listes')).text).toContain('quitté son serveur');
    expect((await atHome.run('listes')).text).not.toContain('quitté');
    departed.delete(bob.id);
    await bob.press(card, 'Suivre');
    expect((await atHome.run('dico progres')).text).toContain('1 acquis');
  });

  test('is asked about once a day, across a restart, and never from inside the server', async () => {
    const { world, bob, atHome } = await classroom();
    const asked = sabotage(world.discord, ASKING, {});
    await bob.run('dico reviser');
    expect(asked).toHaveLength(0);
    await Promise.all([atHome.run('dico reviser'), atHome.run('listes')]);
    await world.restart(DAY_MS - 1);
    await atHome.run('dico progres');
    expect(asked).toHaveLength(1);
    await world.pass(1);
    const page = (await bob.press((await bob.run('listes')).message, 'Parcourir')).message;
    expect((await atHome.press(page, 'En faire ma copie')).text).toContain('Voici ta copie');
    expect(asked).toHaveLength(2);
  });

  test.each([
    ['a refusal', MISSING_ACCESS],
    ['a block', { status: 403, body: { code: 40333, message: 'internal network error' } }],
    ['an outage', { status: 500 }],
    ['silence', { delayMs: 2500 }],
  ])('keeps the list through %s', async (_kind, fault) => {
    const { world, atHome } = await classroom();
    sabotage(world.discord, ASKING, fault);
    expect((await atHome.run('dico reviser')).text).toContain('mot1');
  });

  test('loses the list even if Discord says so too late for the command that asked', async () => {
    const { world, bob, eve, atHome, departed, expectAskedOnce } = await classroom();
    departed.add(bob.id);
    const asking = hold(world.discord, ASKING);
    expect((await atHome.run('dico reviser')).text).toContain('mot1');
    asking.release();
    await expect.poll(async () => (await eve.run('dico suivi')).text).toContain('Personne ne suit');
    expectAskedOnce();
  });

  test('keeps a list that they also follow from a server that they are still in', async () => {
    const { world, bob, eve, atHome, departed, expectAskedOnce } = await classroom();
    const there = await publish(world.member('Eve', { id: eve.id, guild: CLUB }));
    await world.member('Bob', { id: bob.id, guild: CLUB }).press(there, 'Suivre');
    departed.add(bob.id);
    await world.pass(DAY_MS);
    const { text } = await atHome.run('dico reviser');
    expect([text, text.includes('quitté')]).toEqual([expect.stringContaining('mot1'), false]);
    expectAskedOnce();
  });
});

describe('a list that is deleted and brought back', () => {
  async function deleted(isManager = false) {
    const room = await classroom();
    const eve = room.world.member('Eve', { id: room.eve.id, manager: isManager });
    const { message } = await eve.press((await eve.run('dico etat')).message, 'Supprimer');
    const remove = () => eve.press(message, 'Confirmer');
    const isOffered = async () => (await room.bob.run('listes')).text.includes('Leçon');
    return { ...room, eve, remove, bringBack: () => eve.press(message, 'Annuler'), isOffered };
  }

  test("does not escape a withdrawal that was asked before, or from the list's card meanwhile", async () => {
    for (const isAskedBefore of [true, false]) {
      const { alice, bob, card, remove, bringBack, isOffered } = await deleted();
      const ask = async () => (await alice.press((await alice.press(card, 'Parcourir')).message, 'Retirer')).message;
      const early = isAskedBefore && (await ask());
      await remove();
      expect(offers((await bob.press(card, 'Parcourir')).message, 'Retirer')).toBe(false);
      expect((await alice.press(early || (await ask()), 'Confirmer')).text).toContain("n'est plus publiée");
      expect((await bringBack()).text).not.toContain('Publié');
      expect(await isOffered()).toBe(false);
    }
  });

  test("stays in a manager's /listes meanwhile, to be withdrawn", async () => {
    const { alice, remove, bringBack, isOffered } = await deleted();
    await remove();
    const shelf = await alice.run('listes');
    expect([shelf.text, await isOffered()]).toEqual([expect.stringMatching(/Leçon\n.*Supprimée/), false]);
    let { message } = shelf;
    for (const label of ['Parcourir', 'Retirer', 'Confirmer']) ({ message } = await alice.press(message, label));
    await bringBack();
    expect(await isOffered()).toBe(false);
  });

  test.each([false, true])(
    'where only managers now publish, comes back if its author is one: %s',
    async (isManager) => {
      const { alice, remove, bringBack, isOffered } = await deleted(isManager);
      await remove();
      await alice.run('gestion reglages', { publication: 'gestionnaires' });
      const { text } = await bringBack();
      expect([await isOffered(), text.includes('Publié'), text.includes("n'est plus publié dans 1 serveur")]).toEqual([
        isManager,
        isManager,
        !isManager,
      ]);
    },
  );
});
