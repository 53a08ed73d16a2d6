import { expect, test } from 'vitest';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { openRelease } from './open.ts';

const labelsOf = ({ components }: Message) =>
  flatten(components).flatMap((part) => (part.type === 2 ? part.label : []));

// A start redraws a table anyway if it extends its deadline, which would hide what the migration does.
const FAR_DEADLINES = 'update game_tables set deadline = deadline + 86400000';
const PAUSED = 'update quizzes set paused = 1';

test.each(['0.1.0', '0.2.0'])('the upgrade from %s redraws the games under way, and no other', async (version) => {
  const { record, shown } = await openRelease(version, FAR_DEADLINES);
  expect(labelsOf(shown('classic'))).toEqual(['Abandonner', 'Jouer', '×10', expect.stringContaining('bout')]);
  expect(labelsOf(shown('duel'))).not.toContain('·');
  expect(labelsOf(shown('duel'))).toContain('Abandonner');
  expect(shown('finished').edited_timestamp).toBe(record.messages.finished.edited_timestamp);
});

test('the upgrade redraws a quiz, even a paused one', async () => {
  const { shown } = await openRelease('0.2.0', PAUSED);
  const labels = labelsOf(shown('quiz'));
  expect([labels[0], ...labels.slice(-2)]).toEqual(['Arrêter', 'Reprendre', 'Passer']);
});
