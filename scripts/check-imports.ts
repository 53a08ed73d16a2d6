import { readdirSync, readFileSync } from 'node:fs';
import { importFaults } from './import-rules.ts';
import { IMPORT_TABLE } from './import-table.ts';

const UNCHECKED = new Set(['node_modules', 'dist', 'data', 'test']);

const paths = readdirSync('.', { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && !UNCHECKED.has(entry.name))
  .flatMap(({ name }) => readdirSync(name, { recursive: true, encoding: 'utf8' }).map((path) => `${name}/${path}`))
  .filter((path) => path.endsWith('.ts'))
  .map((path) => path.replaceAll('\\', '/'));

const faults = importFaults(IMPORT_TABLE, new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])));
console.log(
  faults.join('\n') || `The imports of ${paths.length} files follow scripts/import-table.ts, with no circle.`,
);
process.exitCode = faults.length > 0 ? 1 : 0;
