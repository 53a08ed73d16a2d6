// Besace on a phone: a double tap acts once, nothing costly appears under the finger, and a duel's move fits the screen.
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { duelParts } from '../../commands/war/duel-views.ts';
import { dungeonTexts, warTexts } from '../../commands/war/texts.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { commonTexts } from '../../src/core/i18n/texts.ts';
import { MINUTE_MS } from '../../src/core/time.ts';
import { bySeat, SEATS, type Pair } from '../../src/war/cards.ts';
import { playBot } from '../../src/war/duel-bots.ts';
import { heal, healingItems, playForAbsent, type Duel } from '../../src/war/duel.ts';
import { saveTable } from '../../src/war/moves.ts';
import { selectTables, tableFromRow } from '../../src/war/store.ts';
import { isReadableTable, type Table } from '../../src/war/table.ts';
import type { World } from '../support/world.ts';
import { alter, bag, start } from '../war/support.ts';
import { useBrowser } from './browser.ts';
import { buttonOf, textOf, type Tab } from './tab.ts';

const { openBesace } = useBrowser();

const beside = (post: Locator, item: string) => post.locator('.section', { hasText: item }).locator('.button').first();

// The longest window allowed makes the two taps a double tap on the slowest machine.
test.for([
  { window: '5000', outcome: 'buys once', purse: 19 },
  { window: '0', outcome: 'buys twice', purse: 18 },
])('with DOUBLE_TAP_MS=$window, a double tap in the shop $outcome', async ({ window, purse }) => {
  const { visit, world } = await openBesace(390, 'fr', { DOUBLE_TAP_MS: window });
  const alice = await visit('Alice');
  const shop = await alice.run('/shop');
  const pickTorch = () => shop.locator('select').selectOption('torch');
  await pickTorch();
  await shop.getByText(/19\spo/).waitFor();
  await pickTorch();
  await alice.settled();
  await world.bot.idle();

  expect(alice.sent).toEqual(['run', 'use', 'use']);
  expect(await textOf(alice.page.locator('#notice'))).toBe('');
  expect(await textOf(await alice.run('/sac'))).toContain(`Bourse : ${purse} po`);
});

/** A neighbour's label, such as 10 for 9, may push a button this far sideways. */
const EDGE = 4;

/**
 * The enabled buttons that lie, once `act` is done, where this one was. It holds for the chat's last message only: a
 * button higher up that posts a new message may be covered by any part of it.
 */
async function landingOn(tab: Tab, button: Locator, act: () => Promise<unknown>) {
  const toTheEnd = () => tab.page.evaluate('scroller.scrollTop = 0');
  await toTheEnd();
  await tab.settled();
  const spot = (await button.boundingBox())!;
  await act();
  await tab.page.evaluate('Promise.allSettled([...document.images].map((image) => image.decode()))');
  await toTheEnd();
  const boxes = await tab.page.evaluate<(typeof spot & { label: string })[]>(
    `[...document.querySelectorAll('#log .button:enabled')].map((each) =>
      ({ label: each.textContent, ...each.getBoundingClientRect().toJSON() }))`,
  );
  return boxes
    .filter(({ x, width }) => x < spot.x + spot.width - EDGE && spot.x + EDGE < x + width)
    .filter(({ y, height }) => y < spot.y + spot.height && spot.y < y + height)
    .map(({ label }) => label);
}

/** The checks that neither « Confirmer » nor « Abandonner » comes to lie where a button was. */
function fingerChecks(language: Language) {
  const common = commonTexts[language];
  const war = warTexts[language];
  const labelled = (post: Locator, label: string | Locator) =>
    typeof label === 'string' ? buttonOf(post, new RegExp(`^${label.replace(/['’]/, '.')}$`)) : label;

  async function expectSafe(tab: Tab, button: Locator, act: () => Promise<unknown>) {
    const labels = await landingOn(tab, button, act);
    expect
      .soft(
        labels.filter((label) => label === common.confirm || label === war.resign),
        String(button),
      )
      .toEqual([]);
  }
  /** For a button that redraws its message. */
  const expectSafePress = (tab: Tab, post: Locator, label: string | Locator) =>
    expectSafe(tab, labelled(post, label), () => tab.press(post, labelled(post, label)));
  /** For a button that is answered by a new message. */
  const expectSafeReply = (tab: Tab, post: Locator, label: string | Locator) =>
    expectSafe(tab, labelled(post, label), () => tab.reply(() => labelled(post, label).click()));
  return { labelled, expectSafe, expectSafePress, expectSafeReply };
}

