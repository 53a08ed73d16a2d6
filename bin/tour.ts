// The messages that `besace doctor --channel` tries. The real bot runs on the loopback Discord with a throwaway
// database, pretend members use it, and what it draws is kept. The tour shows each kind of component, picture and
// file rather than each command, so a new command needs no line here.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ComponentType, type APIContainerComponent } from 'discord.js';
import { combine, createDependencies } from '../commands/feature.ts';
import { createFeatures } from '../commands/index.ts';
import { quizTexts } from '../commands/quiz/texts.ts';
import { studyTexts } from '../commands/study/texts.ts';
import { tournamentTexts } from '../commands/tournaments/texts.ts';
import { warTexts } from '../commands/war/texts.ts';
import {
  createActor,
  createUser,
  findRunnable,
  flatten,
  LoopbackDiscord,
  runCommand,
  textsOf,
  useComponent,
  type Actor,
  type Gesture,
  type Message,
  type OptionValues,
} from '../playground/discord/index.ts';
import { Bot } from '../src/core/bot.ts';
import { readConfig, type Config } from '../src/core/config.ts';
import { errorMessageOf } from '../src/core/errors.ts';
import type { Language } from '../src/core/i18n/language.ts';
import { createLogger } from '../src/core/log.ts';
import { MINUTE_MS } from '../src/core/time.ts';
import { openDatabase } from '../src/operations/database.ts';
import { fault, type Finding, type Sample } from '../src/operations/doctor.ts';

const WORDS = { chat: 'cat', chien: 'dog', cheval: 'horse', souris: 'mouse' };
const ADVICE = 'Install the bot again and, if this comes back, report it as a bug.';

interface Guide {
  readonly discord: LoopbackDiscord;
  readonly run: (member: Actor, command: string, options?: OptionValues) => Promise<Message>;
  readonly press: (member: Actor, message: Message, label: string) => Promise<Message>;
  /** Moves the bot's clock on, and lets its jobs catch up. */
  readonly wait: (milliseconds: number) => Promise<void>;
  /** Adds the message to the samples as it is now, under the name that the host reads if Discord refuses it. */
  readonly keep: (name: string, message: Message) => Message;
}

async function visit({ discord, run, press, wait, keep }: Guide, language: Language): Promise<void> {
  const place = { guildId: discord.guilds[0] ?? null, manager: true, locale: language === 'en' ? 'en-US' : 'fr' };
  const member = (name: string): Actor => createActor(createUser(name), place);
  const [alice, bruno, chloe] = [member('Alice'), member('Bruno'), member('Chloé')];

  // The first sample has no file, so that a missing Send Messages permission is not mistaken for Attach Files.
  keep('help', await run(alice, 'aide'));
  await run(alice, 'dico ouvrir', { nom: 'Animaux' });
  const fichier = discord.upload('animaux.json', JSON.stringify(WORDS));
  keep('import', await run(alice, 'dico importer', { fichier }));
  keep('word', await run(alice, 'dico voir', { cle: 'chat' }));
  keep('list of words', await run(alice, 'dico liste'));
  keep('dictionary', await run(alice, 'dico etat'));
  const flashcard = await run(alice, 'dico reviser', { mode: 'cartes' });
  keep('flashcard', await press(alice, flashcard, studyTexts[language].reveal));
  await press(alice, flashcard, studyTexts[language].grades.good);
  keep('progress', await run(alice, 'dico progres'));
  keep('export', await run(alice, 'dico exporter', { format: 'csv' }));
  keep('ready-made lists', await run(alice, 'listes'));

  keep('shop', await run(alice, 'shop', { objet: '1' }));
  keep('bag', await run(alice, 'sac'));
  keep('confirmation', await run(alice, 'donnees supprimer'));

  const duel = keep('challenge', await run(alice, 'bataille', { adversaire: bruno.user, mode: 'duel' }));
  keep('duel', await press(bruno, duel, warTexts[language].answers.accept));
  const game = await run(alice, 'bataille', { adversaire: discord.bot });
  keep('classic game', await press(alice, game, warTexts[language].play));
  keep('end of a game', await press(alice, game, warTexts[language].playAll));

  const quiz = keep('quiz lobby', await run(alice, 'quiz', { dico: 'Animaux', questions: 1, mode: 'choix' }));
  keep('quiz question', await press(alice, quiz, quizTexts[language].start));
  // There is a podium only if someone scores.
  const asked = textsOf(quiz).join('\n');
  const [, answer = ''] = Object.entries(WORDS).find(([word]) => asked.includes(word)) ?? [];
  await press(bruno, quiz, answer);
  await wait(MINUTE_MS);
  keep('quiz answer', quiz);
  await wait(MINUTE_MS);
  keep('quiz podium', quiz);

  const tournament = await run(alice, 'tournoi');
  for (const player of [alice, bruno, chloe]) await press(player, tournament, tournamentTexts[language].enter);
  keep('tournament lobby', tournament);
  keep('tournament bracket', await press(alice, tournament, tournamentTexts[language].start));

  keep('ranking', await run(alice, 'classement', { par: 'or' }));
  keep('settings', await run(alice, 'gestion reglages'));
}

