// Runs the tests of the features, the core and the releases again on PostgreSQL, with those of test/postgres.

import { suite } from './vitest.config.ts';

/** The engine makes no difference to these folders, or they test SQLite itself. */
const SKIPPED_FOLDERS = /^test\/(?:browser|faults|files|operations|pictures|playground)\//;

// A file whose name ends in rules.test.ts tests pure code.
export default suite(
  (path) => !SKIPPED_FOLDERS.test(path) && !path.endsWith('rules.test.ts'),
  'test/postgres/setup.ts',
);
