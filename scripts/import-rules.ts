import { posix } from 'node:path';
import type { ImportTable } from './import-table.ts';

interface Import {
  readonly from: string;
  /** A path from the project's root, or `discord.js`. */
  readonly to: string;
  readonly typesOnly: boolean;
}

const IMPORT = /^(?:import|export) (type )?[^;']*?from '([^']+)'|^import '([^']+)'|\bimport\('([^']+)'\)/gm;

function importsOf(from: string, source: string): Import[] {
  return [...source.matchAll(IMPORT)].flatMap(([, type, named, bare, dynamic]) => {
    const specifier = named ?? bare ?? dynamic ?? '';
    const typesOnly = type !== undefined;
    if (/^(?:discord\.js|@discordjs\/)/.test(specifier)) return { from, to: 'discord.js', typesOnly };
    return specifier.startsWith('.') ? { from, to: posix.join(posix.dirname(from), specifier), typesOnly } : [];
  });
}

function folderOf(path: string): string {
  return path.split('/', path.startsWith('src/') ? 2 : 1).join('/');
}

function allows(rule: string, { to, typesOnly }: Import): boolean {
  const parts = rule.replace(/^type /, '').split('/');
  return (typesOnly || !rule.startsWith('type ')) && parts.every((part, index) => part === to.split('/')[index]);
}

/** The two files or folders, side by side in one folder, that an import leads from and to. */
function siblingsOf({ from, to }: Import): [string, string] {
  const [source, target] = [from.split('/'), to.split('/')];
  const depth = source.findIndex((part, index) => part !== target[index]) + 1;
  return [source.slice(0, depth).join('/'), target.slice(0, depth).join('/')];
}

function circlesIn(imports: readonly Import[]): string[] {
  const edges = new Map<string, Set<string>>();
  for (const [from, to] of imports.map(siblingsOf)) edges.set(from, (edges.get(from) ?? new Set<string>()).add(to));
  const circles: string[] = [];
  const visited = new Set<string>();
  function visit(node: string, trail: readonly string[]): void {
    if (trail.includes(node)) circles.push(`Import circle: ${[...trail.slice(trail.indexOf(node)), node].join(' → ')}`);
    if (visited.has(node)) return;
    visited.add(node);
    for (const next of edges.get(node) ?? []) visit(next, [...trail, node]);
  }
  for (const node of edges.keys()) visit(node, []);
  return circles;
}

/** Every import that the table does not allow, and every circle, types and folders included. */
export function importFaults(table: ImportTable, sources: ReadonlyMap<string, string>): string[] {
  const imports = [...sources].flatMap(([path, source]) => importsOf(path, source));
  const unlisted = new Set([...sources.keys()].map(folderOf).filter((folder) => !(folder in table)));
  const forbidden = imports.filter((each) => {
    const own = folderOf(each.from);
    return !unlisted.has(own) && ![own, ...(table[own] ?? [])].some((rule) => allows(rule, each));
  });
  return [
    ...[...unlisted].map((folder) => `${folder} is not in the table of imports`),
    ...forbidden.map(({ from, to }) => `${from} may not import ${to}`),
    ...circlesIn(imports),
  ];
}
