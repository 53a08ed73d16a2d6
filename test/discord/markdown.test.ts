import { expect, test } from 'vitest';
import { escape } from '../../src/core/discord/markdown.ts';

test("a mark is escaped even when it is the text's only one", () => {
  for (const mark of '\\*_~|`[<') expect(escape(`a${mark}b`)).toBe(`a\\${mark}b`);
  for (const mark of '#>+-') expect(escape(`${mark} a`)).toBe(`\\${mark} a`);
  for (const mark of '.)') expect(escape(`1${mark} a`)).toBe(`1\\${mark} a`);
  expect(escape(':chat:')).toBe('\\:chat:');
  expect(escape('@here')).toBe('@\u200bhere');
});
