import { describe, expect, it } from 'vitest';
import { sceneOf, tableView } from '../../commands/war/live.ts';
import { flatten, type Message } from '../../playground/discord/index.ts';
import type { Language } from '../../src/core/i18n/language.ts';
import { bySeat, seedDice } from '../../src/war/cards.ts';
import { choose, heal, playForAbsent, type Duel } from '../../src/war/duel.ts';
import type { Table } from '../../src/war/table.ts';
import { read } from '../support/member.ts';
import { accepted, alter, bag, custom, item, lay, play, start } from './duels.ts';

function tableOf(game: Duel, language: Language = 'fr'): Table {
  return {
    format: 1,
    id: 'table',
    economy: { id: '1', isServer: true },
    version: 0,
    deadline: Date.now(),
    channelId: '',
    messageId: null,
    language,
    origin: { kind: 'challenge', id: null },
    stakes: [0, 0],
    terms: { mode: 'duel', size: 52, order: 'queen', stake: 0 },
    seed: seedDice('table'),
    players: bySeat((seat) => ({ kind: 'member', id: String(seat), name: seat ? 'Bob' : 'Alice' })),
    stage: { kind: 'duel', game },
    outcome: game.ending && { winner: game.ending.winner, resigned: false, rewards: [null, null], countedDay: null },
  };
}

/** As Discord receives them. */
const partsOf = (game: Duel, language?: Language): Message['components'] =>
  JSON.parse(JSON.stringify([tableView(tableOf(game, language)).container]));
const told = (game: Duel, language?: Language) => read({ content: '', components: partsOf(game, language) });
const pictureOf = (game: Duel) => sceneOf('fr', tableOf(game))!.picture;
const gloomy = (game: Duel) => ({ ...game, gloom: true });

describe('a healing', () => {
  const hurt = alter(alter(start(bag('potion'), bag('ration')), 0, { health: 3 }), 1, { health: 20 });

  it('is told after the round before it, and never under the blow that followed it', () => {
    const healed = accepted(heal({ ...play(hurt, 9, 2), blow: 10 }, 0, item('potion')));
    expect(told(healed)).toMatch(/Alice inflige 10 dégâts\.\n💚 Alice utilise 🧪 Potion de vie : \+5/);
    expect(told(play(healed, 2, 9))).toContain('Alice\n❤️ 0 / 40');
    expect(told(play(healed, 2, 9))).not.toContain('💚');
  });

  it('comes after one that was drunk earlier in the round', () => {
    const both = accepted(heal(accepted(heal(hurt, 1, item('ration'))), 0, item('potion')));
    expect(told(both)).toMatch(/💚 Bob.*\n💚 Alice/);
  });
});

it.each([
  [[], [], 'cartes à -2 pour Alice et Bob.', [2, 2]],
  [['torch'], [], 'cartes à -2 pour Bob.', [0, 2]],
  [['torch'], ['torch'], 'Pénombre sans effet', [0, 0]],
])('the gloom names those whom it affects (%j, %j)', (first, second, said, penalties) => {
  const game = gloomy(start(bag(...first), bag(...second)));
  expect(told(game)).toContain(said);
  expect(pictureOf(game)).toMatchObject({
    gloom: penalties.includes(2),
    fighters: penalties.map((penalty) => ({ penalty })),
  });
});

it('heavy gear shows its scale in the text and in the picture, and light gear says nothing', () => {
  const game = start(bag('hammer'));
  expect(told(game)).toMatch(/157 points de vie chacun, coups de 4 à 41[^]*❤️ 157 \/ 157/);
  expect(pictureOf(game)).toMatchObject({ maxHealth: 157 });
  expect(told(start(bag('sword'), bag('shield', 'cloak')))).not.toContain('⚖️');
});

