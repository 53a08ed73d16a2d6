import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withoutMarkdown } from '../../playground/discord/index.ts';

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