test('« Confirmer » does not appear under the finger in the dictionary or the bag', async () => {
  const { expectSafePress, expectSafeReply } = fingerChecks('fr');
  const { visit, world } = await openBesace();
  const [alice, bruno] = [await visit('Alice'), await visit('Bruno')];
  await bruno.run('/dico ajouter cle:chat valeur:tomcat');
  await alice.run('/dico ajouter cle:chat valeur:cat');
  const shared = await bruno.reply(() => alice.run('/dico voir cle:chat public:oui'));
  await expectSafeReply(bruno, shared, buttonOf(shared, 'Copier'));

  // A question left for too long is asked again.
  const emptying = await alice.run('/dico vider');
  world.now += 16 * MINUTE_MS;
  await expectSafePress(alice, emptying, 'Confirmer');

  const opened = await alice.run('/dico ouvrir nom:Anglais');
  await expectSafePress(alice, opened, buttonOf(opened, 'Supprimer'));

  await alice.run('/gestion or @Alice 200');
  await alice.run('/gestion objet nom:Rubis prix:40 poids:0');
  await alice.run('/shop objet:Rubis');
  const full = await alice.run('/sac');
  await expectSafeReply(alice, full, beside(full, 'Rubis'));
});

describe.for([
  [390, 'fr'],
  [360, 'fr'],
  [360, 'en'],
] as const)('at %i px, in %s', ([width, language]) => {
  const war = warTexts[language];
  const { labelled, expectSafe, expectSafePress, expectSafeReply } = fingerChecks(language);

  test.for(['classique', 'duel'])('between members, in mode %s, nobody gives up by a slip', async (mode) => {
    const { visit } = await openBesace(width, language);
    const [alice, bruno] = [await visit('Alice'), await visit('Bruno')];
    const [hers, his] = [await alice.run(`/bataille adversaire:@Bruno mode:${mode} mise:2`), bruno.posts.first()];
    // The host may be reaching for « Annuler » as the guest accepts.
    await expectSafe(alice, labelled(hers, war.answers.cancel), async () => {
      await expectSafePress(bruno, his, war.answers.accept);
      await labelled(hers, war.resign).waitFor();
    });
    await expectSafePress(bruno, his, mode === 'duel' ? cardsOf(his).last() : war.play);
    await expectSafeReply(bruno, his, war.resign);
  });

  test('against the bot, nobody gives up by a slip', async () => {
    const alice = await (await openBesace(width, language)).visit('Alice');
    const classic = await alice.run('/bataille');
    await expectSafePress(alice, classic, war.answers.bot);
    await expectSafePress(alice, classic, war.resign);
    await expectSafeReply(alice, classic, war.rematch);
    const second = alice.posts.nth(1);
    await expectSafePress(alice, second, war.playAll);
    await expectSafeReply(alice, second, war.tryDuel);

    const duel = alice.posts.nth(2);
    for (let round = 0; (await cardsOf(duel).count()) > 0; round++)
      await expectSafePress(alice, duel, cardsOf(duel).nth(round % (await cardsOf(duel).count())));
    await expectSafeReply(alice, duel, war.rematch);
  });

  test('between members a move fits in 540 px', async () => {
    const { visit, world } = await openBesace(width, language);
    const [alice, bruno] = [await visit('Alice'), await visit('Bruno')];
    const [hers, his] = [await alice.run('/bataille adversaire:@Bruno mode:duel mise:2'), bruno.posts.first()];
    await bruno.press(his, labelled(his, war.answers.accept));
    await labelled(hers, war.resign).waitFor();

    const wordiest = wordiestRounds(language);
    const drained = alter(wordiest[0]!, 1, { mana: 0, choice: { index: 0, mana: false } });
    for (const change of [...[...wordiest, drained].map((game) => showing(game)), showing(wordiest[0]!, LONG_NAMES)]) {
      await stage(world, hers, change);
      expect(await heightOfAMove(hers)).toBeLessThanOrEqual(540);
    }
  });

  test("the shop's items, purse, outcome and menu fit in 540 px", async () => {
    const alice = await (await openBesace(width, language)).visit('Alice');
    for (const item of ['1', '4', '7', '8', '9', '2', '5', '12']) {
      const shop = await alice.run(`/shop objet:${item}`);
      const items = shop.locator('.text', { hasText: /\d+\. .*kg/ }).first();
      expect(await heightBetween(items, shop.locator('select'))).toBeLessThanOrEqual(540);
    }
  });

  test('in the dungeon, all that is under the picture fits in 540 px', async () => {
    const alice = await (await openBesace(width, language)).visit('Alice');
    for (const item of ['1', '7', '8', '9', '2']) await alice.run(`/shop objet:${item}`);
    const descent = await alice.run('/aventure');
    await alice.press(descent, dungeonTexts[language].descend);
    const moves = descent.locator('.button.success, .button.primary');
    while ((await buttonOf(descent, dungeonTexts[language].share).count()) === 0) {
      const first =
        (await cardsOf(descent).count()) > 0 ? descent.locator('.gallery + .text') : descent.locator('.text').first();
      expect(await heightBetween(first, descent.locator('.row').last())).toBeLessThanOrEqual(540);
      await alice.press(descent, moves.first());
    }
  });

  test('against the bot a move fits in 540 px', async () => {
    const { visit, world } = await openBesace(width, language);
    const table = await (await visit('Alice')).run('/bataille adversaire:@Besace mode:duel');
    for (const game of wordiestRounds(language)) {
      await stage(world, table, showing(game));
      expect(await heightOfAMove(table)).toBeLessThanOrEqual(540);
    }
  });
});

