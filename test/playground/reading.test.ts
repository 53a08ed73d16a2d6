import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withoutMarkdown } from '../../playground/discord/index.ts';
import { readLine, translateLine } from '../../playground/page/line.ts';
import type { Parameter } from '../../playground/site/wire.ts';

const ID = '123456789012345678';

describe('markdown', () => {
  test.each([
    ['# a\n## b\n-# c\nd', 'a\nb\nc\nd'],
    ['# # a', '# a'],
    ['> a\n-# b', 'a\nb'],
    ['a\n\n### b', 'a\n\nb'],
    ['a # b -# c - d', 'a # b -# c - d'],
    ['- a\n\\- b', '• a\n- b'],
    ['**a** __b__ ||c|| `*d*` \\*e\\* [f](https://site.invalid)', 'a b c *d* *e* f'],
    [`</dico voir:${ID}> </:${ID}> <@${ID}> <t:1:R>`, `/dico voir </:${ID}> <@${ID}> <t:1:R>`],
  ])('%j reads %j', (source, read) => {
    expect(withoutMarkdown(source)).toBe(read);
  });

  test('any mixture of marks can be read', () => {
    const marks = [
      '*',
      '**',
      '_',
      '~~',
      '||',
      '`',
      '```',
      '\n',
      '> ',
      '>>> ',
      '# ',
      '-# ',
      '- ',
      '\\',
      '[',
      '](',
      ')',
      '<',
      '>',
    ];
    const tags = [
      '</',
      `:${ID}>`,
      `<@${ID}>`,
      `<#${ID}>`,
      `<@&${ID}>`,
      `<${ID}:guide>`,
      '<:ab',
      '<t:1>',
      '@here',
      'http://a.b',
      'a',
      ' ',
      '🗡️',
    ];
    const source = fc.string({ unit: fc.constantFrom(...marks, ...tags), maxLength: 30, size: 'max' });
    fc.assert(
      fc.property(source, (text) => typeof withoutMarkdown(text) === 'string'),
      { numRuns: 2000 },
    );
  });
});

describe('a pasted line', () => {
  const parameter = (name: string, label: string, offers: Parameter['offers'] = []): Parameter => ({
    name,
    label,
    offers,
    description: '',
    kind: 'text',
    required: false,
    autocomplete: false,
    fileTypes: [],
  });
  const parameters = [
    parameter('cle', 'key'),
    parameter('valeur', 'value'),
    parameter('qui', 'who', [{ label: '@Chloé', value: ID }]),
  ];
  const commands = [{ name: 'dico ajouter', label: 'dict add', description: '', parameters }];

  test.each([
    ['/dico ajouter cle:chat valeur:cat', '/dict add key:chat value:cat'],
    ['/Dict  add  value: a b  Clé: c ', '/dict add value:a b key:c'],
    ['/dict add key:12:30 value:see key:x, note: y', '/dict add key:12:30 value:see key:x, note: y'],
    ['/dict add le chat value:a\nb', '/dict add key:le chat value:a\nb'],
    ['/dict add qui:chloe', '/dict add who:@Chloé'],
    ['/dict', undefined],
    ['/dict addition', undefined],
  ])('%j is %j', (text, meaning) => {
    const line = readLine(text, commands);
    expect(line && translateLine(line)).toBe(meaning);
  });

  test('an option named a second time is part of a value', () => {
    expect(readLine('/dict add key:a value:see key:x', commands)?.given.map(({ text }) => text)).toEqual([
      'a',
      'see key:x',
    ]);
  });
});
