// What holds for an upgrade from any release, including the redrawing of live messages.

import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { flatten, type Message } from '../../playground/discord/index.ts';
import { SETTING_NAMES } from '../../src/core/config.ts';
import { startWorld } from '../support/world.ts';
import { openRelease } from './open.ts';

describe.each(['0.1.0', '0.2.0', '0.3.0'])('%s', (version) => {
  test('every command, option, choice and setting is still there', async () => {
    const { world, record } = await openRelease(version);
    type Node = { name: string; type?: number; value?: unknown; options?: Node[]; choices?: Node[] };
    const pathsOf = (nodes: Node[], parent = ''): string[] =>
      nodes.flatMap(({ name, type, value, options = [], choices = [] }) => {
        const path = `${parent}/${JSON.stringify(value ?? [name, type])}`;
        return [path, ...pathsOf([...options, ...choices], path)];
      });
    expect(pathsOf(world.discord.commands)).toEqual(expect.arrayContaining(pathsOf(record.commands)));
    expect(SETTING_NAMES).toEqual(expect.arrayContaining(record.settings));
  });

  test.skipIf(process.env.BESACE_TEST_POSTGRES)(
    'once migrated, it has the schema of a new database, so no released migration was edited',
    async () => {
      const worlds = [(await openRelease(version)).world, await startWorld()];
      const [old, fresh] = await Promise.all(
        worlds.map(({ store }) => sql`select name, sql from sqlite_schema order by name`.execute(store.db)),
      );
      expect(old!.rows).toEqual(fresh!.rows);
    },
  );
});

// Live messages are redrawn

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
