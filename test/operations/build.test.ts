// The built bot: what it loads at start, and what its log says of a stack.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Metafile } from 'esbuild';
import { expect, test } from 'vitest';
import { scratchFile, startDiscord } from '../support/host.ts';
import { Member } from '../support/member.ts';
import { startBotProcess } from '../support/process.ts';

const inBuild = (path: string) => readFileSync(join(process.env.BESACE_TEST_BUNDLE!, path), 'utf8');

/** The sources and packages that loading these files brings with it. */
function loadedWith(...entryPoints: string[]) {
  const { outputs }: Metafile = JSON.parse(inBuild('metafile.json'));
  const files = new Set(Object.keys(outputs).filter((file) => entryPoints.includes(outputs[file]!.entryPoint ?? '')));
  const loaded: string[] = [];
  for (const file of files) {
    const { inputs, imports } = outputs[file]!;
    loaded.push(...Object.keys(inputs));
    for (const { path, kind, external } of imports) {
      if (external) loaded.push(path);
      else if (kind === 'import-statement') files.add(path);
    }
  }
  return loaded.join('\n');
}

test.for([
  ['@napi-rs/canvas', 'src/pictures/canvas.ts'],
  ['prom-client', 'src/operations/metrics.ts'],
  ['node_modules/pg/', 'src/core/db/postgres.ts'],
  ['csv-parse', 'src/dictionary/files/parse.ts'],
  ['htmlparser2', 'src/dictionary/files/parse.ts'],
  ['@e965/xlsx', 'src/files/workbook.ts'],
  ['numfmt', 'src/files/workbook.ts'],
  ['yauzl', 'node_modules/yauzl/index.js'],
] as const)('%s is loaded only when it is needed', ([name, needing]) => {
  const atStart = loadedWith('bin/besace.ts', 'bin/serve.ts');
  expect(atStart).toContain('commands/dictionary/import.ts');
  expect([atStart.includes(name), loadedWith(needing).includes(name)]).toEqual([false, true]);
});

test('the licences of the bundled packages come with the build', () => {
  expect(inBuild('dist/LICENSES.txt')).toMatch(/^== kysely\n\n[^]{0,200}Permission is hereby granted/m);
});

test('a stack in the log names source files and their lines', async () => {
  const [discord, path] = [await startDiscord(), scratchFile()];
  const bot = await startBotProcess(discord, path);
  const alice = new Member(discord, 'Alice');
  await alice.run('shop');
  new Database(path).exec(`update characters set bag = 'not JSON'`).close();
  // The second time, the places are remembered.
  await alice.run('sac');
  await alice.run('sac');
  await bot.stop();

  const source = readFileSync(join(import.meta.dirname, '../../src/character/store.ts'), 'utf8');
  const line = 1 + source.split('\n').findIndex((text) => text.includes('JSON.parse(row.bag)'));
  const failures = bot.logs.filter(({ msg }) => msg === 'interaction failed').map((each) => JSON.stringify(each));
  expect(failures).toEqual(
    [1, 2].map(() => expect.stringMatching(`characterOf \\(\\S*src/character/store.ts:${line}\\)`)),
  );
  expect(failures.join()).not.toContain('dist/bin');
});
