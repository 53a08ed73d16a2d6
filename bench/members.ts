// The simulated members: who they are, the words that they keep, and how they ask the bot for something.
// Every interaction goes through `ask`, which throws on a wrong, refused or missing answer.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Callback,
  completeOption,
  createActor,
  createUser,
  findRunnable,
  Flag,
  flatten,
  runCommand,
  submitModal,
  textsOf,
  useComponent,
  type Actor,
  type Exchange,
  type Gesture,
  type LoopbackDiscord,
  type Message,
  type OptionValues,
  type Runnable,
} from '../playground/discord/index.ts';

/** Everyone is in one server, which is the worst case for its ranking. Bystanders are in the other. */
export const SERVER = '209715200000000000';
export const OTHER_SERVER = '209715200004194304';
const WORDS_EACH = 20;

/** Longer than the last member of a class waits for their import. */
const PATIENCE_MS = 120_000;
const SYLLABLES =
  'ba ché di fo gue la mè nou pi ra son té vi cra bru plo an ri cœu mon tra lé vo sa gi pré du fen co ja ti me'.split(
    ' ',
  );

export interface Word {
  readonly key: string;
  readonly value: string;
  readonly note?: string;
  readonly chapter?: string;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** A made-up French word. Neighbouring numbers give words that are far apart in the alphabet. */
function spell(number: number): string {
  const { length } = SYLLABLES;
  const scattered = (number * 618_031) % length ** 4;
  return range(4)
    .map((rank) => SYLLABLES[Math.floor(scattered / length ** rank) % length])
    .join('');
}

/** A word, with a definition of about sixty characters. */
export function makeWord(number: number): Word {
  const [first, second, third] = [3, 5, 7].map((factor) => spell(number * factor + 1));
  return { key: spell(number), value: `Se dit du ${first} qui ${second} près de la ${third}.` };
}

/** A word with an example of about sixty characters as its note. */
export function makeNotedWord(number: number): Word {
  const [first, second, third] = [11, 13, 17].map((factor) => spell(number * factor + 1));
  return { ...makeWord(number), note: `Hier, le ${first} a vu un ${second} chez ${third}.` };
}

/** Has a column for each field of the words, which must all have the same. */
export function makeCsv(words: readonly Word[]): string {
  const header = ['clé', 'valeur', 'Note', 'Chapitre'].slice(0, Object.keys(words[0] ?? {}).length);
  return [header, ...words.map(Object.values)].map((cells) => cells.join(';')).join('\n');
}

/** What the report of an import says. */
export function addedLine(count: number): string {
  return `${count.toLocaleString('fr', { useGrouping: 'min2' })} mots ajoutés`;
}

/** The ids of the enabled buttons with such a label. */
export function findButtons({ components }: Message, label: RegExp): string[] {
  return flatten(components).flatMap((part) =>
    part.type === 2 && !part.disabled && part.custom_id && label.test(part.label ?? '') ? [part.custom_id] : [],
  );
}

/** Looks every 10 ms, and gives up silently after two minutes: the caller checks what came. */
export async function waitUntil(isDone: () => boolean): Promise<void> {
  const end = performance.now() + PATIENCE_MS;
  while (!isDone() && performance.now() < end) await sleep(10);
}

function readAnswer({ choices, message, followUps }: Exchange): string {
  const messages = message ? [message, ...followUps] : followUps;
  return (choices?.map(({ name }) => name) ?? messages.flatMap(textsOf)).join('\n');
}

/** The bot has deferred, or shows the hourglass of long work. */
function isStillWorking(exchange: Exchange): boolean {
  const { callback, message, followUps } = exchange;
  if (callback === Callback.deferredUpdate) return followUps.length === 0;
  return Boolean(message && message.flags & Flag.loading) || readAnswer(exchange).startsWith('⏳');
}

export class Member {
  readonly #discord: LoopbackDiscord;
  readonly #number: number;
  readonly #actor: Actor;

  constructor(discord: LoopbackDiscord, number: number, guildId = SERVER) {
    this.#discord = discord;
    this.#number = number;
    this.#actor = createActor(createUser(`Membre ${number}`, `3${String(number).padStart(17, '0')}`), { guildId });
  }

  get id(): string {
    return this.#actor.user.id;
  }