describe('a blow', () => {
  it('is announced as what each would deal, and told with the same sum', () => {
    const game = start(bag('sword'), bag('shield'));
    expect(told(game)).toContain('un coup de 10 dégâts.\nAlice ferait 11 (10 + 3 - 2) · Bob ferait 10\n');
    expect(told(play(game, 9, 2))).toContain(
      'Alice inflige 11 dégâts (10 + 3 - 2).\nCe qui a compté : pour Alice, 🗡️ Épée (+3 dégâts) ; pour Bob, 🛡️ Bouclier en bois (-2 dégâts).',
    );
    expect(told(play(game, 9, 2), 'en')).toMatch(
      /Alice deals 11 damage \(10 \+ 3 - 2\)\.\nWhat mattered: for Alice, .*Sword/,
    );
  });

  it('says when armour would have brought it below the least', () => {
    expect(told(play(start([], [custom('Dégâts -20')]), 9, 2))).toContain('1 dégât (10 - 20, au moins 1)');
  });

  it('says who won a tie, and whose torch is whose', () => {
    expect(told(play(start([], bag('bow')), 9, 9))).toContain("Bob gagne l'égalité. Bob inflige 10 dégâts.");
    expect(told(play(gloomy(start(bag('torch'), bag('torch'))), 9, 9))).toContain(
      'pour Alice, 🔦 Torche (pas de pénombre) ; pour Bob, 🔦 Torche (pas de pénombre).',
    );
  });

  it('carries over only if a round follows', () => {
    expect(told(play(start(), 9, 9))).toMatch(/passe à la manche suivante[^]*dont 10 laissés par la bataille/);
    expect(told(play({ ...start(), round: 20 }, 9, 9))).toContain("Bataille ! Personne n'est touché.");
  });
});

describe('the end', () => {
  it("explains an absent fighter's knockout, and no other", () => {
    const hand = [{ rank: 14, suit: 'hearts' }] as const;
    const game = alter(alter(start(), 0, { health: 1 }), 1, { missed: 1, hand });
    expect(told(playForAbsent(lay(game, 0, 2)))).toMatch(/Ce K\.-O\. ne compte pas : Bob .*\n🏆 Alice gagne/);
    expect(told(playForAbsent(alter(game, 0, { missed: 1, hand: [{ rank: 2, suit: 'clubs' }] })))).toMatch(
      /Ce K\.-O\. ne compte pas : Bob .*\n🤝 Match nul/,
    );
    expect(told(play(game, 2, 9))).not.toContain('K.-O.');
  });

  it("names the winner in the picture's description", () => {
    const lost = play(alter(start(), 0, { health: 1 }), 2, 9);
    expect(sceneOf('fr', tableOf(lost))!.description).toContain('Victoire : Bob');
  });
});

it('shows the cards in hand, and again with mana while there is some, down to the last card', () => {
  const cardsOf = (game: Duel) =>
    flatten(partsOf(game)).flatMap((part) => (part.type === 2 && part.custom_id!.startsWith('duel-card') ? part : []));
  let game = start([], [], 1, 32);
  while (!game.ending) {
    const { round, fighters } = game;
    const cards = cardsOf(game);
    const [first, second] = bySeat((seat) => fighters[seat].hand.length * (fighters[seat].mana > 0 ? 2 : 1));
    expect(cards.map(({ disabled }) => disabled)).toEqual(Array(first + second).fill(false));

    const pressed = cards[round % fighters[0].hand.length]!;
    const index = Number(pressed.custom_id!.split(':')[4]);
    game = alter(alter(game, 0, { health: 400 }), 1, { health: 400 });
    game = accepted(choose(game, 0, { round, index, mana: false }));
    expect(cardsOf(game)).toEqual(cards.map((card, place) => ({ ...card, disabled: place < first })));
    game = accepted(choose(game, 1, { round, index: 0, mana: fighters[1].mana > 0 }));
    const { rank } = game.last!.plays[0].card;
    expect(pressed.label).toMatch(new RegExp(`^${rank > 10 ? 'VRDA'[rank - 11] : rank}`));
  }
  expect(game.ending.reason).toBe('cards');
});
