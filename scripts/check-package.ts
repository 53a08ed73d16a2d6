// Installs the package outside the checkout, as a user would, and runs what was installed.
// It packs a tarball, unless it is given something else to install, such as git+file:///path/to/besace.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { LoopbackDiscord } from '../playground/discord/index.ts';
import { SHORT_TEXT_BYTES } from '../src/dictionary/limits.ts';
import { buttons, firstCard, Member, offers, read } from '../test/support/member.ts';
import { BesaceProcess, killProcesses, runBesace, startBotProcess } from '../test/support/process.ts';

const manifest = z
  .object({ name: z.string(), version: z.string() })
  .parse(JSON.parse(readFileSync('package.json', 'utf8')));
const scratch = mkdtempSync(join(tmpdir(), 'besace-package-'));
const command = [join(scratch, 'node_modules', '.bin', 'besace')];
const cwd = join(scratch, 'elsewhere');

function npm(folder: string, ...words: string[]): void {
  execFileSync('npm', [...words, '--loglevel=warn'], { cwd: folder, stdio: 'inherit' });
}

function pack(): string {
  npm('.', 'pack', '--pack-destination', scratch);
  return join(scratch, `${manifest.name}-${manifest.version}.tgz`);
}

async function describesItself(): Promise<void> {
  assert.equal((await runBesace({ command, cwd, args: ['--version'] })).output, `${manifest.version}\n`);
  assert.match((await runBesace({ command, cwd, args: ['--help'] })).output, /^Usage: besace/);
}

async function runsThePlayground(): Promise<void> {
  const playground = new BesaceProcess({ command, cwd, env: { PORT: '0' } });
  const [url] = await playground.printed(/http:\/\/127\.0\.0\.1:\d+(?= )/);
  const page = await (await fetch(url)).text();
  const parts = page.match(/(?<=(?:src|href)=")[^"]+\.(?:js|css|svg)/g) ?? [];
  assert.ok(parts.length > 0, `The page loads nothing:\n${page}`);
  for (const part of parts) assert.equal((await fetch(new URL(part, url))).status, 200, part);
  assert.equal(await playground.stop(), 0);
  assert.ok(existsSync(join(cwd, 'data', 'playground', 'playground.db')));
}

/** On a starter list, from its lobby to its results. */
async function holdsAQuiz(host: Member): Promise<void> {
  const { message } = await host.run('quiz', { dico: 'Verbes irréguliers anglais', questions: 1 });
  await host.press(message, 'Lancer');
  const choice = buttons(message).find(({ custom_id }) => custom_id?.startsWith('quiz-choose'));
  assert.match((await host.click(message, choice?.custom_id ?? '')).text, /enregistrée/);
  await host.press(message, 'Arrêter');
  assert.match(String((await host.press(message, 'Résultats')).files[0]?.bytes), /Points[^]*Alice/);
}

/** A file this long is read by a program of its own. */
async function importsAndRevises(discord: LoopbackDiscord, learner: Member): Promise<void> {
  const fichier = discord.upload('mots.csv', 'mer;sea'.padEnd(SHORT_TEXT_BYTES + 1, '\n'));
  assert.match((await learner.run('dico importer', { fichier })).text, /1 mot ajouté/);
  const { message } = await learner.run('dico reviser', { mode: 'ecrit' });
  assert.match((await learner.submit(await learner.press(message, 'Répondre'), { reponse: 'sea' })).text, /Juste/);
}

async function playsADuel(discord: LoopbackDiscord, player: Member): Promise<void> {
  const { message, files } = await player.run('bataille', { adversaire: discord.bot, mode: 'duel' });
  assert.ok(files.length > 0, 'A duel has no picture.');
  while (!offers(message, 'Revanche')) await player.click(message, firstCard(message));
  assert.match(read(message), /gagne le duel|Match nul/);
}

async function runsTheBot(discord: LoopbackDiscord): Promise<void> {
  const bot = await startBotProcess(discord, '', { command, cwd, env: { BACKUPS_KEPT: '' } });
  const alice = new Member(discord, 'Alice');
  await importsAndRevises(discord, alice);
  await alice.submit(await alice.runOnMessage('Ajouter au dico', '**cat**'), { cle: 'chat' });
  assert.equal((await alice.run('dico voir', { cle: 'chat' })).text, 'chat\ncat');
  await playsADuel(discord, alice);
  await holdsAQuiz(alice);
  await bot.printed(/backup made/);
  assert.equal(await bot.stop(), 0);
  assert.deepEqual(discord.refusals, []);
  assert.ok(existsSync(join(cwd, 'data', 'besace.db')));
}

const discord = await LoopbackDiscord.start();
try {
  mkdirSync(cwd);
  writeFileSync(join(scratch, 'package.json'), JSON.stringify({ allowScripts: { 'better-sqlite3': true } }));
  npm(scratch, 'install', process.argv[2] ?? pack());
  await describesItself();
  await runsThePlayground();
  await runsTheBot(discord);
  console.log(
    'Installed outside the checkout, the package runs the playground, an import, a revision, a duel and a quiz.',
  );
} finally {
  await killProcesses();
  await discord.close();
  rmSync(scratch, { recursive: true, force: true });
}
