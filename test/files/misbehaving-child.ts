// A child process for child-process.test.ts. It fails in the way that the name of the file says.

import { writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { serveReading } from '../../src/files/child-process.ts';

serveReading(async (filename, _, idFile: string, scratchFile) => {
  writeFileSync(scratchFile, '');
  if (idFile) writeFileSync(idFile, `${process.pid} ${scratchFile}`);
  const kept: unknown[] = [];
  if (filename === 'throw') throw new Error('A bug');
  if (filename === 'unloadable') await import(`${idFile}./being-replaced.js`);
  if (filename === 'stack')
    (function deeper(): number {
      return deeper() + 1;
    })();
  if (filename === 'spin') for (;;);
  if (filename === 'heap') for (let count = 0; count < 40; count++) kept.push(Array.from({ length: 1e6 }, () => 0.5));
  if (filename === 'buffers') for (let count = 0; count < 300; count++) kept.push(Buffer.alloc(2 ** 20, 1));
  return { env: process.env, priority: getPriority(), kept: kept.length, scratchFile };
});
