// Checks that imports lean one way, as docs/architecture.md describes. The linter finds circles between files.

import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Each may import only those before it. A folder of src that is not listed is a new domain, and may import them all. */
const LAYERS = [
  'src/core',
  'src/pictures',
  'src/files',
  'src/migrations',
  'src/operations',
  'src/privacy',
  'src/settings',
  'src/character',
  'src/rewards',
  'src/war',
  'src/tournaments',
  'src/dictionary',
  'src/lists',
  'src/study',
  'src/quiz',
  'src',
  'commands',
  'bin',
];
/** What speaks to Discord or to members. A domain knows neither. */
const FACE = /^(?:discord\.js|@discordjs\/|src\/core\/(?:discord|i18n)\/)/;

const layerOf = (path: string): number => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

export function mayImport(file: string, imported: string): boolean {
  if (file.startsWith('playground/')) return layerOf(imported) < 0;
  if (imported.startsWith('playground/')) return file.startsWith('bin/');
  if (FACE.test(imported) && /^src\/(?!core\/|operations\/)/.test(file)) return false;
  return layerOf(imported) <= layerOf(file);
}

function importsOf(file: string): string[] {
  return [...readFileSync(file, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g)].map(([, name = '']) =>
    name.startsWith('.') ? posix.join(posix.dirname(file), name) : name,
  );
}

if (process.argv[1] === import.meta.filename) {
  const faults = ['src', 'commands', 'bin', 'playground']
    .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((path) => `${top}/${path}`))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.replaceAll('\\', '/'))
    .flatMap((file) =>
      importsOf(file).flatMap((name) => (mayImport(file, name) ? [] : `${file} may not import ${name}`)),
    );
  console.log(faults.join('\n') || 'Imports lean one way.');
  process.exitCode = faults.length > 0 ? 1 : 0;
}
