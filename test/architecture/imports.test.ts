import { expect, test } from 'vitest';
import { importFaults } from '../../scripts/import-rules.ts';

const TABLE = { 'src/a': ['src/b', 'src/c/limits.ts', 'type src/c'], 'src/b': ['src/a'], 'src/c': [] };
const value = (path: string) => `import {\n  x,\n} from '${path}';`;
const type = (path: string) => `import type { X } from '${path}';`;

test.for<[string, Record<string, string>, string[]]>([
  [
    'what the table allows',
    { 'src/a/1.ts': [value('../b/2.ts'), value('../c/limits.ts'), type('../c/3.ts')].join('\n') },
    [],
  ],
  ['a value where only types may come', { 'src/a/1.ts': value('../c/3.ts') }, ['src/a/1.ts may not import src/c/3.ts']],
  [
    'discord.js, even loaded late',
    { 'src/c/1.ts': "await import('@discordjs/builders')" },
    ['src/c/1.ts may not import discord.js'],
  ],
  ['an unlisted folder', { 'src/d/1.ts': '' }, ['src/d is not in the table of imports']],
  [
    'a circle of types',
    { 'src/c/1.ts': type('./2.ts'), 'src/c/2.ts': type('./1.ts') },
    ['Import circle: src/c/1.ts → src/c/2.ts → src/c/1.ts'],
  ],
  [
    'a circle of folders',
    { 'src/a/1.ts': value('../b/2.ts'), 'src/b/3.ts': value('../a/4.ts') },
    ['Import circle: src/a → src/b → src/a'],
  ],
])('the check of imports, on %s', ([, sources, faults]) => {
  expect(importFaults(TABLE, new Map(Object.entries(sources)))).toEqual(faults);
});
