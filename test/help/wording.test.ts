// Learners read « mot » and « traduction ». « Clé » and « valeur » are for the commands that teach the array.

import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import { startWorld } from '../support/world.ts';

const JARGON = /(?<!\p{L})(?:clés?|clefs?|valeurs?|keys?|values?)(?!\p{L})/iu;
/** The games have cards and gold, whose value is not an entry's. */
const GAMES = ['character', 'war'];

/** Each string with its path. Those of a function are read from its source, so that every branch counts. */
function* stringsIn(node: unknown, path: string): Generator<[string, string]> {
  if (typeof node === 'string') yield [path, node];
  else if (typeof node === 'function') {
    const found: string[] = [];
    JSON.stringify(parseAst(`(${String(node)})`), (_name, part) => {
      if (part?.type === 'Literal') found.push(String(part.value));
      if (part?.type === 'TemplateElement') found.push(part.value.cooked);
      return part;
    });
    yield [path, found.join(' ')];
  } else if (node && typeof node === 'object')
    for (const [name, child] of Object.entries(node)) yield* stringsIn(child, `${path}.${name}`);
}

const withJargon = (strings: [string, string][]) => [
  ...new Set(strings.filter(([, text]) => JARGON.test(text)).map(([path]) => path)),
];

test('the texts say « clé » or « valeur » only in /dico cases and in the header of an export', async () => {
  const features = readdirSync('commands').filter((name) => !name.includes('.') && !GAMES.includes(name));
  const texts = await Promise.all(features.map((name) => import(`../../commands/${name}/texts.ts`)));
  const paths = withJargon(texts.flatMap((each) => [...stringsIn(each, '')]));
  const allowed = /^\.(?:dicoTexts\.\w+\.slots\.|transferTexts\.\w+\.(?:key|value)Column$)/;
  expect(paths.filter((path) => !allowed.test(path))).toEqual([]);
  expect(paths).toEqual(expect.arrayContaining(['.dicoTexts.fr.slots.firstFree', '.dicoTexts.en.slots.words.keys']));
});

test('a word is never called an « entrée », and « po » stays in the shop and the bag', async () => {
  const features = readdirSync('commands').filter((name) => !name.includes('.'));
  const modules = [...features.map((name) => `commands/${name}/texts.ts`), 'src/core/i18n/texts.ts'];
  const texts = await Promise.all(modules.map((path) => import(`../../${path}`)));
  const strings = texts.flatMap((each) => [...stringsIn(each, '')]);
  const saying = (word: RegExp) => strings.filter(([, text]) => word.test(text)).map(([path]) => path);
  // The games have entrances and entry fees.
  expect(
    saying(/entrée|\bentr(?:y|ies)\b(?!\.jsonl)/i).filter(
      (path) => !/tournament|duel|adventure|dungeon|reasons\.fee/.test(path),
    ),
  ).toEqual([]);
  expect(new Set(saying(/\bpo\b/))).toEqual(
    new Set(['shortGold', 'shop.intro', 'help'].map((path) => `.characterTexts.fr.${path}`)),
  );
});

test('among descriptions and choices, only those of /dico hachage and cases do', async () => {
  const shown = (node, path: string): [string, string][] => [
    ...stringsIn([node.description, node.description_localizations], path),
    ...(node.choices ?? []).flatMap(({ name, name_localizations }) => [...stringsIn([name, name_localizations], path)]),
    ...(node.options ?? []).flatMap((option) => shown(option, `${path} ${option.name}`)),
  ];
  const { commands } = (await startWorld()).discord;
  const paths = withJargon(commands.flatMap((command) => shown(command, command.name)));
  expect(new Set(paths.map((path) => path.split('.')[0]))).toEqual(new Set(['dico hachage', 'dico cases']));
});
