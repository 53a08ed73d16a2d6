// A table on a phone, measured. The page's own guard against double taps plays no part: Discord has none.
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { announcementLines, pastLines } from '../../commands/bataille/views/duel-story.ts';
import { TEXTS, type Texts } from '../../src/i18n/index.ts';
import { bySeat, SEATS, type Pair } from '../../src/war/rules/cards.ts';
import { playBot } from '../../src/war/rules/duel/bot.ts';
import { heal, healingItems, playForAbsent } from '../../src/war/rules/duel/moves.ts';
import type { Duel } from '../../src/war/rules/duel/state.ts';
import type { Table } from '../../src/war/tables/table-rules.ts';
import { alter, bag, start } from '../war/duels.ts';
import { useBrowser } from './browser.ts';
import { landingOn, stage } from './phone-table.ts';
import { buttonOf, type Tab } from './tab.ts';

const { openBesace } = useBrowser();

const LONG_NAMES = ['Marie-Christine de La Fontaine 7', 'xX_Maximilien_le_Magnifique_Xx'] as const;
const FULL_BAGS = [
  bag('sword', 'torch', 'ring', 'bow', 'potion'),
  bag('shield', 'torch', 'ring', 'cloak', 'potion'),
  bag('hammer', 'mail', 'ring', 'cloak', 'potion'),
];

