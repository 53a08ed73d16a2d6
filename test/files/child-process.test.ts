// The child process that reads large files: its limits, its failures, and its end when the bot is killed.

import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { getPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readEntriesFile } from '../../src/dictionary/files/read.ts';
import { readInChild, scratchPath } from '../../src/files/child-process.ts';
import { read, rows, workbook } from './support.ts';

const ask = (filename: string, timeLimitMs?: number) =>
  readInChild<string, { scratchFile: string }>({
    program: 'misbehaving-child',
    filename,
    bytes: Buffer.alloc(2 ** 20),
    options: '',
    timeLimitMs,
  });

test('a reading removes the scratch file that a killed one left, and no other', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'besace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubEnv('TMPDIR', folder);
  const files = [scratchPath(), join(folder, 'besace-notes'), scratchPath()];
  for (const file of files) writeFileSync(file, '');
  for (const file of files.slice(0, 2)) utimesSync(file, 0, 0);
  await readEntriesFile('a.csv', Buffer.from('chat;cat\n'.repeat(5000)));
  await expect.poll(() => files.map((file) => existsSync(file))).toEqual([false, true, true]);
});

test('gives every entry in order, ready to store', async () => {
  const lines = Array.from({ length: 1250 }, (_, at) => `L’Été ${at};Cœur`);
  expect(await readEntriesFile('a.csv', Buffer.from(lines.join('\n')))).toMatchObject({
    entries: lines.map((_, at) => ({
      key: `L’Été ${at}`,
      value: 'Cœur',
      identity: `l'été ${at}`,
      foldedKey: `l'ete ${at}`,
      foldedValue: 'coeur',
    })),
  });
});

test('refuses the file whose reader fails, and reads the next with no secret and at low priority', async () => {
  vi.stubEnv('DISCORD_TOKEN', 'very-secret');
  const answers = await Promise.all([
    ask('throw'),
    ask('stack'),
    ask('heap'),
    ask('buffers'),
    ask('spin', 500),
    ask('fine'),
  ]);
  expect(answers).toMatchObject([
    ...['readerBroken', 'readerDied', 'readerDied', 'readerDied', 'tooSlow'].map((cause) => ({
      kind: 'refused',
      cause,
    })),
    { result: { priority: Math.min(getPriority() + 10, 19) } },
  ]);
  expect(JSON.stringify(answers)).not.toContain('very-secret');
  expect(answers.some((answer) => answer.kind === 'answered' && existsSync(answer.result.scratchFile))).toBe(false);
});

test('a reader that cannot start, or cannot load a part of itself, is not taken for a heavy file', async () => {
  const missing = readInChild({ program: 'being-replaced', filename: 'a.csv', bytes: Buffer.alloc(1), options: '' });
  expect(await Promise.all([missing, ask('unloadable')])).toEqual(
    Array(2).fill({ kind: 'refused', cause: 'readerBroken' }),
  );
});

test.runIf(existsSync('/proc'))('ends a busy reader when the bot is killed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'besace-'));
  const idFile = join(folder, 'id');
  // From the sources, as `tsx bin/besace.ts` would run it.
  const code = `import { readInChild } from './src/files/child-process.ts';
    await readInChild({ program: '../test/files/misbehaving-child', filename: 'spin', bytes: Buffer.alloc(1), options: '${idFile}' });`;
  const bot = spawn(process.execPath, ['--import', 'tsx', '--input-type=module'], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  bot.stdin.end(code);
  const told = () => readFileSync(idFile, 'utf8').split(' ');
  const stat = () => `/proc/${told()[0]}/stat`;
  const isRunning = () => existsSync(stat()) && !readFileSync(stat(), 'utf8').includes(') Z ');
  await vi.waitFor(() => expect(isRunning()).toBe(true), 30_000).finally(() => bot.kill('SIGKILL'));
  await vi.waitFor(() => expect(isRunning()).toBe(false), 10_000);
  expect(existsSync(told()[1]!)).toBe(false);
});

/** Rows that all point at one text. */
function sharing(text: string, count: number) {
  const lines = Array.from({ length: count }, (_, at) => [`m${1000 + at}`, '<c t="s"><v>0</v></c>']);
  return workbook({ Mots: rows(...lines) }, { texts: `<si><t>${text}</t></si>` });
}

test('counts a shared text each time against the budget of an import', async () => {
  expect((await read(sharing('x'.repeat(1995), 5000))).entries).toHaveLength(5000);
  for (const file of [sharing('x'.repeat(1995), 5001), sharing(`e${'\u0301\u0323'.repeat(4000)}`, 4800)]) {
    expect(await readEntriesFile('a.xlsx', file)).toEqual({ kind: 'refused', cause: 'tooMuchText' });
  }
});