  /** One of the words that `signUp` put in their dictionary. */
  ownWord(turn: number): Word {
    return makeWord(this.#number * WORDS_EACH + (turn % WORDS_EACH));
  }

  /** Pastes their words, and opens the shop, which creates their character. */
  async signUp(): Promise<void> {
    await this.pasteWords();
    await this.run('shop', {}, 'Bourse');
  }

  async pasteWords(): Promise<void> {
    const opener = await this.#ask(this.#command('dico importer', {}), '');
    const [field = ''] =
      opener.modal?.components.flatMap((part) =>
        part.type === 18 && part.component.type === 4 ? [part.component.custom_id] : [],
      ) ?? [];
    const lines = makeCsv(range(WORDS_EACH).map((turn) => this.ownWord(turn)));
    this.#discord.forget(await this.#ask(submitModal(this.#actor, opener, { [field]: lines }), addedLine(WORDS_EACH)));
  }

  /** Frees the answer, so that the benchmark's own memory stays small. */
  async run(name: string, values: OptionValues, expected: string): Promise<void> {
    this.#discord.forget(await this.#ask(this.#command(name, values), expected));
  }

  /** Runs a command whose message stays in use. That object follows the bot's later edits. */
  async open(name: string, values: OptionValues, expected: string): Promise<Message> {
    const { message } = await this.#ask(this.#command(name, values), expected);
    if (!message) throw new Error(`/${name} left no message`);
    return message;
  }

  async complete(name: string, option: string, typed: string, expected: string): Promise<void> {
    const gesture = completeOption(this.#actor, this.#find(name), option, { [option]: typed });
    this.#discord.forget(await this.#ask(gesture, expected));
  }

  async press(message: Message, label: RegExp, expected: string): Promise<void> {
    await this.#ask(this.#click(message, label), expected);
  }

  /** Presses a button that answers with a new message, and gives it. */
  async pressToOpen(message: Message, label: RegExp, expected: string): Promise<Message> {
    const answer = await this.#ask(this.#click(message, label), expected);
    return answer.followUps.at(-1) ?? answer.message ?? message;
  }

  /** Runs a command that answers with files, and gives them all. */
  async receive(name: string, values: OptionValues, expected: string): Promise<Uint8Array[]> {
    const exchange = await this.#ask(this.#command(name, values), expected);
    const messages = (): Message[] => [exchange.message ?? [], exchange.followUps].flat();
    await waitUntil(() => messages().some((message) => !textsOf(message).join().includes('fichiers suivent')));
    const attachments = messages().flatMap((message) => message.attachments);
    return attachments.flatMap(({ id }) => this.#discord.chat.files.get(id) ?? []);
  }

  /** Presses a button that answers with a file, and gives that file's text. */
  async download(message: Message, label: RegExp, expected: string): Promise<string> {
    const answer = await this.#ask(this.#click(message, label), expected);
    const [file] = (answer.followUps.at(-1) ?? answer.message)?.attachments ?? [];
    return Buffer.from(this.#discord.chat.files.get(file?.id ?? '') ?? []).toString();
  }

  /** Where several buttons fit the label, members spread over them. */
  #click(message: Message, label: RegExp): Gesture {
    const ids = findButtons(message, label);
    const id = ids[this.#number % ids.length];
    if (!id) throw new Error(`There is no button ${label} under:\n${textsOf(message).join('\n')}`);
    return useComponent(this.#actor, message, id);
  }

  #find(name: string): Runnable {
    const runnable = findRunnable(this.#discord.commands, this.#actor, name);
    if (!runnable) throw new Error(`There is no command /${name}`);
    return runnable;
  }

  #command(name: string, values: OptionValues): Gesture {
    return runCommand(this.#actor, this.#find(name), values);
  }

  async #ask(gesture: Gesture, expected: string): Promise<Exchange> {
    const what = (): string => gesture.name ?? JSON.stringify(gesture.data);
    const exchange = this.#discord.send(gesture);
    if (!(await exchange.acknowledged())) throw new Error(`${what()} got no answer within 3 seconds`);
    const isRight = (): boolean => readAnswer(exchange).includes(expected);
    await waitUntil(() => isRight() || !isStillWorking(exchange));
    if (!isRight()) throw new Error(`${what()} did not answer "${expected}" but:\n${readAnswer(exchange)}`);
    return exchange;
  }
}
