import { expect, test } from 'vitest';
import { runnables } from '../../playground/discord/index.ts';
import { ITEM_NAME_LIMIT, PRICE_LIMIT } from '../../src/character/items.ts';
import { KEY_LIMIT, NAME_LIMIT } from '../../src/dictionary/limits.ts';
import { accentOf, type Member } from '../support/member.ts';
import { startWorld } from '../support/world.ts';

interface Setup {
  /** Gives the option something to suggest, at its longest. */
  prepare: (member: Member) => Promise<unknown>;
  typed: string[];
  /** The command's other options. */
  others?: (friend: Member) => Parameters<Member['run']>[1];
  /** Shows what the command changed. */
  check: string;
}

const REFUSAL = 0xed4245;
const LONG_ITEM = `Lame ${'é'.repeat(ITEM_NAME_LIMIT - 5)}`;

const keys: Setup = {
  async prepare(member) {
    for (const cle of ['cœur *d’or*', 'c'.repeat(KEY_LIMIT)]) await member.run('dico ajouter', { cle, valeur: 'v' });
  },
  typed: ['c'.repeat(9), 'cœur'],
  check: 'dico liste',
};

async function stock(member: Member) {
  await member.run('gestion objet', { nom: LONG_ITEM, prix: PRICE_LIMIT, poids: '1,125' });
  await member.run('gestion or', { membre: member, montant: 3 * PRICE_LIMIT });
}
const items: Setup = { prepare: stock, typed: ['lame', 'torch'], check: 'shop' };

const lists: Setup = {
  async prepare(member) {
    for (const nom of ['Anglais', 'n'.repeat(NAME_LIMIT)]) {
      await member.run('dico ouvrir', { nom });
      await member.run('dico ajouter', { cle: nom, valeur: 'v' });
    }
    await member.press((await member.run('listes')).message, /^(Suivre|Follow)$/);
  },
  typed: [''],
  check: 'dico etat',
};

const SETUPS: Record<string, Setup> = {
  'dico reviser dico': lists,
  'dico progres dico': lists,
  'dico ajouter cle': { ...keys, others: () => ({ valeur: 'w' }) },
  'dico voir cle': keys,
  'dico supprimer cle': keys,
  'dico contient cle': keys,
  'dico hachage cle': keys,
  'dico ouvrir nom': {
    prepare: (member) => member.run('dico ouvrir', { nom: 'Anglais' }),
    typed: ['ang', 'n'.repeat(NAME_LIMIT), '➕ Create: Latin'],
    check: 'dico etat',
  },
  'quiz dico': {
    async prepare(member) {
      await member.run('dico ouvrir', { nom: 'n'.repeat(NAME_LIMIT) });
      await keys.prepare(member);
    },
    typed: ['nnn'],
    others: () => ({ mode: 'ecrit' }),
    check: 'dico etat',
  },
  'dico reglages fuseau': { prepare: async () => {}, typed: ['montré', 'Etc/GMT+11'], check: 'dico reglages' },
  'shop objet': items,
  'gestion objet nom': { ...items, others: () => ({ prix: 3, poids: '1' }) },
  'gestion retirer objet': items,
  'gestion recompense nom': {
    prepare: (member) => member.run('gestion recompense', { nom: LONG_ITEM, prix: PRICE_LIMIT }),
    typed: ['lame'],
    others: () => ({ prix: 3 }),
    check: 'shop',
  },
  'donner objet': {
    // Two versions of one item, which differ in nothing that a label shows.
    async prepare(member) {
      await stock(member);
      for (const effet of ['Attaque +1', 'Attaque +2']) {
        await member.run('gestion objet', { nom: LONG_ITEM, effet });
        await member.run('shop', { objet: LONG_ITEM });
      }
    },
    typed: [''],
    others: (friend) => ({ membre: friend }),
    check: 'sac',
  },
};

test.each(['fr', 'en-GB'])(
  "every option with autocomplete takes a suggestion's label as its value, in %s",
  async (locale) => {
    const world = await startWorld();
    const options = world.discord.commands
      .flatMap((command) => runnables(command))
      .flatMap(({ name: line, parameters }) =>
        parameters.filter((each) => each.autocomplete).map(({ name }) => ({ line, name })),
      );
    expect(options.map(({ line, name }) => `${line} ${name}`).toSorted()).toEqual(Object.keys(SETUPS).toSorted());

    let guilds = 700000000000000000n;
    for (const { line, name } of options) {
      const { prepare, typed, others, check } = SETUPS[`${line} ${name}`]!;

      /** Sends one field of one suggestion, as a new member of a new server. */
      async function effectOf(start: string, index: number, field: 'name' | 'value') {
        const guild = String(++guilds);
        world.discord.addGuild(guild);
        const member = world.member('Alice', { guild, locale, manager: true });
        await prepare(member);
        const { choices } = await member.complete(line, name, start);
        const sent = { ...others?.(world.member('Bob', { guild })), [name]: choices[index]![field] };
        const { text, message } = await member.run(line, sent);
        expect(accentOf(message), `/${line} refused its ${field}: ${text}`).not.toBe(REFUSAL);
        return { count: choices.length, seen: `${text}\n${(await member.run(check)).text}`.replace(/<@\d+>/g, '') };
      }

      for (const start of typed) {
        for (let index = 0, count = 1; index < count; index++) {
          const byValue = await effectOf(start, index, 'value');
          expect(await effectOf(start, index, 'name'), `/${line} ${name}:${start}`).toEqual(byValue);
          ({ count } = byValue);
        }
      }
    }
  },
);
