import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { SETTING_NAMES } from '../../src/core/config.ts';
import { startWorld } from '../support/world.ts';
import { openRelease } from './open.ts';

describe.each(['0.1.0', '0.2.0'])('%s', (version) => {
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
