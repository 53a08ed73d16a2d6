import { expect, test } from 'vitest';
import { recordedLog } from './support.ts';

test('an error is logged by its kind and place, never by what it says or holds', () => {
  const { lines, log } = recordedLog();
  const error = Object.assign(new TypeError('my diary\n    at my secret place'), { code: 50035, url: '/secret-token' });
  log.error({ error }, 'failed');
  log.error({ error: 'a thrown secret' }, 'failed');

  expect(lines[0]).toMatchObject({ level: 'error', msg: 'failed', error: { name: 'TypeError', code: '50035' } });
  expect(JSON.stringify(lines)).toContain('log.test.ts');
  expect(JSON.stringify(lines)).not.toMatch(/diary|secret/);
});
