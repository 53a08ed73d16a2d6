// Runs every test but the browser's and those that need PostgreSQL.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type TestProjectConfiguration, type ViteUserConfig } from 'vitest/config';
import { startingBundledPrograms } from './test/support/bundle.ts';

const ALL = readdirSync(join(import.meta.dirname, 'test'), { recursive: true, encoding: 'utf8' })
  .map((path) => `test/${path.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts'));

const mocksModules = (path: string): boolean =>
  readFileSync(join(import.meta.dirname, path), 'utf8').includes('vi.mock(');

/** Loading the bot takes longer than most files' tests, so files share a process unless they mock a module. */
export function suite(isChosen: (path: string) => boolean, ...setups: string[]): ViteUserConfig {
  const project = (name: string, isolate: boolean): TestProjectConfiguration => ({
    plugins: [startingBundledPrograms],
    test: {
      name,
      isolate,
      include: ALL.filter((path) => isChosen(path) && mocksModules(path) === isolate),
      setupFiles: ['test/support/seed.ts'],
      restoreMocks: true,
      unstubEnvs: true,
      testTimeout: 60_000,
      hookTimeout: 60_000,
      expect: { poll: { timeout: 30_000 } },
    },
  });
  return defineConfig({
    test: {
      globalSetup: ['test/support/bundle.ts', ...setups],
      // By default one core is left idle, which on two doubles the time: these tests often wait.
      maxWorkers: '100%',
      projects: [project('shared', false), project('isolated', true)],
    },
  });
}

export default suite((path) => !/^test\/(?:browser|postgres)\//.test(path));
