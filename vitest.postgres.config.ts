import { defineConfig } from 'vitest/config';
import onSqlite from './vitest.config.ts';

export default defineConfig({
  test: {
    ...onSqlite.test,
    include: ['test/{postgres,journeys,services}/**/*.test.ts'],
    exclude: [],
    globalSetup: ['test/postgres/setup.ts'],
  },
});