/** The loopback Discord has already checked what the container holds. */
function isContainer(part: { type: number } | undefined): part is APIContainerComponent {
  return part?.type === ComponentType.Container;
}

/** Gives what was drawn, even if the tour was cut short. It leaves nothing running and nothing on disk. */
export async function takeTour(host: Config, signal: AbortSignal): Promise<{ samples: Sample[]; faults: Finding[] }> {
  const samples: Sample[] = [];
  const faults: Finding[] = [];
  const language = host.BOT_LANGUAGE ?? 'fr';
  const errors: string[] = [];
  const log = createLogger('error', { write: (line) => errors.push(line.trim()) });
  let now = Date.now();
  const cleanUp: (() => Promise<unknown>)[] = [];
  try {
    const folder = await mkdtemp(join(tmpdir(), 'besace-tour-'));
    cleanUp.push(() => rm(folder, { recursive: true, force: true }));
    const discord = await LoopbackDiscord.start();
    cleanUp.push(() => discord.close());
    // The bot and the loopback share one clock. A Date header, in whole seconds, would only shorten the deadlines.
    discord.sendsDate = false;
    // Of the host's settings, only those that show in a message are passed on: never their token or their database.
    const config = readConfig({
      BOT_LANGUAGE: language,
      TIME_ZONE: host.TIME_ZONE,
      CONTACT: host.CONTACT,
      PRIVACY_POLICY_URL: host.PRIVACY_POLICY_URL,
      DISCORD_API_URL: discord.apiUrl,
      DATABASE_URL: join(folder, 'tour.db'),
      DOUBLE_TAP_MS: '0',
    });
    const store = await openDatabase(config, log);
    cleanUp.push(() => store.close());
    const dependencies = createDependencies(config, log);
    const features = combine(createFeatures(dependencies), dependencies);
    const bot = new Bot({ config, token: discord.token, store, log, clock: () => now }, features);
    cleanUp.push(() => bot.stop());
    await bot.start();

    async function send(gesture: Gesture, name: string): Promise<Message> {
      signal.throwIfAborted();
      const exchange = discord.send(gesture);
      const isAnswered = await exchange.answered();
      await bot.idle();
      if (!isAnswered || !exchange.message) throw new Error(`no answer to ${name}`);
      return exchange.message;
    }

    const guide: Guide = {
      discord,
      run(member, command, options) {
        const runnable = findRunnable(discord.commands, member, command);
        if (!runnable) throw new Error(`no command /${command}`);
        return send(runCommand(member, runnable, options), `/${command}`);
      },
      press(member, message, label) {
        const button = flatten(message.components).find((part) => part.type === 2 && part.label?.startsWith(label));
        if (button?.type !== 2 || !button.custom_id) throw new Error(`no button "${label}"`);
        return send(useComponent(member, message, button.custom_id), `"${label}"`);
      },
      wait(milliseconds) {
        now += milliseconds;
        return bot.runJobs(({ everyMs }) => everyMs <= 1000);
      },
      keep(name, message) {
        const [container] = structuredClone(message.components);
        if (!isContainer(container)) throw new Error(`"${name}" is empty`);
        const files = message.attachments.map(({ id, filename }) => ({
          name: filename,
          bytes: Buffer.from(discord.chat.files.get(id) ?? []),
        }));
        // When a picture fails, the bot sends the message without it, so the failure only shows in the log.
        const [logged] = errors.splice(0);
        if (logged) faults.push(fault('channel', `"${name}" cannot be drawn on this machine. ${ADVICE}\n${logged}`));
        else samples.push({ name, view: { container, files } });
        return message;
      },
    };
    await visit(guide, language);
  } catch (error) {
    const cause = `The samples could not all be drawn (${errorMessageOf(error)}). Check that ${tmpdir()} is writable. ${ADVICE}`;
    faults.push(fault('channel', [cause, ...errors].join('\n')));
  } finally {
    for (const step of cleanUp.toReversed()) await step();
  }
  if (signal.aborted) return { samples: [], faults: [fault('channel', 'Stopped before any sample was posted.')] };
  return { samples, faults };
}
