// What protects a member from a slip of the finger: the guard against double taps, and confirmations.

import { SnowflakeUtil } from 'discord.js';
import { describe, expect, test, vi } from 'vitest';
import { duelTexts, warTexts } from '../../commands/war/texts.ts';
import { Callback, type Message } from '../../playground/discord/index.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { tap } from '../support/finger.ts';
import { buttons, idOf, offers, read, type Member } from '../support/member.ts';
import { askedIn, buy, entriesOf, publish, purseOf, pursesOf, put, putWords } from '../support/steps.ts';
import { startWorld } from '../support/world.ts';

async function start(DOUBLE_TAP_MS = '500') {
  const world = await startWorld({ settings: { DOUBLE_TAP_MS } });
  const { interactions } = world.discord;
  const open = interactions.open.bind(interactions);
  let origin: number | undefined;
  /** An interaction is dated by its id: the next one is sent `at` milliseconds after the first. */
  function dateNext(at: number) {
    origin ??= Date.now();
    const id = String(SnowflakeUtil.generate({ timestamp: origin + at }));
    vi.spyOn(interactions, 'open').mockImplementationOnce((gesture) => Object.assign(open(gesture), { id }));
  }
  function pressAt(at: number, member: Member, message: Message, label: string | RegExp, beside?: string) {
    dateNext(at);
    return member.press(message, label, beside);
  }
  function selectAt(at: number, member: Member, message: Message, label: string) {
    dateNext(at);
    return member.select(message, label);
  }
  return { world, dateNext, pressAt, selectAt, ...world.trio };
}

/** Chooses the torch at each of these times, and counts the torches bought. */
async function torchesBought(times: number[], windowMs?: string) {
  const { alice, selectAt } = await start(windowMs);
  const { message } = await alice.run('shop');
  for (const at of times) await selectAt(at, alice, message, 'Torche');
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
  const { alice, pressAt, selectAt } = await start();
  await putWords(alice, 5);
  const { message } = await alice.run('dico reviser', { mode: 'choix' });
  await pressAt(0, alice, message, `sens${askedIn(message)}`);
  const next = structuredClone(message);
  const { exchange, followUps } = await pressAt(200, alice, message, `sens${askedIn(message)}`);
  expect([exchange.callback, followUps, message]).toEqual([Callback.deferredUpdate, [], next]);
  expect((await selectAt(500, alice, message, 'Terminer')).text).toMatch(/\b1 carte/);
});

test('a second tap does nothing on the message that the first one posted', async () => {
  const { alice, bob, pressAt } = await start();
  await alice.run('dico ouvrir', { nom: 'Classe' });
  await putWords(alice, 5);
  const preview = (await alice.run('dico publier')).message;
  const { message: card } = await pressAt(0, alice, preview, 'Publier');
  const { message: session } = await pressAt(0, bob, card, 'Suivre');
  const first = structuredClone(session);
  await pressAt(200, bob, session, 'sens0');
  expect(session).toEqual(first);
  await pressAt(500, bob, session, 'sens0');
  expect(session).not.toEqual(first);
});

test("a second tap on a form's button does not answer the question behind it", async () => {
  const { alice, dateNext, pressAt } = await start();
  await putWords(alice, 5);
  const { message } = await alice.run('dico reviser', { mode: 'ecrit' });
  const form = await pressAt(0, alice, message, 'Répondre');
  dateNext(600);
  await alice.submit(form, { reponse: 'zzzz' });
  await pressAt(800, alice, message, 'Je ne sais pas');
  expect(read(message)).toContain('Faux');
  expect((await pressAt(1100, alice, message, 'Je ne sais pas')).text).toContain('Voici la réponse');
});

test('another member is not held', async () => {
  const { alice, bob, pressAt } = await start();
  const { message } = await alice.run('bataille', { adversaire: bob });
  await pressAt(0, bob, message, 'Accepter');
  await pressAt(500, bob, message, 'Jouer');
  expect((await pressAt(501, alice, message, 'Jouer')).text).toMatch(/Pli 1\b/);
});

test('another message is not held', async () => {
  const { alice, selectAt } = await start();
  for (const at of [0, 1]) await selectAt(at, alice, (await alice.run('shop')).message, 'Torche');
  expect((await alice.run('sac')).text.match(/· 🔦 Torche/g)).toHaveLength(2);
});

