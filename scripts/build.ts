// `npm run build`: bundles the programs into dist/bin, and the playground's page into dist/playground/page.
// Loading a few large files in place of seven hundred takes a third off the start. Types are checked by `typecheck`.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';

const ROOT = join(import.meta.dirname, '..');
const PROGRAMS = ['bin/besace.ts', 'bin/read-entries.ts', 'bin/read-catalogue.ts'];
const UNBUNDLED = [
  // It finds its caches by the names of its classes, which a bundler may change.
  'discord.js',
  // discord.js loads it anyway, and both then share its connections.
  'undici',
  // They find files of their own as they run.
  'better-sqlite3',
  '@napi-rs/canvas',
  'jsonc-parser',
];
/** The CommonJS packages in the bundle call `require`, which a module lacks. */
const REQUIRE = `import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);`;

/** Uses the CommonJS copy of the builders that discord.js has loaded. An `import` would load a second one. */
const sharingBuilders: Plugin = {
  name: 'sharing-builders',
  setup(bundler) {
    bundler.onResolve({ filter: /^@discordjs\/builders$/ }, ({ path, kind }) =>
      kind === 'require-call' ? { external: true } : { path, namespace: 'required' },
    );
    bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
      contents: `module.exports = require('${path}');`,
    }));
  },
};

/** What the sources import with `import()` gets a file of its own, which loads only when it is needed. */
export async function buildBesace(folder: string, morePrograms: readonly string[] = []): Promise<Metafile> {
  rmSync(folder, { recursive: true, force: true });
  const common = { absWorkingDir: ROOT, bundle: true, format: 'esm', logLevel: 'error' } as const;
  const { metafile } = await build({
    ...common,
    entryPoints: [...PROGRAMS, ...morePrograms],
    entryNames: '[name]',
    outdir: join(folder, 'bin'),
    platform: 'node',
    target: 'node20',
    splitting: true,
    external: UNBUNDLED,
    banner: { js: REQUIRE },
    plugins: [sharingBuilders],
    // V8 keeps the code's text in memory. Names stay, and lines stay short, for the sake of stack traces.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 120,
    // The log reads these maps to name source files in a stack.
    sourcemap: true,
    sourcesContent: false,
    metafile: true,
  });
  const page = join(folder, 'playground', 'page');
  await build({ ...common, entryPoints: ['playground/page/main.ts'], outdir: page, target: 'es2023' });
  cpSync(join(ROOT, 'playground', 'page', 'static'), join(page, 'static'), { recursive: true });
  writeFileSync(join(folder, 'LICENSES.txt'), licencesOf(metafile));
  return metafile;
}

/** The bundle holds copies of other packages, whose licences must travel with it. */
function licencesOf({ inputs }: Metafile): string {
  const packages = Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(packages)].sort().map((folder) => {
    const licence = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name)) ?? 'package.json';
    return `== ${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(ROOT, folder, licence), 'utf8')}`;
  });
  return notices.join('\n');
}

if (process.argv[1] === import.meta.filename) await buildBesace(join(ROOT, 'dist'));
