// Tests start hundreds of processes, bots and file readers, which under tsx would spend most of their life loading.
// So each run builds the sources as they are, once, in a folder of its own.

import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TestProject } from 'vitest/node';
import { buildBesace } from '../../scripts/build.ts';

const ROOT = join(import.meta.dirname, '..', '..');

/** Has the sources that vitest loads start the built file readers. They find those from their own address. */
export const startingBundledPrograms = {
  name: 'bundled-programs',
  enforce: 'pre',
  transform(code: string, path: string) {
    if (!path.endsWith('src/files/child-process.ts')) return undefined;
    const { href } = pathToFileURL(join(process.env.BESACE_TEST_BUNDLE!, 'dist', 'bin', 'besace.js'));
    return code.replaceAll('import.meta.url', JSON.stringify(href));
  },
} as const;

export default async function setup(project: TestProject) {
  const folder = (process.env.BESACE_TEST_BUNDLE = mkdtempSync(join(tmpdir(), 'besace-bundle-')));
  copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  async function bundle() {
    const metafile = await buildBesace(join(folder, 'dist'), ['test/files/misbehaving-child.ts']);
    writeFileSync(join(folder, 'metafile.json'), JSON.stringify(metafile));
  }
  await bundle();
  project.onTestsRerun(bundle);
  return () => rmSync(folder, { recursive: true });
}