/** Of the rounds of many duels between full bags, those with the most to tell. Each heals as late as they can. */
function wordiestRounds(t: Texts): Duel[] {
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
    [...pastLines(t, names, game, false), ...announcementLines(t, names, game)].filter(Boolean).join('').length;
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

/** Leaves the table at the end of the chat again. */
const hide = (post: Locator) => post.evaluate((element) => (element.style.display = 'none'));

/** From the top of the last result to the bottom of the second seat's hand, so for either seat. */
async function heightOfAMove(post: Locator) {
  const top = (await post.locator('.gallery + .text').boundingBox())!;
  const bottom = (await post.locator(':has(+ .row + .text:last-child)').boundingBox())!;
  return bottom.y + bottom.height - top.y;
}

describe.for([
  [390, 'fr'],
  [360, 'fr'],
  [360, 'en'],
] as const)('at %i px, in %s', ([width, language]) => {
  const t = TEXTS[language];
  const labelled = (post: Locator, label: string) => buttonOf(post, new RegExp(`^${label.replace("'", '.')}$`));
  const cards = (post: Locator, style: string) => post.locator(`.button.${style}:enabled`, { hasText: /[♠♦♥♣]/ });

  /** What a second tap would hit once the message is redrawn. */
  const afterPress = (tab: Tab, post: Locator, label: string | Locator) => {
    const button = typeof label === 'string' ? labelled(post, label) : label;
    return landingOn(tab, button, () => tab.press(post, button));
  };
  /** The same, for a button that is answered by a new message. */
  const afterReply = (tab: Tab, post: Locator, label: string) =>
    landingOn(tab, labelled(post, label), () => tab.reply(() => labelled(post, label).click()));

  test('a second tap at a classic table with a stake costs nothing', async () => {
    const { visit } = await openBesace(width, language);
    const [alice, bruno] = [await visit('Alice'), await visit('Bruno')];
    const { war, common } = t;
    const [hers, his] = [await alice.run('/bataille adversaire:@Bruno mise:2'), bruno.posts.first()];
    const accepted = async () => {
      expect(await afterPress(bruno, his, war.answers.accept)).toEqual([]);
      await labelled(hers, war.play).waitFor();
    };
    expect(await landingOn(alice, labelled(hers, war.answers.cancel), accepted)).toEqual([]);
    for (const label of [war.play, '×10']) expect(await afterPress(bruno, his, label)).toEqual([label]);
    await bruno.press(his, labelled(his, war.playAll));
    await hers.getByText(/⏳[^]*Alice\.$/).waitFor();
    expect(await afterPress(alice, hers, war.playAll)).toEqual([]);

    // The guest's answers refuse whoever made the challenge.
    const refused = expect.toBeOneOf([war.answers.accept, war.answers.decline]);
    for (const hit of await afterReply(alice, hers, war.tryDuel)) expect(hit).toEqual(refused);
    expect(await afterPress(alice, alice.posts.nth(1), war.answers.cancel)).toEqual([]);
    await hide(alice.posts.nth(1));
    for (const hit of await afterReply(alice, hers, war.rematch)) expect(hit).toEqual(refused);
    const rematch = bruno.posts.nth(2);
    await bruno.press(rematch, labelled(rematch, war.answers.accept));
    expect(await afterReply(bruno, rematch, war.resign)).not.toContain(common.confirm);
    expect(await afterPress(bruno, bruno.posts.nth(3), common.confirm)).toEqual([]);
  });

  test('a second tap against the bot plays no card, and opens or gives up no game', async () => {
    const alice = await (await openBesace(width, language)).visit('Alice');
    const { war } = t;
    const classic = await alice.run('/bataille');
    expect(await afterPress(alice, classic, war.answers.bot)).toEqual([]);
    expect(await afterPress(alice, classic, war.resign)).toEqual(expect.toBeOneOf([[], [war.showDeal]]));
    expect(await afterReply(alice, classic, war.rematch)).toEqual([]);
    const second = alice.posts.nth(1);
    expect(await afterPress(alice, second, war.playAll)).toEqual([]);
    expect(await afterReply(alice, second, war.tryDuel)).toEqual([]);

    const duel = alice.posts.nth(2);
    for (let round = 0; (await cards(duel, 'primary').count()) > 0; round++) {
      const card = cards(duel, round < 2 ? 'success' : 'primary').nth(round % 3);
      expect(await afterPress(alice, duel, card)).toEqual([]);
    }
    expect(await afterReply(alice, duel, war.rematch)).toEqual([]);
    expect(await afterPress(alice, alice.posts.nth(3), war.resign)).toEqual([]);
  });

  test('between members no row of a duel moves, and a move fits in 540 px', async () => {
    const { visit, world } = await openBesace(width, language);
    const [alice, bruno] = [await visit('Alice'), await visit('Bruno')];
    const { war, duel, common } = t;
    const [hers, his] = [await alice.run('/bataille adversaire:@Bruno mode:duel mise:2'), bruno.posts.first()];
    const accepted = async () => {
      expect(await afterPress(bruno, his, war.answers.accept)).toEqual([]);
      await labelled(hers, war.resign).waitFor();
    };
    // At worst the guest's cards, which refuse the host.
    for (const hit of await landingOn(alice, labelled(hers, war.answers.cancel), accepted)) expect(hit).toContain('💧');

    const rows = () =>
      alice.page.evaluate(
        '[...log.querySelectorAll(".row")].map((row) => Math.round(log.getBoundingClientRect().bottom - row.getBoundingClientRect().top))',
      );
    const atFirst = await rows();
    const wordiest = wordiestRounds(t);
    const drained = alter(wordiest[0]!, 1, { mana: 0, choice: { index: 0, mana: false } });
    for (const game of [...wordiest, drained]) {
      await stage(world, hers, showing(game));
      expect(await rows()).toEqual(atFirst);
      expect(await heightOfAMove(hers)).toBeLessThanOrEqual(540);
    }

    await stage(world, hers, showing(alter(start(bag('potion')), 0, { health: 10 })));
    await hide(await alice.run('/shop objet:Potion de vie'));
    expect(await afterPress(alice, hers, duel.heal)).toEqual([]);
    expect(await afterReply(alice, hers, war.resign)).not.toContain(common.confirm);

    await stage(world, hers, showing(wordiest[0]!, LONG_NAMES));
    expect(await heightOfAMove(hers)).toBeLessThanOrEqual(540);
  });

  test('against the bot a move fits in 540 px', async () => {
    const { visit, world } = await openBesace(width, language);
    const table = await (await visit('Alice')).run('/bataille adversaire:@Besace mode:duel');
    for (const game of wordiestRounds(t)) {
      await stage(world, table, showing(game));
      expect(await heightOfAMove(table)).toBeLessThanOrEqual(540);
    }
  });
});