function cardsOf(post: Locator) {
  return post.locator('.button:enabled', { hasText: /[♠♦♥♣]/ });
}

async function heightBetween(first: Locator, last: Locator) {
  const [top, bottom] = [(await first.boundingBox())!, (await last.boundingBox())!];
  return bottom.y + bottom.height - top.y;
}

/** From the top of the last result to the line under the cards, which gives the order of the faces. */
const heightOfAMove = (post: Locator) =>
  heightBetween(post.locator('.gallery + .text'), post.locator('.text', { hasText: /Dame|Queen/ }).last());

const LONG_NAMES = ['Marie-Christine de La Fontaine 7', 'xX_Maximilien_le_Magnifique_Xx'] as const;
const FULL_BAGS = [
  bag('sword', 'torch', 'ring', 'bow', 'potion'),
  bag('shield', 'torch', 'ring', 'cloak', 'potion'),
  bag('hammer', 'mail', 'ring', 'cloak', 'potion'),
];

/** Of the rounds of many duels between full bags, those with the most to tell. Each heals as late as they can. */
function wordiestRounds(language: Language): Duel[] {
  const rounds: Duel[] = [];
  for (let seed = 0; seed < 300; seed++) {
    let game = start(FULL_BAGS[seed % 3], FULL_BAGS[Math.floor(seed / 3) % 3], seed);
    while (!game.ending) {
      rounds.push(
        SEATS.reduce((before, seat) => {
          const healed = heal(before, seat, healingItems(before, seat)[0]!);
          return 'kind' in healed ? before : healed;
        }, game),
      );
      const chosen = playBot(alter(game, 0, { health: 40 }), 0);
      const next = game.round % 3 === 0 ? playForAbsent(chosen) : playBot(alter(chosen, 1, { health: 40 }), 1);
      game =
        next.round > 8
          ? { ...next, ending: { winner: null, reason: 'rounds' } }
          : alter(alter(next, 0, { health: 30 }), 1, { health: 30 });
    }
  }
  const names = ['Alice', 'Bruno'] as const;
  const lengthOf = (game: Duel) =>
    JSON.stringify(duelParts({ id: '', language, names, members: SEATS, game, isOver: false })).length;
  return rounds
    .map((game) => ({ game, length: lengthOf(game) }))
    .sort((a, b) => b.length - a.length)
    .slice(0, 3)
    .map(({ game }) => game);
}

const showing =
  (game: Duel, names?: Pair<string>) =>
  (table: Table): Table => ({
    ...table,
    stage: { kind: 'duel', game },
    players: bySeat((seat) => {
      const player = table.players[seat];
      return names && player.kind === 'member' ? { ...player, name: names[seat] } : player;
    }),
  });

/** Rewrites the one open table, and waits until that post shows it. */
async function stage(world: World, post: Locator, change: (table: Table) => Table) {
  const before = await post.elementHandle();
  const row = await selectTables(world.store.reader).where('deadline', 'is not', null).executeTakeFirstOrThrow();
  const table = tableFromRow(row);
  if (!isReadableTable(table)) throw new Error('The staged table cannot be read');
  await world.store.write([], (tx) => saveTable({ tx, now: world.now }, change(table)));
  await world.pass(0);
  await before!.waitForElementState('hidden');
}