test('a press that Discord delivers twice is answered once, with its result', async () => {
  const { world, alice, selectAt } = await start();
  const { message } = await alice.run('shop');
  const pressing = selectAt(0, alice, message, 'Épée');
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

// Confirmations

interface Costly {
  ask: (alice: Member) => ReturnType<Member['run']>;
  change?: (alice: Member) => Promise<unknown>;
  /** How the question reads after the change. */
  changed?: RegExp;
  done: string;
}

const COSTLY: Record<string, Costly> = {
  emptying: {
    ask: (alice) => alice.run('dico vider'),
    change: (alice) => put(alice, 'chien', 'dog'),
    changed: /2 mots/,
    done: 'retiré',
  },
  deleting: {
    ask: async (alice) => alice.press((await alice.run('dico etat')).message, 'Supprimer'),
    change: (alice) => put(alice, 'chat', 'tomcat'),
    changed: /1 mot/,
    done: 'supprimé',
  },
  resetting: {
    ask: (alice) => alice.run('gestion effacer', { membre: alice }),
    change: (alice) => buy(alice, 'Épée'),
    changed: /2 items/,
    done: 'repart de zéro',
  },
  selling: {
    async ask(alice) {
      await alice.run('gestion or', { membre: alice, montant: 40 });
      await alice.run('gestion objet', { nom: 'Rubis', prix: 40, poids: '0' });
      await buy(alice, 'Rubis');
      return alice.press((await alice.run('sac')).message, 'Vendre', 'Rubis');
    },
    done: 'vendu pour 20 pièces',
  },
  erasing: { ask: (alice) => alice.run('donnees supprimer'), done: 'effacées' },
};

async function asked({ ask }: Costly) {
  const world = await startWorld();
  const { alice } = world.trio;
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'chat', 'cat');
  await buy(alice, 'Torche');
  const answer = await ask(alice);
  expect(answer.private).toBe(true);
  const state = async () => [await entriesOf(alice), await purseOf(alice)];
  return { world, alice, message: answer.message, state };
}

describe.each(Object.entries(COSTLY))('the confirmation of %s', (_name, costly) => {
  test('lasts 15 minutes, then asks again', async () => {
    const { world, alice, message, state } = await asked(costly);
    const before = await state();
    world.now += 15 * MINUTE_MS + 1;
    expect((await alice.press(message, 'Confirmer')).text).toContain('15 minutes');
    expect(await state()).toEqual(before);
    world.now += 15 * MINUTE_MS;
    expect((await alice.press(message, 'Confirmer')).text).toContain(costly.done);
    expect(await state()).not.toEqual(before);
  });

  test('does nothing from a button that says nothing of the question', async () => {
    const { alice, message, state } = await asked(costly);
    const before = await state();
    const bare = idOf(message, 'Confirmer').split(':').slice(0, -2).join(':');
    expect((await alice.click(message, bare)).text).toContain('Je ne reconnais pas ce bouton');
    expect(await state()).toEqual(before);
  });

  test('leaves no button under the finger, when it asks again and when it is done', async () => {
    const { world, alice, message } = await asked(costly);
    world.now += 16 * MINUTE_MS;
    expect(await tap(alice, message, 'Confirmer')).toEqual([]);
    expect(await tap(alice, message, 'Confirmer')).toEqual([]);
    expect(read(message)).toContain(costly.done);
  });
});

test.each(Object.entries(COSTLY).filter(([, { change }]) => change))(
  'the confirmation of %s stands for what it showed',
  async (_name, costly) => {
    const { alice, message, state } = await asked(costly);
    await costly.change!(alice);
    const before = await state();
    const { text } = await alice.press(message, 'Confirmer');
    expect(text).toContain('ont changé');
    expect(text).toMatch(costly.changed!);
    expect(await state()).toEqual(before);
    expect((await alice.press(message, 'Confirmer')).text).toContain(costly.done);
  },
);

test('« Confirmer » never appears where the finger just was', async () => {
  const { alice, bob } = (await startWorld()).trio;
  await alice.run('dico ouvrir', { nom: 'Anglais' });
  await put(alice, 'chat', 'cat');
  await put(bob, 'chat', 'tomcat');
  await alice.run('gestion or', { membre: alice, montant: 200 });
  await alice.run('gestion objet', { nom: 'Rubis', prix: 40, poids: '0' });
  await buy(alice, 'Torche', 'Torche', 'Torche', 'Torche', 'Rubis');
  await publish(alice);
  const presses = [
    [await alice.run('dico etat'), 'Supprimer'],
    [await alice.run('dico publier'), 'Retirer'],
    [await alice.run('gestion reglages'), 'Classe'],
    [await alice.run('sac'), 'Vendre', 'Rubis'],
    [await bob.run('dico voir', { cle: 'chat', public: true }), 'Copier'],
  ] as const;
  const confirm = expect.objectContaining({ label: 'Confirmer' });
  for (const [{ message }, label, beside] of presses) {
    expect(await tap(alice, message, label, beside)).not.toContainEqual(confirm);
  }
});

test('the erasure says that posted messages stay', async () => {
  const { alice } = (await startWorld()).trio;
  expect((await alice.run('donnees supprimer')).text).toContain('messages déjà publiés sur Discord restent');
});
