// Tests start hundreds of processes, bots and file readers, which under tsx would spend most of their life loading.
// So each run bundles the sources as they are, once. The browser tests and the package check run the real build.

import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type Plugin } from 'esbuild';
import type { TestProject } from 'vitest/node';

const ROOT = join(import.meta.dirname, '..', '..');
const PROGRAMS = ['bin/besace.ts', 'src/**/child.ts', 'test/files/misbehaving-child.ts'];
/** They find files of their own as they run. */
const UNBUNDLED = ['better-sqlite3', '@napi-rs/canvas', 'jsonc-parser'];
// For the CommonJS packages in the bundle.
const REQUIRE = `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`;

/** A module finds the programs that it starts from its own address, so it is given the one that it has in the bundle. */
function relocated(code: string, path: string) {
  const source = relative(ROOT, path);
  if (!/^(?:bin|src)\b/.test(source) || !code.includes('import.meta.url')) return undefined;
  const { href } = pathToFileURL(join(process.env.BESACE_TEST_BUNDLE!, source.replace(/\.ts$/, '.js')));
  return code.replaceAll('import.meta.url', JSON.stringify(href));
}

/** For the sources that vitest loads itself. */
export const startingBundledPrograms = { name: 'bundled-programs', enforce: 'pre', transform: relocated } as const;

const relocating: Plugin = {
  name: 'relocating',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const contents = relocated(readFileSync(path, 'utf8'), path);
      return contents === undefined ? undefined : { contents, loader: 'ts' };
    }),
};

async function bundle(outdir: string) {
  await build({
    absWorkingDir: ROOT,
    entryPoints: PROGRAMS,
    outbase: '.',
    outdir,
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: UNBUNDLED,
    banner: { js: REQUIRE },
    plugins: [relocating],
    logLevel: 'error',
  });
}

export default async function setup(project: TestProject) {
  const folder = (process.env.BESACE_TEST_BUNDLE = mkdtempSync(join(tmpdir(), 'besace-bundle-')));
  copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  await bundle(folder);
  project.onTestsRerun(() => bundle(folder));
  return () => rmSync(folder, { recursive: true });
}
